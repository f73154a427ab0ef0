import { Shape } from "surefoot";
import * as THREE from "three";

/** @import { Character } from "surefoot" */

const cameraDistance = 5.5;

/** Draws the level and the hero, from a camera that stays out of walls. */
export class View {
  scene = new THREE.Scene();
  #camera = new THREE.PerspectiveCamera(60, 1, 0.1, 2000);
  #sun = new THREE.DirectionalLight(0xffffff, 2);
  #hero = new THREE.Mesh(new THREE.CapsuleGeometry(0.4, 1, 8, 20), new THREE.MeshLambertMaterial({ color: 0xf2c230 }));
  #lens = new Shape({ type: "sphere", radius: 0.2 });

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.scene.background = new THREE.Color(0xa9cbe8);
    this.#sun.castShadow = this.#hero.castShadow = true;
    this.#sun.shadow.normalBias = 0.08;
    this.#sun.shadow.mapSize.set(1024, 1024);
    Object.assign(this.#sun.shadow.camera, { left: -25, right: 25, top: 25, bottom: -25 });
    const visor = new THREE.Mesh(
      new THREE.BoxGeometry(0.5, 0.16, 0.3),
      new THREE.MeshLambertMaterial({ color: 0x223344 }),
    );
    visor.position.set(0, 0.5, -0.3);
    this.#hero.add(visor);
    this.scene.add(new THREE.HemisphereLight(0xffffff, 0x667066, 1.6), this.#sun, this.#sun.target, this.#hero);

    const resize = () => {
      this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      this.renderer.setSize(innerWidth, innerHeight, false);
      this.#camera.aspect = innerWidth / innerHeight;
      this.#camera.updateProjectionMatrix();
    };
    addEventListener("resize", resize);
    resize();
  }

  /**
   * @param {Character} hero
   * @param {THREE.Vector3} position Where to draw it, which is between its last two steps.
   * @param {{ yaw: number, pitch: number }} look
   */
  draw(hero, position, { yaw, pitch }) {
    const { radius, halfHeight } = hero.mover.settings;
    this.#hero.position.copy(position);
    this.#hero.rotation.y = yaw;
    this.#hero.scale.y = (hero.halfHeight + radius) / (halfHeight + radius);
    this.#sun.target.position.copy(position);
    this.#sun.position.set(15, 30, 10).add(position);

    this.#camera.rotation.set(pitch, yaw, 0, "YXZ");
    const origin = position.clone().add(hero.eye).sub(hero.state.position);
    const direction = new THREE.Vector3(0, 0, 1).applyEuler(this.#camera.rotation);
    const hit = hero.crowd.world.castShape(this.#lens, { origin, direction, maxDistance: cameraDistance });
    const distance = hit?.distance ?? cameraDistance;
    this.#camera.position.copy(origin).addScaledVector(direction, distance);
    this.#hero.visible = distance > 2 * radius;
    this.renderer.render(this.scene, this.#camera);
  }
}

/**
 * Frees what the GPU holds for an object that will not be drawn again.
 * @param {THREE.Object3D} root
 */
export function release(root) {
  root.traverse((object) => {
    if (!(object instanceof THREE.Mesh)) return;
    object.geometry.dispose();
    for (const material of [object.material].flat()) {
      for (const value of Object.values(material)) if (value instanceof THREE.Texture) value.dispose();
      material.dispose();
    }
  });
}
