// Starts the app: the page at once, and the engine behind it. The screens follow each other in one
// document, so that the engine starts only once.

import { showPage } from "page/dom.js";
import { service } from "page/http.js";
import { newScreen } from "page/screen.js";
import { address, currentPath } from "page/site.js";
import { OPERATOR, recall, remember } from "page/tokens.js";
import { useWords } from "page/words.js";
import { start } from "pocket/engine.js";
import { offerUpdates } from "pocket/install.js";
import { offerShared } from "pocket/keeping.js";
import { onNavigation } from "pocket/navigation.js";
import { tellNews } from "pocket/notices.js";
import { OWNER } from "pocket/requests.js";

/** The page's links are a service's paths, which a static host lacks. */
function readdress() {
  for (const link of document.querySelectorAll('a[href^="/"]'))
    link.setAttribute("href", address(link.getAttribute("href") ?? ""));
}
new MutationObserver(readdress).observe(document.body, { childList: true, subtree: true });

/** The app's own part of a screen. */
async function prepare() {
  useWords(await service(recall("language")).words());
  start();
  if (currentPath() !== "/") return;
  tellNews();
  if (navigator.serviceWorker) {
    offerUpdates();
    offerShared();
  }
}

remember(OPERATOR, OWNER);
await prepare();
const { showScreen } = await import("page/main.js");
onNavigation(async () => {
  newScreen();
  showPage();
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  document.querySelector(".banner")?.replaceChildren();
  await prepare();
  await showScreen();
});
