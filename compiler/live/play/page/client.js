// The page's one way to the server, and its copy of what the server last said.
import { byId, showText } from "./dom.js";

const GONE = "animc play is no longer running.";

export class Client {
  /** @param {(isNewGeneration: boolean) => void} onAnswer */
  constructor(onAnswer) {
    this.onAnswer = onAnswer;
    /** @type {Side[]} */
    this.sides = [];
    /** @type {Answer} */
    this.now = { generation: -1, tick: 0, length: 0, undos: 0, problem: null, moments: [] };
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    this.waiting = 0;
  }

  get graph() {
    return this.sides.length === 0 ? undefined : this.sides[0].graph;
  }

  /**
   * Requests go one after another, in the order of the calls. A function is called when its turn
   * comes, for a request that depends on the answers before it. Gives null if it failed.
   * @param {object | (() => object)} request
   * @returns {Promise<Answer | null>}
   */
  ask(request) {
    this.waiting += 1;
    const answer = this.queue.then(() => this.send(request)).finally(() => {
      this.waiting -= 1;
    });
    this.queue = answer.catch(() => null);
    return answer;
  }

  /** @param {object | (() => object)} request */
  async send(request) {
    const members = typeof request === "function" ? request() : request;
    const body = JSON.stringify({ generation: this.now.generation, ...members });
    /** @type {Answer | null} */
    const answer = await fetch("api", { method: "POST", body })
      .then((response) => response.json())
      .catch(() => null);
    const problem = answer ? answer.problem : GONE;
    if (problem || byId("problem").textContent === GONE) {
      showText(byId("problem"), problem);
    }
    if (!answer || !answer.moments) {
      return null;
    }
    const isNewGeneration = answer.generation !== this.now.generation;
    this.now = answer;
    this.sides = answer.sides || this.sides;
    this.onAnswer(isNewGeneration);
    return problem ? null : answer;
  }

  /**
   * @param {object} request
   * @returns {Promise<boolean>} whether the file was changed
   */
  async edit(request) {
    showText(byId("problem"), null);
    return (await this.ask(request)) !== null;
  }
}
