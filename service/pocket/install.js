// Keeping the app's files for use offline, and taking a new version when the user says so.

import { button, h } from "page/dom.js";
import { leaving } from "page/screen.js";
import { say } from "page/words.js";
import { build, ROOT, SCRIPTS } from "pocket/build.js";
import { restart } from "pocket/navigation.js";
import { notice } from "pocket/notices.js";

const NOTES = `deadreckon:${ROOT}`;

/** What the service worker and the page leave for each other. */
export const notes = () => caches.open(NOTES);

/** Ends once the files are kept or cannot be, so that the engine is downloaded only once. */
export async function install() {
  const { serviceWorker } = navigator;
  if (serviceWorker?.controller) return;
  const registering = serviceWorker?.register(SCRIPTS.files).catch(() => null);
  const show = notice({ floats: true });
  const bar = h("progress", { "aria-label": say("Downloading the app…") });
  const progress = new BroadcastChannel(`${NOTES}:progress`);
  progress.onmessage = ({ data }) => bar.setAttribute("value", data);
  show(say("Downloading the app…"), bar);
  const registration = await registering;
  const coming = registration?.installing ?? registration?.waiting ?? registration?.active;
  while (coming && !["activated", "redundant"].includes(coming.state))
    await new Promise((resume) => coming.addEventListener("statechange", resume, { once: true }));
  progress.close();
  show();
  if (coming?.state !== "activated")
    notice()(say("The app could not be kept for use offline. That needs HTTPS and free space."));
}

/** For the front page alone, so that no game is interrupted. */
export function offerUpdates() {
  const signal = leaving();
  const show = notice({ until: signal });
  /** @param {string} latest */
  async function accept(latest) {
    await (await notes()).put("before", new Response(build.version));
    await (await notes()).put("accepted", new Response(latest));
    restart();
  }
  async function look() {
    const latest = await (await (await notes()).match("latest"))?.text();
    if (!latest || latest === build.version) return;
    show(
      say("A new version is ready. Your games are kept."),
      button(say("Update"), () => accept(latest)),
    );
  }
  const { serviceWorker } = navigator;
  function onChange() {
    serviceWorker.controller?.addEventListener("statechange", look, { signal });
    look();
  }
  serviceWorker.addEventListener("controllerchange", onChange, { signal });
  serviceWorker.getRegistration().then((found) => found?.update().catch(() => {})); // Or no network.
  return look();
}
