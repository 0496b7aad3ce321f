// The back end that is a service.

import { Problem } from "page/dom.js";
import { leaving, listen, unlessLeft } from "page/screen.js";
import { send } from "page/site.js";
import { randomWord } from "page/tokens.js";
import { say } from "page/words.js";

const API = "/api/v1";
const SILENCE = 40_000; // The service speaks at least every 15 seconds.
const TRIES = 6;
const POLL = 1500;

/** `status` is 0 where the service was not reached. */
class Failure extends Problem {
  /** @param {string} message */
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error */
const statusOf = (error) => (error instanceof Failure ? error.status : 0);
/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
/** @param {number} failures */
const backOff = (failures) => pause(Math.min(250 * 2 ** failures, 4000));

/** Requests in one language, with one token. */
class Wire {
  #left = leaving();

  /** @param {string | null} language */
  constructor(language, token = "") {
    this.headers = {
      ...(language && { "accept-language": language }),
      ...(token && { authorization: `Bearer ${token}` }),
    };
  }

  /** @param {string} path @param {object} [body] */
  async request(path, body, signal = AbortSignal.timeout(SILENCE)) {
    const sent = body && {
      method: "POST",
      body: body instanceof Blob ? body : JSON.stringify(body),
    };
    const sending = () => send(path, { headers: this.headers, signal, ...sent });
    const response = await unlessLeft(this.#left, sending).catch(() => {
      throw new Failure(say("The service cannot be reached."));
    });
    if (response.ok) return response;
    const { status } = response;
    const problem = await response.json().catch(() => ({}));
    let text = problem.detail ?? say("The service answered {status}.", { status });
    for (const { rule } of problem.reasons ?? []) text = text.replace(` [${rule}]`, "");
    throw new Failure(text, status);
  }

