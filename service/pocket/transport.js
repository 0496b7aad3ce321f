// Answers the page's requests as a service would, from the worker and with no network.

import { say } from "page/words.js";
import { build, OWN, ROOT } from "pocket/build.js";
import { ask } from "pocket/engine.js";
import { showAnew } from "pocket/notices.js";
import { onOpening, onSummary } from "pocket/table.js";

const CHANGES = `deadreckon:${ROOT}:changes`;
const RULESETS = "/api/v1/rulesets";
const KEEP_ALIVE = 15_000;
const changes = new BroadcastChannel(CHANGES);

/** @param {number} status @param {string} detail */
const problem = (status, detail) => Response.json({ detail }, { status });

/** @param {Headers} headers */
const tokenOf = (headers) => headers.get("authorization")?.replace("Bearer ", "") ?? "";

/** @param {Headers} headers */
function languageOf(headers) {
  const wanted = [headers.get("accept-language") ?? "", ...navigator.languages];
  const codes = wanted.map((tag) => tag.split("-")[0].toLowerCase());
  return codes.find((code) => build.languages.includes(code)) ?? "en";
}

/** @param {string} path @param {RequestInit} request */
async function work(path, { method = "GET", headers, body }) {
  const given = new Headers(headers);
  const answered = await ask({
    method,
    path,
    token: tokenOf(given),
    language: languageOf(given),
    body: new Uint8Array(await new Response(body).arrayBuffer()),
  });
  if (!answered) return problem(499, say("Cancelled."));
  if ("failure" in answered) {
    const { failure, detail } = answered;
    const text =
      failure === "storage"
        ? say(
            "Nothing was recorded: this browser's storage is full or switched off. Make room, and try again. ({detail})",
            { detail },
          )
        : say("The rules could not be run. Try again. ({detail})", { detail });
    return problem(507, text);
  }
  for (const id of answered.changed) changes.postMessage(id);
  return new Response(answered.body, { status: answered.status });
}

/** The game's summary now, and after each change in any tab. @param {string} game
 * @param {RequestInit} request */
function stream(game, request) {
  const heard = new BroadcastChannel(CHANGES);
  /** @type {UnderlyingDefaultSource<string>} */
  const source = {
    start(events) {
      async function tell() {
        const found = await work(game, request);
        const text = await found.text();
        if (request.signal?.aborted) return;
        if (found.status === 404) showAnew(say("It is deleted from this device."));
        if (!found.ok) return;
        onSummary(JSON.parse(text));
        events.enqueue(`event: game\ndata: ${text}\n\n`);
      }
      const beat = setInterval(() => events.enqueue(":\n\n"), KEEP_ALIVE);
      heard.onmessage = ({ data }) => game.endsWith(data) && tell();
      request.signal?.addEventListener("abort", () => {
        clearInterval(beat);
        heard.close();
        events.close();
      });
      tell();
    },
  };
  return new Response(new ReadableStream(source).pipeThrough(new TextEncoderStream()));
}

/** The rulesets with the box's quests and readings. @param {Ruleset[]} shipped
 * @param {RequestInit} request */
async function withBox(shipped, request) {
  const found = await work("/app/box/rulesets", request);
  if (!found.ok) return found;
  /** @type {Ruleset[]} */
  const boxed = await found.json();
  return Response.json(shipped.map((each) => boxed.find(({ id }) => id === each.id) ?? each));
}

/** @param {string} path @param {RequestInit} request @returns {Promise<Response>} */
export async function send(path, request) {
  const [bare] = path.split("?");
  const headers = new Headers(request.headers);
  if (build.fixed.includes(path)) {
    const fixed = await fetch(`${OWN}answers/${languageOf(headers)}${path}.json`);
    return path === RULESETS && tokenOf(headers) ? withBox(await fixed.json(), request) : fixed;
  }
  if (bare.endsWith("/stream")) return stream(bare.slice(0, -"/stream".length), request);
  const [, id] = /^\/page\/games\/(\w+)$/.exec(bare) ?? [];
  if (id) await onOpening(id, tokenOf(headers));
  return work(path, request);
}
