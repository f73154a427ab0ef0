import type { LOD, Material, Mesh, Object3D } from "three";
import type { Affine } from "../affine.js";
import { combine, compose, poseOf } from "../affine.js";
import { SurefootError } from "../error.js";
import type { ShapeDef } from "../shape.js";
import type { Surface, SurfaceMaterial, SurfaceOptions } from "../surface.js";
import type { Pose } from "../vectors.js";
import { inversePose, length, origin, subtract } from "../vectors.js";
import type { World } from "../world.js";
import type { Piece } from "./triangles.js";
import { materialsOf, piecesOf, transformed, whyUnreadable, worldTransformOf } from "./triangles.js";

/** What a mesh is to characters. */
export interface MeshOptions extends Omit<SurfaceOptions, "id" | "position" | "rotation"> {
  /** Use the convex hull of its vertices. Water, ladders and gravity zones need that, to have an inside. */
  readonly convex?: boolean;
}

export interface LevelOptions {
  /** Says what each mesh is, or with `false` that it is not solid. Without it every mesh is fixed and solid. */
  readonly mesh?: (mesh: Mesh) => MeshOptions | false | undefined;
  /** Says how faces drawn with a material treat characters, unless the mesh's options have `materials`. */
  readonly material?: (material: Material, mesh: Mesh) => SurfaceMaterial | undefined;
}

/** A mesh, or one instance of it, and the surface that it became. */
export interface LevelPart {
  readonly mesh: Mesh;
  readonly instance: number | undefined;
  readonly surface: Surface;
}

/** Something that is drawn, and has not become a surface. */
export interface OmittedObject {
  readonly object: Object3D;
  readonly instance?: number | undefined;
  readonly reason: string;
}

function describe(mesh: Mesh, instance: number | undefined): string {
  const name = mesh.name === "" ? `${mesh.type} ${mesh.id}` : JSON.stringify(mesh.name);
  return instance === undefined ? name : `${name}, instance ${instance}`;
}

/** The scale, shear and mirror that are left of a transform within a pose. */
const withinPose = (pose: Pose, transform: Affine): Affine => combine(compose(inversePose(pose)), transform);

function haveSameAxes(a: Affine, b: Affine): boolean {
  // Instances keep their matrices in floats.
  const tolerance = 1e-5 * (length(a.x) + length(a.y) + length(a.z));
  return length(subtract(a.x, b.x)) + length(subtract(a.y, b.y)) + length(subtract(a.z, b.z)) <= tolerance;
}

/** The meshes of a three.js object, as surfaces of a world. */
export class Level {
  /** What is drawn and is not solid, other than what the options turned down. */
  readonly omitted: readonly OmittedObject[];
  readonly #omitted: OmittedObject[] = [];
  readonly #parts = new Map<bigint, LevelPart>();
  readonly #moving: { part: LevelPart; shaping: Affine }[] = [];
  #triangleCount = 0;

  /**
   * Adds every mesh at or under `root` to `world` where it stands now, visible or not, with one surface for each mesh
   * or instance. Of an `LOD` it takes the finest level. If a mesh is refused, nothing is added.
   */
  constructor(
    readonly world: World,
    root: Object3D,
    options: LevelOptions = {},
  ) {
    this.omitted = this.#omitted;
    root.updateWorldMatrix(true, false);
    root.updateMatrixWorld(true);
    try {
      this.#addTree(root, options);
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  get parts(): LevelPart[] {
    return [...this.#parts.values()];
  }

  get triangleCount(): number {
    return this.#triangleCount;
  }

  /** What the surface id in a hit, a contact or a character's ground was made from. */
  partOf(surface: bigint): LevelPart | undefined {
    return this.#parts.get(surface);
  }

  /** Takes each surface of the kind "moving" to where its mesh is now. Call it before each step of `dt` seconds. */
  follow(dt: number): void {
    for (const { part, shaping } of this.#moving) {
      part.mesh.updateWorldMatrix(true, false);
      const transform = worldTransformOf(part.mesh, part.instance);
      const pose = poseOf(transform);
      if (!haveSameAxes(shaping, withinPose(pose, transform))) {
        const name = describe(part.mesh, part.instance);
        throw new SurefootError(`scale: cannot change once a mesh is a surface (in ${name})`);
      }
      part.surface.moveTo(pose, dt);
    }
  }

  /** Takes all its surfaces out of the world. */
  remove(): void {
    for (const { surface } of this.#parts.values()) surface.remove();
    this.#parts.clear();
    this.#moving.length = 0;
    this.#triangleCount = 0;
  }

  #addTree(object: Object3D, options: LevelOptions): void {
    if ("isMesh" in object) {
      this.#addMesh(object as Mesh, options);
    } else if ("isLine" in object || "isPoints" in object || "isSprite" in object) {
      this.#omitted.push({ object, reason: "has no triangles" });
    }
    const coarser = "isLOD" in object ? (object as LOD).levels.slice(1).map((level) => level.object) : [];
    for (const child of object.children) {
      if (coarser.includes(child)) this.#omitted.push({ object: child, reason: "is a coarser level of detail" });
      else this.#addTree(child, options);
    }
  }

  #addMesh(mesh: Mesh, options: LevelOptions): void {
    const own = options.mesh?.(mesh) ?? {};
    if (own === false) return;
    const reason = whyUnreadable(mesh);
    if (reason !== undefined) {
      this.#omitted.push({ object: mesh, reason });
      return;
    }
    const { material } = options;
    const drawn = material && !own.materials ? materialsOf(mesh).map((each) => material(each, mesh) ?? {}) : undefined;
    for (const piece of piecesOf(mesh)) {
      try {
        this.#addPiece(mesh, piece, own, drawn);
      } catch (error) {
        if (!(error instanceof SurefootError)) throw error;
        throw new SurefootError(`${error.message} (in ${describe(mesh, piece.instance)})`, { cause: error });
      }
    }
  }

  #addPiece(mesh: Mesh, piece: Piece, { convex, ...own }: MeshOptions, drawn: SurfaceMaterial[] | undefined): void {
    const { triangles, instance } = piece;
    const transform = worldTransformOf(mesh, instance);
    // Currents, conveyors and zones are given in the surface's frame, so those keep the mesh's.
    const materials = own.materials ?? drawn;
    const keepsFrame = own.kind === "moving" || own.sensor === true || materials?.some((each) => each.velocity);
    const pose = keepsFrame ? poseOf(transform) : origin;
    const shaping = keepsFrame ? withinPose(pose, transform) : transform;
    const placed = transformed(triangles, shaping);
    if (!placed) {
      this.#omitted.push({ object: mesh, instance, reason: "has no area" });
      return;
    }
    const shape: ShapeDef = convex
      ? { type: "convex-hull", points: placed.vertices }
      : { type: "triangle-mesh", ...placed };
    const byFace = drawn && !convex ? { materialIndices: triangles.materials } : {};
    const surface = this.world.add(shape, { ...own, ...pose, materials, ...byFace });
    const part = { mesh, instance, surface };
    this.#parts.set(surface.id, part);
    if (own.kind === "moving") this.#moving.push({ part, shaping });
    this.#triangleCount += triangles.materials.length;
  }
}
