// Changes that the referee may warn against, and that the players can insist on.
/** @import { Refusal } from "./types.js" */
import { api, tap } from "./api.js";
import { Button } from "./controls.js";
import { Dialog, showDialog } from "./dialogs.js";
import { html } from "./ui.js";
import { calls, play, sentence } from "./words.js";

/** @typedef {(insist: boolean, alone?: boolean) => Promise<unknown>} Send With `alone`, a ruling changes no other call. */

/** @param {{ refusal: Refusal, send: Send, anyway: string }} props */
export const Insisting = ({ refusal, send, anyway }) => html`
  <${Button} action=${() => send(true)}>${refusal.may_rule_alone ? calls.changeAll : anyway}<//>
  ${refusal.may_rule_alone && html`<${Button} action=${() => send(true, true)}>${calls.changeOne}<//>`}`;

/** @param {{ refusal: Refusal, send: Send, close: () => void }} props */
const Warning = ({ refusal, send, close }) => html`
  <${Dialog} title=${play.areYouSure} close=${close}>
    <p>${sentence(refusal.detail)}</p>
    <div class="row">
      <${Button} class="primary" action=${close}>${refusal.may_rule_alone ? calls.cancel : play.playOn}<//>
      <${Insisting} refusal=${refusal} anyway=${play.anyway} send=${/** @type {Send} */ ((insist, alone) => send(insist, alone).then(close))} />
    </div>
  <//>`;

/**
 * Sends a change. If the referee warns against it, the warning is shown, with a way to insist.
 * @param {Send} send
 * @returns {Promise<boolean>} Whether it was taken at once.
 */
export const sendOrWarn = (send) => send(false).then(() => true, (/** @type {Refusal} */ refusal) => {
  if (!refusal.may_insist) throw refusal;
  showDialog(Warning, { refusal, send });
  return false;
});

/** @type {(action: string, fields?: object, send?: typeof tap) => Promise<boolean>} */
export const tapOrWarn = (action, fields = {}, send = tap) => sendOrWarn((insist) => send(action, { ...fields, insist }));

/**
 * Takes up a stored game, does `next`, and goes to the table. A game in play is asked about first.
 * @type {(id: string, next?: () => unknown) => Promise<boolean>}
 */
export const resume = (id, next) => sendOrWarn((insist) => api("POST", "game/resume", { id, insist }).then(next).then(() => (location.hash = "#/")));
