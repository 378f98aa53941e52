// What only Old Maid needs: naming the losers, and cards shown to the camera.
import { lookAwayDuring, once, tap } from "./api.js";
import { button, dialog, fill, h, primary } from "./dom.js";

const SHOWINGS = {
  removed: ["Show the removed cards", "Without looking at them, hold the removed cards face up to the camera. Nobody is told what they are."],
  held: ["Show the last cards", "Lay every card that is still held face up, with the pairs out of view."],
  recount: ["Count the pairs again", "Spread out every card that has been laid, so that a corner of each shows."],
};

async function show(purpose) {
  const [title, words] = SHOWINGS[purpose];
  const body = h("div.stack", { role: "status" });
  await lookAwayDuring(dialog(title, body), "showing");
  fill(body, h("p", words), primary("Read them", async () => {
    await once("game/show", { purpose });
    fill(body, h("p.note.good", "They have been read. Put them away, and then close this."));
  }));
}

export function showingButtons({ variant, round_over, pairs_made }) {
  const wanted = {
    removed: variant.remove_unseen > 0 && !pairs_made && !round_over,
    held: variant.remove_unseen > 0 && pairs_made > 0,
    recount: pairs_made > 0,
  };
  return Object.keys(SHOWINGS).filter((purpose) => wanted[purpose])
    .map((purpose) => button(SHOWINGS[purpose][0], () => show(purpose)));
}

/** With one card left, one tap says who has it. */
export function loserPicker({ round, players: names, most }, title = "Who is still holding a card?") {
  if (most === 1) {
    return h("section.panel.warn", h("h3", title),
      h("div.row", names.map((name) => button(name, () => tap("losers", { players: [name], round })))));
  }
  const toggle = (event) => (event.target.ariaPressed = String(event.target.classList.toggle("primary")));
  const toggles = names.map((name) => button(name, toggle, { ariaPressed: "false" }));
  const chosen = () => names.filter((_, seat) => toggles[seat].ariaPressed === "true");
  return h("section.panel.warn", h("h3", title),
    h("div.row", toggles, primary("They lose", () => tap("losers", { players: chosen(), round }))));
}
