// Turns keys, a gamepad and the buttons on the page into the event and the flags of each tick.
import { button, byId, make } from "./dom.js";

// Handed out in order to the events and flags that the asset binds to no key.
const EVENT_KEYS = "JKLUIOHNMPYB1234567890";
const FLAG_KEYS = "ASDFWQERZXCV";
// The face and shoulder buttons of a standard gamepad, and then its pad and triggers.
const EVENT_BUTTONS = [0, 1, 2, 3, 4, 5];
const FLAG_BUTTONS = [12, 13, 14, 15, 6, 7];

/** @type {Record<number, string>} */
const KEY_NAMES = {
  9: "Tab", 13: "Enter", 16: "Shift", 17: "Ctrl", 27: "Esc", 32: "Space",
  37: "\u2190", 38: "\u2191", 39: "\u2192", 40: "\u2193",
};

/** @typedef {{name: string, isFlag: boolean, repeats: boolean}} Action */

/** @param {number} code a Windows virtual-key code, which is what a browser calls keyCode */
function keyName(code) {
  const character = String.fromCharCode(code);
  return KEY_NAMES[code] || (/^[0-9A-Z]$/.test(character) ? character : `key ${code}`);
}

export class Inputs {
  constructor() {
    /** @type {Map<string, Action>} by control, such as "key 74" or "pad 0" */
    this.actions = new Map();
    /** @type {Set<string>} controls */
    this.held = new Set();
    /** @type {string[]} a tick takes one event, so those that come together wait their turn */
    this.queued = [];
    /** @type {Set<string>} flags that were switched on by their buttons */
    this.latched = new Set();
    /** @type {{action: Action, element: HTMLElement}[]} */
    this.buttons = [];
  }

  /**
   * As in the Motion Accelerator, the first row for a key wins.
   * @param {string} control
   * @param {Action} action
   */
  bind(control, action) {
    if (!this.actions.has(control)) {
      this.actions.set(control, action);
    }
  }

  /**
   * @param {string} device
   * @param {number[]} codes
   * @param {Action[]} actions
   */
  bindTheRest(device, codes, actions) {
    const free = codes.filter((code) => !this.actions.has(`${device} ${code}`));
    const unbound = actions.filter((action) => this.codeOf(device, action) === undefined);
    unbound.slice(0, free.length).forEach((action, i) => this.bind(`${device} ${free[i]}`, action));
  }

  /**
   * @param {string} device
   * @param {Action} action
   */
  codeOf(device, action) {
    const found = [...this.actions].find(([control, bound]) =>
      control.startsWith(device) && bound.name === action.name && bound.isFlag === action.isFlag);
    return found && Number(found[0].slice(device.length));
  }

  /** @param {Graph} graph */
  show(graph) {
    const codes = (/** @type {string} */ keys) => [...keys].map((key) => key.charCodeAt(0));
    const events = graph.events.map(({ word }) => ({ name: word, isFlag: false, repeats: false }));
    const flags = graph.flags.map((name) => ({ name, isFlag: true, repeats: false }));
    this.actions.clear();
    for (const { pad, code, event, repeats } of graph.bindings) {
      this.bind(`${pad ? "pad" : "key"} ${code}`, { name: event, isFlag: false, repeats });
    }
    this.bindTheRest("key", codes(EVENT_KEYS), events);
    this.bindTheRest("key", codes(FLAG_KEYS), flags);
    this.bindTheRest("pad", EVENT_BUTTONS, events);
    this.bindTheRest("pad", FLAG_BUTTONS, flags);
    this.latched = new Set(graph.flags.filter((flag) => this.latched.has(flag)));
    this.buttons = [...events, ...flags].map((action, i) => {
      const alias = action.isFlag ? null : graph.events[i].name;
      const label = alias && alias !== action.name ? `${action.name} ${alias}` : action.name;
      return { action, element: this.makeButton(action, label) };
    });
    byId("inputs").replaceChildren(...this.buttons.map(({ element }) => element));
    this.light();
  }

  /**
   * @param {Action} action
   * @param {string} label
   */
  makeButton(action, label) {
    const element = button(label, action.isFlag ? "flag" : "event", () => {
      if (!action.isFlag) {
        this.queued.push(action.name);
      } else if (!this.latched.delete(action.name)) {
        this.latched.add(action.name);
      }
      this.light();
    });
    const key = this.codeOf("key", action);
    element.append(key === undefined ? "" : make("kbd", "", keyName(key)));
    element.title = action.isFlag ? "A flag: hold its key, or click to keep it set" : "An event";
    return element;
  }

  /**
   * @param {string} control
   * @param {boolean} isDown
   * @returns {boolean} whether the control is bound
   */
  set(control, isDown) {
    const action = this.actions.get(control);
    if (isDown === this.held.has(control)) {
      return action !== undefined;
    }
    if (isDown && action && !action.isFlag) {
      this.queued.push(action.name);
    }
    this.held[isDown ? "add" : "delete"](control);
    this.light();
    return action !== undefined;
  }

  releaseAll() {
    this.held.clear();
    this.light();
  }

  pollGamepad() {
    const pad = [...(navigator.getGamepads ? navigator.getGamepads() : [])].find(Boolean);
    (pad ? pad.buttons : []).forEach(({ pressed }, i) => this.set(`pad ${i}`, pressed));
  }

  heldActions() {
    return [...this.held].flatMap((control) => this.actions.get(control) || []);
  }

  flags() {
    const held = this.heldActions().filter(({ isFlag }) => isFlag).map(({ name }) => name);
    return [...new Set([...this.latched, ...held])].sort();
  }

  get isActive() {
    return this.queued.length !== 0 || this.heldActions().length !== 0;
  }

  /** @returns {Tick} */
  takeTick() {
    const repeating = this.heldActions().find(({ repeats }) => repeats);
    const event = this.queued.shift() || (repeating ? repeating.name : "0");
    this.light();
    return { event, flags: this.flags() };
  }

  light() {
    const flags = this.flags();
    for (const { action, element } of this.buttons) {
      element.classList.toggle("on", (action.isFlag ? flags : this.queued).includes(action.name));
    }
  }
}
