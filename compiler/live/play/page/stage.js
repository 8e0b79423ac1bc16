// The character of each side, as the server draws it; or its motion's name where it has no art.
import { byId, changeDetector, make } from "./dom.js";

/**
 * @param {Side} side
 * @param {Moment | null} moment
 */
function poseText(side, moment) {
  if (!moment || !side.graph) {
    return "";
  }
  const name = side.graph.motions[moment.motion].name;
  return `${name}\nframe ${moment.frame}${moment.blending ? ", blending" : ""}`;
}

export class Stage {
  /** @param {import("./client.js").Client} client */
  constructor(client) {
    this.client = client;
    /** @type {{figure: HTMLElement, view: HTMLElement, caption: HTMLElement}[]} */
    this.parts = [];
    this.isFetching = false;
    this.isStale = changeDetector();
  }

  rebuild() {
    this.parts = this.client.sides.map(({ width, height }) => {
      const view = width ? make("canvas", "") : make("div", "stand-in");
      Object.assign(view, { width, height });
      const caption = make("figcaption", "");
      return { figure: make("figure", "", view, caption), view, caption };
    });
    byId("stages").replaceChildren(...this.parts.map(({ figure }) => figure));
  }

  draw() {
    const { sides, now } = this.client;
    const poses = sides.map((side, i) => poseText(side, now.moments[i]));
    this.parts.forEach(({ figure, view, caption }, i) => {
      const moment = now.moments[i];
      const version = sides.length > 1 ? `${i === 0 ? "New" : "Old"}: ` : "";
      const remark = moment && moment.leftItsInput ? " (kept across an edit)" : "";
      caption.textContent = version + poses[i].replace("\n", ", ") + remark;
      figure.classList.toggle("differs", poses[i] !== poses[sides.length - 1 - i]);
      if (!(view instanceof HTMLCanvasElement)) {
        view.textContent = poses[i];
      }
    });
    this.fetchPictures();
  }

  // A slow picture must not hold the ticks up, so the pictures of ticks in between are skipped.
  async fetchPictures() {
    if (this.isFetching) {
      return;
    }
    this.isFetching = true;
    const { client } = this;
    while (this.isStale(client.now.generation, client.now.tick, client.now.moments)) {
      await Promise.all(this.parts.map(({ view }, i) => this.fetchPicture(view, i)));
    }
    Object.assign(this, { isFetching: false });
  }

  /**
   * @param {HTMLElement} view
   * @param {number} side
   */
  async fetchPicture(view, side) {
    if (!(view instanceof HTMLCanvasElement)) {
      return;
    }
    const bytes = await fetch(`picture/${side}`)
      .then((response) => response.arrayBuffer())
      .catch(() => null);
    const context = view.getContext("2d");
    // A reload may have changed the size meanwhile.
    if (bytes && context && bytes.byteLength === view.width * view.height * 4) {
      context.putImageData(new ImageData(new Uint8ClampedArray(bytes), view.width), 0, 0);
    }
  }
}
