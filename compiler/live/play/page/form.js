// The form of a rule or a motion. The server says which fields it has, and judges their values.
import { button, byId, make } from "./dom.js";

/**
 * @param {Graph} graph
 * @param {Field} field
 */
function control(graph, { name, kind, value, hint }) {
  if (kind === "motion") {
    const options = graph.motions.map((motion) => new Option(motion.name, motion.name));
    const select = make("select", "", ...options);
    return Object.assign(select, { name, value: value || graph.motions[graph.idle].name });
  }
  const input = make("input", "");
  if (kind === "switch") {
    return Object.assign(input, { name, type: "checkbox", checked: value !== "" });
  }
  if (kind === "event") {
    input.setAttribute("list", "event-words");
  }
  return Object.assign(input, { name, type: "text", value, placeholder: hint, title: hint });
}

/** @param {HTMLInputElement | HTMLSelectElement} element */
function valueOf(element) {
  if (element instanceof HTMLInputElement && element.type === "checkbox") {
    return element.checked ? "on" : "";
  }
  return element.value;
}

export function closeForm() {
  byId("form").hidden = true;
  byId("form").replaceChildren();
}

/**
 * @param {import("./client.js").Client} client
 * @param {number} motion
 * @param {number} [rule] -1 for a new one; none for the motion's own properties
 */
export async function openForm(client, motion, rule) {
  const subject = { motion, rule, generation: client.now.generation };
  const answer = await client.ask({ do: "form", ...subject });
  const { graph } = client;
  if (!answer || !answer.fields || !graph) {
    return closeForm();
  }
  const send = (/** @type {object} */ change) => client.edit({ do: "edit", ...subject, ...change })
    .then((isWritten) => isWritten && closeForm());
  const controls = answer.fields.map((field) => control(graph, field));
  const written = rule === undefined ? undefined : graph.rules[rule];
  const events = make("datalist", "", ...graph.events.map(({ word }) => new Option(word)));
  events.id = "event-words";
  const what = rule === undefined ? "Properties of" : `${written ? "A" : "A new"} branch of`;
  const form = byId("form");
  form.replaceChildren(
    make("h2", "", `${what} ${graph.motions[motion].name}`,
      make("span", "", written ? written.place + (written.shared ? ", shared" : "") : "")),
    make("div", "fields", ...controls.flatMap((element, i) => {
      element.id = `field-${i}`;
      return [Object.assign(make("label", "", element.name), { htmlFor: element.id }), element];
    })),
    events,
    make("button", "on", "Write"),
    written ? button("Delete", "", () => send({ remove: true })) : "",
    button("Cancel", "", closeForm));
  form.onsubmit = (event) => {
    event.preventDefault();
    send({ values: Object.fromEntries(controls.map((each) => [each.name, valueOf(each)])) });
  };
  form.hidden = false;
  form.scrollIntoView({ block: "nearest" });
  controls[0].focus();
}
