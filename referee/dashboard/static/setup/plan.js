// The game that is being set up, and the variant that it comes to. It outlasts any page.
/** @import { Emblem, PackListing, Setup, Side, Variant } from "../types.js" */
import { api } from "../api.js";
import { EMBLEMS } from "../emblems.js";
import { Store } from "../ui.js";
import { players as words } from "../words.js";

export const MOST_PLAYERS = 10;

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string} name As typed, so it may be empty.
 * @property {Emblem} emblem
 * @property {Side | ""} side
 * @property {string} headStart
 * @property {string | null} members Of a team, as typed.
 *
 * @typedef {{ players: Player[], first: number }} Company Clockwise, and the id of who goes first.
 *
 * @typedef {object} Rules Numbers are as typed.
 * @property {Variant["game"]} game
 * @property {string} pack "standard", "pictures" or "saved:" and a name.
 * @property {Variant["match"]} match
 * @property {string} ranks
 * @property {string} suits
 * @property {string} decks
 * @property {string} jokers
 * @property {string} pairs
 * @property {string} remove
 * @property {string} unseen
 * @property {string} rounds
 * @property {string} turnLimit
 * @property {Record<string, string[]>} leftOut For a saved pack of that name, the faces that are not in play.
 * @property {boolean} passing
 * @property {boolean} oneFlip
 * @property {boolean} playOff
 * @property {boolean} gentle
 *
 * @typedef {Company & Rules & { step: number }} Plan Step 0 offers the last game again.
 */

/** @type {Rules} */
const USUAL = {
  game: "pelmanism", pack: "standard", match: "rank", ranks: "A-K", suits: "CDHS", decks: "1", jokers: "", pairs: "",
  remove: "", unseen: "", rounds: "1", turnLimit: "", leftOut: {}, passing: false, oneFlip: false, playOff: false, gentle: false,
};

// An id is never used twice, or a new player would be taken for one who was removed, renamed.
let lastId = 0;

export const planned = new Store(/** @type {Plan | null} */ (null));

/** @param {Partial<Plan>} changes */
export const change = (changes) => planned.set(/** @type {Plan} */ ({ ...planned.value, ...changes }));

/** @type {(players: Player[], id: number, changes: Partial<Player>) => Player[]} */
export const edited = (players, id, changes) => players.map((player) => (player.id === id ? { ...player, ...changes } : player));

/**
 * @param {Player[]} players
 * @param {Partial<Player>} [known]
 * @returns {Player[]}
 */
export function withAnother(players, { emblem: wanted, ...known } = {}) {
  const free = EMBLEMS.filter((emblem) => !players.some((player) => player.emblem === emblem));
  return [...players, { id: ++lastId, name: "", side: "", headStart: "", members: null, ...known, emblem: wanted && free.includes(wanted) ? wanted : free[0] }];
}

/** @type {(player: Player, row: number) => string} */
export const nameOf = (player, row) => player.name.trim() || words.unnamed(row + 1);

/**
 * @param {Company} company
 * @returns {Player[]} From who goes first, each with a name.
 */
export function inOrderOfPlay({ players, first }) {
  const named = players.map((player, row) => ({ ...player, name: nameOf(player, row) }));
  const start = Math.max(0, players.findIndex(({ id }) => id === first));
  return [...named.slice(start), ...named.slice(0, start)];
}

/**
 * @param {Pick<Variant, "players"> & Partial<Variant>} variant
 * @param {Record<string, Emblem>} emblems
 * @returns {Company}
 */
export function companyOf({ players: names, seats = [], head_start = {}, teams = {} }, emblems) {
  const players = names.reduce((all, name, row) => withAnother(all, {
    name: name === words.unnamed(row + 1) ? "" : name, emblem: emblems[name], side: seats[row] ?? "", headStart: String(head_start[name] ?? ""),
    members: Object.hasOwn(teams, name) ? teams[name].join(", ") : null,
  }), /** @type {Player[]} */ ([]));
  // Those who share a side are drawn along it by their rows, so the list must not begin among them.
  const start = Math.max(0, seats.findIndex((side, row) => side !== seats.at(row - 1)));
  return { players: [...players.slice(start), ...players.slice(0, start)], first: players[0].id };
}

/**
 * @param {Setup} setup
 * @returns {Plan}
 */