  /** @param {string} path @param {object} [body] */
  once(path, body) {
    return unlessLeft(this.#left, async () => (await this.request(path, body)).json());
  }

  /**
   * Ask until the service answers. It is for reading, and for a step that carries a key.
   * @param {string} path
   * @param {object} [body]
   * @param {() => void} [onwait] Hears of each failure. With it, it never gives up.
   */
  async insist(path, body, onwait) {
    for (let failures = 0; ; failures += 1) {
      try {
        return await this.once(path, body);
      } catch (error) {
        const isPassing = [0, 429, 502, 503, 504].includes(statusOf(error));
        if (!isPassing || (failures === TRIES && !onwait)) throw error;
        onwait?.();
        await backOff(failures);
      }
    }
  }
}

/**
 * @param {string | null} language With none, the browser's own is asked for.
 * @returns {Backend}
 */
export function service(language) {
  const wire = new Wire(language);
  return {
    words: (onwait) => wire.insist("/page/words", undefined, onwait),
    rulesets: () => wire.insist(`${API}/rulesets`),
    reports: () => wire.insist(`${API}/reports`),
    kit: (ruleset) => wire.insist(`/page/rulesets/${encodeURIComponent(ruleset)}`),
    ask: (ruleset, text) =>
      wire.insist(`/page/rulesets/${encodeURIComponent(ruleset)}/questions`, { text }),
    position: (script, edit) => wire.insist("/page/positions", { script, edit }),
    inquire: (script, inquiry) => wire.insist("/page/positions/inquiries", { script, inquiry }),
    workshop: (ruleset, token) =>
      workshop(new Wire(language, token ?? ""), `/page/rulesets/${encodeURIComponent(ruleset)}`),
    library: (token) => library(new Wire(language, token)),
    game: (id, token) => game(new Wire(language, token), id),
  };
}

/** @param {Wire} wire @returns {Library} */
const library = (wire) => ({
  list: (offset, limit) =>
    wire
      .insist(`${API}/games?limit=${limit}&offset=${offset}`)
      .catch((error) => (statusOf(error) === 401 ? null : Promise.reject(error))),
  rulesets: () => wire.insist(`${API}/rulesets`),
  create: (order) => wire.once(`${API}/games`, order),
  upload: (log) => wire.once(`${API}/uploads`, log),
  startCampaign: (order) => wire.once("/page/campaigns", order),
  uploadCampaign: (log) => wire.insist("/page/campaign-logs", log),
  campaign: (id) => campaign(wire, `/page/campaigns/${id}`),
});

/** @param {Wire} wire @param {string} path @returns {Workshop} */
const workshop = (wire, path) => ({
  subjects: () => wire.insist(`${path}/plans`),
  draw: (order) => wire.insist(`${path}/plans`, order),
  pack: (order) => wire.insist(`${path}/packs`, order),
  keep: (order) => wire.once(`${path}/box`, order),
  forget: (order) => wire.once(`${path}/box/removals`, order),
});

/** @param {Wire} wire @param {string} path @param {object} order */
async function change(wire, path, order) {
  let resent = false;
  const found = await wire.insist(path, order, () => {
    resent = true;
  });
  return "lines" in found ? { ...found, resent } : found;
}

/** @param {Wire} wire @param {string} path @returns {CampaignBackend} */
const campaign = (wire, path) => ({
  read: () => wire.insist(path),
  begin: (order) => change(wire, `${path}/games`, order),
  take: (order) => change(wire, `${path}/results`, order),
  correct: (order) => change(wire, `${path}/corrections`, order),
  label: (label) => wire.insist(`${path}/label`, label),
  log: async () => (await wire.request(`${path}/log`)).blob(),
});

/** @param {Wire} wire @param {string} id @returns {GameBackend} */
function game(wire, id) {
  const [api, page] = [`${API}/games/${id}`, `/page/games/${id}`];
  /** @template T @param {string} path @returns {Write<T>} */
  const keyed = (path) => (order, onwait) =>
    wire.insist(path, { key: randomWord(), ...order }, onwait);
  return {
    open: (onwait) => wire.insist(page, undefined, onwait),
    frame: (step, event) =>
      wire.insist(`${page}/frame?at=${step}${event === null ? "" : `&event=${event}`}`),
    inquire: (step, inquiry) => wire.insist(`${page}/inquiries`, { at: `${step}`, inquiry }),
    question: (step) => wire.insist(`${page}/question?at=${step}`),
    move: keyed(`${page}/moves`),
    undo: keyed(`${api}/undo`),
    amend: keyed(`${api}/amendments`),
    previewAmendment: (order) => wire.insist(`${page}/previews`, order),
    dropRequest: () => wire.once(`${page}/refusals`, {}),
    catchUpQuestions: () => wire.insist(`${api}/catch-up`),
    catchUp: keyed(`${api}/catch-up`),
    abandon: keyed(`${api}/abandon`),
    label: (label) => wire.insist(`${page}/label`, label),
    opens: (link) =>
      new Wire(null, link.split("#")[1])
        .insist(api)
        .then(Boolean, (error) => (statusOf(error) === 401 ? false : Promise.reject(error))),
    code: (text) => wire.insist("/page/codes", { text }),
    mark: keyed(`${api}/marks`),
    correct: keyed(`${api}/corrections`),
    takeSeat: (contribution) => wire.insist(`${api}/seat`, { contribution }),
    newLink: (role) => wire.once(`${api}/links`, { roles: [role] }),
    branch: (order) => wire.once(`${api}/branches`, order),
    tree: () => wire.insist(`${api}/tree`),
    compare: (order) => wire.insist(`${page}/comparisons`, order),
    verify: (text) => wire.insist(`${page}/verdicts`, { text }),
    report: (name) => wire.insist(`${page}/reports/${name}`),
    review: (order) => wire.insist(`${page}/reviews`, order),
    log: async () => (await wire.request(`${api}/log`)).blob(),
    watch: (watcher) => watch(wire, api, watcher),
  };
}

/**
 * Hear of every change to a game, for as long as the token opens it. It reconnects by itself.
 * A browser has only six connections to a host, so the tab that was used last holds a stream, and
 * the others ask now and then.
 * @param {Wire} wire
 * @param {string} game
 * @param {Watcher} watcher
 * @returns {Promise<never>}
 */
async function watch(wire, game, { after, onchange, onconnection }) {
  const tabs = new BroadcastChannel("stream");
  let aborter = new AbortController();
  let claimed = 0;
  let streams = true;
  const claim = () => {
    streams = true;
    claimed = Date.now() + Math.random();
    tabs.postMessage(claimed);
  };
  tabs.onmessage = ({ data }) => {
    if (data < claimed || !streams) return;
    streams = false;
    aborter.abort();
  };
  listen("focus", claim);
  leaving().addEventListener("abort", () => [tabs.close(), aborter.abort()]);
  claim();

  async function follow() {
    const abort = () => aborter.abort();
    let silence = setTimeout(abort, SILENCE);
    addEventListener("offline", abort, { signal: aborter.signal });
    try {
      const path = `${game}/stream?after=${after()}`;
      for await (const message of messages(await wire.request(path, undefined, aborter.signal))) {
        clearTimeout(silence);
        silence = setTimeout(abort, SILENCE);
        if (message.startsWith("event: game"))
          await heard(JSON.parse(message.slice(message.indexOf("{"))));
      }
    } finally {
      clearTimeout(silence);
      abort();
    }
  }

  let failures = 0;
  /** @param {Summary} summary */
  async function heard(summary) {
    await onchange(summary);
    failures = 0;
    onconnection(true);
  }

  for (;;) {
    aborter = new AbortController();
    const streamed = streams;
    try {
      if (streamed) await follow();
      else {
        await heard(await wire.once(game));
        await pause(POLL);
        continue;
      }
    } catch (error) {
      if ([400, 401, 403, 404].includes(statusOf(error))) {
        onconnection(false);
        throw error;
      }
    }
    if (streamed && !streams) continue;
    onconnection(false);
    await backOff(failures);
    failures += 1;
  }
}

/** @param {Response} response */
async function* messages({ body }) {
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const whole = (pending + part.value).split("\n\n");
    pending = whole.pop() ?? "";
    yield* whole;
  }
}
