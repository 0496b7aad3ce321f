// The app's `page/site.js`: it is one document on a static host, and its requests go to a worker.

export { deleting, gameTools } from "pocket/game_tools.js";
export { frontTools } from "pocket/keeping.js";
export { send } from "pocket/transport.js";

/** A host may have a service too, or several apps, and each remembers its own. */
export const storageKey = (/** @type {string} */ name) =>
  `app:${new URL(".", location.href).pathname}:${name}`;

export const address = (/** @type {string} */ path) => (path === "/" ? "./" : `./?${path}`);

export const currentPath = () => /^\?(\/[^&=]*)/.exec(location.search)?.[1] ?? "/";

export const isRemote = () => false;

/** The app has kept them already. */
export function keepFiles() {}
