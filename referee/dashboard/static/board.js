// What every screen shows of a game: whether the referee can see, whose turn it is, the last call
// and the end.
/** @import { Playing } from "./live.js" */
import { Cards, CardsOf } from "./cards.js";
import { Emblem } from "./emblems.js";
import { isOldMaid, lastCall } from "./game.js";
import { classes, html } from "./ui.js";
import { ending, general, play, sentence } from "./words.js";

const CONFETTI = 60;

/** @param {{ table: import("./types.js").TableView }} props */
export function CameraStatus({ table }) {
  const isBlind = !table.has_picture || Boolean(table.advice) || table.paused;
  return html`
    <p class=${classes("sight", isBlind && "blind", table.advice && "urgent")}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M2 12q10-14 20 0-10 14-20 0z" /><circle cx="12" cy="12" r="2.5" />${isBlind && html`<path d="M4 21 20 3" />`}
      </svg>
      <span id="status">${table.advice || sentence(table.status)}</span>
    </p>`;
}

/** @param {{ table: Playing }} props */
export function Turn({ table: { game, emblems } }) {
  const name = game.up_next;
  return html`
    <div id="turn" class=${classes("turn", name && emblems[name])}>
      ${name && html`<${Emblem} key=${name} of=${emblems[name]} />`}
      <div>
        ${game.is_play_off && html`<p>${play.playOff}</p>`}
        ${game.up_member && html`<p>${name}</p>`}
        <h1>${name ? play.turn(game.up_member || name) : play.layPairs}</h1>
        ${game.next_step && html`<p>${sentence(game.next_step)}</p>`}
      </div>
    </div>`;
}

/**
 * Before the first call, it has the count of the deal and how to begin.
 * @param {{ table: Playing, children?: unknown }} props
 */
export function LastCall({ table: { game, deal }, children }) {
  const call = lastCall(game);
  if (!call) {
    return html`
      <section id="call" class="call begin" aria-label=${play.lastCall}>
        <div>
          ${deal && html`<h2>${play.dealt(deal.counted, deal.expected)}</h2>`}
          ${children || html`<p>${game.guidance.join(" ")}</p>`}
        </div>
      </section>`;
  }
  const tone = call.foul ? "bad" : !call.sure ? "warn" : call.match && !call.returned && "good";
  return html`
    <section id="call" class=${classes("call", tone)} data-call=${call.id} aria-label=${play.lastCall}>
      <${CardsOf} key=${call.id} gameId=${game.id} call=${call} />
      <div>
        <h2>${call.headline}</h2>
        ${(call.foul || !(call.hidden || call.match)) && html`<p>${sentence(call.reason)}</p>`}
        ${call.doubts.includes("cards") && !call.doubts.includes("verdict") && html`<p>${play.unclear}</p>`}
        ${children}
      </div>
    </section>`;
}

const Confetti = () => html`
  <div class="confetti" aria-hidden="true">
    ${Array.from({ length: CONFETTI }, (_, n) => html`<i style=${{ left: `${(n * 61.8) % 100}%`, animationDelay: `${(n * n * 0.137) % 2.4}s` }} />`)}
  </div>`;

/** @param {{ table: Playing, children?: unknown }} props */
export function Ending({ table: { game, emblems }, children }) {
  const [last, losers] = [lastCall(game), game.losers || []];
  const winners = isOldMaid(game) && game.round === 1 ? [] : game.winners;
  return html`
    <section id="call" class=${classes("ending", winners.length === 1 && emblems[winners[0]])} data-call=${last && last.id}>
      ${game.finished && game.sure && !game.losers_wanted && Number(game.turns_left) >= 0 && html`<${Confetti} />`}
      <div class="stars">
        ${losers.length > 0 && html`<${Cards} codes=${game.old_maids.length ? game.old_maids : [null]} />`}
        ${winners.map((name) => html`<${Emblem} of=${emblems[name]} />`)}
      </div>
      <div class="verdict">
        <h1>${losers.length ? ending.oldMaid(losers, game.old_maids.length) : game.losers_wanted ? play.over : game.result}</h1>
        ${losers.length > 0 && html`<p>${game.result}</p>`}
        ${game.awards.length > 0 && html`
          <ul class="awards" aria-label=${ending.awards}>
            ${game.awards.map((award) => html`
              <li><small>${ending.kinds[award.kind]}</small> <b>${general.listed(award.players)}</b> <small>${ending.feat(award)}</small></li>`)}
          </ul>`}
        ${children}
      </div>
    </section>`;
}

/** @param {{ lines: string[] }} props */
export const Notes = ({ lines }) => lines.length > 0 && html`<p class="note warn">${lines.join(" ")}</p>`;
