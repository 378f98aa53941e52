// Asking for the tap without which a browser may neither make sound nor keep its screen on.

const PURPOSES = { sound: "hear the calls", screen: "keep the screen on" };
/** @type {Set<keyof typeof PURPOSES>} */
const waiting = new Set();

// It has no handler of its own, since a tap on any other control does as well.
const button = Object.assign(document.createElement("button"), { id: "tap", hidden: true });
document.body.append(button);

/**
 * @param {keyof typeof PURPOSES} purpose
 * @param {boolean} isNeeded
 */
export function askForTap(purpose, isNeeded) {
  if (isNeeded === waiting.has(purpose)) return;
  if (isNeeded) waiting.add(purpose);
  else waiting.delete(purpose);
  button.textContent = `Tap to ${[...waiting].map((key) => PURPOSES[key]).join(" and ")}`;
  button.hidden = !waiting.size;
}

/** @param {() => void} action */
export const onTap = (action) => document.addEventListener("click", action, true);
