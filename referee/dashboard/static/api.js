// Talking to the referee.
// @ts-nocheck
import { pause } from "./dom.js";
import { basis, noteRevision } from "./revisions.js";

const RETRIES = 3;
const LEASE_RENEWED_EVERY = 5000;

/** Gives the response, or throws the referee's refusal. */
export async function request(method, path, body, headers = {}) {
  const isFile = body instanceof Blob;
  let response;
  try {
    response = await fetch(`/api/${path}`, {
      method,
      body: isFile ? body : JSON.stringify(body),
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json", ...headers },
    });
  } catch {
    throw Object.assign(new Error("the referee cannot be reached"), { lost: true });
  }
  if (response.ok) return response;
  const refusal = await response.json().catch(() => null);
  throw Object.assign(new Error(refusal?.detail ?? `the referee answered ${response.status}`), refusal);
}

export const api = async (method, path, body, headers) => (await request(method, path, body, headers)).json().catch(() => null);

/** Sent again if the answer is lost. The key makes it count once. */
export async function once(path, body, basedOn = {}) {
  const headers = { "Idempotency-Key": crypto.randomUUID(), ...basedOn };
  for (let tries = 0; ; tries++) {
    try {
      return await request("POST", path, body, headers);
    } catch (error) {
      if (!error.lost || tries === RETRIES) throw error;
      await pause(500);
    }
  }
}

export async function tap(action, fields = {}, basedOn = basis()) {
  const response = await once("game/taps", { do: action, ...fields }, basedOn);
  const [id, entries] = response.headers.get("Revision").split(":");
  noteRevision({ id, entries: Number(entries) });
}

export const rule = (call, change, basedOn, insist) => tap("rule", { change: { target: call, ...change }, insist }, basedOn);

/** Keep the referee from counting cards for as long as a dialog is open. */
export async function lookAwayDuring(dialog, reason) {
  const send = (on) => api("POST", "game/look-away", { reason, on }).catch(() => {});
  const timer = setInterval(send, LEASE_RENEWED_EVERY, true);
  dialog.addEventListener("close", () => {
    clearInterval(timer);
    send(false);
  });
  await send(true);
}
