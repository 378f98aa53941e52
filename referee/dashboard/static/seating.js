// The list of players, and who deals.
import { button, field, fill, h, select } from "./dom.js";

const MOST_PLAYERS = 10;
const SIDES = [["", "Any seat"], ["left", "Left"], ["far", "Far"], ["right", "Right"], ["near", "Near"]];

/**
 * `players` are clockwise, and the last deals. The element's `players()` gives them so again.
 * `renamed()` is from the names that rows began with to those that they now have.
 * Given `sides`, even none, it asks where each sits. `sides()` is empty unless everybody has one.
 */
export function seating(players, onChange = () => {}, sides = null) {
  const rows = h("div.stack");
  const dealerField = h("div");
  let dealer;
  const names = () => [...rows.querySelectorAll("input")].map((input) => input.value.trim() || input.placeholder);

  function refresh() {
    [...rows.children].forEach((row, seat) => {
      const [input, side, remove] = row.children;
      input.placeholder = input.ariaLabel = `Player ${seat + 1}`;
      side.ariaLabel = `Seat of player ${seat + 1}`;
      remove.ariaLabel = `Remove player ${seat + 1}`;
      remove.disabled = rows.children.length === 1;
    });
    add.disabled = rows.children.length >= MOST_PLAYERS;
    const seats = names().map((name, seat) => [String(seat), name]);
    const kept = dealer?.options.length === seats.length ? dealer.value : String(seats.length - 1);
    fill(dealerField, field("Dealer", (dealer = select(seats, kept))));
  }

  function addRow(name, side) {
    const input = h("input", { value: name, maxLength: 40, autocomplete: "off", oninput: refresh });
    const row = h("div.name", input, select(SIDES, side, { hidden: !sides }), button("Remove", () => changed(row.remove())));
    rows.append(row);
    return input;
  }

  function changed() {
    refresh();
    onChange();
  }

  const add = button("Add a player", () => changed(addRow("").focus()));
  const originals = players.map((name, seat) => [name, addRow(name === `Player ${seat + 1}` ? "" : name, sides?.[seat])]);
  const renamed = () => Object.fromEntries(originals.filter(([, input]) => input.isConnected)
    .map(([name, input]) => [name, input.value.trim() || input.placeholder]));
  refresh();
  const inOrder = (items) => {
    const first = Number(dealer.value) + 1;
    return [...items.slice(first), ...items.slice(0, first)];
  };
  const chosenSides = () => {
    const chosen = [...rows.querySelectorAll("select")].map(({ value }) => value);
    // Along a side that all share, only the order says who sits where, and the dealer may move that.
    const isMoved = new Set(chosen).size === 1 && Number(dealer.value) !== chosen.length - 1;
    return chosen.every(Boolean) && !isMoved ? inOrder(chosen) : [];
  };
  return h("fieldset", { players: () => inOrder(names()), sides: chosenSides, renamed }, h("legend", "Players, clockwise"), rows,
    sides && h("p.faint", "A seat is a side of the camera’s picture, and far is the top. Unless everybody has one, seats are learnt from play."),
    h("div.row", add), dealerField);
}
