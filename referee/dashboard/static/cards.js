// Cards, drawn and named.
// @ts-nocheck
import { h, select } from "./dom.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };
const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };

export const RULES = {
  rank: ["Same rank", "Any two sixes are a pair.", ["6C", "6H"]],
  colour: ["Same rank and colour", "Both red, or both black.", ["6C", "6S"]],
  "opposite-colour": ["Opposite colours", "The same rank: one red and one black.", ["6C", "6D"]],
  identical: ["Identical", "The same rank and suit. It needs two decks.", ["6C", "6C"]],
};

export const FACES = [
  ...RANKS.flatMap((rank) => Object.entries(SUITS).map(([suit, [sign]]) => [rank + suit, rank + sign])),
  ["joker", "Joker"],
];

export const cardPicker = (value, properties) => select([["", "Not known"], ...FACES], value ?? "", properties);

export function card(code, picture) {
  const drawn = (kind, name, ...face) => h(`span.card.${kind}`, { role: "img", ariaLabel: name }, face);
  if (!code) return drawn("back", "a card that is not shown");
  if (code === "joker") return drawn("", "joker", "★", h("small", "joker"));
  if (code.startsWith("picture")) {
    const name = code.replace("-", " ");
    const number = drawn("", name, code.slice(8));
    return picture ? h("img.card", { src: picture, alt: name, onerror: (e) => e.target.replaceWith(number) }) : number;
  }
  const rank = code.slice(0, -1);
  const [sign, suit] = SUITS[code.slice(-1)];
  return drawn("DH".includes(code.slice(-1)) ? "red" : "", `${RANK_NAMES[rank] ?? rank} of ${suit}`, rank, h("br"), sign);
}

export const cards = (codes) => h("span.cards", codes.map((code) => card(code)));
export const callPath = (gameId, call) => `games/${gameId}/calls/${call.id}`;
export const exhibits = (gameId, call) => ["first", "second"].map((n) => `/api/${callPath(gameId, call)}/${n}.jpg`);

export function cardsOf(gameId, call) {
  const pictures = exhibits(gameId, call);
  return !call.foul && h("span.cards", call.cards.map((code, n) => card(code, pictures[n])));
}
