// Past games, their replays, and each player's record.
/** @import { GameView, Listing, PlayerRecord } from "./types.js" */
import { api } from "./api.js";
import { Button, Download, Field, FilePicker, Input, confirmFirst } from "./controls.js";
import { Dialog, attempt, showDialog } from "./dialogs.js";
import { emblemsOf } from "./emblems.js";
import { KeptFilm } from "./film/truth.js";
import { progress } from "./game.js";
import { useFetched } from "./hooks.js";
import { Piles } from "./piles.js";
import { Timeline } from "./play/timeline.js";
import { openReview } from "./review/review.js";
import { html, useEffect, useState } from "./ui.js";
import { games, general, history, keptFilm, review } from "./words.js";

const PAGE = 20;
const CHARTED = 30;

/** @param {{ recall: PlayerRecord["recall"] }} props */
function RecallChart({ recall }) {
  const shares = recall.slice(-CHARTED).map(([, taken, chances]) => taken / chances);
  const points = shares.map((share, n) => [6 + (180 * n) / Math.max(1, shares.length - 1), 50 - 44 * share]);
  return html`
    <svg class="chart" viewBox="0 0 192 56" role="img" aria-label=${history.chart(shares.map((share) => Math.round(100 * share)))}>
      <path d="M0 6h192M0 50h192" /><polyline points=${points.join(" ")} />
      ${points.map(([x, y]) => html`<circle cx=${x} cy=${y} r="3" />`)}
    </svg>`;
}

/** @param {PlayerRecord} record */
function Record({ name, wins, losses, streak, best_streak, recall }) {
  /** @param {1 | 2} column */
  const sum = (column) => recall.reduce((total, row) => total + row[column], 0);
  return html`
    <li class="panel">
      <h3>${name}</h3>
      <p>${history.record(wins, losses, streak, best_streak)}</p>
      ${recall.length > 0 && html`<div class="row spread"><p class="faint">${history.recall(sum(1), sum(2))}</p><${RecallChart} recall=${recall} /></div>`}
    </li>`;
}

/** @param {{ whole: GameView, close: () => void }} props */
function Replay({ whole, close }) {
  const [entries, setEntries] = useState(String(whole.entries));
  /** @type {GameView} */
  const game = useFetched(`games/${whole.id}?entries=${entries}`)[0] ?? whole;
  return html`
    <${Dialog} title=${history.replay} close=${close} wide>
      <${Field} label=${history.step}><${Input} type="range" min="1" max=${whole.entries} value=${entries} set=${setEntries} /><//>
      <p class="status">${game.result ?? progress(game)}</p>
      <${Piles} game=${game} emblems=${emblemsOf(game)} />
      <${Timeline} game=${game} mayRule=${false} />
    <//>`;
}

/** @param {Listing & { reload: () => unknown }} props */
function Game({ id, started, summary, has_film, reload }) {
  const when = new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const outcome = summary.winners.length ? history.wonBy(summary.winners) : !summary.finished && history.unfinished;
  const replay = async () => showDialog(Replay, { whole: await api("GET", `games/${id}`) });
  const resume = () => api("POST", "game/resume", { id }).then(() => (location.hash = "#/"));
  const remove = () => confirmFirst({
    title: history.deleteAsk, why: history.deleteWhy, yes: history.deleteIt, action: () => api("DELETE", `games/${id}`).then(reload),
  });
  return html`
    <li class="panel">
      <h3>${games[summary.game][0]}, ${when}</h3>
      <p>${general.scores(Object.entries(summary.totals))}. ${outcome}</p>
      <div class="row">
        <${Button} action=${() => openReview(id)}>${review.title}<//>
        <${Button} action=${replay}>${history.replay}<//>
        <${Button} action=${resume}>${summary.finished ? history.reopen : history.resume}<//>
        ${Object.entries(history.exports).map(([form, label]) => html`<${Download} path="games/${id}/export/${form}" name="game-${id}.${form}">${label}<//>`)}
        ${has_film && html`<${Button} action=${() => showDialog(KeptFilm, { id, reload })}>${keptFilm.title}<//>`}
        <${Button} action=${remove}>${history.delete}<//>
      </div>
    </li>`;
}

export function HistoryPage() {
  const [pages, setPages] = useState(/** @type {Listing[][]} */ ([]));
  // The records read every game, so the list does not wait for them.
  const [records = [], reloadRecords] = useFetched("players");
  /** @param {Listing[][]} earlier */
  const loadAfter = async (earlier) => setPages([...earlier, await api("GET", `games?page=${earlier.length}`)]);
  const reload = () => loadAfter([]).then(() => void attempt(reloadRecords)());
  useEffect(() => void attempt(loadAfter)([]), []);
  return html`
    <main class="page">
      <h1>${general.history}</h1>
      <div class="columns">
        <section class="stack">
          <div class="row spread">
            <h2>${history.games}</h2>
            <${FilePicker} accept=".json" use=${(/** @type {File} */ file) => api("POST", "games", file).then(reload)}>${history.import}<//>
          </div>
          ${pages[0]?.length === 0 && html`<p class="panel">${history.none}</p>`}
          <ul class="plain">${pages.flat().map((game) => html`<${Game} key=${game.id} ...${game} reload=${reload} />`)}</ul>
          ${pages.at(-1)?.length === PAGE && html`<${Button} action=${() => loadAfter(pages)}>${history.older}<//>`}
        </section>
        <section class="stack">
          <h2>${history.players}</h2>
          <ul class="plain">${records.map((/** @type {PlayerRecord} */ record) => html`<${Record} key=${record.name} ...${record} />`)}</ul>
        </section>
      </div>
    </main>`;
}
