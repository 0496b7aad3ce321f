// What this browser remembers: the tokens that open its games, and its language.

import { address, storageKey } from "page/site.js";

export const OPERATOR = "operator";

/**
 * Where storage is switched off, links still work, since they carry their tokens.
 * @template T
 * @param {() => T} work
 */
function tried(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

/** @param {string} name */
export const recall = (name) =>
  tried(() => JSON.parse(localStorage.getItem(storageKey(name)) ?? "null"));

/** @param {string} name @param {unknown} value */
export const remember = (name, value) =>
  tried(() => localStorage.setItem(storageKey(name), JSON.stringify(value)));

export const randomWord = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

/**
 * The tokens that this browser has for a game, by role. The operator's opens any as its referee.
 * @param {string} id
 * @returns {Record<string, string>}
 */
export function tokensFor(id) {
  const operator = recall(OPERATOR);
  return { ...(operator && { referee: operator }), ...recall(`tokens:${id}`) };
}

/** The token that this tab uses for a game, if it has chosen one. @param {string} id */
export const chosenToken = (id) => tried(() => sessionStorage.getItem(storageKey(`token:${id}`)));

/** @param {string} id @param {string} role @param {string} token @param {{isOperator: boolean}} how */
export function keepToken(id, role, token, { isOperator }) {
  if (isOperator) remember(OPERATOR, token);
  else remember(`tokens:${id}`, { ...recall(`tokens:${id}`), [role]: token });
  tried(() => sessionStorage.setItem(storageKey(`token:${id}`), token));
}

/** Go to the same place in another role. @param {string} token */
export function become(token) {
  location.hash = token + location.hash.replace(/^#[^@&]*/, "");
}

/**
 * Keep a new game's links, which are never shown again, and go to it as its referee.
 * @param {Seating} seating
 * @param {string} view
 */
export function enter({ id, links, tokens }, view) {
  if (links.referee) remember(`links:${id}`, links);
  location.assign(`${address(`/games/${id}`)}#${tokens.referee ?? recall(OPERATOR)}&view=${view}`);
  // Nothing more is done on this page, unless Back returns to it.
  return new Promise((resume) => addEventListener("pageshow", resume, { once: true }));
}
