// The form that makes a variant.
import { api } from "./api.js";
import { RULES, cards } from "./cards.js";
import { attempt, checkbox, choice, field, fill, h, section, select, sentence } from "./dom.js";
import { oddCardPicker } from "./odd-card.js";
import { seating } from "./seating.js";

const USUAL = {
  game: "pelmanism", players: ["", ""], match: "rank", rounds: 1, pack: "standard", ranks: "A-K",
  suits: "CDHS", decks: 1, remove: [], remove_unseen: 0, head_start: {}, seats: [],
};
const GAMES = {
  pelmanism: ["Pelmanism", "Turn up two cards at a time, and keep the pairs."],
  "old-maid": ["Old Maid", "Lay down pairs, and don’t be left with the odd card."],
};
const SIZES = [["A-K", "All 13 ranks: 52 cards"], ["6-A", "6 to ace: 36 cards"], ["7-A", "7 to ace: 32 cards"],
  ["9-A", "9 to ace: 24 cards"], ["J-A", "Jack to ace: 16 cards"], ["", "Other ranks"]];

function radios(legend, options, value) {
  const element = h("fieldset", h("legend", legend), Object.entries(options).map(([key, [name, words, example]]) =>
    choice(h("input", { type: "radio", name: legend, value: key, checked: key === value }),
      [h("strong", name), h("br"), h("span.faint", words)], example && cards(example))));
  return Object.assign(element, { chosen: () => element.querySelector(":checked").value });
}

const number = (value, min, max, placeholder = "") => h("input", { type: "number", min, max, value: value ?? "", placeholder });
const numberIn = (input) => (input.value === "" ? undefined : Number(input.value));

export function gameForm({ variant, packs }) {
  const last = { ...USUAL, ...variant };
  const game = radios("Game", GAMES, last.game);
  const match = radios("What makes a pair", RULES, last.match in RULES && last.pack === "standard" ? last.match : "rank");
  const seats = seating(last.players, () => refresh(), last.seats);
  const pack = select([["standard", "Standard cards"], ["pictures", "Pictures, learnt as you play"],
    ...packs.map(({ name }) => [name, `Saved: ${name}`])], last.saved_pack ?? last.pack);
  const size = select(SIZES, SIZES.some(([ranks]) => ranks === last.ranks) ? last.ranks : "");
  const ranks = h("input", { value: last.ranks });
  const suits = h("input", { value: last.suits });
  const remove = h("input", { value: last.remove.join(", "), placeholder: "a queen, or QC, KS" });
  const [decks, jokers, rounds] = [number(last.decks, 1, 4), number(last.jokers, 0, 12, "as needed"), number(last.rounds, 1, 99)];
  const [pairs, unseen] = [number(last.pairs, 1, 100, "not known"), number(last.remove_unseen, 0, 20)];
  const [passing, oneFlip, playOff, gentle] = [last.passing, last.one_flip, last.play_off, last.gentle].map(checkbox);
  const headStarts = new Map(Object.entries(last.head_start));
  const headStartFields = section(h("div.fields"), (names) => names.map((name) => {
    const input = Object.assign(number(headStarts.get(name), 0, 99, "0"), { oninput: () => headStarts.set(name, numberIn(input)) });
    return field(`Head start for ${name}`, input);
  }));

  const saved = () => packs.find(({ name }) => name === pack.value);
  const isStandard = () => pack.value === "standard" || saved()?.kind === "deck";
  const isOldMaid = () => game.chosen() === "old-maid";
  const oddCard = oddCardPicker((settings) => {
    [remove.value, unseen.value, jokers.value] = [settings.remove, settings.unseen, ""];
    if (settings.isBought === isStandard()) pack.value = settings.isBought ? "pictures" : "standard";
  });
  const conditions = [];
  const when = (condition, element) => conditions.push([condition, element]) && element;

  function chosen() {
    const players = seats.players();
    return {
      game: game.chosen(), players, rounds: numberIn(rounds), play_off: playOff.checked, gentle: gentle.checked,
      seats: seats.sides(), saved_pack: saved()?.name,
      ...(isStandard()
        ? { match: match.chosen(), ranks: size.value || ranks.value, suits: suits.value, decks: numberIn(decks),
          jokers: numberIn(jokers), remove: [remove.value] }
        : { pack: "pictures", match: saved()?.kind === "partners" ? "partners" : "identical", pairs: numberIn(pairs) }),
      ...(isOldMaid()
        ? { passing: passing.checked, remove_unseen: isStandard() ? numberIn(unseen) : 0 }
        : { one_flip: oneFlip.checked,
          head_start: Object.fromEntries([...headStarts].filter(([name, points]) => points && players.includes(name))) }),
    };
  }

  const steps = h("div.stack", { role: "status" });
  let latest;
  async function refresh() {
    for (const [condition, element] of conditions) element.hidden = !condition();
    oddCard.show({ remove: remove.value, unseen: numberIn(unseen), isBought: !isStandard() });
    headStartFields.show(seats.players());
    const asked = (latest = api("POST", "setup/preparation", chosen()).then(
      (lines) => h("p.note.good", lines.join(" ")),
      (error) => h("p.note.bad", sentence(error.message))));
    const answer = await asked;
    if (asked === latest) fill(steps, answer);
  }

  const start = attempt(() => api("POST", "game", chosen()));
  const onsubmit = (event) => {
    event.preventDefault();
    start();
  };
  const form = h("form.panel", { onchange: refresh, onsubmit }, h("h2", "New game"), game, seats,
    h("div.fields", field("Pack", pack), when(isStandard, field("Size", size)),
      when(() => isStandard() && !size.value, field("Ranks, like 2-6, K", ranks)),
      when(() => !isStandard(), field("Number of pairs", pairs))),
    when(isStandard, match),
    when(isOldMaid, oddCard),
    when(isOldMaid, choice(passing, "Passing Old Maid: choose a card to pass, instead of drawing one")),
    h("details", h("summary", "More options"), h("div.stack",
      when(isStandard, h("div.fields", field("Decks", decks), field("Suits", suits), field("Jokers", jokers),
        field("Cards taken out", remove), when(isOldMaid, field("Cards removed unseen", unseen)))),
      h("div.fields", field("Rounds", rounds)),
      when(() => !isOldMaid(), headStartFields),
      when(() => !isOldMaid(), choice(oneFlip, "One flip: a pair earns no extra turn")),
      choice(playOff, "Play off a tie, instead of sharing the win"),
      choice(gentle, "Gentle: keep the score, and let fouls pass"))),
    steps, h("button.primary.start", "Start the game"));
  refresh();
  return form;
}
