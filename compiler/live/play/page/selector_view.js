// A selector: the facts to tick, and each request's result with the rules behind it.
import { byId, inputById, make } from "./dom.js";

/**
 * Hides the rows that lack the text of a search box.
 * @param {string} boxId
 * @param {string} rowSelector
 */
function filter(boxId, rowSelector) {
  const wanted = inputById(boxId).value.toLowerCase();
  for (const row of document.querySelectorAll(rowSelector)) {
    row.toggleAttribute("hidden", !(row.getAttribute("data-text") || "").includes(wanted));
  }
}

/** @param {RequestAnswer} answer */
function reasonOf({ steps }) {
  const winner = steps.find(({ standing }) => standing === "won");
  const path = steps.filter(({ standing }) => standing === "entered");
  const summary = make("summary", "", make("span", "dim", winner ? `${winner.place} ` : ""),
    path.map(({ text }) => text).join(" \u203a "));
  const details = make("details", "", summary);
  details.addEventListener("toggle", () => details.append(...steps.map((step) => {
    const line = make("div", step.standing, `${step.standing}: ${step.text} (${step.place})`);
    line.style.paddingLeft = `${step.depth + 1}em`;
    return line;
  })), { once: true });
  return details;
}

export class SelectorView {
  /** @param {import("./client.js").Client} client */
  constructor(client) {
    this.client = client;
    /** @type {Set<string>} */
    this.ticked = new Set();
    this.seed = 1;
    /** @type {Map<string, string>} by request, to mark what the last change did */
    this.results = new Map();
    byId("fact-filter").addEventListener("input", () => this.filterRows());
    byId("request-filter").addEventListener("input", () => this.filterRows());
    byId("clear-facts").addEventListener("click", () => {
      this.ticked.clear();
      this.rebuild();
    });
    byId("draw-again").addEventListener("click", () => {
      this.seed += 1;
      this.select();
    });
  }

  filterRows() {
    filter("fact-filter", "#facts label");
    filter("request-filter", "#answers tr[data-text]");
    for (const group of byId("facts").children) {
      group.toggleAttribute("hidden", !group.querySelector("label:not([hidden])"));
    }
  }

  rebuild() {
    const predicates = this.client.sides[0].predicates || [];
    byId("facts").replaceChildren(...predicates.map(({ facts }) =>
      make("div", "predicate", ...facts.map((fact) => this.checkbox(fact)))));
    this.select();
  }

  /** @param {string} fact */
  checkbox(fact) {
    const checked = this.ticked.has(fact);
    const box = Object.assign(make("input", ""), { type: "checkbox", checked });
    box.addEventListener("change", () => {
      this.ticked[box.checked ? "add" : "delete"](fact);
      this.select();
    });
    const label = make("label", "", box, ` ${fact}`);
    label.dataset.text = fact.toLowerCase();
    return label;
  }

  async select() {
    const facts = [...this.ticked];
    const answer = await this.client.ask({ do: "select", facts, seed: this.seed });
    const [answers, oldAnswers] = (answer && answer.answers) || [];
    if (!answers) {
      return;
    }
    const old = oldAnswers && new Map(oldAnswers.map(({ request, result }) => [request, result]));
    const headings = ["request", "result", ...(old ? ["old result"] : []), "rule"];
    byId("answers").replaceChildren(
      make("tr", "", ...headings.map((heading) => make("th", "", heading))),
      ...answers.map((each) => this.row(each, old)));
    this.results = new Map(answers.map(({ request, result }) => [request, result]));
    this.filterRows();
  }

  /**
   * @param {RequestAnswer} answer
   * @param {Map<string, string> | undefined} old
   */
  row(answer, old) {
    const { request, result } = answer;
    const isChanged = this.results.size !== 0 && this.results.get(request) !== result;
    const before = old && (old.get(request) || "absent");
    const row = make(
      "tr", isChanged ? "changed" : "",
      make("td", "", request),
      make("td", result === "none" ? "result dim" : "result", result),
      before ? make("td", `result ${before === result ? "dim" : "differs"}`, before) : "",
      make("td", "", reasonOf(answer)));
    row.dataset.text = `${request} ${result}`.toLowerCase();
    return row;
  }
}
