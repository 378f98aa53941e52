// The page during a game.
/** @import { Playing } from "../live.js" */
import { api } from "../api.js";
import { Ending, LastCall, Notes, CameraStatus, Turn } from "../board.js";
import { Button } from "../controls.js";
import { showDialog } from "../dialogs.js";
import { useFitted } from "../fit.js";
import { asked, isOldMaid, lastCall, progress } from "../game.js";
import { LivePicture } from "../picture.js";
import { Piles } from "../piles.js";
import { RulesInForce } from "../rules.js";
import { proposalFor } from "../setup/sizes.js";
import { classes, html, useLayoutEffect } from "../ui.js";
import { Mute } from "../voice.js";
import { game as words, play } from "../words.js";
import { openCall } from "./call.js";
import { Keypad } from "./keypad.js";
import { Menu } from "./menu.js";
import { Question } from "./question.js";
import { Tour } from "./tour.js";
import { WhatNext } from "./what-next.js";

/**
 * Before the first flip, the offer of the pack that the deal seems to be, if that is another.
 * @param {Playing} table
 */
function otherPack({ game: { variant, round }, deal, may_manage, is_demo }) {
  const isOpen = deal && deal.expected && deal.counted !== deal.expected && may_manage && !is_demo && round === 1;
  const proposal = isOpen && (variant.pack === "standard" || !variant.saved_pack) && proposalFor(deal.counted, variant.pack === "standard");
  return proposal && html`
    <div class="row">
      <p>${proposal.words}</p><${Button} action=${() => api("POST", "game", { ...variant, ...proposal.fields })}>${words.startCounted}<//>
    </div>`;
}

/** @param {{ table: Playing }} props */
export function Stage({ table }) {
  const { game } = table;
  const [call, question] = [lastCall(game), asked(game)];
  useFitted(0.75);
  useLayoutEffect(() => scrollTo(0, 0), [game.round_over]);
  const hasPicture = table.has_picture && !game.round_over;
  return html`
    <header class="bar">
      <${CameraStatus} table=${table} />
      <p id="progress">${progress(game)}</p>
      <${Mute} />
      <${Button} class="quiet" action=${() => showDialog(Menu)}>${play.menu}<//>
    </header>
    <main class=${classes("stage", table.is_demo && "demo", (table.advice || !call) && "aiming")}>
      ${table.is_demo ? html`<${Tour} table=${table} />` : html`<${RulesInForce} variant=${game.variant} />`}
      ${game.round_over ? html`<${Ending} table=${table}><${WhatNext} table=${table} /><//>` : html`
        <div class=${classes("hero", hasPicture && "watching")}>
          <${Turn} table=${table} />
          <${LastCall} table=${table}>
            ${call ? html`<${Button} action=${() => openCall(game, call.id, table.may_rule)}>${play.lookAgain}<//>` : otherPack(table)}
          <//>
          ${hasPicture && html`<div class="view"><${LivePicture} /></div>`}
        </div>`}
      <${Notes} lines=${game.notes} />
      <${Piles} game=${game} emblems=${table.emblems} isSeated=${isOldMaid(game)} />
    </main>
    <footer class="dock" aria-label=${play.controls}>
      ${question && html`<${Question} key=${question.key} table=${table} question=${question} />`}
      <${Keypad} table=${table} />
    </footer>`;
}
