// The graph. A small one is drawn whole, in columns by distance from the idle motion. Of a large
// one only the chosen motion is drawn, between those that lead to it and those that it leads to.
import { byId, changeDetector, makeSvg, ruleText } from "./dom.js";

const MOST_DRAWN_WHOLE = 20;
const MOST_IN_COLUMN = 12;
const MOST_LETTERS = 14;
const NODE = { width: 100, height: 20 };
const STEP = { x: 150, y: 28 };

/** @typedef {{motions: number[], more: number}} Column */
/** @typedef {{motion: number, x: number, y: number}} Placed */

/**
 * @param {Graph} graph
 * @param {number} motion
 */
function targetsOf(graph, motion) {
  const rules = graph.motions[motion].rules.map((rule) => graph.rules[rule]);
  return rules.filter(({ live }) => live).map(({ target }) => target);
}

/**
 * @param {Graph} graph
 * @returns {Column[]}
 */
function columnsByDistance(graph) {
  const seen = new Set([graph.idle]);
  const columns = [];
  for (let motions = [graph.idle]; motions.length !== 0; ) {
    columns.push(motions);
    motions = motions
      .flatMap((motion) => targetsOf(graph, motion))
      .filter((motion) => !seen.has(motion) && seen.add(motion));
  }
  columns.push([...graph.motions.keys()].filter((motion) => !seen.has(motion)));
  return columns.filter(({ length }) => length !== 0).map((motions) => ({ motions, more: 0 }));
}

/**
 * @param {Graph} graph
 * @param {number} centre
 * @param {number} left the motion that was just left, which must not be crowded out
 * @returns {Column[]}
 */
function columnsAround(graph, centre, left) {
  const sources = [...graph.motions.keys()].filter((m) => targetsOf(graph, m).includes(centre));
  return [left < 0 ? sources : [left, ...sources], [centre], targetsOf(graph, centre)].map(
    (listed, column) => {
      const all = [...new Set(listed)].filter((motion) => column === 1 || motion !== centre);
      const motions = all.slice(0, MOST_IN_COLUMN);
      return { motions, more: all.length - motions.length };
    });
}

/**
 * @param {Placed} from
 * @param {Placed} to
 */
function curve(from, to) {
  const half = NODE.width / 2;
  if (from.x === to.x) {
    const x = from.x + half;
    const [top, bottom] = from === to ? [from.y - 5, to.y + 5] : [from.y, to.y];
    return `M${x},${top} C${x + 24},${top} ${x + 24},${bottom} ${x},${bottom}`;
  }
  const sign = Math.sign(to.x - from.x);
  // Arrows that lead back run a little lower, so that they do not hide those that lead on.
  const [y0, y1] = [from.y - sign * 3, to.y - sign * 3];
  const [x0, x1] = [from.x + sign * half, to.x - sign * half];
  return `M${x0},${y0} C${x0 + sign * 30},${y0} ${x1 - sign * 30},${y1} ${x1},${y1}`;
}

/** @param {string} id */
function arrowhead(id) {
  return makeSvg(
    "marker",
    { id, markerWidth: 8, markerHeight: 8, refX: 7, refY: 4, orient: "auto",
      markerUnits: "userSpaceOnUse" },
    makeSvg("path", { d: "M0,0.5 L8,4 L0,7.5 z" }));
}

export class GraphView {
  /** @param {(motion: number) => void} choose */
  constructor(choose) {
    this.choose = choose;
    this.isStale = changeDetector();
  }

  /**
   * @param {number} generation
   * @param {Graph} graph
   * @param {Moment} moment
   * @param {number} chosen
   */
  draw(generation, graph, moment, chosen) {
    if (!this.isStale(generation, moment.motion, moment.rule, moment.left, chosen)) {
      return;
    }
    const isWhole = graph.motions.length <= MOST_DRAWN_WHOLE;
    const left = chosen === moment.motion ? moment.left : -1;
    const columns = isWhole ? columnsByDistance(graph) : columnsAround(graph, chosen, left);
    const rows = Math.max(6, ...columns.map(({ motions, more }) => motions.length + (more && 1)));
    const height = rows * STEP.y;
    const placed = columns.map(({ motions, more }, column) => motions.map((motion, row) => ({
      motion,
      x: (column + 0.5) * STEP.x,
      y: ((row + 0.5) * height) / (more ? rows : motions.length),
    })));
    const pairs = isWhole
      ? [[placed.flat(), placed.flat()]]
      : [[placed[0], placed[1]], [placed[1], [...placed[1], ...placed[2]]]];
    const svg = byId("graph");
    svg.setAttribute("viewBox", `0 0 ${Math.max(columns.length, 3) * STEP.x} ${height}`);
    svg.replaceChildren(
      arrowhead("arrow"),
      arrowhead("fired-arrow"),
      ...pairs.flatMap(([sources, targets]) => sources.flatMap((from) =>
        targets.flatMap((to) => this.edge(graph, moment, from, to, chosen)))),
      ...placed.flat().map((node) => this.node(graph, node, moment.motion, chosen)),
      ...columns.flatMap(({ more }, column) => more === 0 ? [] : makeSvg(
        "text", { class: "more", x: (column + 0.5) * STEP.x, y: height - STEP.y / 2 },
        `and ${more} more`)));
    byId("fired").textContent = this.firedText(graph, moment);
  }

  /**
   * @param {Graph} graph
   * @param {Moment} moment
   */
  firedText(graph, moment) {
    if (moment.left < 0) {
      return "";
    }
    const left = graph.motions[moment.left].name;
    const rule = graph.rules[moment.rule];
    return rule ? `${left}: ${ruleText(graph, rule)} (${rule.place})` : `${left} ended`;
  }

  /**
   * A shared rule would join almost every pair, so it leaves only the idle and the chosen motion.
   * @param {Graph} graph
   * @param {Moment} moment
   * @param {Placed} from
   * @param {Placed} to
   * @param {number} chosen
   */
  edge(graph, moment, from, to, chosen) {
    const rules = graph.motions[from.motion].rules
      .map((rule) => graph.rules[rule])
      .filter((rule) => rule.live && rule.target === to.motion);
    const fired = from.motion === moment.left && to.motion === moment.motion;
    const isShared = rules.every(({ shared }) => shared);
    const isCrowding =
      graph.motions.length <= MOST_DRAWN_WHOLE && ![chosen, graph.idle].includes(from.motion);
    if (!fired && (rules.length === 0 || (isShared && isCrowding))) {
      return [];
    }
    return makeSvg(
      "path", { class: `edge${isShared ? " shared" : ""}${fired ? " fired" : ""}`,
        d: curve(from, to) },
      makeSvg("title", {}, rules.map((rule) => ruleText(graph, rule)).join("\n")));
  }

  /**
   * @param {Graph} graph
   * @param {Placed} node
   * @param {number} playing
   * @param {number} chosen
   */
  node(graph, { motion, x, y }, playing, chosen) {
    const { name } = graph.motions[motion];
    const letters = [...name];
    const label =
      letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}\u2026` : name;
    const element = makeSvg(
      "g",
      { class: `node${motion === playing ? " playing" : ""}${motion === chosen ? " chosen" : ""}` },
      makeSvg("title", {}, name),
      makeSvg("rect", { x: x - NODE.width / 2, y: y - NODE.height / 2, rx: 5, ...NODE }),
      makeSvg("text", { x, y }, label));
    element.addEventListener("pointerdown", () => this.choose(motion));
    return element;
  }
}
