// One call: its evidence, and overruling it.
/** @import { CallView, GameView, Refusal } from "../types.js" */
import { api, tap } from "../api.js";
import { callPath } from "../cards.js";
import { Button, Checkbox, facesOf } from "../controls.js";
import { Dialog, showDialog } from "../dialogs.js";
import { live } from "../live.js";
import { openReport } from "../review/report.js";
import { basis } from "../revisions.js";
import { html, useState } from "../ui.js";
import { sendOrWarn } from "../warnings.js";
import { calls, report } from "../words.js";
import { Evidence } from "./evidence.js";
import { TurnForm } from "./turn-form.js";

/** @typedef {{ basedOn: Record<string, string>, call: CallView }} Fetched */
/** @typedef {import("./turn-form.js").Turn & { returned: boolean }} Ruled */

/** @type {(gameId: string, id: number) => Promise<Fetched>} */
const fetchCall = async (gameId, id) => ({ basedOn: basis(), call: await api("GET", callPath(gameId, id)) });

/** @param {{ game: GameView, call: CallView, send: (change: object, insist: boolean) => Promise<void> }} props */
function Ruling({ game, call, send }) {
  const strike = html`<${Button} action=${() => sendOrWarn((insist) => send({ struck: !call.struck }, insist))}>${call.struck ? calls.restore : calls.strike}<//>`;
  if (call.foul) return html`<div class="row">${strike}</div>`;

  /** @type {(turn: Ruled, insist: boolean, alone?: boolean) => Promise<void>} */
  function save({ cards, verdict, player, returned }, insist, alone) {
    const hasNewCards = String(cards) !== String(call.cards);
    return send({
      player: player || null,
      alone,
      ...(hasNewCards && { cards }),
      // New cards decide the verdict, unless that was changed too.
      ...((!hasNewCards || verdict !== String(call.match)) && { match: verdict === "true" }),
      ...(returned !== call.returned && { returned }),
    }, insist);
  }

  /** @type {(turn: Ruled, change: (changes: Partial<Ruled>) => void) => unknown} */
  const more = (turn, change) => html`
    <${Checkbox} label=${calls.returned} checked=${turn.returned} set=${(/** @type {boolean} */ returned) => change({ returned })} />`;
  const turn = { cards: call.cards, verdict: String(call.match), player: call.player ?? "", returned: call.returned };
  return html`
    <h3>${calls.overrule}</h3>
    <${TurnForm} key=${JSON.stringify(turn)} game=${game} turn=${turn} hasCards=${!call.hidden && facesOf(game.variant).length > 0}
      label=${calls.save} send=${save} more=${more}>${strike}<//>`;
}

/** @param {{ game: GameView, fetched: Fetched, mayRule: boolean, close: () => void }} props */
function CallDialog({ game, fetched, mayRule, close }) {
  const [{ call, basedOn }, setFetched] = useState(fetched);
  const refresh = () => fetchCall(game.id, call.id).then(setFetched);
  /** @type {(change: object, insist: boolean) => Promise<void>} */
  const send = (change, insist) => tap("rule", { change: { target: call.id, ...change }, insist }, basedOn).then(close, async (/** @type {Refusal} */ error) => {
    if (error.stale) await refresh();
    throw error;
  });
  return html`
    <${Dialog} title=${call.headline} close=${close}>
      ${call.hidden ? html`
        <p class="note warn">${calls.spoils}</p>
        ${mayRule && html`<div class="row"><${Button} action=${() => tap("spoil", { call: call.id }).then(refresh)}>${calls.lookAnyway}<//></div>`}`
        : html`<${Evidence} game=${game} call=${call} />`}
      ${mayRule && html`<${Ruling} game=${game} call=${call} send=${send} />`}
      ${live.value?.may_manage && !call.by_hand && html`
        <div class="row"><${Button} class="quiet" action=${() => openReport(game.id, call.id)}>${report.title}<//></div>`}
    <//>`;
}

/** @type {(game: GameView, id: number, mayRule: boolean) => Promise<void>} */
export const openCall = async (game, id, mayRule) => showDialog(CallDialog, { game, fetched: await fetchCall(game.id, id), mayRule });
