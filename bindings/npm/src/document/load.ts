import { determinant } from "../affine.js";
import type { Character } from "../character.js";
import { requireKnown } from "../codecs.js";
import { Crowd } from "../crowd.js";
import { SurefootError } from "../error.js";
import type { MovementMode } from "../mover.js";
import { Shape } from "../shape.js";
import type { Surface } from "../surface.js";
import { equal, inversePose, isOrigin, one } from "../vectors.js";
import { World } from "../world.js";
import type { SweptCharacter } from "./characters.js";
import { MoverMaker, readCharacter } from "./characters.js";
import type { Body, Collider } from "./colliders.js";
import { poseOfCollider, readBody, readCollider } from "./colliders.js";
import { Field } from "./field.js";
import type { DocumentNode } from "./nodes.js";
import { inNode, readNodes } from "./nodes.js";

export interface DocumentOptions {
  /** The modes that characters ask for, by name. */
  readonly modes?: Readonly<Record<string, MovementMode>>;
}

/** Something in a document that has no effect here. */
export interface Omission {
  /** The id of its node, or "" for the envelope. */
  readonly node: string;
  /** A component's type, "scale", or the path of a key. */
  readonly what: string;
  readonly reason: string;
}

export interface LoadedDocument {
  readonly world: World;
  readonly crowd: Crowd;
  /** By node id. Their positions and yaws are in the world's frame. */
  readonly characters: ReadonlyMap<string, Character>;
  /** By the id of the node that has the collider. */
  readonly surfaces: ReadonlyMap<string, Surface>;
  readonly omitted: readonly Omission[];
}

const swept = "swept-character-controller";
const roles = ["movement-volume", "gravity-zone"];
const takenComponents = ["rigid-body", "collider", swept, ...roles];

/** What a node has from itself or its ancestors. */
interface Lineage {
  readonly body: Body | undefined;
  readonly followsCharacter: boolean;
  readonly isScaled: boolean;
}

/** Why the `surefoot` program would not move a node's character either, if it would not. */
function whyIdle(node: DocumentNode): string | undefined {
  if (!node.enabled) return "its node is not enabled";
  if (node.authority !== "kinematic") return 'it needs the transformAuthority "kinematic"';
  if (node.components.has("character-controller")) return "its node has a plane controller too";
  if (node.parent && determinant(node.parent.worldTransform) === 0) return "its parent flattens space";
  return undefined;
}

function isCapsuleOf({ mover, state }: SweptCharacter, { shape, offset, options }: Collider): boolean {
  const { radius, halfHeight, crouchScale } = mover.settings;
  const present = state.resizedHalfHeight || (state.crouched ? halfHeight * crouchScale : halfHeight);
  const fits = shape.type === "capsule" && shape.radius === radius && shape.halfHeight === present;
  return fits && isOrigin(offset) && !options.sensor && !options.materials;
}

class Loader implements LoadedDocument {
  readonly world = new World();
  readonly crowd = new Crowd(this.world);
  readonly characters = new Map<string, Character>();
  readonly surfaces = new Map<string, Surface>();
  readonly omitted: Omission[] = [];
  readonly #lineages = new Map<DocumentNode | undefined, Lineage>();
  readonly #movers: MoverMaker;

  constructor(options: DocumentOptions) {
    this.#movers = new MoverMaker(options.modes ?? {});
  }

