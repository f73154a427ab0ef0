// The same crowd on Surefoot and on each peer. Each makes a function that takes one step and moves the nodes.
//
// All have a capsule of radius 0.4 and half height 0.5, steps of 0.3, a slope limit of 45 degrees and, where there is
// one, a snap of 0.1. They walk at 4 m/s, turn and jump, and ignore each other. No peer steps its physics world.
import { Crowd, Mover, World } from "surefoot";
import { characterCount, dt, jumps, startOf, yawOf } from "../test/hills.js";

const [speed, gravity, jumpSpeed] = [4, -9.81, 4];
const starts = Array.from({ length: characterCount }, (_, index) => startOf(index));

function surefoot(hills, nodes) {
  const world = new World();
  world.add({ type: "triangle-mesh", ...hills });
  const [crowd, mover] = [new Crowd(world), new Mover({ moveSpeed: speed })];
  const all = starts.map((position) => crowd.add(mover, { position }));
  for (const { input } of all) input.forward = 1;
  return (step) => {
    for (let index = 0; index < characterCount; ++index) {
      all[index].input.yaw = yawOf(index, step);
      all[index].input.jump = jumps(index, step);
    }
    crowd.step(dt);
    for (let index = 0; index < characterCount; ++index) nodes[index].position.copy(all[index].state.position);
  };
}

/** Gives a peer the velocity that Surefoot works out itself. `move` returns whether the character is on the ground. */
function steered(move) {
  const [rising, grounded] = [new Float64Array(characterCount), new Uint8Array(characterCount)];
  return (step) => {
    for (let index = 0; index < characterCount; ++index) {
      const yaw = yawOf(index, step);
      if (grounded[index] && rising[index] <= 0) rising[index] = jumps(index, step) ? jumpSpeed : 0;
      rising[index] += gravity * dt;
      grounded[index] = move(index, -speed * Math.sin(yaw), rising[index], -speed * Math.cos(yaw));
    }
  };
}

async function rapier(url, { vertices, indices }, nodes) {
  const { default: R } = await import(url);
  await R.init();
  const world = new R.World({ x: 0, y: gravity, z: 0 });
  world.createCollider(R.ColliderDesc.trimesh(vertices, indices));
  // Before the capsules are added, so that queries need not even pass them over.
  world.step();
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(0.3, 0.1, false);
  controller.enableSnapToGround(0.1);
  controller.setMaxSlopeClimbAngle(Math.PI / 4);
  const capsules = starts.map(({ x, y, z }) =>
    world.createCollider(R.ColliderDesc.capsule(0.5, 0.4).setTranslation(x, y, z)),
  );
  const way = { x: 0, y: 0, z: 0 };
  return steered((index, x, y, z) => {
    [way.x, way.y, way.z] = [x * dt, y * dt, z * dt];
    controller.computeColliderMovement(capsules[index], way);
    capsules[index].setTranslation(nodes[index].position.add(controller.computedMovement()));
    return controller.computedGrounded();
  });
}

async function jolt(url, { vertices, indices }, nodes) {
  const J = await (await import(url)).default();
  const [pairs, layers] = [new J.ObjectLayerPairFilterTable(1), new J.BroadPhaseLayerInterfaceTable(1, 1)];
  pairs.EnableCollision(0, 0);
  layers.MapObjectToBroadPhaseLayer(0, new J.BroadPhaseLayer(0));
  const engine = new J.JoltInterface(
    Object.assign(new J.JoltSettings(), {
      mMaxWorkerThreads: 0,
      mObjectLayerPairFilter: pairs,
      mBroadPhaseLayerInterface: layers,
      mObjectVsBroadPhaseLayerFilter: new J.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1),
    }),
  );
  const triangles = new J.TriangleList();
  triangles.resize(indices.length / 3);
  indices.forEach((vertex, at) => {
    const corner = triangles.at(Math.floor(at / 3)).get_mV(at % 3);
    [corner.x, corner.y, corner.z] = vertices.subarray(3 * vertex);
  });
  const [system, upright] = [engine.GetPhysicsSystem(), new J.Quat(0, 0, 0, 1)];
  const mesh = new J.MeshShapeSettings(triangles).Create().Get();
  const ground = new J.BodyCreationSettings(mesh, new J.RVec3(0, 0, 0), upright, J.EMotionType_Static, 0);
  system.GetBodyInterface().CreateAndAddBody(ground, J.EActivation_DontActivate);
  system.OptimizeBroadPhase();

  const body = { mShape: new J.CapsuleShape(0.5, 0.4), mMaxSlopeAngle: Math.PI / 4, mCharacterPadding: 0.01 };
  const settings = Object.assign(new J.CharacterVirtualSettings(), body);
  const all = starts.map(({ x, y, z }) => new J.CharacterVirtual(settings, new J.RVec3(x, y, z), upright, system));
  const update = new J.ExtendedUpdateSettings();
  update.mStickToFloorStepDown = new J.Vec3(0, -0.1, 0);
  update.mWalkStairsStepUp = new J.Vec3(0, 0.3, 0);
  const [velocity, pull, allocator] = [new J.Vec3(), new J.Vec3(0, gravity, 0), engine.GetTempAllocator()];
  const broad = new J.DefaultBroadPhaseLayerFilter(engine.GetObjectVsBroadPhaseLayerFilter(), 0);
  const narrow = new J.DefaultObjectLayerFilter(engine.GetObjectLayerPairFilter(), 0);
  const [bodies, shapes] = [new J.BodyFilter(), new J.ShapeFilter()];
  return steered((index, x, y, z) => {
    velocity.Set(x, y, z);
    all[index].SetLinearVelocity(velocity);
    all[index].ExtendedUpdate(dt, pull, update, broad, narrow, bodies, shapes, allocator);
    const position = all[index].GetPosition();
    nodes[index].position.set(position.GetX(), position.GetY(), position.GetZ());
    return all[index].GetGroundState() === J.EGroundState_OnGround;
  });
}

