import * as THREE from "three";

/** @import { LevelOptions } from "surefoot/three" */

/**
 * What the page needs of a level.
 * @typedef {object} Stage
 * @property {string} name
 * @property {THREE.Object3D} root
 * @property {LevelOptions} [options]
 * @property {THREE.Vector3} [start]
 * @property {(time: number) => void} [animate]
 * @property {string[]} [notes]
 */

/**
 * Stairs, ramps, a tunnel, a ferry, a turntable, ice and a pool.
 * @returns {Stage}
 */
export function makeCourse() {
  const root = new THREE.Group();
  /** @type {(color: number, size: number[], place: number[], geometry?: THREE.BufferGeometry) => THREE.Mesh} */
  const add = (color, size, place, geometry = new THREE.BoxGeometry()) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
    mesh.scale.fromArray(size);
    mesh.position.fromArray(place);
    root.add(mesh);
    return mesh;
  };

  add(0x7d9a6c, [48, 1, 48], [0, -0.5, -8]);
  const stairs = new THREE.InstancedMesh(
    new THREE.BoxGeometry(),
    new THREE.MeshLambertMaterial({ color: 0xd9c7a3 }),
    10,
  );
  for (let step = 0; step < stairs.count; ++step) {
    const height = 0.2 * (step + 1);
    stairs.setMatrixAt(
      step,
      new THREE.Matrix4().makeScale(4, height, 0.4).setPosition(0, height / 2, -4.2 - 0.4 * step),
    );
  }
  root.add(stairs);
  add(0xd9c7a3, [4, 2, 5], [0, 1, -10.5]);
  add(0xd9c7a3, [4, 2, 4], [0, 1, -26]);
  const ferry = add(0xe0803c, [3, 0.3, 3], [0, 1.85, -14.5]);
  const turntable = add(0xe0803c, [3, 0.25, 3], [8, 0.125, -7], new THREE.CylinderGeometry(1, 1, 1, 8));

  add(0x8fa6c4, [3, 0.3, 8], [-5.5, 1.5, -9]).rotation.x = 0.45;
  add(0xc46f6f, [3, 0.3, 6], [-9.5, 2.3, -9]).rotation.x = 1;
  for (const x of [5, 8]) add(0x9aa0a8, [0.4, 1.4, 4], [x, 0.7, -15]);
  add(0x9aa0a8, [3.4, 0.3, 4], [6.5, 1.55, -15]);
  const ice = add(0xcfeaf5, [7, 0.1, 7], [-9, 0.05, 1]);

  for (const x of [11, 18]) add(0xd9c7a3, [0.5, 2.4, 7.5], [x, 1.2, -17]);
  for (const z of [-13.5, -20.5]) add(0xd9c7a3, [6.5, 2.4, 0.5], [14.5, 1.2, z]);
  add(0x8fa6c4, [2.5, 0.3, 6], [14.5, 1.05, -10.55]).rotation.x = 0.42;
  const water = add(0x3f8fd2, [6.5, 2.2, 6.5], [14.5, 1.1, -17]);
  Object.assign(water.material, { transparent: true, opacity: 0.6 });

  return {
    name: "The built-in course",
    root,
    start: new THREE.Vector3(0, 1, 2),
    options: {
      mesh(mesh) {
        if (mesh === ferry || mesh === turntable) return { kind: "moving", convex: true };
        if (mesh === water) return { sensor: true, convex: true, volume: { kind: "water" } };
        return mesh === ice ? { materials: [{ name: "ice", traction: 0.05 }] } : {};
      },
    },
    animate(time) {
      ferry.position.z = -18.5 + 4 * Math.cos(0.6 * time);
      turntable.rotation.y = 0.6 * time;
    },
  };
}
