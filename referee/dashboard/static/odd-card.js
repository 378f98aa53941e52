// Old Maid's variants by name. Each is a way to fill in the fields of the pack.
import { cards } from "./cards.js";
import { choice, h } from "./dom.js";

/**
 * @typedef {{ remove: string, unseen: number, isBought: boolean }} Settings
 * @typedef {{ name: string, words: string, picture: (string | null)[] } & Partial<Settings>} OddCard
 */

/** @type {Record<string, OddCard>} */
const ODD_CARDS = {
  joker: { name: "The joker", words: "Add one joker to the pack.", picture: ["joker"] },
  queen: { name: "Old Maid", words: "Take out a queen.", picture: ["QC"], remove: "a queen" },
  king: { name: "Old Bachelor", words: "Take out a king.", picture: ["KC"], remove: "a king" },
  several: {
    name: "Several", words: "Take out a king, a queen and a jack. Up to three players lose.",
    picture: ["KC", "QC", "JC"], remove: "a king, a queen and a jack",
  },
  mystery: { name: "Mystery cards", words: "Take out cards unseen, so that nobody knows which are odd.", picture: [null], unseen: 1 },
  bought: { name: "A shop-bought pack", words: "Use it as it comes, with its one odd card.", picture: ["picture-?"], isBought: true },
};

/**
 * Which of them some settings come to. With another card taken out, none.
 * @param {Settings} settings
 */
function named({ remove, unseen, isBought }) {
  if (isBought) return "bought";
  if (unseen) return "mystery";
  const ranks = remove.trim().replace(/\b([KQJ])[CDHS]\b/g, "$1");
  const stored = { "": "joker", Q: "queen", K: "king", "K, Q, J": "several" }[ranks];
  return stored ?? Object.keys(ODD_CARDS).find((key) => ODD_CARDS[key].remove === remove);
}

/**
 * The element's `show(settings)` marks the variant that the fields now make.
 * @param {(settings: Settings) => void} onChoice
 */
export function oddCardPicker(onChoice) {
  /** @type {HTMLInputElement[]} */
  const inputs = [];
  const choices = Object.entries(ODD_CARDS).map(([key, odd]) => {
    const { name, words, picture, remove = "", unseen = 0, isBought = false } = odd;
    const input = h("input", { type: "radio", name: "The odd card", value: key, onchange: () => onChoice({ remove, unseen, isBought }) });
    inputs.push(input);
    return choice(input, [h("strong", name), h("br"), h("span.faint", words)], cards(picture));
  });
  /** @param {Settings} settings */
  const show = (settings) => inputs.forEach((input) => (input.checked = input.value === named(settings)));
  return h("fieldset", { show }, h("legend", "The odd card"), choices);
}
