// A link to a file, which says why if the referee refuses it.
import { request } from "./api.js";
import { attempt, h } from "./dom.js";

const KEPT_FOR = 60000;

/**
 * @param {string} label
 * @param {string} path Under /api.
 * @param {string} name The file's.
 */
export function downloadLink(label, path, name) {
  const onclick = attempt(async (/** @type {Event} */ event) => {
    event.preventDefault();
    const href = URL.createObjectURL(await (await request("GET", path)).blob());
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
  });
  return h("a.button", { href: `/api/${path}`, download: name, onclick }, label);
}
