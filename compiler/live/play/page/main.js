// Joins the parts of the page. None of them applies a rule: they draw what the server says.
import { Client } from "./client.js";
import { byId, inputById, showText } from "./dom.js";
import { closeForm, openForm } from "./form.js";
import { GraphView } from "./graph_view.js";
import { Inputs } from "./inputs.js";
import { Presses } from "./presses.js";
import { SelectorView } from "./selector_view.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";
import { Tree } from "./tree.js";

class Player {
  constructor() {
    /** The motion that the user picked, by name so that it outlasts a reload. */
    this.chosenName = "";
    this.prefersSelector = false;
    /** @type {Client} */
    this.client = new Client((isNewGeneration) => this.draw(isNewGeneration));
    this.inputs = new Inputs();
    this.transport = new Transport(this.client, this.inputs);
    this.stage = new Stage(this.client);
    this.selectorView = new SelectorView(this.client);
    this.graphView = new GraphView((motion) => this.choose(motion));
    this.timeline = new Timeline(this.client, (motion, rule) => this.edit(motion, rule));
    this.tree = new Tree(
      (motion) => this.choose(motion), (motion, rule) => this.edit(motion, rule));
    this.presses = new Presses((tick) => this.transport.seek(tick));
    this.listen();
  }

  listen() {
    byId("undo").addEventListener("click", () => this.client.edit({ do: "undo" }));
    byId("problem").addEventListener("click", () => showText(byId("problem"), null));
    for (const view of ["motions", "selector"]) {
      byId(`show-${view}`).addEventListener("click", () => {
        this.prefersSelector = view === "selector";
        this.showView();
      });
    }
    addEventListener("keydown", (event) => this.onKeyDown(event));
    addEventListener("keyup", (event) => this.inputs.set(`key ${event.keyCode}`, false));
    addEventListener("blur", () => this.inputs.releaseAll());
    // A button that was clicked must not keep the keys, or the space bar would press it again.
    addEventListener("click", ({ target, detail }) => {
      if (detail !== 0 && target instanceof Element) {
        const clicked = target.closest("button");
        return clicked && clicked.blur();
      }
    });
  }

  /** @param {KeyboardEvent} event */
  onKeyDown(event) {
    const target = /** @type {Element} */ (event.target);
    const isCommand = event.ctrlKey || event.metaKey;
    const wantsKey = event.key === " " || event.key === "Enter" ? "button, summary, input" : "form";
    if (target.closest(`form, input[type=search], ${wantsKey}`) || event.altKey) {
      return;
    }
    /** @type {Record<string, () => unknown>} */
    const shortcuts = isCommand ? { z: () => this.client.edit({ do: "undo" }) } : {
      " ": () => this.transport.setPaused(!this.transport.isPaused),
      ".": () => this.transport.step(),
      ",": () => this.transport.back(),
    };
    if ((!isCommand || event.key === "Control") && this.inputs.set(`key ${event.keyCode}`, true)) {
      event.preventDefault();
    } else if (shortcuts[event.key]) {
      event.preventDefault();
      shortcuts[event.key]();
    }
  }

  /** @param {number} motion */
  choose(motion) {
    this.chosenName = this.client.graph ? this.client.graph.motions[motion].name : "";
    inputById("follow").checked = false;
    this.draw(false);
  }

  /**
   * @param {number} motion
   * @param {number} [rule]
   */
  edit(motion, rule) {
    this.choose(motion);
    return openForm(this.client, motion, rule);
  }

  showView() {
    const [side] = this.client.sides;
    const plays = Boolean(side.graph || side.width);
    const showsSelector = Boolean(side.predicates) && (this.prefersSelector || !plays);
    byId("tabs").hidden = !plays || !side.predicates;
    byId("show-motions").classList.toggle("on", !showsSelector);
    byId("show-selector").classList.toggle("on", showsSelector);
    byId("selector-view").hidden = !showsSelector;
    byId("motions-view").hidden = byId("transport").hidden = showsSelector || !plays;
    document.body.classList.toggle("no-graph", !side.graph);
  }

  showDiagnostics() {
    const { sides } = this.client;
    const errors = sides.map((side) => side.errors || "").join("");
    const playsOn = sides[0].rate ? "The last version without errors plays on.\n" : "";
    showText(byId("errors"), errors && playsOn + errors);
    const count = (sides[0].warnings.match(/: warning: /g) || []).length;
    const [summary, text] = byId("warnings").children;
    byId("warnings").hidden = count === 0;
    summary.textContent = count === 1 ? "1 warning" : `${count} warnings`;
    text.textContent = sides[0].warnings;
  }

  rebuild() {
    const [side] = this.client.sides;
    byId("title").textContent = document.title = side.path.replace(/.*\//, "");
    closeForm();
    this.showView();
    this.showDiagnostics();
    this.stage.rebuild();
    if (side.graph) {
      this.inputs.show(side.graph);
    }
    if (side.predicates) {
      this.selectorView.rebuild();
    }
  }

  /** @param {boolean} isNewGeneration */
  draw(isNewGeneration) {
    if (isNewGeneration) {
      this.rebuild();
    }
    this.transport.draw();
    this.stage.draw();
    const { graph, now } = this.client;
    const [moment] = now.moments;
    if (!graph || !moment) {
      return;
    }
    const picked = graph.motions.findIndex(({ name }) => name === this.chosenName);
    const chosen = inputById("follow").checked || picked < 0 ? moment.motion : picked;
    this.chosenName = graph.motions[chosen].name;
    this.tree.draw(now.generation, graph, moment.motion, chosen);
    this.graphView.draw(now.generation, graph, moment, chosen);
    this.timeline.draw(graph, moment, chosen);
    this.presses.draw(graph, moment, now.tick);
  }

  /** @param {number} time */
  onFrame(time) {
    this.transport.onFrame(time, !byId("motions-view").hidden);
    requestAnimationFrame((next) => this.onFrame(next));
  }
}

new Player().onFrame(performance.now());
