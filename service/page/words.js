// The page's own words. Give `say` a whole sentence, as a literal, so that it can be extracted.

/** @type {Words} */
let words = { language: "en", languages: {}, messages: {}, names: {}, quoted: {} };

/** @param {Words} chosen */
export function useWords(chosen) {
  words = chosen;
  document.documentElement.lang = chosen.language;
}

/** A name that would read as a word is in quotes. @param {string} word */
const quoted = (word) => (Object.hasOwn(words.quoted, word) ? words.quoted[word] : word);

/** What a button says of a `move`, whose ids tell a name from a word.
 * @param {string} label @param {string} move */
export const spoken = (label, move) =>
  label
    .split(" ")
    .map((word) => (move.split(" ").includes(word) ? quoted(word) : word))
    .join(" ");

/** A spot of an open table. @param {{x?: number, y?: number}} spot */
export function atSpot({ x = 0, y = 0 }) {
  const [across, down] = [x, y].map((each) => each.toLocaleString(words.language));
  return say("At {x}, {y}", { x: across, y: down });
}

/**
 * A template has `{name}` for a value, and `{n:# figure|# figures}` for a choice by number.
 * @param {string} template
 * @param {Record<string, string | number>} values
 */
export function say(template, values = {}) {
  const translated = words.messages[template] ?? template;
  return translated.replace(/\{(\w+)(?::([^{}]*))?\}/g, (_, name, choices) => {
    const value = `${values[name]}`;
    if (choices === undefined) return quoted(value);
    const isOne = new Intl.PluralRules(words.language).select(Number(value)) === "one";
    const forms = choices.split("|");
    return forms.at(isOne ? 0 : -1).replace("#", value);
  });
}

/**
 * What the thing with an id is called: a role, a result, or one of a game's own `names`.
 * @param {string} id
 * @param {Record<string, string>} names
 */
export const nameOf = (id, names = {}) =>
  [names, words.names].find((each) => Object.hasOwn(each, id))?.[id] ?? id;

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(words.language).format(names);

/** A text without its capitals and accents, to search in. @param {string} text */
export const folding = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {string} moment In ISO 8601. */
export const dateOf = (moment) =>
  moment && new Date(moment).toLocaleDateString(words.language, { dateStyle: "medium" });
