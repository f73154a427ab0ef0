// The same loops through the package, and in C++ compiled to WebAssembly. Each returns a sum of its results.
import { Crowd, Mover, RayBatch, World } from "surefoot";
import { characterCount, dt, jumps, makeHills, startOf, yawOf } from "../test/hills.js";

export const rayCount = 1000;

function rayOf(index) {
  const origin = { ...startOf(index % characterCount), y: 8 };
  return { origin, direction: { x: Math.sin(index), y: -0.3 - (index % 7) / 10, z: Math.cos(index) } };
}

export function fromPackage() {
  const world = new World();
  world.add({ type: "triangle-mesh", ...makeHills() });
  const [crowd, mover, batch] = [new Crowd(world), new Mover({ moveSpeed: 4 }), new RayBatch(rayCount)];
  for (let index = 0; index < characterCount; ++index) crowd.add(mover, { position: startOf(index) });
  batch.rays.forEach((ray, index) => ray.assign(rayOf(index)));
  const inputs = crowd.characters.map(({ input }) => input);
  let step = 0;
  function steer() {
    for (let index = 0; index < characterCount; ++index) {
      inputs[index].forward = 1;
      inputs[index].yaw = yawOf(index, step);
      inputs[index].jump = jumps(index, step);
    }
  }
  return {
    step(steps, stepsPerInput) {
      for (const end = step + steps; step < end; ++step) {
        if (step % stepsPerInput === 0) steer();
        crowd.step(dt);
      }
      return crowd.characters.reduce((sum, { state }) => sum + state.position.y, 0);
    },
    cast(repeats) {
      for (let count = 0; count < repeats; ++count) world.castRays(batch);
      return batch.hits.reduce((sum, hit) => sum + hit.distance, 0);
    },
  };
}

export async function fromCpp() {
  const unexpected = () => {
    throw new Error("The C++ loop has stopped");
  };
  const grow = (bytes) => loops.memory.grow(Math.ceil((bytes - loops.memory.buffer.byteLength) / 65536));
  const imports = { surefoot: new Proxy({ grow }, { get: (given, name) => given[name] ?? unexpected }) };
  const loops = (await WebAssembly.instantiateStreaming(fetch("/build/loops.wasm"), imports)).instance.exports;
  loops.__wasm_call_ctors();
  const put = (array) => {
    const address = loops.malloc(array.byteLength);
    new Uint8Array(loops.memory.buffer).set(new Uint8Array(array.buffer), address);
    return address;
  };
  const { vertices, indices } = makeHills();
  loops.prepare(put(vertices), vertices.length / 3, put(indices), indices.length);
  for (let index = 0; index < characterCount; ++index) loops.placeCharacter(index, ...Object.values(startOf(index)));
  for (let index = 0; index < rayCount; ++index) {
    loops.placeRay(index, ...Object.values(rayOf(index)).flatMap(Object.values));
  }
  return loops;
}