/** PhysX's controllers test against all others of their scene, so it is faster with a scene for each. */
async function physx(sceneForEach, { vertices, indices }, nodes) {
  const P = await (await import("/peers/physx-js-webidl/physx-js-webidl.mjs")).default();
  const scale = new P.PxTolerancesScale();
  const foundation = P.CreateFoundation(P.PHYSICS_VERSION, new P.PxDefaultAllocator(), new P.PxDefaultErrorCallback());
  const physics = P.CreatePhysics(P.PHYSICS_VERSION, foundation, scale);
  const [way, points, corners] = [new P.PxVec3(0, 0, 0), new P.PxArray_PxVec3(), new P.PxArray_PxU32()];
  for (let at = 0; at < vertices.length; at += 3) {
    [way.x, way.y, way.z] = vertices.subarray(at);
    points.pushBack(way);
  }
  for (const index of indices) corners.pushBack(index);
  const described = new P.PxTriangleMeshDesc();
  Object.assign(described.points, { count: vertices.length / 3, stride: 12, data: points.begin() });
  Object.assign(described.triangles, { count: indices.length / 3, stride: 12, data: corners.begin() });
  const mesh = new P.PxTriangleMeshGeometry(P.CreateTriangleMesh(new P.PxCookingParams(scale), described));
  const material = physics.createMaterial(0.5, 0.5, 0);
  const dispatching = { cpuDispatcher: P.DefaultCpuDispatcherCreate(0), filterShader: P.DefaultFilterShader() };
  const sceneSettings = Object.assign(new P.PxSceneDesc(scale), dispatching);
  const makeManager = () => {
    const scene = physics.createScene(sceneSettings);
    const ground = physics.createRigidStatic(new P.PxTransform(P.PxIDENTITYEnum.PxIdentity));
    ground.attachShape(physics.createShape(mesh, material, true));
    scene.addActor(ground);
    return P.CreateControllerManager(scene);
  };
  const shared = sceneForEach ? undefined : makeManager();
  const body = { radius: 0.4, height: 1, stepOffset: 0.3, contactOffset: 0.01, slopeLimit: Math.SQRT1_2, material };
  const all = starts.map(({ x, y, z }) => {
    const settings = Object.assign(new P.PxCapsuleControllerDesc(), body, { position: new P.PxExtendedVec3(x, y, z) });
    return (shared ?? makeManager()).createController(settings);
  });
  const filters = new P.PxControllerFilters();
  filters.mFilterFlags = new P.PxQueryFlags(P.PxQueryFlagEnum.eSTATIC);
  const down = P.PxControllerCollisionFlagEnum.eCOLLISION_DOWN;
  return steered((index, x, y, z) => {
    [way.x, way.y, way.z] = [x * dt, y * dt, z * dt];
    const grounded = all[index].move(way, 1e-4, dt, filters).isSet(down);
    nodes[index].position.copy(all[index].getPosition());
    return grounded;
  });
}

export const crowds = {
  Surefoot: surefoot,
  "PhysX, a scene for each": physx.bind(undefined, true),
  "PhysX, one scene": physx.bind(undefined, false),
  Jolt: jolt.bind(undefined, "/peers/jolt-physics/dist/jolt-physics.wasm.js"),
  "Jolt, SIMD": jolt.bind(undefined, "/peers/jolt-physics/dist/jolt-physics.multithread.wasm.js"),
  Rapier: rapier.bind(undefined, "/peers/@dimforge/rapier3d-compat/dist/rapier.mjs"),
  "Rapier, SIMD": rapier.bind(undefined, "/peers/@dimforge/rapier3d-simd-compat/dist/rapier.mjs"),
};
