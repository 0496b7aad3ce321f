// The app's own requests, which are those of the phone's owner.

import { Problem } from "page/dom.js";
import { send } from "pocket/transport.js";

export const OWNER = "operator";

/** @param {string} path @param {object} [order] */
export async function request(path, order) {
  const language = document.documentElement.lang;
  const headers = { authorization: `Bearer ${OWNER}`, "accept-language": language };
  const body = order instanceof Blob ? order : JSON.stringify(order);
  const response = await send(path, { headers, ...(order && { method: "POST", body }) });
  if (!response.ok) throw new Problem((await response.json()).detail);
  return response;
}

/** @param {string} path @param {object} [order] */
export const answerTo = async (path, order) => (await request(path, order)).json();

/** @param {string} id */
export const logOf = async (id) => (await request(`/api/v1/games/${id}/log`)).blob();
