// The chosen motion along its frames: a lane for each rule's window, whose ends can be dragged, and
// for each cue and box. Recent presses stand on the frames at which they came.
import { byId, changeDetector, make, ruleText, spread } from "./dom.js";

const MOST_NUMBERS = 24;

/**
 * @param {string} className
 * @param {string} label
 * @param {HTMLElement[]} marks
 */
function lane(className, label, marks) {
  const name = make("span", "", label);
  name.title = label;
  return make("div", `lane ${className}`, name, make("div", "track", ...marks));
}

/** @param {number} frames */
function ruler(frames) {
  const step = Math.ceil(frames / MOST_NUMBERS);
  const numbers = [];
  for (let frame = 0; frame < frames; frame += step) {
    const number = make("span", "number", String(frame));
    numbers.push(spread(number, frame, Math.min(frame + step, frames), frames));
  }
  return lane("ruler", "", numbers);
}

/**
 * @param {string} kind
 * @param {Mark[]} marks
 * @param {number} frames
 */
function markLanes(kind, marks, frames) {
  return [...new Set(marks.map(({ name }) => name))].map((name) =>
    lane(kind, `${kind} ${name}`, marks.filter((mark) => mark.name === name)
      .map(({ first, last }) => spread(make("div", "bar"), first, last + 1, frames))));
}

export class Timeline {
  /**
   * @param {import("./client.js").Client} client
   * @param {(motion: number, rule: number) => unknown} openRule
   */
  constructor(client, openRule) {
    this.client = client;
    this.openRule = openRule;
    this.isStale = changeDetector();
    this.isDragging = false;
    this.playhead = make("div", "");
    this.playhead.id = "playhead";
    this.pressLane = lane("presses", "presses", []);
    /** @type {Map<number, HTMLElement>} */
    this.ruleLanes = new Map();
  }

  /**
   * @param {Graph} graph
   * @param {Moment} moment
   * @param {number} chosen
   */
  draw(graph, moment, chosen) {
    if (this.isDragging) {
      return;
    }
    const { frames } = graph.motions[chosen];
    if (this.isStale(this.client.now.generation, chosen)) {
      this.rebuild(graph, chosen);
    }
    const track = "(100% - var(--label))";
    const frame = Math.min(moment.frame, frames - 1);
    this.playhead.hidden = moment.motion !== chosen;
    this.playhead.style.left = `calc(var(--label) + ${track} * ${frame / frames})`;
    this.playhead.style.width = `calc(${track} / ${frames})`;
    for (const [rule, element] of this.ruleLanes) {
      element.classList.toggle("fired", rule === moment.rule && moment.left === chosen);
    }
    const dots = moment.presses.filter(({ motion }) => motion === chosen).map((press) => {
      const dot = make("div", `dot ${press.fate}`);
      dot.style.left = `${(100 * (Math.min(press.frame, frames - 1) + 0.5)) / frames}%`;
      dot.title = `${press.event}: ${press.text}`;
      return dot;
    });
    this.pressLane.children[1].replaceChildren(...dots);
  }

  /**
   * @param {Graph} graph
   * @param {number} chosen
   */
  rebuild(graph, chosen) {
    const { name, length, frames, rules, cues, boxes } = graph.motions[chosen];
    this.ruleLanes = new Map(rules.map((rule) => [rule, this.ruleLane(graph, chosen, rule)]));
    byId("timeline-title").replaceChildren(name, make("span", "", length));
    byId("timeline").replaceChildren(
      ruler(frames), this.pressLane, ...this.ruleLanes.values(),
      ...markLanes("cue", cues, frames), ...markLanes("box", boxes, frames), this.playhead);
  }

  /**
   * @param {Graph} graph
   * @param {number} motion
   * @param {number} number
   */
  ruleLane(graph, motion, number) {
    const rule = graph.rules[number];
    const { frames } = graph.motions[motion];
    const shown = {
      first: rule.atEnd ? frames - 1 : Math.min(rule.first, frames),
      last: rule.last < 0 ? frames - 1 : Math.min(rule.last, frames - 1),
    };
    const bar = spread(make("div", "bar"), shown.first, shown.last + 1, frames);
    bar.title = `${rule.place}: frames ${rule.first}..${rule.last < 0 ? "" : rule.last}`;
    for (const end of rule.atEnd ? [] : /** @type {const} */ (["first", "last"])) {
      const handle = make("div", `handle ${end}`);
      bar.append(handle);
      this.allowDragging(handle, frames, shown, end, (frame) => {
        // An end that is dragged to the last frame leaves the window open, however long the motion.
        const moved = end === "last" && frame === frames - 1 ? -1 : frame;
        const window = { first: rule.first, last: rule.last, [end]: moved };
        return { do: "edit", motion, rule: number, window };
      });
    }
    const element = lane(`rule${rule.shared ? " shared" : ""}`, ruleText(graph, rule), [bar]);
    element.children[0].classList.toggle("dead", !rule.live);
    element.children[0].addEventListener("click", () => this.openRule(motion, number));
    return element;
  }

  /**
   * @param {HTMLElement} handle
   * @param {number} frames
   * @param {{first: number, last: number}} shown
   * @param {"first" | "last"} end
   * @param {(frame: number) => object} requestFor
   */
  allowDragging(handle, frames, shown, end, requestFor) {
    const bar = /** @type {HTMLElement} */ (handle.parentElement);
    const { generation } = this.client.now;
    const dragged = { ...shown };
    handle.addEventListener("pointerdown", (event) => {
      this.isDragging = true;
      handle.setPointerCapture(event.pointerId);
    });
    handle.addEventListener("pointermove", (event) => {
      if (!this.isDragging) {
        return;
      }
      const track = /** @type {HTMLElement} */ (bar.parentElement).getBoundingClientRect();
      const frame = Math.floor(((event.clientX - track.left) / track.width) * frames);
      const [least, most] = end === "first" ? [0, shown.last] : [shown.first, frames - 1];
      dragged[end] = Math.min(Math.max(frame, least), most);
      spread(bar, dragged.first, dragged.last + 1, frames);
    });
    handle.addEventListener("lostpointercapture", async () => {
      if (dragged[end] !== shown[end]) {
        await this.client.edit({ ...requestFor(dragged[end]), generation });
      }
      // If the edit was refused, the bar goes back to where the file has it.
      this.isDragging = false;
      this.isStale();
      this.client.onAnswer(false);
    });
  }
}
