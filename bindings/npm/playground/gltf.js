import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

/** @import { Stage } from "./course.js" */

const draco = new DRACOLoader();

/** @param {string} uri */
function fileNameIn(uri) {
  const name = uri.slice(uri.search(/[^/\\]*$/));
  try {
    return decodeURIComponent(name).normalize();
  } catch {
    return name.normalize();
  }
}

/**
 * Reads a .glb, or a .gltf with the files that it names. Nothing that it names is fetched from anywhere else.
 * @param {File[]} files
 * @param {THREE.WebGLRenderer} renderer
 * @returns {Promise<Stage>}
 */
export async function readGltf(files, renderer) {
  const levels = files.filter(({ name }) => /\.(glb|gltf)$/i.test(name));
  if (levels.length !== 1) {
    throw new Error(`Drop one .glb, or one .gltf with its files, not ${files.map(({ name }) => name).join(", ")}`);
  }
  const [level] = levels;
  const addresses = new Map(files.map((file) => [file.name.normalize(), URL.createObjectURL(file)]));
  /** @type {Set<string>} */
  const missing = new Set();
  const manager = new THREE.LoadingManager().setURLModifier((uri) => {
    if (/^(data|blob):/.test(uri) || uri.startsWith(`${location.origin}/three/`)) return uri;
    const address = addresses.get(fileNameIn(uri));
    if (address === undefined) missing.add(fileNameIn(uri));
    return address ?? "blob:missing";
  });
  const textures = new KTX2Loader(manager).detectSupport(renderer);
  const loader = new GLTFLoader(manager)
    .setDRACOLoader(draco)
    .setKTX2Loader(textures)
    .setMeshoptDecoder(MeshoptDecoder);
  const notes = () => (missing.size > 0 ? [`Not dropped with it: ${[...missing].join(", ")}.`] : []);
  try {
    const { scene } = await loader.parseAsync(await level.arrayBuffer(), "");
    if (!scene) throw new Error("it has no scene");
    return { name: level.name, root: scene, notes: notes() };
  } catch (error) {
    const [reason = error instanceof Error ? error.message : String(error)] = notes();
    throw new Error(`${level.name} cannot be read. ${reason}`, { cause: error });
  } finally {
    textures.dispose();
    for (const address of addresses.values()) URL.revokeObjectURL(address);
  }
}
