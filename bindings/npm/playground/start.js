/** @import { Settings, Vec3, World } from "surefoot" */

const down = { x: 0, y: -1, z: 0 };
const gridSide = 15;
const mostFloors = 16;

/**
 * A floor with room to stand: low down and near the middle, so that it is inside a building rather than on its roof.
 * @param {World} world
 * @param {Settings} settings
 * @returns {Vec3 | undefined}
 */
export function findStart(world, { radius, halfHeight, slopeLimit }) {
  const { low, high } = world.bounds;
  const capsule = /** @type {const} */ ({ type: "capsule", radius, halfHeight });
  /** @type {{ position: Vec3, cost: number }[]} */
  const found = [];
  for (let cell = 0; cell < gridSide * gridSide; ++cell) {
    const x = low.x + ((cell % gridSide) + 0.5) * ((high.x - low.x) / gridSide);
    const z = low.z + (Math.floor(cell / gridSide) + 0.5) * ((high.z - low.z) / gridSide);
    const offCentre = Math.hypot(x - (low.x + high.x) / 2, z - (low.z + high.z) / 2);
    let y = high.y + 1;
    for (let floor = 0; floor < mostFloors; ++floor) {
      const hit = world.castRay({ origin: { x, y, z }, direction: down });
      if (!hit) break;
      y = hit.point.y - 0.01;
      const position = { x, y: hit.point.y + halfHeight + 1.5 * radius, z };
      if (hit.normal.y < Math.cos(slopeLimit) || world.overlapShape(capsule, { position }).length > 0) continue;
      // A mesh has no inside, so the floor within a pillar or a crate would pass. Its faces would be near all round.
      const isRoomy = [-1, 1].some((side) => {
        const ray = { origin: position, direction: { x: side, y: 0, z: side }, maxDistance: 5 };
        return !world.castRay(ray);
      });
      found.push({ position, cost: offCentre + 2 * (position.y - low.y) + (isRoomy ? 0 : 1e6) });
    }
  }
  // A pipe or a ledge under the level is lower still, but little else is at its height.
  const storeys = found.map(({ position: { y } }) => found.filter(({ position }) => Math.abs(position.y - y) < 1));
  const leastStorey = Math.max(...storeys.map(({ length }) => length)) / 4;
  const onStoreys = found.filter((_, index) => storeys[index].length >= leastStorey);
  return onStoreys.sort((a, b) => a.cost - b.cost).at(0)?.position;
}
