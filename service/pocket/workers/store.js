// The games, and the files that go with them, in IndexedDB.
// Every later version must read what is stored here.

/**
 * `heads` has each game's revision, so that a change is seen with no log read. A revision is the
 * time of the change, and always rises. A file is kept as a game is, with its path as its id and
 * its bytes as its log. A change with no log is a deletion.
 * @typedef {[id: string, log: Uint8Array | undefined, seats: Uint8Array, secret: string]} Game
 */

/** Another tab stored the game first. */
export class Raced extends Error {}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {IDBDatabase | null} */
let connection = null;

function disconnect() {
  connection?.close();
  connection = null;
}

/** @param {string} name */
async function connect(name) {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("heads", { keyPath: "id" });
    opening.result.createObjectStore("games", { keyPath: "id" });
  };
  connection = await resultOf(opening);
  connection.onversionchange = disconnect;
  return connection;
}

/**
 * After any failure, the next use connects afresh.
 * @template T
 * @param {string} name
 * @param {IDBTransactionMode} mode
 * @param {(heads: IDBObjectStore, games: IDBObjectStore) => Promise<T>} work
 */
async function transact(name, mode, work) {
  const database = connection ?? (await connect(name));
  try {
    const transaction = database.transaction(["heads", "games"], mode, { durability: "strict" });
    const ended = new Promise((resolve) => {
      transaction.oncomplete = () => resolve(null);
      transaction.onabort = () => resolve(transaction.error ?? new Error("AbortError"));
    });
    const stores = [transaction.objectStore("heads"), transaction.objectStore("games")];
    const result = await work(stores[0], stores[1]).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    const failure = await ended;
    if (failure) throw failure;
    return result;
  } catch (error) {
    disconnect();
    throw error;
  }
}

/**
 * The games whose revision is not the `known` one, the oldest first, and every game's revision.
 * It tries twice, since Safari drops the connection of a page that is put aside.
 * @param {string} name
 * @param {Map<string, number>} known
 */
export const news = (name, known) => readNews(name, known).catch(() => readNews(name, known));

/** @param {string} name @param {Map<string, number>} known */
const readNews = (name, known) =>
  transact(name, "readonly", async (heads, games) => {
    /** @type {{id: string, revision: number}[]} */
    const all = await resultOf(heads.getAll());
    all.sort((one, two) => one.revision - two.revision);
    const changed = all.filter(({ id, revision }) => known.get(id) !== revision);
    const found = await Promise.all(changed.map(({ id }) => resultOf(games.get(id))));
    return {
      revisions: new Map(all.map(({ id, revision }) => [id, revision])),
      /** @type {Game[]} */
      games: found.map(({ id, log, seats, secret }) => [id, log, seats, secret]),
    };
  });

/**
 * Store all of the games or none, if each is still at its `known` revision. Gives the new ones.
 * @param {string} name
 * @param {Map<string, number>} known
 * @param {Game[]} changed
 */
export const save = (name, known, changed) =>
  transact(name, "readwrite", async (heads, games) => {
    const stored = await Promise.all(changed.map(([id]) => resultOf(heads.get(id))));
    if (changed.some(([id], index) => stored[index]?.revision !== known.get(id))) throw new Raced();
    const revisions = new Map(known);
    let revision = Math.max(Date.now(), ...known.values());
    for (const [id, log, seats, secret] of changed) {
      if (!log) {
        revisions.delete(id);
        heads.delete(id);
        games.delete(id);
        continue;
      }
      revision += 1;
      revisions.set(id, revision);
      heads.put({ id, revision });
      games.put({ id, log, seats, secret });
    }
    return revisions;
  });
