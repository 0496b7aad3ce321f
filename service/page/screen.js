// What belongs to the screen that is shown. The app shows the next one in the same document, so
// that its engine goes on running, and all that the last one started must end then.

let current = new AbortController();

/** Is aborted once the present screen is left. */
export const leaving = () => current.signal;

export function newScreen() {
  current.abort();
  current = new AbortController();
}

/**
 * Hear an event of the window, for as long as this screen is shown.
 * @template {keyof WindowEventMap} K
 * @param {K} kind
 * @param {(event: WindowEventMap[K]) => unknown} listener
 */
export const listen = (kind, listener) => addEventListener(kind, listener, { signal: leaving() });

/**
 * The result of some work, which never comes if its screen is `left` first.
 * @template T
 * @param {AbortSignal} left
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export const unlessLeft = (left, work) =>
  new Promise((resolve, reject) => {
    if (left.aborted) return;
    work().then(
      (result) => left.aborted || resolve(result),
      (error) => left.aborted || reject(error),
    );
  });