  add(node: DocumentNode): void {
    const read = <Part>(type: string, reader: (payload: Field) => Part): Part | undefined => {
      const payload = node.components.get(type);
      return payload && reader(payload);
    };
    const omit = (what: string, reason: string): void => {
      this.omitted.push({ node: node.id, what, reason });
    };
    const body = read("rigid-body", (payload) => readBody(node, payload));
    const collider = read("collider", readCollider);
    const authored = read(swept, (payload) => readCharacter(node, payload, this.#movers));
    const idle = authored && whyIdle(node);
    const character = idle ? undefined : authored;
    if (idle) omit(swept, idle);

    const above = this.#lineages.get(node.parent);
    const lineage = {
      body: body ?? above?.body,
      followsCharacter: character !== undefined || above?.followsCharacter === true,
      isScaled: !equal(node.scale, one) || above?.isScaled === true,
    };
    this.#lineages.set(node, lineage);

    const isSolid = character && collider && body?.type === "kinematic-position" && isCapsuleOf(character, collider);
    if (character) this.#addCharacter(node, character, isSolid ? collider : undefined);
    if (character && above?.followsCharacter) omit(swept, "it does not follow the character above it");
    let surface: Surface | undefined;
    if (collider && !isSolid) {
      if (!lineage.body) omit("collider", "there is no rigid-body on its node or above it");
      else if (lineage.followsCharacter) omit("collider", "it would move with a character, but is not its capsule");
      else surface = this.#addSurface(node, lineage.body, collider);
    }
    if (surface && lineage.isScaled) omit("scale", "it does not change a collider's size");
    if (body && !isSolid && (body.type === "dynamic" || (body.type === "kinematic-velocity" && body.hasVelocity))) {
      omit("rigid-body", `it is ${body.type}, but its surfaces stay where they are until you move them`);
    }

    for (const [type, payload] of node.components) {
      if (!takenComponents.includes(type)) {
        omit(type, "only colliders, volumes and swept characters are taken");
        continue;
      }
      const fault = roles.includes(type) ? this.#giveRole(type, payload, surface, collider) : undefined;
      if (fault !== undefined) omit(type, fault);
      else for (const path of payload.unknownKeys()) omit(path, "this key is unknown");
    }
    for (const path of node.unknownKeys) omit(path, "this key is unknown");
  }

  #addCharacter(node: DocumentNode, { mover, state, input }: SweptCharacter, capsule: Collider | undefined): void {
    const id = BigInt(node.number);
    const { groups = 0xffffffff, mask = 0xffffffff } = capsule?.options ?? {};
    const solid = capsule && { id, owner: id, groups, mask };
    const character = this.crowd.add(mover, { position: state.position, solid });
    character.state.assign(state);
    character.input.assign(input);
    this.characters.set(node.id, character);
    if (character.capsule) this.surfaces.set(node.id, character.capsule);
  }

  #addSurface(node: DocumentNode, body: Body, { payload, shape: def, offset, options }: Collider): Surface {
    const isCharacter = body.type === "kinematic-position" && body.node.components.has(swept);
    const kind = body.type === "static" ? "fixed" : isCharacter ? "character" : "moving";
    const place = { id: BigInt(node.number), owner: BigInt(body.node.number), ...poseOfCollider(body, node, offset) };
    const shape = payload.at("shape").within(() => new Shape(def));
    try {
      const surface = payload.within(() => this.world.add(shape, { ...options, ...place, kind }));
      this.surfaces.set(node.id, surface);
      return surface;
    } finally {
      shape.dispose();
    }
  }

  /** Returns why the role does nothing, if it does nothing. */
  #giveRole(type: string, payload: Field, surface?: Surface, collider?: Collider): string | undefined {
    if (!surface || !collider) return "it needs a collider on the same node";
    if (!collider.options.sensor) return "its collider is not a sensor";
    if (["triangle-mesh", "height-field"].includes(collider.shape.type)) return "its collider has no inside";
    payload.within(() => {
      if (type === "movement-volume") {
        const kind = payload.at("kind").word(["water", "ladder"]);
        surface.setVolume({ kind, current: payload.find("current")?.vector() });
      } else {
        const pull = payload.find("pull")?.word(["centre", "down"]) ?? "down";
        surface.setGravityZone({ pull, priority: payload.findNumber("priority"), frame: inversePose(collider.offset) });
      }
    });
    return undefined;
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new SurefootError(`document: is not JSON: ${(error as SyntaxError).message}`, { cause: error });
  }
}

/**
 * Makes a world and a crowd of the colliders and swept characters of a fourJS scene document, which is given as text or
 * as parsed JSON. A bad value is refused by its path, and whatever has no effect is listed in `omitted`.
 */
export function loadDocument(document: string | object, options: DocumentOptions = {}): LoadedDocument {
  requireKnown(options, ["modes"]);
  const envelope = new Field(typeof document === "string" ? parse(document) : document, "document");
  const nodes = readNodes(envelope);
  const loader = new Loader(options);
  try {
    for (const node of nodes) inNode(node.id, () => loader.add(node));
  } catch (error) {
    loader.crowd.dispose();
    loader.world.dispose();
    throw error;
  }
  const { world, crowd, characters, surfaces, omitted } = loader;
  for (const what of envelope.unread()) omitted.push({ node: "", what, reason: "this key is unknown" });
  return { world, crowd, characters, surfaces, omitted };
}
