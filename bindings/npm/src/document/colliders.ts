import { combine, identity, transformPoint } from "../affine.js";
import type { ShapeDef } from "../shape.js";
import { shapeKeys } from "../shape.js";
import type { SurfaceMaterial, SurfaceOptions } from "../surface.js";
import type { Pose } from "../vectors.js";
import * as v from "../vectors.js";
import type { Field } from "./field.js";
import type { DocumentNode } from "./nodes.js";

const flatShapes = ["circle", "rectangle", "polygon", "polyline", "chain"];
const bodyTypes = ["static", "dynamic", "kinematic-position", "kinematic-velocity"] as const;

/** Keys that only a rigid-body solver has any use for. */
const solverKeys = {
  collider: ["friction", "restitution", "density", "material", "detectsCharacters"],
  body: [
    ...["linearVelocity", "angularVelocity", "linearDamping", "angularDamping", "gravityScale", "ccdMode"],
    ...["physicsWeight", "animationWeight", "sleeping", "mass", "centerOfMass", "ccdPredictionDistance"],
    ...["inertiaTensor", "reportEvents"],
  ],
};

export interface Body {
  readonly node: DocumentNode;
  readonly type: (typeof bodyTypes)[number];
  readonly pose: Pose;
  readonly hasVelocity: boolean;
}

export interface Collider {
  readonly payload: Field;
  readonly shape: ShapeDef;
  readonly offset: Pose;
  readonly options: SurfaceOptions;
}

export function readBody(node: DocumentNode, payload: Field): Body {
  const type = payload.at("type").word(bodyTypes);
  const space = payload.find("space");
  if (space && space.string() !== "world") space.refuse('must be "world": no other can be simulated');
  const position = payload.find("position")?.vector() ?? node.worldPose.position;
  const rotation = v.unitRotation(payload.find("rotation")?.rotation() ?? node.worldPose.rotation);
  const velocities = ["linearVelocity", "angularVelocity"].map((key) => payload.find(key)?.vector() ?? v.zero);
  payload.allow(solverKeys.body);
  return { node, type, pose: { position, rotation }, hasVelocity: velocities.some((each) => !v.equal(each, v.zero)) };
}

function readShape(field: Field): ShapeDef {
  const named = field.at("type");
  if (flatShapes.includes(named.string())) named.refuse(`is a ${named.string()}, which a 3d world cannot hold`);
  const type = named.word(Object.keys(shapeKeys) as ShapeDef["type"][]);
  const size = (key: string): number => field.at(key).number();
  const points = (key: string): v.Vec3[] => field.at(key).vectors();
  switch (type) {
    case "sphere":
      return { type, radius: size("radius") };
    case "box":
      return { type, halfExtents: field.at("halfExtents").vector() };
    case "capsule":
    case "cylinder":
    case "cone":
      return { type, radius: size("radius"), halfHeight: size("halfHeight") };
    case "convex-hull":
      return { type, points: points("points") };
    case "triangle-mesh":
      return { type, vertices: points("vertices"), indices: field.at("indices").numbers() };
    case "height-field": {
      const [heights, scale] = [field.at("heights").numbers(), field.at("scale").vector()];
      return { type, rows: size("rows"), columns: size("columns"), heights, scale };
    }
  }
}

function readMaterial(field: Field): SurfaceMaterial {
  return {
    name: field.find("name")?.string(),
    traction: field.findNumber("traction"),
    speedScale: field.findNumber("speedScale"),
    velocity: field.find("velocity")?.vector(),
    oneWay: field.find("oneWay")?.boolean(),
    walkable: field.find("walkable")?.boolean(),
  };
}

export function readCollider(payload: Field): Collider {
  const offset = payload.find("offset");
  payload.allow(solverKeys.collider);
  return {
    payload,
    shape: readShape(payload.at("shape")),
    offset: {
      position: offset?.find("position")?.vector() ?? v.zero,
      rotation: v.unitRotation(offset?.find("rotation")?.rotation() ?? v.noRotation),
    },
    options: {
      sensor: payload.find("sensor")?.boolean(),
      groups: payload.findWord32("collisionGroups"),
      mask: payload.findWord32("collisionMask"),
      materials: payload.find("surfaceMaterials")?.list().map(readMaterial),
      materialIndices: payload.find("surfaceMaterialIndices")?.numbers(),
    },
  };
}

/** Where a collider stands. Scales move it, but never change its size. */
export function poseOfCollider(body: Body, node: DocumentNode, offset: Pose): Pose {
  const path: DocumentNode[] = [];
  for (let each = node; each !== body.node && each.parent; each = each.parent) path.unshift(each);
  let scale = v.one;
  for (let each: DocumentNode | undefined = body.node; each; each = each.parent) scale = v.timesEach(scale, each.scale);

  let [within, transform] = [v.origin, identity];
  for (const { localPose, localTransform } of path) {
    within = {
      position: v.timesEach(transformPoint(transform, localPose.position), scale),
      rotation: v.combineRotations(within.rotation, v.unitRotation(localPose.rotation)),
    };
    transform = combine(transform, localTransform);
  }
  const placement = path.length === 0 ? offset : v.combinePoses(within, offset);
  return v.isOrigin(placement) ? body.pose : v.combinePoses(body.pose, placement);
}
