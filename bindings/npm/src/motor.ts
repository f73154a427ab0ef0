import { check, get, getList, getNumber, put, scoped } from "./call.js";
import type { Some } from "./codecs.js";
import { flag, id, number, requireKnown, uint32 } from "./codecs.js";
import { SurefootError } from "./error.js";
import * as sf from "./generated/api.js";
import { api } from "./module.js";
import { change, putInput, putState, State } from "./state.js";
import type { Volume } from "./surface.js";
import type { Vec3 } from "./vectors.js";

/** How one move treats the ground. Each is true unless it is given. */
export interface MoveOptions {
  /** On the ground it walks onto ledges up to `stepHeight`. */
  readonly steps?: boolean;
  /** On the ground it is pulled down by up to `groundSnapDistance`. */
  readonly snaps?: boolean;
  /** Without it the character leaves the ground, and slides along floors as along walls. */
  readonly lands?: boolean;
}

function moveFlags(options: MoveOptions): number {
  requireKnown(options, ["steps", "snaps", "lands"]);
  const { steps = true, snaps = true, lands = true } = options;
  return 7 ^ (flag(steps, "steps") | (flag(snaps, "snaps") << 1) | (flag(lands, "lands") << 2));
}

function ifFound<Found extends { surface: bigint }>(found: Found): Found | undefined {
  return found.surface === 0n ? undefined : found;
}

/**
 * Moves one capsule during one step, and lasts until the callback that is given it returns. Every vector is in the
 * character's own frame, so up is always +Y. For a character whose up is the world's, that is the world's frame.
 */
export class Motor {
  #address: number;

  private constructor(address: number) {
    this.#address = address;
  }

  /** @internal */
  static lend<Result>(address: number, use: (motor: Motor) => Result): Result {
    const motor = new Motor(address);
    try {
      return use(motor);
    } finally {
      motor.#address = 0;
    }
  }

  get #motor(): number {
    if (this.#address === 0) throw new SurefootError("A motor lasts only until the callback that is given it returns");
    return this.#address;
  }

