// The live picture. Each frame is asked for only once the last has arrived, so it never lags.
import { useRepeated } from "./hooks.js";
import { html, pause, useEffect, useState } from "./ui.js";
import { general } from "./words.js";

const EVERY = 80;
const RETRY_AFTER = 400;

export function LivePicture() {
  const [address, setAddress] = useState("");
  useRepeated(async (isOver) => {
    const response = await fetch("/api/picture").catch(() => null);
    const frame = response?.ok && (await response.blob().catch(() => null));
    if (isOver()) return;
    setAddress(frame ? URL.createObjectURL(frame) : "");
    if (!frame) await pause(RETRY_AFTER);
  }, EVERY);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return address && html`<img class="picture" src=${address} alt=${general.picture} />`;
}
