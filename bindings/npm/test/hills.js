// The scenario of the C API's hills example, which the tests and the benchmark share.

export const characterCount = 200;
export const dt = 1 / 60;

export function makeHills({ spikes = true } = {}) {
  const side = 129;
  const vertices = new Float32Array(3 * side * side);
  const indices = [];
  for (let row = 0; row < side; ++row) {
    for (let column = 0; column < side; ++column) {
      const [along, across, corner] = [row % 16, column % 16, row * side + column];
      const spike = spikes && (row * 7 + column * 3) % 61 === 0 ? 64 : 0;
      vertices.set([column - 64, (along * (16 - along) + across * (16 - across) + spike) / 32, row - 64], 3 * corner);
      if (row === side - 1 || column === side - 1) continue;
      indices.push(corner, corner + side, corner + 1, corner + 1, corner + side, corner + side + 1);
    }
  }
  return { vertices, indices: Uint32Array.from(indices) };
}

export const startOf = (index) => ({ x: (index % 20) * 2 - 19.25, y: 7, z: Math.floor(index / 20) * 4 - 18.5 });
export const yawOf = (index, step) => (index * 32 + step) / 256;
export const jumps = (index, step) => (index + step) % 200 === 0;

/** Takes the package as an argument, since node and a page find it in different ways. */
export function hillsChecksum({ Crowd, Mover, World }) {
  const world = new World();
  world.add({ type: "triangle-mesh", ...makeHills() });
  const crowd = new Crowd(world);
  const mover = new Mover({ preset: "shooter", moveSpeed: 4 });
  for (let index = 0; index < characterCount; ++index) crowd.add(mover, { position: startOf(index) });

  let checksum = 2166136261;
  for (let step = 0; step < 600; ++step) {
    crowd.characters.forEach(({ input }, index) => {
      input.forward = 1;
      input.yaw = yawOf(index, step);
      input.jump = jumps(index, step);
    });
    crowd.step(dt);
    if (step % 60 !== 59) continue;
    const positions = crowd.characters.flatMap(({ state: { position } }) => [position.x, position.y, position.z]);
    for (const byte of new Uint8Array(Float64Array.from(positions).buffer)) {
      checksum = Math.imul(checksum ^ byte, 16777619);
    }
  }
  return (checksum >>> 0).toString(16).padStart(8, "0");
}
