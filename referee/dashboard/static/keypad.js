// The buttons that are tapped turn after turn. They are never redrawn, and never move.
import { tap } from "./api.js";
import { attempt, h, pause, sentence, tell } from "./dom.js";
import { tapOrWarn } from "./insist.js";

const DOUBLE_TAP = 450;

/**
 * @typedef {{ target: number, words: string }} Step
 * @typedef {{ undo: Step | null, redo: Step | null, round_over: boolean, variant: { game: string } }} Game
 */

export function keypad() {
  /** @type {Game} */
  let game;

  /**
   * A second tap that comes at once is a slip of the finger, and is passed over.
   * @param {string} spec
   * @param {string} label
   * @param {() => Promise<unknown>} action
   * @returns {HTMLButtonElement}
   */
  function key(spec, label, action) {
    const onclick = async () => {
      if (element.hasAttribute("aria-disabled")) return;
      element.setAttribute("aria-disabled", "true");
      await Promise.all([attempt(action)(), pause(DOUBLE_TAP)]);
      element.removeAttribute("aria-disabled");
    };
    const element = h(spec, { type: "button", onclick }, label);
    return element;
  }

  /**
   * @param {"undo" | "redo"} action
   * @param {string} label
   * @param {string} done
   */
  function step(action, label, done) {
    const caption = h("small.faint", { id: `${action}-words` });
    const control = key("button", label, async () => {
      const named = game[action];
      if (named && (await tapOrWarn(action, { target: named.target }))) tell(`${done}: ${named.words}`);
    });
    control.setAttribute("aria-describedby", caption.id);
    const show = () => {
      const named = game[action];
      control.disabled = !named;
      caption.textContent = named ? sentence(named.words) : "";
    };
    return h("div.step", { show }, control, caption);
  }

  const pair = key("button.primary", "A pair", () => tapOrWarn("add-turn", { match: true }));
  const miss = key("button.primary", "No match", () => tap("add-turn", { match: false }));
  const steps = [step("undo", "Undo", "Undone"), step("redo", "Redo", "Redone")];

  /** @param {{ game: Game, camera: string | null, may_rule: boolean }} table */
  function show(table) {
    game = table.game;
    element.hidden = !table.may_rule;
    pair.hidden = Boolean(table.camera);
    miss.hidden = pair.hidden || game.variant.game === "old-maid";
    pair.disabled = miss.disabled = game.round_over;
    for (const each of steps) each.show();
  }

  const element = h("div.keypad", { show }, h("div.verdicts", pair, miss), steps);
  return element;
}
