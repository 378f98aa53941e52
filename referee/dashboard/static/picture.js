// The live picture. Each frame is asked for only once the last has arrived, so it never lags.
import { html, pause, useEffect, useState } from "./ui.js";
import { general } from "./words.js";

const EVERY = 80;
const RETRY_AFTER = 400;
const NOT_MODIFIED = 304;

/**
 * The address of the latest frame at a path, which is empty while there is none.
 * @param {string} path
 */
export function useFrames(path) {
  const [address, setAddress] = useState("");
  useEffect(() => {
    let isOver = false;
    (async () => {
      let held = "";
      while (!isOver) {
        const response = document.hidden ? null : await fetch(path, { headers: { "If-None-Match": held } }).catch(() => null);
        if (!response || response.status !== NOT_MODIFIED) {
          const frame = response && response.ok && (await response.blob().catch(() => null));
          const isShown = !isOver && !document.hidden;
          if (isShown) setAddress(frame ? URL.createObjectURL(frame) : "");
          held = (isShown && frame && response.headers.get("ETag")) || "";
        }
        await pause(held ? EVERY : RETRY_AFTER);
      }
    })();
    return () => void (isOver = true);
  }, [path]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return address;
}

export function LivePicture() {
  const address = useFrames("/api/picture");
  return address && html`<img class="picture" src=${address} alt=${general.picture} />`;
}
