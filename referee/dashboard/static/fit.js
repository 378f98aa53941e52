// Fitting a game on its screen, whatever it holds.
import { useLayoutEffect } from "./ui.js";

const STEP = 0.04;

/**
 * Lowers `--fit`, by which the style sheets scale the game, until nothing is below the screen.
 * @param {number} least
 */
export function useFitted(least) {
  useLayoutEffect(() => {
    const page = document.documentElement;
    const fit = () => {
      for (let scale = 1; scale >= least; scale -= STEP) {
        page.style.setProperty("--fit", String(scale));
        if (page.scrollHeight <= page.clientHeight) return;
      }
    };
    fit();
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  });
}
