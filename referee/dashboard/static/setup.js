// The page before a game: the camera on one side, and the game on the other.
import { api } from "./api.js";
import { button, counted, h, primary } from "./dom.js";
import { cameraPanel } from "./setup-camera.js";
import { gameForm } from "./setup-game.js";

export const waitingPage = async () => h("p.panel", "Waiting for the host to start a game.");

function resumeOffer({ id, summary }) {
  const scores = Object.entries(summary.totals).map(([name, total]) => `${name} ${total}`).join(", ");
  return h("section.panel.good", h("div.row.spread",
    h("p", h("strong", "A game was left unfinished"), ` after ${counted(summary.turns, "turn")}: ${scores}.`),
    primary("Resume it", () => api("POST", "game/resume", { id }))));
}

export async function setupPage() {
  const setup = await api("GET", "setup");
  const camera = cameraPanel(setup);
  const demo = (label, game) => button(label, () => api("POST", "demo", { game }));
  const demos = h("section.panel", h("h2", "See it work"), h("p", "Watch it referee a simulated film."),
    h("div.row", demo("Pelmanism demo", "pelmanism"), demo("Old Maid demo", "old-maid")));
  return h("div.stack", { update: camera.update },
    setup.unfinished && resumeOffer(setup.unfinished),
    h("div.columns", gameForm(setup), h("div.stack", camera, demos)));
}
