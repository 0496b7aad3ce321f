// Where the page is. The app has a module of its own in place of this one.

/** @type {(path: string, request: RequestInit) => Promise<Response>} */
export const send = (path, request) => fetch(path, request);

export const storageKey = (/** @type {string} */ name) => name;

/** The address of one of the page's paths, such as `/judge`. */
export const address = (/** @type {string} */ path) => path;

export const currentPath = () => location.pathname;

/** Whether the games are on a service, which other devices can reach and this one can lose. */
export const isRemote = () => true;

/** What else the referee can do with a game here. @type {(id: string) => Element[]} */
export const gameTools = () => [];
