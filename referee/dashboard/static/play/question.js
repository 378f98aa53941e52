// The referee's question, and the big buttons that answer it.
/** @import { Asked } from "../game.js" */
/** @import { Playing } from "../live.js" */
/** @import { Name as EmblemName } from "../emblems.js" */
/** @import { LosersWanted } from "../types.js" */
import { answer } from "../api.js";
import { CardsOf } from "../cards.js";
import { Button, DOUBLE_TAP, Field, Input } from "../controls.js";
import { Emblem } from "../emblems.js";
import { playing } from "../game.js";
import { classes, html, useEffect, useState } from "../ui.js";
import { sendOrWarn, tapOrWarn } from "../warnings.js";
import { questions } from "../words.js";
import { openCall } from "./call.js";

const FEW = 4;

/** @param {{ emblem: EmblemName, children?: unknown }} props */
const Name = ({ emblem, children, ...others }) => html`<${Button} class="big named ${emblem}" ...${others}><${Emblem} of=${emblem} /><span>${children}</span><//>`;

/**
 * With one card left, one tap says who has it.
 * @param {{ wanted: LosersWanted, emblems: Record<string, EmblemName>, send: (fields: object) => unknown }} props
 */
export function Losers({ wanted: { round, players, most }, emblems, send }) {
  const [chosen, setChosen] = useState(/** @type {string[]} */ ([]));
  /** @param {string} name */
  const press = (name) => (most === 1 ? send({ players: [name], round }) : setChosen(players.filter((other) => chosen.includes(other) !== (other === name))));
  return html`
    <div class=${classes("answers", players.length > FEW && "many")}>
      ${players.map((name) => html`
        <${Name} emblem=${emblems[name]} action=${() => press(name)} aria-pressed=${most === 1 ? undefined : chosen.includes(name)}>${name}<//>`)}
      ${most !== 1 && html`<${Button} class="primary big" action=${() => send({ players: chosen, round })}>${questions.theyLose}<//>`}
    </div>`;
}

/** @param {{ names: string[] }} props */
function ScoreSoFar({ names }) {
  const [typed, setTyped] = useState(names.map(() => ""));
  const send = () => answer("score-so-far", { scores: Object.fromEntries(names.map((name, n) => [name, Number(typed[n] ?? 0)])) });
  return html`
    <div class="answers">
      ${names.map((name, n) => html`
        <${Field} label=${name}>
          <${Input} type="number" inputmode="numeric" min="0" max="999" placeholder="0" value=${typed[n]}
            set=${(/** @type {string} */ value) => setTyped(Object.assign([...typed], { [n]: value }))} />
        <//>`)}
      <${Button} class="primary big" action=${send}>${questions.setScore}<//>
    </div>`;
}

/** @param {{ table: Playing, question: Asked }} props */
function Answers({ table: { game, emblems, may_rule }, question: { topic, call } }) {
  if (topic === "score") return html`<${ScoreSoFar} names=${game.players.map(({ name }) => name)} />`;
  if (!call) return html`<${Losers} wanted=${game.losers_wanted} emblems=${emblems} send=${(/** @type {object} */ fields) => answer("losers", fields)} />`;
  /** @param {object} change */
  const rule = (change) => () => sendOrWarn((insist, alone) => answer("rule", { change: { target: call.id, ...change, alone }, insist }));
  const names = playing(game).sort((one, other) => Number(other === call.player) - Number(one === call.player));
  return html`
    <div class=${classes("answers", topic === "player" && names.length > FEW && "many")}>
      ${topic === "verdict"
        ? html`<${Button} class="big" action=${rule({ match: true })}>${questions.yes}<//><${Button} class="big" action=${rule({ match: false })}>${questions.no}<//>`
        : names.map((name) => html`<${Name} emblem=${emblems[name]} action=${rule({ player: name })}>${name === call.player ? questions.yesItWas(name) : name}<//>`)}
    </div>
    <div class="row">
      <${Button} action=${() => openCall(game, call.id, may_rule)}>${questions.look}<//>
      ${game.questions.length > 1 && html`<${Button} action=${() => tapOrWarn("accept-all", {}, answer)}>${questions.acceptAll}<//><small>${questions.more(game.questions.length - 1)}</small>`}
    </div>`;
}

/** @param {{ table: Playing, question: Asked }} props */
export function Question({ table, question }) {
  // It takes the place of the last question, whose answer may have been tapped twice.
  const [isNew, setNew] = useState(true);
  useEffect(() => void setTimeout(setNew, DOUBLE_TAP, false), []);
  return html`
    <section class=${isNew ? "question new" : "question"} aria-label=${questions.name}>
      ${question.call && html`<${CardsOf} gameId=${table.game.id} call=${question.call} />`}
      <h2>${question.words}</h2>
      ${table.may_answer ? html`<${Answers} table=${table} question=${question} />` : html`<p>${questions.elsewhere}</p>`}
    </section>`;
}
