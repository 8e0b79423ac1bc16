// Time: playing at a speed, pausing, stepping and scrubbing. The page only says when a tick is due
// and what was pressed on it; the server plays it.
import { byId, inputById } from "./dom.js";

const USUAL_RATE = 60;
// After a stall the lost time is dropped, not caught up with.
const MOST_TICKS_AT_ONCE = 8;
// While nothing plays, this is how soon the page learns of a reload.
const LOOK_MILLISECONDS = 150;

export class Transport {
  /**
   * @param {import("./client.js").Client} client
   * @param {import("./inputs.js").Inputs} inputs
   */
  constructor(client, inputs) {
    this.client = client;
    this.inputs = inputs;
    this.isPaused = false;
    this.ticksDue = 0;
    this.lastFrame = 0;
    this.lastLook = 0;
    byId("pause").addEventListener("click", () => this.setPaused(!this.isPaused));
    byId("step").addEventListener("click", () => this.step());
    byId("back").addEventListener("click", () => this.back());
    byId("scrub").addEventListener("input", () => this.seek(inputById("scrub").valueAsNumber));
    byId("restart").addEventListener("click", () => client.ask({ do: "restart" }));
    byId("save").addEventListener("click", () => this.saveInput());
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.isPaused = isPaused;
    byId("pause").textContent = isPaused ? "Play" : "Pause";
  }

  /** @param {number} tick */
  seek(tick) {
    this.setPaused(true);
    this.client.ask(() => ({ do: "seek", tick: Math.min(tick, this.client.now.length) }));
  }

  back() {
    this.setPaused(true);
    this.client.ask(() => ({ do: "seek", tick: Math.max(this.client.now.tick - 1, 0) }));
  }

  step() {
    this.setPaused(true);
    this.advance(1);
  }

  /**
   * After scrubbing back, the recorded input plays again until the user takes over.
   * @param {number} count
   */
  advance(count) {
    const isActive = this.inputs.isActive;
    const ticks = Array.from({ length: count }, () => this.inputs.takeTick());
    this.client.ask(() => {
      const { tick, length } = this.client.now;
      return tick < length && !isActive
        ? { do: "seek", tick: Math.min(tick + count, length) }
        : { do: "play", ticks };
    });
  }

  /**
   * Called once for each frame of the display.
   * @param {number} time
   * @param {boolean} hasTime whether the view on screen is one that plays
   */
  onFrame(time, hasTime) {
    const { client } = this;
    const rate = (client.sides.length !== 0 && client.sides[0].rate) || USUAL_RATE;
    const speed = this.isPaused || !hasTime ? 0 : Number(inputById("speed").value);
    const due = this.ticksDue + ((time - this.lastFrame) / 1000) * rate * speed;
    this.ticksDue = speed === 0 ? 0 : Math.min(due, MOST_TICKS_AT_ONCE);
    this.lastFrame = time;
    this.inputs.pollGamepad();
    if (client.waiting !== 0) {
      return;
    }
    if (this.ticksDue >= 1) {
      this.advance(Math.floor(this.ticksDue));
      this.ticksDue %= 1;
      this.lastLook = time;
    } else if (time - this.lastLook >= LOOK_MILLISECONDS) {
      client.ask({ do: "look" });
      this.lastLook = time;
    }
  }

  draw() {
    const { tick, length, undos } = this.client.now;
    const scrub = inputById("scrub");
    scrub.max = String(length);
    if (!scrub.matches(":active")) {
      scrub.value = String(tick);
    }
    byId("tick").textContent = tick === length ? `tick ${tick}` : `tick ${tick} of ${length}`;
    inputById("undo").disabled = undos === 0;
  }

  async saveInput() {
    const answer = await this.client.ask({ do: "input" });
    if (answer) {
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([`${answer.input}\n`], { type: "text/plain" }));
      link.download = "input.txt";
      link.click();
      URL.revokeObjectURL(link.href);
    }
  }
}
