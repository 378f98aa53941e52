// The table after some turns: which cards are left, and which of them have been seen.
/** @import { RoundReview } from "../types.js" */
import { Card, exhibits } from "../cards.js";
import { classes, html } from "../ui.js";
import { review as words } from "../words.js";

/** @typedef {{ code: string | null, picture?: string, state: "down" | "known" | "up" | "taken" }} Lying */

/**
 * @param {string} gameId
 * @param {RoundReview} round
 * @param {number} played How many turns have been. The last of them is still face up.
 * @returns {Lying[]}
 */
function lying(gameId, { spots, turns }, played) {
  /** @type {Lying[]} */
  const cards = spots.map(({ since }) => ({ code: null, state: since && since >= played ? "taken" : "down" }));
  turns.slice(0, played).forEach((turn, number) => turn.spots.forEach((spot, n) => {
    const state = number === played - 1 ? "up" : turn.taken ? "taken" : "known";
    if (spot !== null) cards[spot] = { code: turn.cards[n] ?? cards[spot].code, picture: exhibits(gameId, turn.call)[n], state };
  }));
  return cards;
}

/** @param {{ gameId: string, names: Record<string, string>, round: RoundReview, played: number }} props */
export function TableMap({ gameId, names, round, played }) {
  const corners = round.spots.flatMap((spot) => spot.corners);
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const along = corners.map((corner) => corner[axis]);
    return [Math.min(...along), Math.max(...along) - Math.min(...along)];
  });
  const cards = lying(gameId, round, played).map(({ code, picture, state }, number) => {
    const [a, b, c, d] = round.spots[number].corners;
    const side = Math.min(Math.hypot(a[0] - b[0], a[1] - b[1]), Math.hypot(a[0] - d[0], a[1] - d[1]) / 1.4);
    const style = {
      left: `${(100 * ((a[0] + c[0]) / 2 - left)) / width}%`, top: `${(100 * ((a[1] + c[1]) / 2 - top)) / height}%`, width: `${(100 * side) / width}%`,
    };
    return html`<div key=${number} class=${classes("spot", state)} style=${style}>${state !== "taken" && html`<${Card} code=${code} picture=${picture} name=${names[code ?? ""]} />`}</div>`;
  });
  return html`
    <div class="felt">
      <div class="map" role="group" aria-label=${words.map} style=${{ aspectRatio: `${width} / ${height}`, maxWidth: `${(44 * width) / height}vh` }}>${cards}</div>
    </div>`;
}
