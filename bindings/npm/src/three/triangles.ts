import type { BatchedMesh, BufferGeometry, InstancedMesh, Material, Mesh } from "three";
import type { Affine } from "../affine.js";
import { affineOf, combine, determinant, transformPoint } from "../affine.js";
import type { Vec3 } from "../vectors.js";
import { cross, equal, subtract, zero } from "../vectors.js";

/** The triangles that a mesh draws, in its own frame. */
export interface Triangles {
  readonly vertices: readonly Vec3[];
  readonly indices: readonly number[];
  /** For each triangle, an index into `materialsOf(mesh)`. */
  readonly materials: readonly number[];
}

/** A mesh, or one instance of it. */
export interface Piece {
  readonly triangles: Triangles;
  readonly instance: number | undefined;
}

export const materialsOf = (mesh: Mesh): Material[] => (Array.isArray(mesh.material) ? mesh.material : [mesh.material]);

/** Why the triangles of a mesh cannot be known without running its shader, if they cannot. */
export function whyUnreadable(mesh: Mesh): string | undefined {
  const { geometry } = mesh;
  if (!geometry.hasAttribute("position")) return "has no positions";
  if ("isInstancedBufferGeometry" in geometry) return "has an InstancedBufferGeometry, which only its shader places";
  if ("isGLBufferAttribute" in geometry.getAttribute("position")) return "keeps its positions only on the GPU";
  if ("isInstancedMesh" in mesh && (mesh as InstancedMesh).morphTexture) return "morphs each instance differently";
  return undefined;
}

function readTriangles(mesh: Mesh, range: BufferGeometry["drawRange"]): Triangles {
  const { geometry } = mesh;
  const { index } = geometry;
  const count = (index ?? geometry.getAttribute("position")).count;
  const groups = Array.isArray(mesh.material) ? geometry.groups : [{ start: 0, count, materialIndex: 0 }];
  const triangles = { vertices: [] as Vec3[], indices: [] as number[], materials: [] as number[] };
  const renumbered = new Map<number, number>();
  const point = mesh.position.clone();
  const addCorner = (corner: number): void => {
    const vertex = index ? index.getX(corner) : corner;
    let number = renumbered.get(vertex);
    if (number === undefined) {
      // This undoes quantising and interleaving, and applies morphs and bones as they stand.
      const { x, y, z } = mesh.getVertexPosition(vertex, point);
      number = triangles.vertices.push({ x, y, z }) - 1;
      renumbered.set(vertex, number);
    }
    triangles.indices.push(number);
  };
  for (const group of groups) {
    const material = group.materialIndex ?? 0;
    if (!materialsOf(mesh).at(material)) continue; // Nor does three.js draw it.
    const end = Math.min(count, group.start + group.count, range.start + range.count);
    for (let corner = Math.max(group.start, range.start); corner + 3 <= end; corner += 3) {
      for (let next = corner; next < corner + 3; ++next) addCorner(next);
      triangles.materials.push(material);
    }
  }
  return triangles;
}

function batchedPieces(mesh: BatchedMesh): Piece[] {
  const pieces: Piece[] = [];
  const byGeometry = new Map<number, Triangles>();
  for (let instance = 0; instance < mesh.maxInstanceCount && pieces.length < mesh.instanceCount; ++instance) {
    let geometry: number;
    try {
      geometry = mesh.getGeometryIdAt(instance);
    } catch {
      continue; // Its only way to tell that an instance has been deleted.
    }
    const range = mesh.getGeometryRangeAt(geometry);
    const triangles = byGeometry.get(geometry) ?? readTriangles(mesh, range);
    byGeometry.set(geometry, triangles);
    pieces.push({ triangles, instance });
  }
  return pieces;
}

export function piecesOf(mesh: Mesh): Piece[] {
  if ("isBatchedMesh" in mesh) return batchedPieces(mesh as BatchedMesh);
  const triangles = readTriangles(mesh, mesh.geometry.drawRange);
  if (!("isInstancedMesh" in mesh)) return [{ triangles, instance: undefined }];
  return Array.from({ length: (mesh as InstancedMesh).count }, (_, instance) => ({ triangles, instance }));
}

/** From the frame of a mesh, or of one of its instances, to the world's. */
export function worldTransformOf(mesh: Mesh, instance: number | undefined): Affine {
  const transform = affineOf(mesh.matrixWorld.elements);
  if (instance === undefined) return transform;
  const matrix = mesh.matrix.clone();
  (mesh as InstancedMesh | BatchedMesh).getMatrixAt(instance, matrix);
  return combine(transform, affineOf(matrix.elements));
}

/** The triangles under a transform, still wound as they are drawn. Nothing if none has an area. */
export function transformed(
  triangles: Triangles,
  transform: Affine,
): { vertices: Vec3[]; indices: number[] } | undefined {
  const vertices = triangles.vertices.map((vertex) => transformPoint(transform, vertex));
  const indices = [...triangles.indices];
  const mirrors = determinant(transform) < 0;
  let hasArea = false;
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = [indices[corner], indices[corner + 1], indices[corner + 2]];
    hasArea ||= !equal(cross(subtract(vertices[b], vertices[a]), subtract(vertices[c], vertices[a])), zero);
    if (mirrors) [indices[corner + 1], indices[corner + 2]] = [c, b];
  }
  return hasArea ? { vertices, indices } : undefined;
}
