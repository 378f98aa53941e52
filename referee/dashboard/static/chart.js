// A player's memory, from game to game.
/** @import { PlayerRecord } from "./types.js" */
import { html } from "./ui.js";
import { history } from "./words.js";

const CHARTED = 30;

/** @param {{ recall: PlayerRecord["recall"] }} props */
export function RecallChart({ recall }) {
  /** @param {1 | 2} column */
  const sum = (column) => recall.reduce((total, row) => total + row[column], 0);
  const shares = recall.slice(-CHARTED).map(([, taken, chances]) => taken / chances);
  const points = shares.map((share, n) => [6 + (180 * n) / Math.max(1, shares.length - 1), 50 - 44 * share]);
  return html`
    <div class="row spread">
      <p class="faint">${history.recall(sum(1), sum(2))}</p>
      <svg class="chart" viewBox="0 0 192 56" role="img" aria-label=${history.chart(shares.map((share) => Math.round(100 * share)))}>
        <path d="M0 6h192M0 50h192" /><polyline points=${points.join(" ")} />
        ${points.map(([x, y]) => html`<circle cx=${x} cy=${y} r="3" />`)}
      </svg>
    </div>`;
}
