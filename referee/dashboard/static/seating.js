// The list of players, and who deals.
import { button, field, fill, h, select } from "./dom.js";

const MOST_PLAYERS = 10;

/** `players` are clockwise, and the last deals. The element's `players()` gives them so again. */
export function seating(players, onChange = () => {}) {
  const rows = h("div.stack");
  const dealerField = h("div");
  let dealer;
  const names = () => [...rows.querySelectorAll("input")].map((input) => input.value.trim() || input.placeholder);

  function refresh() {
    [...rows.children].forEach((row, seat) => {
      const [input, remove] = row.children;
      input.placeholder = input.ariaLabel = `Player ${seat + 1}`;
      remove.ariaLabel = `Remove player ${seat + 1}`;
      remove.disabled = rows.children.length === 1;
    });
    add.disabled = rows.children.length >= MOST_PLAYERS;
    const seats = names().map((name, seat) => [String(seat), name]);
    const kept = dealer?.options.length === seats.length ? dealer.value : String(seats.length - 1);
    fill(dealerField, field("Dealer", (dealer = select(seats, kept))));
  }

  function addRow(name) {
    const input = h("input", { value: name, maxLength: 40, autocomplete: "off", oninput: refresh });
    const row = h("div.name", input, button("Remove", () => changed(row.remove())));
    rows.append(row);
    return input;
  }

  function changed() {
    refresh();
    onChange();
  }

  const add = button("Add a player", () => changed(addRow("").focus()));
  players.forEach((name, seat) => addRow(name === `Player ${seat + 1}` ? "" : name));
  refresh();
  const inOrder = () => {
    const first = Number(dealer.value) + 1;
    return [...names().slice(first), ...names().slice(0, first)];
  };
  return h("fieldset", { players: inOrder }, h("legend", "Players, clockwise"), rows, h("div.row", add), dealerField);
}
