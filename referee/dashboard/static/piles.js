// The players, each with a score and a pile that grows.
/** @import { Name as EmblemName } from "./emblems.js" */
/** @import { GameView, PlayerView } from "./types.js" */
import { Card, CardsOf } from "./cards.js";
import { Emblem } from "./emblems.js";
import { callOf, isOldMaid } from "./game.js";
import { classes, html, useLayoutEffect, useRef } from "./ui.js";
import { cards, play } from "./words.js";

const SIDES = ["left", "far", "right", "near"];
const MOST_FANNED = 7;
const MOST_IN_A_ROW = 5;

/**
 * Moves a pair to where it now lies, from where the last call's cards are shown.
 * @param {HTMLElement} pair
 */
function fly(pair) {
  const origin = document.querySelector("#call .cards") || document.querySelector("#call");
  if (!origin || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [from, to] = [origin.getBoundingClientRect(), pair.getBoundingClientRect()];
  const there = `translate(${from.left - to.left}px, ${from.top - to.top}px) scale(${Math.min(from.height / to.height, 4)})`;
  pair.animate([{ transform: there }, { transform: there, offset: 0.25, easing: "ease-in-out" }, { transform: "none" }], 1000);
}

/** @param {{ game: GameView, id: number, isNew: boolean }} props */
function Pair({ game, id, isNew }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => void (isNew && element.current && fly(element.current)), []);
  return html`<span class="pair" ref=${element}><${CardsOf} gameId=${game.id} call=${callOf(game, id)} /></span>`;
}

/** @param {{ player: PlayerView }} props */
const Hand = ({ player: { cards: count, out } }) => html`
  <p class="held">
    <span class="fan" aria-hidden="true">${Array.from({ length: Math.min(count || 0, MOST_FANNED) }, () => html`<${Card} />`)}</span>
    ${out ? play.out : count !== null && cards.count(count)}
  </p>`;

/** @param {{ game: GameView, player: PlayerView, emblem: EmblemName }} props */
function Player({ game, player, emblem }) {
  const wasDrawn = useRef(false);
  useLayoutEffect(() => void (wasDrawn.current = true), []);
  const { name, total } = player;
  const hasLost = game.losers && game.losers.includes(name);
  const [isUp, hasWon] = [name === game.up_next, game.winners.includes(name)];
  const note = hasLost ? play.loses : hasWon ? play.winner : isUp ? play.toPlay : !player.playing && play.sittingOut;
  const isHolding = isOldMaid(game) && !game.round_over;
  return html`
    <div role="listitem" class=${classes("player", emblem, (isUp || hasWon) && "up", (player.out || !player.playing) && !hasWon && "out")}>
      <p class="who"><${Emblem} of=${emblem} /><strong>${name}</strong></p>
      <p class="score" hidden=${isHolding && game.round === 1}>
        <span class="total">${total}</span> <span class=${isOldMaid(game) ? "unit" : "unseen"}>${play.unit(total, isOldMaid(game))}</span>
      </p>
      ${isHolding && player.playing && html`<${Hand} player=${player} />`}
      <p class="pile">${player.pairs.map((id) => html`<${Pair} key=${id} game=${game} id=${id} isNew=${wasDrawn.current} />`)}</p>
      ${note && html`<p class="mark">${note}</p>`}
    </div>`;
}

/**
 * @param {{ game: GameView, emblems: Record<string, EmblemName>, isSeated?: boolean }} props With
 *   `isSeated` they are drawn round a table: at their seats, or else in their order.
 */
export function Piles({ game, emblems, isSeated }) {
  const count = game.players.length;
  /** @param {PlayerView} player */
  const drawn = (player) => html`<${Player} key=${player.name} game=${game} player=${player} emblem=${emblems[player.name]} />`;
  /** @param {string} side */
  const along = (side) => {
    const sitting = game.players.filter(({ seat }, n) => side === (seat || SIDES[count === 2 ? 2 * n : Math.floor((4 * n) / count)]));
    return sitting.length > 0 && html`<div class="side ${side}">${sitting.map(drawn)}</div>`;
  };
  const isCrowded = count > MOST_IN_A_ROW;
  const isRound = isSeated && !isCrowded;
  return html`
    <div role="list" aria-label=${play.scores} class=${classes("piles", isCrowded && "crowded", isRound && "seated", count > 2 && "several")}
      style=${{ "--columns": isCrowded ? Math.ceil(count / 2) : count }}>
      ${isRound ? SIDES.map(along) : game.players.map(drawn)}
    </div>`;
}
