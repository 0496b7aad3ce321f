// Runs the Python package, one request at a time. It answers only once what changed is stored.

import { news, Raced, save } from "./store.js";

/** @import { Game } from "./store.js" */
/** @template T @typedef {{toJs(): T, destroy(): void}} Python */
/**
 * @typedef {object} Engine
 * @property {(...game: unknown[]) => void} load
 * @property {(id: string) => void} drop
 * @property {() => Python<Game[]>} changes
 * @property {(...asked: unknown[]) => Python<[number, Uint8Array<ArrayBuffer>]>} answer
 */
/** @typedef {{engine: Engine, toPy(value: unknown): Python<unknown>}} Started */

const ROOT = new URL("../../../", import.meta.url);
const DATABASE = `deadreckon:${ROOT.pathname}`;
const PACKAGES = "/lib/python3.14/site-packages";

/** @type {Map<string, number>} */
let known = new Map();

/** @param {string | URL} address */
async function unzipped(address) {
  const { body } = await fetch(address);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {string} runtime @returns {Promise<Started>} */
async function start(runtime) {
  const indexURL = new URL(runtime, ROOT).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const stdLibURL = URL.createObjectURL(new Blob([await unzipped(`${indexURL}standard.bin`)]));
  const [python, data] = await Promise.all([
    loadPyodide({ indexURL, stdLibURL }),
    fetch(new URL("../../python.bin", import.meta.url)).then((found) => found.arrayBuffer()),
  ]);
  URL.revokeObjectURL(stdLibURL);
  // A line of JSON with each file's path and size, and then the files.
  const packed = python.toPy(new Uint8Array(data));
  /** @type {Uint8Array} */
  const bytes = taken(python.pyimport("compression.zstd").decompress(packed));
  packed.destroy();
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const whole = `${PACKAGES}/${path}`;
    python.FS.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    python.FS.writeFile(whole, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
  }
  const engine = python.pyimport("deadreckon.service.pocket.engine").Engine();
  return { engine, toPy: python.toPy };
}

/** @template T @param {Python<T>} proxy */
function taken(proxy) {
  const value = proxy.toJs();
  proxy.destroy();
  return value;
}

/** Python copies the bytes that it is given. @template T @param {Started} started
 * @param {unknown[]} values @param {(...values: unknown[]) => T} work */
function calling({ toPy }, values, work) {
  const lent = values.map((each) => (each instanceof Uint8Array ? toPy(each) : null));
  try {
    return work(...values.map((each, index) => lent[index] ?? each));
  } finally {
    for (const each of lent) each?.destroy();
  }
}

/** @param {unknown} error @returns {Answered} */
const unstored = (error) => ({ failure: "storage", detail: `${error}` });

/** @param {Started} started @param {Asked} asked @returns {Promise<Answered>} */
async function answer(started, asked) {
  const { engine } = started;
  const { method, path, token, language } = asked;
  try {
    const { games, revisions } = await news(DATABASE, known);
    for (const id of known.keys()) if (!revisions.has(id)) engine.drop(id);
    for (const game of games) calling(started, game, engine.load);
    known = revisions;
  } catch (error) {
    if (!/\/(positions|rulesets)\b/.test(path)) return unstored(error); // Those need no game.
  }
  const [status, body] = taken(
    calling(started, [method, path, token, language, asked.body], engine.answer),
  );
  const changed = taken(engine.changes());
  try {
    if (changed.length) known = await save(DATABASE, known, changed);
  } catch (error) {
    for (const [id] of changed) {
      engine.drop(id);
      known.delete(id);
    }
    return error instanceof Raced ? answer(started, asked) : unstored(error);
  }
  return { status, body, changed: changed.map(([id]) => id) };
}

const starting = start(self.name);
starting.then(
  () => postMessage("ready"),
  () => {}, // Each request is told.
);

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
addEventListener("message", ({ data, ports: [port] }) => {
  queue = queue
    .then(async () => answer(await starting, data))
    .catch((error) => ({ failure: "engine", detail: `${error}` }))
    .then((answered) => port.postMessage(answered));
});
