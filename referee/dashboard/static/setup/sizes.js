// The usual packs, by how many cards they hold.
import { game } from "../words.js";

const DOWN_FROM_THE_KING = "K Q J 10 9 8 7 6 5 4 3".split(" ");

export const PRESETS = [12, 16, 24, 32, 52, 104];

/**
 * The standard pack that so many cards most likely are, if any: the top ranks, in all four suits.
 * @param {number} count
 */
export function standardPackOf(count) {
  const lowest = DOWN_FROM_THE_KING[count / 4 - 2];
  if (!lowest && count !== 52 && count !== 104) return null;
  const [ranks, decks] = lowest ? [`${lowest}-A`, 1] : ["A-K", count / 52];
  return { ranks, decks, name: game.size(ranks, decks) };
}

/**
 * What to propose for a deal of Pelmanism: its words, and the fields of a variant that it sets.
 * @param {number} count
 * @param {boolean} isStandard
 */
export function proposalFor(count, isStandard) {
  if (!isStandard) return count >= 4 && count % 2 === 0 ? { words: game.proposal(count, game.pairCount(count / 2)), fields: { pairs: count / 2 } } : null;
  const pack = standardPackOf(count);
  return pack && { words: game.proposal(count, pack.name), fields: { ranks: pack.ranks, decks: pack.decks, suits: "CDHS", jokers: 0, remove: [] } };
}
