// Going to another screen without leaving the document. A browser that lacks the Navigation API
// loads each screen anew, which is slower and otherwise the same.

import { ROOT } from "pocket/build.js";

let isRestarting = false;

/** Load the document again, and with it the version that was accepted. */
export function restart() {
  isRestarting = true;
  location.reload();
}

/** @param {() => Promise<void>} show Shows the screen of the new address. */
export function onNavigation(show) {
  globalThis.navigation?.addEventListener("navigate", (event) => {
    const { url, sameDocument } = event.destination;
    if (isRestarting || !event.canIntercept || event.downloadRequest !== null) return;
    const { pathname, search } = new URL(url);
    if (![ROOT.pathname, location.pathname].includes(pathname)) return;
    const returns = event.navigationType === "traverse" && search !== location.search;
    if (sameDocument && !returns) return;
    const { state } = history;
    event.intercept({
      handler() {
        if (event.navigationType === "reload") history.replaceState(state, ""); // As a real one does.
        return show();
      },
    });
  });
}
