// Getting each new view of the table. A browser has six connections to the referee for all its
// tabs, and a stream holds one for good. So one tab streams, and the others ask again and again.

const ASK_EVERY = 300;
const RETRY_AFTER = 1000;
const SILENCE = 10000;
// A view with only the recent calls does not grow as the game goes on.
const RECENT = "?recent=30";

/** @typedef {{ view?: object, reason?: string }} Answer */

/**
 * @param {(view: object) => void} onView
 * @param {(reason?: string) => void} onLost Called for as long as there is no view, with the
 *   referee's reason if it gave one.
 */
export function watchViews(onView, onLost) {
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  /** @param {number} milliseconds */
  function reconnectIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      if (milliseconds === SILENCE) onLost();
      // A stream that is refused does not say why, so the same is asked for plainly.
      else pass(await fetchView());
      connect();
    }, milliseconds);
  }

  /** @param {Answer} answer */
  function pass({ view, reason }) {
    if (view) onView(view);
    else onLost(reason);
  }

  function connect() {
    clearTimeout(timer);
    if (stream) stream.close();
    stream = new EventSource(`/api/table/stream${RECENT}`);
    stream.onerror = () => reconnectIn(RETRY_AFTER);
    stream.onmessage = (event) => {
      reconnectIn(SILENCE);
      onView(JSON.parse(event.data));
    };
    reconnectIn(SILENCE);
  }

  async function ask() {
    const answer = await fetchView();
    if (stream) return;
    timer = setTimeout(ask, answer.view ? ASK_EVERY : RETRY_AFTER);
    pass(answer);
  }

  ask();
  // The lock is held until this tab closes, and then passes to another.
  if (navigator.locks) navigator.locks.request("table-stream", () => new Promise(connect));
}

/** @returns {Promise<Answer>} */
async function fetchView() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), SILENCE);
  try {
    const response = await fetch(`/api/table${RECENT}`, { signal: patience.signal });
    const body = await response.json();
    return response.ok ? { view: body } : { reason: body.detail };
  } catch {
    return {};
  }
}
