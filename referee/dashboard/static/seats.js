// Old Maid's table: who sits where with how many cards, and at the end who is left with the odd one.
import { cards, cardsOf } from "./cards.js";
import { counted, h } from "./dom.js";

/**
 * @typedef {{ name: string, total: number, pairs: number[], playing: boolean, out: boolean, cards: number | null, seat: string | null }} Player
 * @typedef {{ id: string, players: Player[], calls: { id: number }[], up_next: string | null, next_step: string | null,
 *   losers: string[] | null, old_maids: string[], round: number, round_over: boolean, variant: { rounds: number, passing: boolean } }} Game
 */

const SIDES = ["left", "far", "right", "near"];
const MOST_FANNED = 9;

/** @param {Player} player */
function fan({ cards: count, out }) {
  if (out || count === null) return h("p.held", out ? "Out" : "");
  const backs = Array.from({ length: Math.min(count, MOST_FANNED) }, () => h("span.card.back"));
  return h("p.held", h("span.fan", { ariaHidden: "true" }, backs), counted(count, "card"));
}

/**
 * Players whose seats were not given go round the table in their order.
 * @param {Player[]} players
 */
function bySide(players) {
  const sideOf = (/** @type {Player} */ player, /** @type {number} */ number) =>
    player.seat ?? SIDES[Math.floor((number * SIDES.length) / players.length)];
  return SIDES.map((side) => ({ side, sitting: players.filter((player, number) => sideOf(player, number) === side) }));
}

/**
 * @param {Game} game
 * @param {(player: Player) => unknown} controlFor
 */
export function seats(game, controlFor) {
  const calls = new Map(game.calls.map((call) => [call.id, call]));
  const showsLosses = game.round_over || game.round > 1;
  /** @param {Player} player */
  const seat = (player) => {
    const isUp = player.name === game.up_next;
    const hasLost = game.losers?.includes(player.name);
    const note = [hasLost && "loses", isUp && "to play", !player.playing && "sitting out"].find(Boolean);
    return h(`div.panel.player.${isUp ? "up" : ""}.${player.out ? "out" : ""}.${hasLost ? "bad" : ""}`,
      h("p", h("strong", player.name), note && h("span.faint", ` · ${note}`)),
      player.playing && fan(player),
      h("div.row.pile", player.pairs.map((id) => cardsOf(game.id, calls.get(id)))),
      h("p", { hidden: !showsLosses }, h("span.total", player.total), h("span.faint", player.total === 1 ? " loss" : " losses")),
      controlFor(player));
  };
  return bySide(game.players).filter(({ sitting }) => sitting.length).map(({ side, sitting }) => h(`li.side.${side}`, sitting.map(seat)));
}

/** @param {Game} game */
export function lastCard({ losers, old_maids }) {
  if (!losers?.length) return null;
  const names = new Intl.ListFormat("en-GB").format(losers);
  const odd = old_maids.length > 1 || losers.length > 1 ? "the Old Maids" : "the Old Maid";
  return h("section.panel.last-card", cards(old_maids.length ? old_maids : [null]),
    h("h2", `${names} ${losers.length > 1 ? "have" : "has"} ${odd}!`));
}
