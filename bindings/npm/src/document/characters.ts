import { isIdentity, poseOf } from "../affine.js";
import type { Some } from "../codecs.js";
import type * as sf from "../generated/api.js";
import type { MovementMode } from "../mover.js";
import { Mover } from "../mover.js";
import { State } from "../state.js";
import type { Quat, Vec2, Vec3 } from "../vectors.js";
import * as v from "../vectors.js";
import type { Field } from "./field.js";
import type { DocumentNode } from "./nodes.js";

export interface SweptCharacter {
  readonly mover: Mover;
  readonly state: State;
  readonly input: Some<sf.InputFields>;
}

/** Makes one mover for all the characters that have the same settings. */
export class MoverMaker {
  readonly #defaults = new Mover().settings;
  readonly #made = new Map<string, Mover>();
  readonly #modes: Readonly<Record<string, MovementMode>>;

  constructor(modes: Readonly<Record<string, MovementMode>>) {
    this.#modes = modes;
  }

  make(payload: Field): Mover {
    const settings: Record<string, unknown> = {
      // fourJS lets any number pass here, and reads it as its bitwise operators do.
      groups: (payload.findNumber("collisionGroups") ?? -1) >>> 0,
      mask: (payload.findNumber("collisionMask") ?? -1) >>> 0,
      radius: payload.at("radius").number(),
      halfHeight: payload.at("halfHeight").number(),
    };
    for (const [key, usual] of Object.entries(this.#defaults)) {
      if (!(key in settings))
        settings[key] = typeof usual === "number" ? payload.findNumber(key) : payload.find(key)?.value;
    }
    const names = payload.find("modes")?.list() ?? [];
    const modes = names.map((name) =>
      Object.hasOwn(this.#modes, name.string())
        ? this.#modes[name.string()]
        : name.refuse(`is ${JSON.stringify(name.value)}, which is not among the \`modes\` that were given`),
    );
    const key = JSON.stringify([settings, names.map((name) => name.value)]);
    const mover = this.#made.get(key) ?? payload.within(() => new Mover(settings, modes));
    this.#made.set(key, mover);
    return mover;
  }
}

function readModeState(field: Field): Uint8Array {
  const words = field.list();
  if (words.length !== 16) field.refuse("must have 16 numbers");
  const bytes = new DataView(new ArrayBuffer(64));
  words.forEach((word, index) => bytes.setUint32(4 * index, word.word32(), true));
  return new Uint8Array(bytes.buffer);
}

function readState(payload: Field, position: Vec3): State {
  const fields: Record<string, unknown> = { position };
  const read = (keys: string[], value: (field: Field) => unknown): void => {
    for (const key of keys) {
      const field = payload.find(key);
      if (field) fields[key] = value(field);
    }
  };
  const horizontal = (field: Field): Vec2 => ({ x: field.at("x").number(), y: field.at("z").number() });
  const timers = ["coyoteTimeLeft", "jumpBufferLeft", "wallRunSpent"];
  const numbers = ["verticalVelocity", "airJumpsUsed", "eyeLag", "resizedHalfHeight", "weightVelocity", "mode"];
  for (const key of [...timers, ...numbers]) fields[key] = payload.findNumber(key);
  read(["grounded", "crouched", "jumping", "upSettled"], (field) => field.boolean());
  read(["walkVelocity", "momentum", "slideVelocity"], horizontal);
  read(["groundVelocity", "pressNormal", "modeVector"], (field) => field.vector());
  read(["frame"], (field) => field.rotation());
  read(["modeState"], readModeState);
  return payload.within(() => {
    const state = State.create(fields);
    state.validate();
    const up = v.rotate(state.frame, v.unitY);
    return state.assign({ groundNormal: up, groundFaceNormal: up });
  });
}

/** `frame` once it has been turned by the shortest arc to have the unit vector `up`. */
function turnedTo(frame: Quat, up: Vec3): Quat {
  const now = v.rotate(frame, v.unitY);
  const arc = { ...v.cross(now, up), w: 1 + v.dot(now, up) };
  // Turned right over, it rolls about the way that it faces.
  const isOver = v.length(arc) < 1e-9 && arc.w < 1;
  return v.combineRotations(isOver ? { ...v.rotate(frame, v.unitZ), w: 0 } : v.unitRotation(arc), frame);
}

/** A document's yaw is from the parent's heading, and a crowd's is from the world's. */
export function readCharacter(node: DocumentNode, payload: Field, movers: MoverMaker): SweptCharacter {
  const mover = movers.make(payload);
  const state = readState(payload, node.worldPose.position);
  const yaw = payload.findNumber("yaw") ?? 0;
  const above = node.parent?.worldTransform;
  const parent = above && !isIdentity(above) ? poseOf(above).rotation : v.noRotation;
  if (mover.settings.upSource !== "parent") return { mover, state, input: { yaw: yaw + v.headingOf(parent) } };
  const up = v.rotate(parent, v.unitY);
  const heading = v.headingOf(v.combineRotations(v.inverseRotation(turnedTo(state.frame.toJSON(), up)), parent));
  return { mover, state, input: { yaw: yaw + heading, up } };
}
