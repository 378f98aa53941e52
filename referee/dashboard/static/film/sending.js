// Sending a film to the referee, from a picker or by dropping it on any page.
import { api } from "../api.js";
import { attempt, tell } from "../dialogs.js";
import { live } from "../live.js";
import { film as words, general } from "../words.js";

const BUSY = 409;

/** @type {XMLHttpRequest | null} */
let upload = null;

export const isSending = () => upload !== null;

/**
 * The browser reads it from the disk as it goes, and the referee's view has the progress.
 * @param {File} file
 */
export async function sendFilm(file) {
  await api("GET", `film/room?size=${file.size}`);
  location.hash = "#/film";
  const request = (upload = new XMLHttpRequest());
  request.open("PUT", `/api/film?name=${encodeURIComponent(file.name)}`);
  request.responseType = "json";
  // A film that was let in and then failed has its reason in the view.
  request.onload = () => request.status === BUSY && tell(request.response.detail, "bad");
  request.onerror = () => tell(general.unreachable, "bad");
  request.onloadend = () => (upload = null);
  request.send(file);
}

export async function cancelFilm() {
  upload?.abort();
  if (live.value?.may_manage) await api("DELETE", "film");
  tell(words.cancelled);
}

/** Takes films that are dropped on the page, and stops sending one that the referee has given up. */
export function acceptFilms() {
  /** @param {DragEvent} event */
  const isWelcome = (event) => Boolean(live.value?.may_send_film && event.dataTransfer?.types.includes("Files"));
  addEventListener("dragover", (event) => isWelcome(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || !isWelcome(event)) return;
    event.preventDefault();
    attempt(sendFilm)(file);
  });
  addEventListener("beforeunload", (event) => upload && event.preventDefault());
  let wasReceiving = false;
  live.listeners.add((table) => {
    const isReceiving = table?.film?.stage === "receiving";
    if (wasReceiving && !isReceiving) upload?.abort();
    wasReceiving = isReceiving;
  });
}
