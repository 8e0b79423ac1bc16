// The last few seconds: the motions that played, and what became of each press.
import { byId, changeDetector, make, spread } from "./dom.js";

const LEAST_TICKS_SHOWN = 60;

export class Presses {
  /** @param {(tick: number) => void} seek */
  constructor(seek) {
    this.seek = seek;
    this.isStale = changeDetector();
  }

  /**
   * @param {Graph} graph
   * @param {Moment} moment
   * @param {number} tick
   */
  draw(graph, { runs, span, presses }, tick) {
    const start = Math.max(tick - span, 0);
    const width = Math.max(tick - start, LEAST_TICKS_SHOWN);
    byId("history").replaceChildren(...runs.map((run, i) => spread(
      make("span", "", graph.motions[run.motion].name),
      run.tick - start, (i + 1 < runs.length ? runs[i + 1].tick : tick) - start, width)));
    // Presses stay listed after they have left the server's span, until a new one comes.
    if ((presses.length !== 0 || tick <= span) && this.isStale(presses)) {
      byId("presses").replaceChildren(...presses.map((press) => this.item(press)).reverse());
    }
  }

  /** @param {Press} press */
  item({ tick, event, fate, text, reasons }) {
    const item = make(
      "li", "", make("span", "dim", `${tick} `), make("b", fate, event), ` ${text}`,
      ...reasons.map((reason) => make("div", "why", reason)));
    item.title = "Go back to this press";
    item.addEventListener("click", () => this.seek(tick));
    return item;
  }
}
