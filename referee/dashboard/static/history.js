// Past games, their replays, and each player's record.
import { api } from "./api.js";
import { attempt, button, counted, dialog, field, filePicker, fill, h, primary } from "./dom.js";
import { downloadLink } from "./download.js";
import { playerPanels, progress, timeline } from "./scores.js";

const PAGE = 20;

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

function recallChart(recall) {
  const shares = recall.slice(-30).map(([, taken, chances]) => taken / chances);
  const points = shares.map((share, n) => [6 + (180 * n) / Math.max(1, shares.length - 1), 50 - 44 * share]);
  const label = `Game by game: ${shares.map((share) => `${Math.round(100 * share)}%`).join(", ")}`;
  return svg("svg", { class: "chart", viewBox: "0 0 192 56", role: "img", "aria-label": label },
    svg("path", { d: "M0 6h192M0 50h192" }), svg("polyline", { points: points.join(" ") }),
    points.map(([cx, cy]) => svg("circle", { cx, cy, r: 3 })));
}

function playerRecord({ name, wins, losses, streak, best_streak, recall }) {
  const sum = (column) => recall.reduce((total, row) => total + row[column], 0);
  return h("li.panel", h("h3", name),
    h("p", `Won ${wins}, lost ${losses}. Winning streak ${streak}, best ${best_streak}.`),
    recall.length > 0 && h("div.row.spread",
      h("p.faint", `Took ${sum(1)} of ${counted(sum(2), "pair")} seen before.`), recallChart(recall)));
}

async function replay(id) {
  const whole = await api("GET", `games/${id}`);
  const body = h("div.stack");
  const draw = (game) => fill(body, h("p.status", game.result ?? progress(game)), h("ul.plain", playerPanels(game)),
    h("ol.plain.timeline", timeline(game, false)));
  const oninput = attempt(async () => {
    const game = await api("GET", `games/${id}?entries=${slider.value}`);
    if (game.entries === Number(slider.value)) draw(game);
  });
  const slider = h("input", { type: "range", min: 1, max: whole.entries, value: whole.entries, oninput });
  dialog("Replay", field("Step through the game", slider), draw(whole));
}

function storedGame({ id, started, summary }, reload) {
  const when = new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const scores = Object.entries(summary.totals).map(([name, total]) => `${name} ${total}`).join(", ");
  const outcome = summary.winners.length ? `Won by ${summary.winners.join(" and ")}.` : summary.finished ? "" : "Unfinished.";
  const resume = () => api("POST", "game/resume", { id }).then(() => (location.hash = "#/"));
  const remove = () => {
    const box = dialog("Delete this game?", h("p", "Its pictures and clips go with it. This cannot be undone."),
      primary("Delete it", () => api("DELETE", `games/${id}`).then(() => box.close()).then(reload)));
  };
  const download = (form, label) => downloadLink(label, `games/${id}/export/${form}`, `game-${id}.${form}`);
  return h("li.panel", h("h3", `${summary.game === "old-maid" ? "Old Maid" : "Pelmanism"}, ${when}`),
    h("p", `${scores}. ${outcome}`),
    h("div.row", button("Replay", () => replay(id)), button(summary.finished ? "Reopen" : "Resume", resume),
      download("html", "Report"), download("csv", "CSV"), download("json", "JSON"), button("Delete", remove)));
}

export async function historyPage() {
  const [games, players] = [h("ul.plain"), h("ul.plain")];
  let page = 0;
  const more = button("Older games", () => loadPage());

  async function loadPage() {
    const listed = await api("GET", `games?page=${page}`);
    if (page++ === 0) fill(games, !listed.length && h("li.panel", "No games are stored yet."));
    games.append(...listed.map((game) => storedGame(game, reload)));
    more.hidden = listed.length < PAGE;
  }

  async function reload() {
    page = 0;
    await loadPage();
    // The records read every game, so the list does not wait for them.
    attempt(async () => fill(players, (await api("GET", "players")).map(playerRecord)))();
  }

  await reload();
  const importer = filePicker("Import a game", ".json", (file) => api("POST", "games", file).then(reload));
  return h("div.columns",
    h("section.stack", h("div.row.spread", h("h2", "Games"), importer), games, more),
    h("section.stack", h("h2", "Players"), players));
}
