// Seats, as positions on the rim of the picture: from 0 at the bottom left, clockwise to 4.
/** @import { Side } from "../types.js" */
/** @import { Player } from "./plan.js" */

/** @typedef {[x: number, y: number]} Point From 0 to 1 each way. */

/** @type {Side[]} */
const SIDES = ["left", "far", "right", "near"];

/**
 * Those who share a side are spread along it, in their order.
 * @param {Player[]} players
 * @param {Player} player One with a side.
 */
function positionOf(players, player) {
  const sharing = players.filter(({ side }) => side === player.side);
  return SIDES.findIndex((side) => side === player.side) + (sharing.indexOf(player) + 1) / (sharing.length + 1);
}

/**
 * Where a player's emblem is drawn. Those with no seat wait in the middle.
 * @param {Player[]} players
 * @param {Player} player
 * @returns {Point}
 */
export function pointOf(players, player) {
  if (!player.side) {
    const [row, across] = [players.indexOf(player), Math.min(players.length, 5)];
    return [0.5 + 0.17 * ((row % across) - (across - 1) / 2), players.length > across ? 0.2 + 0.6 * Math.floor(row / across) : 0.5];
  }
  const position = positionOf(players, player);
  const along = position % 1;
  return /** @type {Point[]} */ ([[0, 1 - along], [along, 0], [1, along], [1 - along, 1]])[Math.floor(position)];
}

/**
 * The players once one of them has sat down by the edge that is nearest to a point. Those with
 * seats are put in clockwise order, and the others keep their rows.
 * @param {Player[]} players
 * @param {number} id
 * @param {Point} point
 * @returns {Player[]}
 */
export function seated(players, id, [x, y]) {
  const gaps = [x, y, 1 - x, 1 - y];
  const edge = gaps.indexOf(Math.min(...gaps));
  const position = edge + Math.min(Math.max([1 - y, x, y, 1 - x][edge], 0), 0.99);
  const sitting = players.filter((player) => player.side || player.id === id);
  const clockwise = sitting
    .map((player) => (player.id === id ? { player: { ...player, side: SIDES[edge] }, position } : { player, position: positionOf(players, player) }))
    .sort((one, other) => one.position - other.position);
  return players.map((player) => clockwise[sitting.indexOf(player)]?.player ?? player);
}
