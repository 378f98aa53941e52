// Saving preferences, which another page may have changed since this one was opened.
import { api, request } from "./api.js";

/**
 * Gives a function that saves some of them. If the page is out of date, that shows the present
 * ones and throws the news.
 * @param {{ preferences: object, revision: string }} setup
 * @param {(preferences: any) => void} show
 */
export function preferenceSaver({ preferences, revision }, show) {
  /** @param {object} changes */
  async function save(changes) {
    const wanted = { ...preferences, ...changes };
    try {
      const response = await request("PUT", "setup/preferences", wanted, { "Based-On": revision });
      [preferences, revision] = [wanted, response.headers.get("Revision") ?? ""];
    } catch (error) {
      ({ preferences, revision } = await api("GET", "setup"));
      show(preferences);
      throw error;
    }
  }

  // Each waits for the last, whose revision it is based on.
  let queue = Promise.resolve();
  return (/** @type {object} */ changes) => (queue = queue.catch(() => {}).then(() => save(changes)));
}
