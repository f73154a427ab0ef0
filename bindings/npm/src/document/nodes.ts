import type { Affine } from "../affine.js";
import { affineOf, combine, compose, identity, isIdentity, poseOf, transformPoint } from "../affine.js";
import { SurefootError } from "../error.js";
import type { Pose, Vec3 } from "../vectors.js";
import * as v from "../vectors.js";
import { Field } from "./field.js";

const authorities = ["manual", "animation", "kinematic", "physics", "blended", "constraint", "network"] as const;
const maxDepth = 511;

/** A node of a document, placed in the world. */
export interface DocumentNode {
  readonly id: string;
  /** Counts from 1 in document order, which is the order of the ids that break ties between surfaces. */
  readonly number: number;
  readonly parent: DocumentNode | undefined;
  readonly enabled: boolean;
  readonly authority: (typeof authorities)[number];
  /** Each payload, by its component's type. */
  readonly components: ReadonlyMap<string, Field>;
  readonly scale: Vec3;
  readonly localPose: Pose;
  readonly localTransform: Affine;
  readonly worldPose: Pose;
  readonly worldTransform: Affine;
  /** The paths of keys that no reader knows. */
  readonly unknownKeys: readonly string[];
}

/** Runs `action`, and adds the node's id to any refusal. */
export function inNode<Result>(id: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof SurefootError)) throw error;
    throw new SurefootError(`${error.message} (in node ${JSON.stringify(id)})`, { cause: error });
  }
}

function nonEmpty(field: Field): string {
  return field.string() || field.refuse("must not be empty");
}

function readComponents(list: Field | undefined): Map<string, Field> {
  const components = new Map<string, Field>();
  for (const entry of list?.list() ?? []) {
    const type = nonEmpty(entry.at("type"));
    if (components.has(type)) entry.at("type").refuse(`repeats ${JSON.stringify(type)}`);
    const data = entry.at("data");
    components.set(type, new Field(data.value ?? {}, data.path));
  }
  return components;
}

function readPlace(
  transform: Field,
  parent: Affine,
): Pick<DocumentNode, "scale" | "localPose" | "localTransform" | "worldPose" | "worldTransform"> {
  let localPose: Pose = {
    position: transform.find("position")?.vector() ?? v.zero,
    rotation: transform.find("rotation")?.rotation() ?? v.noRotation,
  };
  const scale = transform.find("scale")?.vector() ?? v.one;
  let localTransform = compose(localPose, scale, transform.find("pivot")?.vector());
  const matrix = transform.find("localMatrix");
  const ownsMatrix = transform.find("matrixAutoUpdate")?.boolean() === false;
  if (matrix && !ownsMatrix) matrix.refuse("is allowed only when matrixAutoUpdate is false");
  if (matrix && matrix.list().length !== 16) matrix.refuse("must have 16 numbers");
  if (ownsMatrix) {
    localTransform = matrix ? affineOf(matrix.numbers()) : identity;
    localPose = poseOf(localTransform);
  }

  const worldTransform = combine(parent, localTransform);
  let worldPose = localPose;
  if (ownsMatrix) {
    worldPose = poseOf(worldTransform);
  } else if (!isIdentity(parent)) {
    const rotation = v.combineRotations(poseOf(parent).rotation, localPose.rotation);
    worldPose = { position: transformPoint(parent, localPose.position), rotation };
  }
  return { scale, localPose, localTransform, worldPose, worldTransform };
}

/** The nodes of a document in its order, parents first, each with its parent's index. */
function flatten(roots: Field): { field: Field; parent: number }[] {
  const all: { field: Field; parent: number }[] = [];
  const visit = (list: Field | undefined, parent: number, depth: number): void => {
    for (const field of list?.list() ?? []) {
      if (depth > maxDepth) roots.refuse(`must not be more than ${maxDepth} nodes deep`);
      visit(field.find("children"), all.push({ field, parent }) - 1, depth + 1);
    }
  };
  visit(roots, -1, 1);
  return all;
}

/** Reads the envelope and the tree. Nodes with no id get `node-1`, `node-2` and so on, as in the C++ library. */
export function readNodes(document: Field): DocumentNode[] {
  const version = document.at("formatVersion");
  if (version.number() !== 1) version.refuse(`is ${version.number()}, but only version 1 can be read`);
  const flat = flatten(document.at("nodes"));

  const givenIds = new Set<string>();
  for (const { field } of flat) {
    const id = field.find("id");
    if (id && givenIds.has(nonEmpty(id))) id.refuse(`repeats ${JSON.stringify(id.value)}`);
    if (id) givenIds.add(id.string());
  }
  let counter = 1n;
  const idOf = (field: Field): string => {
    const given = field.find("id")?.string();
    if (given === undefined) {
      while (givenIds.has(`node-${counter}`)) ++counter;
      return `node-${counter++}`;
    }
    const passed = /^node-\d{1,18}$/.test(given) ? BigInt(given.slice(5)) : 0n;
    if (passed >= counter) counter = passed + 1n;
    return given;
  };

  const nodes: DocumentNode[] = [];
  for (const { field, parent: parentIndex } of flat) {
    const id = idOf(field);
    const parent = parentIndex < 0 ? undefined : nodes[parentIndex];
    inNode(id, () => {
      nonEmpty(field.at("type"));
      field.allow(["name", "visible", "opacity", "tags", "metadata", "data"]);
      const transform = field.find("transform") ?? new Field({}, "");
      nodes.push({
        id,
        number: nodes.length + 1,
        parent,
        enabled: field.find("enabled")?.boolean() ?? true,
        authority: field.find("transformAuthority")?.word(authorities) ?? "manual",
        components: readComponents(field.find("components")),
        ...readPlace(transform, parent?.worldTransform ?? identity),
        unknownKeys: [...field.unread(), ...transform.unknownKeys()],
      });
    });
  }
  return nodes;
}