export function planFrom({ variant, emblems, packs, unfinished }) {
  if (!variant) return { ...USUAL, ...companyOf({ players: ["", ""] }, {}), step: unfinished ? 0 : 1 };
  /** @param {number | null} number */
  const typed = (number) => String(number ?? "");
  const faces = facesIn(packs.find(({ name }) => name === variant.saved_pack));
  return {
    turnLimit: typed(variant.turn_limit),
    leftOut: variant.pictures.length ? { [variant.saved_pack ?? ""]: faces.filter((face) => !variant.pictures.includes(face)) } : {},
    ...companyOf(variant, emblems), step: 0, game: variant.game,
    pack: packs.some(({ name }) => name === variant.saved_pack) ? `saved:${variant.saved_pack}` : variant.pack,
    match: variant.pack === "standard" ? variant.match : "rank", ranks: variant.ranks, suits: variant.suits,
    decks: typed(variant.decks), jokers: typed(variant.jokers), pairs: typed(variant.pairs), remove: variant.remove.join(", "),
    unseen: typed(variant.remove_unseen || null), rounds: typed(variant.rounds),
    passing: variant.passing, oneFlip: variant.one_flip, playOff: variant.play_off, gentle: variant.gentle,
  };
}

/** @type {(plan: Rules, packs: PackListing[]) => PackListing | undefined} */
export const savedPack = (plan, packs) => packs.find(({ name }) => `saved:${name}` === plan.pack);

/** @param {PackListing} [pack] */
const facesIn = (pack) => pack?.pairs.flatMap(([, faces]) => faces) ?? [];

/**
 * A saved deck brings its size with it.
 * @type {(pack: string, packs: PackListing[]) => void}
 */
export function choosePack(pack, packs) {
  const size = Object.entries(packs.find(({ name }) => `saved:${name}` === pack)?.size ?? {});
  change({ pack, pairs: "", ...Object.fromEntries(size.map(([field, value]) => [field, String(value)])) });
}

/** @param {string} typed */
export const namesIn = (typed) => typed.split(/[\n,;，、]/).map((name) => name.split(/\s+/).join(" ").trim()).filter(Boolean);

/** @type {(plan: Rules, packs: PackListing[]) => boolean} */
export const isStandard = (plan, packs) => plan.pack === "standard" || savedPack(plan, packs)?.kind === "deck";

/**
 * @param {Plan} plan
 * @param {PackListing[]} packs
 * @returns {Partial<Variant>}
 */
export function variantOf(plan, packs) {
  /** @param {string} typed */
  const number = (typed) => (typed === "" ? undefined : Number(typed));
  const [players, saved, standard] = [inOrderOfPlay(plan), savedPack(plan, packs), isStandard(plan, packs)];
  const sides = players.flatMap(({ side }) => side || []);
  // Along a side that all share, only the order says who sits where.
  const isMoved = new Set(sides).size === 1 && players[0].id !== plan.players[0].id;
  const headStarts = players.filter(({ headStart }) => Number(headStart)).map(({ name, headStart }) => [name, Number(headStart)]);
  const teams = players.flatMap(({ name, members }) => (members?.trim() ? [[name, namesIn(members)]] : []));
  const leftOut = plan.leftOut[saved?.name ?? ""] ?? [];
  const used = facesIn(saved).filter((face) => !leftOut.includes(face));
  // With nothing ticked, one card is sent, so that the referee says that there is no pair.
  const pictures = !leftOut.length ? [] : used.length ? used : leftOut.slice(0, 1);
  return {
    teams: Object.fromEntries(teams), game: plan.game, players: players.map(({ name }) => name), seats: sides.length === players.length && !isMoved ? sides : [],
    rounds: number(plan.rounds), play_off: plan.playOff, gentle: plan.gentle, saved_pack: saved?.name,
    ...(standard
      ? { match: plan.match, ranks: plan.ranks, suits: plan.suits, decks: number(plan.decks), jokers: number(plan.jokers), remove: [plan.remove] }
      : { pack: "pictures", match: saved && saved.kind !== "pictures" ? "partners" : "identical", pairs: number(plan.pairs), pictures }),
    ...(plan.game === "old-maid"
      ? { passing: plan.passing, remove_unseen: standard ? number(plan.unseen) : 0 }
      : { one_flip: plan.oneFlip, head_start: Object.fromEntries(headStarts), turn_limit: players.length === 1 ? number(plan.turnLimit) : undefined }),
  };
}

/** @param {Company} company */
export const saveEmblems = (company) => api("PATCH", "setup/emblems", Object.fromEntries(inOrderOfPlay(company).map(({ name, emblem }) => [name, emblem])));

/**
 * @param {Plan} plan
 * @param {PackListing[]} packs
 */
export const start = (plan, packs) => saveEmblems(plan).then(() => api("POST", "game", variantOf(plan, packs)));
