// Making and finding elements. Text only ever becomes a text node, so no name can become markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} text
 * @param {string} className
 * @param {() => unknown} action
 */
export function button(text, className, action) {
  const element = make("button", className, text);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * Puts an element over a part of its parent's width.
 * @param {HTMLElement} element
 * @param {number} from
 * @param {number} to
 * @param {number} whole
 */
export function spread(element, from, to, whole) {
  element.style.left = `${(100 * from) / whole}%`;
  element.style.width = `${(100 * Math.max(to - from, 0)) / whole}%`;
  return element;
}

/**
 * Shows a text, or hides the element where there is none.
 * @param {HTMLElement} element
 * @param {string | null} text
 */
export function showText(element, text) {
  element.hidden = !text;
  element.textContent = text;
}

/**
 * Gives a function that says whether its values differ from those of its last call. The views are
 * drawn on every tick, and use it to leave alone what the user may be pointing at.
 */
export function changeDetector() {
  let last = "";
  /** @param {unknown[]} values */
  return (...values) => {
    const before = last;
    last = JSON.stringify(values);
    return last !== before;
  };
}

/**
 * @param {Graph} graph
 * @param {Rule} rule
 */
export function ruleText(graph, rule) {
  const condition = rule.condition ? ` if ${rule.condition}` : "";
  const trigger = rule.condition && rule.trigger === "any tick" ? "" : rule.trigger;
  return `${trigger}${condition} \u2192 ${graph.motions[rule.target].name}`.trim();
}
