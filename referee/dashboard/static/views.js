// Getting each new view of the table. A browser has six connections to the referee for all its
// tabs, and a stream holds one for good. So one tab streams, and the others ask again and again.

const ASK_EVERY = 300;
const RETRY_AFTER = 1000;
const SILENCE = 10000;

/**
 * @param {(view: object) => void} onView
 * @param {() => void} onLost Called for as long as the referee does not answer.
 */
export function watchViews(onView, onLost) {
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  /** @param {number} milliseconds */
  function reconnectIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      onLost();
      connect();
    }, milliseconds);
  }

  function connect() {
    clearTimeout(timer);
    if (stream) stream.close();
    stream = new EventSource("/api/table/stream");
    stream.onerror = () => reconnectIn(RETRY_AFTER);
    stream.onmessage = (event) => {
      reconnectIn(SILENCE);
      onView(JSON.parse(event.data));
    };
    reconnectIn(SILENCE);
  }

  async function ask() {
    const view = await fetchView().catch(() => null);
    if (stream) return;
    timer = setTimeout(ask, view ? ASK_EVERY : RETRY_AFTER);
    if (view) onView(view);
    else onLost();
  }

  ask();
  // The lock is held until this tab closes, and then passes to another.
  if (navigator.locks) navigator.locks.request("table-stream", () => new Promise(connect));
}

/** @returns {Promise<object | null>} */
async function fetchView() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), SILENCE);
  const response = await fetch("/api/table", { signal: patience.signal });
  return response.ok ? response.json() : null;
}
