// Keeping the screen on. A browser drops the lock when the page is hidden, and Safari grants the
// first only during a tap.
import { askForTap, onTap } from "./tap.js";

/** @type {WakeLockSentinel | null} */
let lock = null;
let isWanted = false;
let isAsking = false;
let isRefusedAnyway = false;

/** @param {boolean} isInTap */
async function update(isInTap) {
  if (!navigator.wakeLock || isAsking) return;
  if (isWanted && !document.hidden && (!lock || lock.released)) {
    isAsking = true;
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    isAsking = false;
    // A phone that is saving its battery refuses even a tap, and asking again would only nag.
    if (isInTap) isRefusedAnyway = !lock;
  }
  if (lock && !isWanted) {
    lock.release();
    lock = null;
  }
  askForTap("screen", isWanted && !lock && !isRefusedAnyway);
}

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  update(false);
}

document.addEventListener("visibilitychange", () => update(false));
onTap(() => update(true));
