import { init } from "surefoot";
import * as THREE from "three";
import { Controls, labelKeys } from "./controls.js";
import { makeCourse } from "./course.js";
import { Game } from "./game.js";
import { readGltf } from "./gltf.js";
import { release, View } from "./view.js";

/** @import { Stage } from "./course.js" */

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const [picker, scale] = document.querySelectorAll("input");
const [message, status] = document.querySelectorAll("#message, #status");

/** @param {unknown} error */
function complain(error) {
  message.textContent = error instanceof Error ? error.message : String(error);
  message.className = "failed";
}

async function play() {
  await init();
  const view = new View(canvas);
  const controls = new Controls(canvas);
  /** @type {Game | undefined} */
  let game;
  /** @type {Stage | undefined} The last that was dropped, which may need another scale before it can be played. */
  let dropped;
  let drops = 0;

  /** The present level stays unless the new one can be played. @param {Stage} stage */
  function enter(stage) {
    const next = new Game(stage);
    game?.dispose();
    if (game && game.stage !== stage) release(game.stage.root.removeFromParent());
    game = next;
    stage.root.traverse((object) => (object.castShadow = object.receiveShadow = true));
    view.scene.add(stage.root);
    controls.yaw = 0;
    const { triangleCount, omitted } = game.level;
    const leftOut = omitted.slice(0, 3).map(({ object, reason }) => `${object.name || object.type} ${reason}.`);
    if (omitted.length > 0) leftOut.unshift(`${omitted.length} not solid:`);
    const size = `${stage.name}: ${triangleCount.toLocaleString("en")} triangles.`;
    message.textContent = [size, ...(stage.notes ?? []), ...leftOut].join(" ");
    message.className = "";
  }

  function enterDropped() {
    if (!(scale.valueAsNumber > 0)) throw new Error("The scale must be a number above 0.");
    if (!dropped) return;
    const before = dropped.root.scale.x;
    dropped.root.scale.setScalar(scale.valueAsNumber);
    try {
      enter(dropped);
    } catch (error) {
      dropped.root.scale.setScalar(before);
      throw error;
    }
  }

  /** @param {FileList | null | undefined} files */
  async function open(files) {
    if (!files?.length) return;
    const drop = ++drops;
    const stage = await readGltf([...files], view.renderer);
    if (drop !== drops) return;
    dropped = { ...stage, root: new THREE.Group().add(stage.root) };
    enterDropped();
  }

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files).catch(complain);
  });
  picker.addEventListener("change", () => {
    picker.blur();
    open(picker.files).catch(complain);
    picker.value = ""; // So that the same file can be chosen again once it has been changed.
  });
  scale.addEventListener("change", () => {
    scale.blur();
    Promise.resolve().then(enterDropped).catch(complain);
  });

  enter(makeCourse());
  let before = performance.now();
  view.renderer.setAnimationLoop(() => {
    if (!game) return;
    const now = performance.now();
    view.draw(game.hero, game.advance((now - before) / 1000, controls), controls);
    before = now;
    const { position, grounded, crouched, mode } = game.hero.state;
    const doing = mode !== "walking" ? mode : !grounded ? "in the air" : crouched ? "crouching" : "on the ground";
    status.textContent = `${[position.x, position.y, position.z].map((each) => each.toFixed(2)).join(", ")}: ${doing}`;
  });
  await labelKeys();
}

play().catch(complain);
