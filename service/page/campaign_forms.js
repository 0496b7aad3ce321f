// Stating how a campaign stands: a figure's sheet, the notes, and the scenario that comes next.

import { chips, searchable } from "page/choices.js";
import { button, field, fill, form, h, input, options, row, submit } from "page/dom.js";
import { group } from "page/fields.js";
import { say } from "page/words.js";

/** @import { Children } from "page/dom.js" */
/** @typedef {Campaign["shown"]} Shown */
/** @typedef {(order: object) => unknown} Correct */

const FEW = 40; // More choices than these are searched, and not listed.

/** @param {Shown} shown @param {Correct} correct @param {() => object} order @param {Children} fields */
function correction({ under_way }, correct, order, ...fields) {
  const reason = input({ required: true, maxlength: 200, value: say("as on our paper record") });
  const warning = say("This gives up the game under way, which began from the sheets as they are.");
  return form(
    () => correct({ ...order(), reason: reason.value }),
    fields,
    under_way && h("p", { class: "warning" }, warning),
    row(field(say("Reason"), reason), submit(say("Correct"))),
  );
}

/**
 * @param {Shown["entries"][number]} entry
 * @param {string[]} held It is changed in place.
 * @param {Record<string, string>} names
 */
function listEntry({ name, choices }, held, names) {
  const own = chips();
  const nameOf = (/** @type {string} */ id) => choices[id] ?? names[id];
  /** @param {() => unknown} change */
  function draw(change) {
    change();
    const removal = (/** @type {string} */ id, /** @type {number} */ place) =>
      button(`${nameOf(id)} ✕`, () => draw(() => held.splice(place, 1)), {
        class: "held",
        "aria-label": say("Remove {name}", { name: nameOf(id) }),
      });
    fill(own, held.map(removal));
  }
  /** @param {{id: string, text: string}} item */
  const chip = ({ id, text }) => button(text, () => draw(() => held.push(id)));
  const items = Object.entries(choices).map(([id, text]) => ({ id, text }));
  const label = say("Add to: {name}", { name });
  const list = h(
    "select",
    { "aria-label": label },
    options([["", say("Add…")], ...Object.entries(choices)]),
  );
  list.addEventListener("change", () => {
    draw(() => list.value && held.push(list.value));
    list.value = "";
  });
  draw(() => {});
  const adding = items.length > FEW ? searchable(label, items, chip) : list;
  return group(name, own, adding);
}

/** @param {Shown} shown @param {CampaignSheet} sheet @param {Correct} correct */
export function sheetForm(shown, sheet, correct) {
  const values = structuredClone(sheet.values);
  /** @param {Shown["entries"][number]} entry */
  function control(entry) {
    const { key, name, choices } = entry;
    const value = values[key];
    if (Array.isArray(value)) return listEntry(entry, value, sheet.names);
    if (typeof value === "boolean") {
      const box = h("input", { type: "checkbox", checked: value, name: key });
      box.addEventListener("change", () => Object.assign(values, { [key]: box.checked }));
      return h("label", { class: "flag" }, box, name);
    }
    const isNumber = typeof value === "number";
    const own = isNumber || !value ? {} : { [value]: sheet.names[value] };
    const box = isNumber
      ? input({ type: "number", min: 0, required: true, inputmode: "numeric", name: key })
      : h("select", { name: key }, options(Object.entries({ "": "–", ...choices, ...own })));
    box.value = `${value}`;
    box.addEventListener("input", () => {
      values[key] = isNumber ? Number(box.value) : box.value;
    });
    return field(name, box);
  }
  const entries = h("div", { class: "entries" }, shown.entries.map(control));
  return correction(shown, correct, () => ({ sheets: { [sheet.id]: values } }), entries);
}

/** @param {Shown} shown @param {Correct} correct */
export function standingForm(shown, correct) {
  const scenario = h(
    "select",
    {},
    options([["", say("No change")], ...Object.entries(shown.scenarios)]),
  );
  const notes = h("textarea", { rows: 3 }, shown.notes.join("\n"));
  return correction(
    shown,
    correct,
    () => ({ scenario: scenario.value, notes: notes.value.split("\n") }),
    field(say("The next scenario"), scenario),
    field(say("Notes, one a line"), notes),
  );
}
