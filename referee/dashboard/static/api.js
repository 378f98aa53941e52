// Talking to the referee.
import { pause } from "./dom.js";

const RETRIES = 3;
const LEASE_RENEWED_EVERY = 5000;

export async function api(method, path, body, headers = {}) {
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
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(answer?.detail ?? `the referee answered ${response.status}`);
  return answer;
}

/** Sent again if the answer is lost. The key makes it count once. */
export async function once(path, body) {
  const headers = { "Idempotency-Key": crypto.randomUUID() };
  for (let tries = 0; ; tries++) {
    try {
      return await api("POST", path, body, headers);
    } catch (error) {
      if (!error.lost || tries === RETRIES) throw error;
      await pause(500);
    }
  }
}

export const tap = (action, fields = {}) => once("game/taps", { do: action, ...fields });
export const rule = (call, change) => tap("rule", { change: { target: call, ...change } });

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
