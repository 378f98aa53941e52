// The live picture. Each frame is asked for only once the last has arrived, so it never lags.
import { h, pause } from "./dom.js";

const EVERY = 100;

export function livePicture() {
  const image = h("img.picture", { alt: "The table, as the camera sees it", hidden: true });
  (async () => {
    await pause(0);
    while (image.isConnected) {
      const waited = pause(EVERY);
      const response = document.hidden ? null : await fetch("/api/picture").catch(() => null);
      const frame = response?.ok && (await response.blob().catch(() => null));
      image.hidden = !frame;
      if (frame) {
        URL.revokeObjectURL(image.src);
        image.src = URL.createObjectURL(frame);
      }
      await (frame ? waited : pause(4 * EVERY));
    }
    URL.revokeObjectURL(image.src);
  })();
  return image;
}
