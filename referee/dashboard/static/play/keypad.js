// The buttons that are tapped turn after turn. They never move.
/** @import { Playing } from "../live.js" */
import { tap } from "../api.js";
import { AskButton } from "../check.js";
import { Button, DOUBLE_TAP } from "../controls.js";
import { showDialog, tell } from "../dialogs.js";
import { isOldMaid } from "../game.js";
import { html } from "../ui.js";
import { tapOrWarn } from "../warnings.js";
import { play, sentence } from "../words.js";
import { CallsDialog } from "./timeline.js";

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
  // A camera that gives no picture makes no calls, so the players must be able to.
  const isByTaps = !table.camera || !(table.has_picture || game.round_over || table.is_demo);
  const verdict = { class: "primary big", rest: DOUBLE_TAP, disabled: game.round_over };
  return html`
    <div class="keypad">
      ${may_rule && isByTaps && html`
        <div class="verdicts">
          <${Button} ...${verdict} action=${() => tapOrWarn("add-turn", { match: true })}>${play.pair}<//>
          ${!isOldMaid(game) && html`<${Button} ...${verdict} action=${() => tap("add-turn", { match: false })}>${play.miss}<//>`}
        </div>`}
      ${may_rule && html`<${Step} table=${table} action="undo" /><${Step} table=${table} action="redo" />`}
      <${Button} action=${() => showDialog(CallsDialog)}>${play.calls}<//>
      <${AskButton} />
    </div>`;
}
