// What is sent to a back end from elsewhere: a pack from a file, and a log in a link.
//
// The log follows the link's `#`, which no browser sends. So a page on HTTPS can give it to a
// service on a home network, and the service need answer no other site.

import { Problem } from "page/dom.js";
import { say } from "page/words.js";

const LINK_LETTERS = 1_000_000; // Firefox opens no longer address.
const LOG_BYTES = 16 * 2 ** 20; // A service takes no larger log.

/** @param {Blob} blob */
async function base64Of(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** A file's bytes, which the back end reads as the command line does. @param {File} file */
export const packOf = async (file) => ({ name: file.name, data: await base64Of(file) });

/** @param {string} base @param {string} token @param {string} title @param {Blob} log */
export async function linkTo(base, token, title, log) {
  const packed = await new Response(log.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  const values = new URLSearchParams({ token, title, log: await base64Of(packed) });
  const link = `${base}/receive#${values}`;
  if (link.length <= LINK_LETTERS) return link;
  throw new Problem(
    say("This game is too long to send. Download its log, and host that on the service."),
  );
}

/** What `linkTo` put in a link, with no `log` if that is not whole. @param {string} fragment */
export async function sentIn(fragment) {
  const { token = "", title = "", log = "" } = Object.fromEntries(new URLSearchParams(fragment));
  return { token, title: title.slice(0, 100), log: await unpacked(log).catch(() => null) };
}

/** @param {string} text */
async function unpacked(text) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, out) {
      size += chunk.length;
      if (size > LOG_BYTES) throw new RangeError();
      out.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(atob(text), (char) => char.charCodeAt(0))]).stream();
  return new Response(
    packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit),
  ).blob();
}