  /** The character as it is at this moment, and the step's `dt`. */
  get info(): sf.MotorInfoFields {
    return get(sf.motorInfo, (result) => api().sf_motor_get_info(this.#motor, result));
  }

  get settings(): sf.SettingsFields {
    return get(sf.settings, (result) => api().sf_motor_get_settings(this.#motor, result));
  }

  /** Relative to the ground while it is grounded, and to the world in the air. An upward part takes it off. */
  get velocity(): Vec3 {
    return this.info.velocity;
  }

  set velocity(velocity: Vec3) {
    scoped(() => check(api().sf_motor_set_velocity(this.#motor, put(sf.vec3, velocity, "velocity"))));
  }

  /** What has happened so far in this step. */
  get report(): sf.ReportFields {
    return get(sf.report, (result) => api().sf_motor_get_report(this.#motor, result, sf.report.size));
  }

  /** What has been in the way so far in this step. */
  get contacts(): sf.ContactFields[] {
    return getList(sf.contact, (...list) => api().sf_motor_get_contacts(this.#motor, ...list));
  }

  /** The default one in the air. */
  get groundMaterial(): sf.MaterialFields {
    return get(sf.material, (result) => api().sf_motor_get_ground_material(this.#motor, result));
  }

  /** The material that a hit or a contact names. */
  material(surface: bigint, index: number): sf.MaterialFields {
    return get(sf.material, (result) =>
      api().sf_motor_get_material(this.#motor, id(surface, "surface"), uint32(index, "index"), result),
    );
  }

  /** A copy of the whole state. */
  getState(): State {
    const state = State.create();
    change(state, (address, size) => api().sf_motor_get_state(this.#motor, address, size));
    return state;
  }

  /** Changing the position moves the capsule through walls. */
  setState(state: State): void {
    scoped(() => check(api().sf_motor_set_state(this.#motor, ...putState(state))));
  }

  /** The intent of `input` as a horizontal vector, of length `speed` at full intent. */
  intent(input: Some<sf.InputFields>, speed = 1): Vec3 {
    return get(sf.vec3, (result) =>
      api().sf_motor_intent(this.#motor, ...putInput(input), number(speed, "speed"), result),
    );
  }

  /** Whether a face with this normal is within the slope limit. */
  isWalkable(normal: Vec3): boolean {
    return getNumber((result) => api().sf_motor_is_walkable(this.#motor, put(sf.vec3, normal, "normal"), result)) !== 0;
  }

  /** Moves at `velocity` for the whole step, and returns it less what went into things. */
  move(velocity: Vec3, options: MoveOptions = {}): Vec3 {
    return get(sf.vec3, (left) =>
      api().sf_motor_move(this.#motor, put(sf.vec3, velocity, "velocity"), moveFlags(options), left),
    );
  }

  /** Moves by `displacement`, and takes from the character's velocity what went into things. */
  moveBy(displacement: Vec3, options: MoveOptions = {}): void {
    const flags = moveFlags(options);
    scoped(() => check(api().sf_motor_move_by(this.#motor, put(sf.vec3, displacement, "displacement"), flags)));
  }

  leaveGround(): void {
    check(api().sf_motor_leave_ground(this.#motor));
  }

  /** Returns whether it jumped. */
  jump(): boolean {
    return getNumber((result) => api().sf_motor_jump(this.#motor, result)) !== 0;
  }

  launch(velocity: Vec3): void {
    scoped(() => check(api().sf_motor_launch(this.#motor, put(sf.vec3, velocity, "velocity"))));
  }

  /** Keeps the feet in place, and returns whether there was room. 0 gives the size back to the settings. */
  resize(halfHeight: number): boolean {
    return getNumber((result) => api().sf_motor_resize(this.#motor, number(halfHeight, "halfHeight"), result)) !== 0;
  }

  /** Returns whether there was room. */
  setCrouched(crouched: boolean): boolean {
    return getNumber((result) => api().sf_motor_set_crouched(this.#motor, flag(crouched, "crouched"), result)) !== 0;
  }

  /** Pushes the bodies that this step's moves ran into, as one who is trying to go at `velocity`. */
  pushBodies(velocity: Vec3): void {
    scoped(() => check(api().sf_motor_push_bodies(this.#motor, put(sf.vec3, velocity, "velocity"))));
  }

  /** No one-way platform holds it for the rest of the step. */
  dropThrough(): void {
    check(api().sf_motor_drop_through(this.#motor));
  }

  /** The first thing that the capsule would meet on its way. What it only slides along is not in the way. */
  probe(displacement: Vec3): sf.MotorHitFields | undefined {
    const find = (hit: number): number =>
      api().sf_motor_probe(this.#motor, put(sf.vec3, displacement, "displacement"), hit);
    return ifFound(get(sf.motorHit, find));
  }

  /** The nearest thing within `distance` of the skin that is too steep to walk on and no ceiling. */
  findWall(distance: number): sf.MotorHitFields | undefined {
    return ifFound(get(sf.motorHit, (hit) => api().sf_motor_find_wall(this.#motor, number(distance, "distance"), hit)));
  }

  /** What a ball would meet first, other than a character, if its bottom were lowered by `depth` from `from`. */
  findFloor(from: Vec3, depth: number, radius: number): sf.MotorHitFields | undefined {
    const sizes = [number(depth, "depth"), number(radius, "radius")] as const;
    const find = (hit: number): number =>
      api().sf_motor_find_floor(this.#motor, put(sf.vec3, from, "from"), ...sizes, hit);
    return ifFound(get(sf.motorHit, find));
  }

  /** A walkable top `reach` ahead and at most `height` above the feet, that it could get to by going up and across. */
  findLedge(direction: Vec3, reach: number, height: number): sf.LedgeFields | undefined {
    const sizes = [number(reach, "reach"), number(height, "height")] as const;
    const find = (ledge: number): number =>
      api().sf_motor_find_ledge(this.#motor, put(sf.vec3, direction, "direction"), ...sizes, ledge);
    return ifFound(get(sf.ledge, find));
  }

  /** The water or the ladder that `probe` touches. */
  findVolume(kind: Volume["kind"], probe: sf.ProbeFields): sf.MotorVolumeFields | undefined {
    const find = (volume: number): number =>
      api().sf_motor_find_volume(
        this.#motor,
        sf.volumeKind.encode(kind, "kind"),
        put(sf.probe, probe, "probe"),
        volume,
      );
    return ifFound(get(sf.motorVolume, find));
  }

  pointToWorld(point: Vec3): Vec3 {
    return this.#convert(0, point);
  }

  pointFromWorld(point: Vec3): Vec3 {
    return this.#convert(1, point);
  }

  directionToWorld(direction: Vec3): Vec3 {
    return this.#convert(2, direction);
  }

  directionFromWorld(direction: Vec3): Vec3 {
    return this.#convert(3, direction);
  }

  #convert(conversion: number, vector: Vec3): Vec3 {
    return get(sf.vec3, (result) =>
      api().sf_motor_convert(this.#motor, conversion, put(sf.vec3, vector, "vector"), result),
    );
  }
}
