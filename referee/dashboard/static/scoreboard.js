// The game, for a TV.
/** @import { Playing } from "./live.js" */
import { Ending, LastCall, Notes, CameraStatus, Turn } from "./board.js";
import { CardsOf } from "./cards.js";
import { useFitted } from "./fit.js";
import { asked, progress } from "./game.js";
import { Alerts, follow, live, trouble } from "./live.js";
import { Piles } from "./piles.js";
import { RulesInForce } from "./rules.js";
import { html, render, useStore } from "./ui.js";
import { Announcer, Mute, commentate } from "./voice.js";
import { general, questions } from "./words.js";

/** @param {{ table: Playing }} props */
function Game({ table }) {
  const { game } = table;
  const question = asked(game);
  return html`
    <${RulesInForce} variant=${game.variant} />
    ${game.round_over ? html`<${Ending} table=${table} />` : html`<div class="hero"><${Turn} table=${table} /><${LastCall} table=${table} /></div>`}
    ${question ? html`
      <section class="question" aria-label=${questions.name}>
        ${question.call && html`<${CardsOf} gameId=${game.id} call=${question.call} />`}
        <h2>${question.words}</h2><p>${questions.elsewhere}</p>
      </section>` : html`<${Notes} lines=${game.notes} />`}
    <${Piles} key=${game.id} game=${game} emblems=${table.emblems} />`;
}

function Scoreboard() {
  const table = useStore(live);
  const game = table && table.game;
  useStore(trouble);
  useFitted(0.4);
  return html`
    <${Alerts} />
    <header class="bar">${table && html`<${CameraStatus} table=${table} />`}<p id="progress">${game && progress(game)}</p><${Mute} /></header>
    <main class="stage">
      ${game ? html`<${Game} table=${table} />` : html`
        <div class="idle"><img src="/static/icon.svg" alt="" /><h1>${general.name}</h1><p>${general.waiting}</p></div>`}
    </main>
    <${Announcer} />`;
}

if (new URLSearchParams(location.search).has("transparent")) document.documentElement.classList.add("transparent");
else commentate();
follow();
render(html`<${Scoreboard} />`, /** @type {Element} */ (document.querySelector("#page")));
