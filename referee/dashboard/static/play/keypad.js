// The buttons that are tapped turn after turn. They never move.
/** @import { Playing, Refusal } from "../types.js" */
import { tap } from "../api.js";
import { AskButton } from "../check.js";
import { Button, DOUBLE_TAP, confirmFirst } from "../controls.js";
import { showDialog, tell } from "../dialogs.js";
import { isOldMaid } from "../game.js";
import { html } from "../ui.js";
import { play, sentence } from "../words.js";
import { CallsDialog } from "./timeline.js";

/**
 * Sends a tap. If the referee warns against it, the warning is shown, with a way to insist.
 * @param {string} action
 * @param {object} fields
 * @returns {Promise<boolean>} Whether it was taken at once.
 */
export const tapOrWarn = (action, fields = {}) => tap(action, { ...fields, insist: false }).then(() => true, (/** @type {Error & Refusal} */ error) => {
  if (!error.may_insist) throw error;
  confirmFirst({
    title: play.areYouSure, why: sentence(error.message), no: play.playOn, yes: play.anyway, action: () => tap(action, { ...fields, insist: true }),
  });
  return false;
});

/** @param {{ table: Playing, action: "undo" | "redo" }} props */
function Step({ table, action }) {
  const [named, [label, done]] = [table.game[action], play.steps[action]];
  const press = async () => named && (await tapOrWarn(action, { target: named.target })) && tell(`${done}: ${named.words}`);
  return html`
    <div class="step">
      <${Button} action=${press} rest=${DOUBLE_TAP} disabled=${!named} aria-describedby="${action}-words">${label}<//>
      <small id="${action}-words" class="faint">${named && sentence(named.words)}</small>
    </div>`;
}

/** @param {{ table: Playing }} props */
export function Keypad({ table }) {
  const { game, may_rule } = table;
  const verdict = { class: "primary big", rest: DOUBLE_TAP, disabled: game.round_over };
  return html`
    <div class="keypad">
      ${may_rule && !table.camera && html`
        <div class="verdicts">
          <${Button} ...${verdict} action=${() => tapOrWarn("add-turn", { match: true })}>${play.pair}<//>
          ${!isOldMaid(game) && html`<${Button} ...${verdict} action=${() => tap("add-turn", { match: false })}>${play.miss}<//>`}
        </div>`}
      ${may_rule && html`<${Step} table=${table} action="undo" /><${Step} table=${table} action="redo" />`}
      <${Button} action=${() => showDialog(CallsDialog)}>${play.calls}<//>
      <${AskButton} />
    </div>`;
}
