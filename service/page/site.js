// Where the page is. The app has a module of its own in place of this one.

const VERSION = new URL(import.meta.url).searchParams.get("v") ?? "";

/** A page from the browser's cache may be older than its service. It is then loaded again.
 * @type {(path: string, request: RequestInit) => Promise<Response>} */
export async function send(path, request) {
  const response = await fetch(path, request);
  const present = response.headers.get("deadreckon-page") ?? VERSION;
  if (present !== VERSION && !request.body && sessionStorage.getItem("reloaded") !== present) {
    sessionStorage.setItem("reloaded", present);
    location.reload();
  }
  return response;
}

/** Have the page's files kept, so that a game's page can be reloaded while the service is away. */
export function keepFiles() {
  const rules = { createScriptURL: (/** @type {string} */ _) => "/page/keeper" };
  const { trustedTypes } =
    /** @type {{trustedTypes?: {createPolicy(name: string, given: typeof rules): typeof rules}}} */ (
      globalThis
    );
  const script = (trustedTypes?.createPolicy("keeper", rules) ?? rules).createScriptURL("");
  navigator.serviceWorker?.register(script, { scope: "/games/" }).catch(() => {}); // It is a help only.
}

export const storageKey = (/** @type {string} */ name) => name;

/** The address of one of the page's paths, such as `/judge`. */
export const address = (/** @type {string} */ path) => path;

export const currentPath = () => location.pathname;

/** Whether the games are on a service, which other devices can reach and this one can lose. */
export const isRemote = () => true;

/** The way to delete a log, if there is one. @type {(id: string, name?: string) => Element | null} */
export const deleting = () => null;

/** What follows on the front page's tabs. @type {(rulesets: Ruleset[]) => Record<string, Element>} */
export const frontTools = () => ({});

/** What else the referee can do with a game here. @type {(id: string) => Element[]} */
export const gameTools = () => [];
