/** @import { Input } from "surefoot" */

const gameKeys = /^(Key[WASDCFR]|Space|Shift|Arrow)/;

/** The keyboard and the pointer. Keys are known by their position, so any layout has them in the same places. */
export class Controls {
  yaw = 0;
  pitch = -0.3;
  flying = false;
  /** @type {Set<string>} */
  #held = new Set();
  /** Kept until a step has seen them, since a tap can be shorter than a frame. @type {Set<string>} */
  #pressed = new Set();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    addEventListener("keydown", (event) => {
      const isForBrowser = event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement;
      if (isForBrowser || !gameKeys.test(event.code)) return;
      event.preventDefault();
      this.#held.add(event.code);
      if (!event.repeat) this.#pressed.add(event.code);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) this.#look(-0.005 * event.movementX, -0.005 * event.movementY);
    });
  }

  /**
   * Whether a key has gone down since this was last asked.
   * @param {string} code
   */
  takePress(code) {
    return this.#pressed.delete(code);
  }

  /**
   * Fills in the input of a step of `dt` seconds.
   * @param {Input} input
   * @param {number} dt
   */
  apply(input, dt) {
    this.#look(2.5 * dt * this.#axis("ArrowLeft", "ArrowRight"), 1.5 * dt * this.#axis("ArrowUp", "ArrowDown"));
    if (this.takePress("KeyF")) this.flying = !this.flying;
    input.forward = this.#axis("KeyW", "KeyS");
    input.right = this.#axis("KeyD", "KeyA");
    input.rise = this.#axis("Space", "KeyC");
    input.yaw = this.yaw;
    input.jump = this.takePress("Space");
    input.jumpReleased = !this.#held.has("Space");
    input.crouch = this.#held.has("KeyC");
    input.sprint = this.#held.has("ShiftLeft") || this.#held.has("ShiftRight");
    input.fly = this.flying;
  }

  /**
   * @param {string} more
   * @param {string} less
   */
  #axis(more, less) {
    return Number(this.#held.has(more)) - Number(this.#held.has(less));
  }

  /**
   * @param {number} left
   * @param {number} up
   */
  #look(left, up) {
    this.yaw += left;
    this.pitch = Math.max(-1.4, Math.min(1.2, this.pitch + up));
  }
}

/** Shows the letters that this keyboard has in those positions, if the browser tells. */
export async function labelKeys() {
  const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */ (navigator);
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  for (const label of document.querySelectorAll("kbd")) {
    label.textContent = layout?.get(label.dataset.code ?? "")?.toUpperCase() ?? label.textContent;
  }
}
