// The tree of motions and their branches, as in RokDeBone2. The chosen motion is unfolded.
import { button, byId, changeDetector, inputById, make, ruleText } from "./dom.js";

export class Tree {
  /**
   * @param {(motion: number) => void} choose
   * @param {(motion: number, rule?: number) => unknown} openForm
   */
  constructor(choose, openForm) {
    this.choose = choose;
    this.openForm = openForm;
    this.listIsStale = changeDetector();
    this.choiceIsStale = changeDetector();
    /** @type {HTMLElement[]} by motion */
    this.items = [];
    this.branches = make("ul", "");
  }

  /**
   * @param {number} generation
   * @param {Graph} graph
   * @param {number} playing
   * @param {number} chosen
   */
  draw(generation, graph, playing, chosen) {
    const filter = inputById("motion-filter").value.toLowerCase();
    if (this.listIsStale(generation, filter)) {
      this.items = graph.motions.map(({ name }, motion) => {
        const item = make("li", "", button(name, "", () => this.choose(motion)));
        item.hidden = !name.toLowerCase().includes(filter);
        return item;
      });
      byId("tree").replaceChildren();
      this.items.forEach((item) => byId("tree").append(item));
    }
    this.mark("playing", playing);
    if (this.choiceIsStale(generation, filter, chosen)) {
      this.mark("chosen", chosen);
      this.unfold(graph, chosen);
    }
  }

  /**
   * @param {string} className
   * @param {number} motion
   */
  mark(className, motion) {
    byId("tree").querySelectorAll(`.${className}`).forEach((it) => it.classList.remove(className));
    this.items[motion].classList.add(className);
  }

  /**
   * @param {Graph} graph
   * @param {number} motion
   */
  unfold(graph, motion) {
    const buttons = graph.motions[motion].rules.map((number) => {
      const rule = graph.rules[number];
      const element = button(ruleText(graph, rule), "branch", () => this.openForm(motion, number));
      element.classList.toggle("dim", rule.shared);
      element.classList.toggle("dead", !rule.live);
      element.title = rule.shared ? `${rule.place}, a rule of many motions` : rule.place;
      return element;
    });
    buttons.push(button("Add a branch", "action", () => this.openForm(motion, -1)));
    buttons.push(button("Properties", "action", () => this.openForm(motion)));
    this.branches.replaceChildren(...buttons.map((element) => make("li", "", element)));
    this.items[motion].append(this.branches);
    this.items[motion].scrollIntoView({ block: "nearest" });
  }
}
