import { Crowd, Mover, World } from "surefoot";
import { Level } from "surefoot/three";
import * as THREE from "three";
import { findStart } from "./start.js";

/** @import { Controls } from "./controls.js" */
/** @import { Stage } from "./course.js" */

const dt = 1 / 60;
const longestFrame = 0.25;

/** A hero in a level, which takes steps of a fixed length whatever the frame rate. */
export class Game {
  world = new World();
  crowd = new Crowd(this.world);
  #before = new THREE.Vector3();
  #time = 0;
  #timeOwed = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    const settings = { moveSpeed: 5, gravity: -20, jumpHeight: 1.3, sprintScale: 1.7, eyeSmoothingTime: 0.1 };
    const mover = new Mover({ preset: "platformer", ...settings, swimSpeed: 3, flySpeed: 10, crouchSpeedScale: 0.5 });
    this.stage = stage;
    stage.animate?.(0);
    this.level = new Level(this.world, stage.root, stage.options);
    const start = this.level.triangleCount > 0 && (stage.start ?? findStart(this.world, mover.settings));
    if (!start) {
      this.world.dispose();
      throw new Error(`${stage.name} has no floor with room to stand at this scale.`);
    }
    this.start = start;
    this.hero = this.crowd.add(mover, { position: start });
    this.lowest = this.world.bounds.low.y - 20;
    this.#before.copy(start);
  }

  /**
   * Lets real time pass, and returns where to draw the hero.
   * @param {number} seconds
   * @param {Controls} controls
   */
  advance(seconds, controls) {
    const { hero } = this;
    for (this.#timeOwed += Math.min(seconds, longestFrame); this.#timeOwed >= dt; this.#timeOwed -= dt) {
      if (controls.takePress("KeyR") || hero.state.position.y < this.lowest) hero.teleport(this.start);
      this.#before.copy(hero.state.position);
      this.#time += dt;
      this.stage.animate?.(this.#time);
      this.level.follow(dt);
      controls.apply(hero.input, dt);
      this.crowd.step(dt);
      controls.yaw += hero.report.groundTurn;
    }
    // What moves is drawn at the same moment as the hero, who would otherwise shake on it.
    this.stage.animate?.(this.#time - dt + this.#timeOwed);
    return this.#before.clone().lerp(hero.state.position, this.#timeOwed / dt);
  }

  dispose() {
    this.crowd.dispose();
    this.world.dispose();
  }
}
