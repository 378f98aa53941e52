// Each player's pairs, turn by turn.
/** @import { Name as EmblemName } from "../emblems.js" */
/** @import { RoundReview } from "../types.js" */
import { html } from "../ui.js";
import { review as words } from "../words.js";

const [WIDTH, HEIGHT, MARGIN] = [400, 100, 8];
/** Lines differ by more than their colours. */
const DASHES = ["", "9 5", "2 5"];

/** @param {{ row: number, emblem: EmblemName }} props */
export const Key = ({ row, emblem }) => html`
  <svg class="key ${emblem}" viewBox="0 0 32 8" aria-hidden="true"><polyline points="2,4 30,4" stroke-dasharray=${DASHES[row % DASHES.length]} /></svg>`;

/** @param {{ round: RoundReview, played: number, emblems: Record<string, EmblemName> }} props */
export function Graph({ round: { players, turns }, played, emblems }) {
  const last = turns.at(-1)?.pairs ?? {};
  const most = Math.max(1, ...Object.values(last));
  const x = (/** @type {number} */ turn) => MARGIN + (WIDTH * turn) / Math.max(1, turns.length);
  const y = (/** @type {number} */ pairs) => MARGIN + HEIGHT * (1 - pairs / most);
  return html`
    <svg class="graph" viewBox="0 0 ${WIDTH + 2 * MARGIN} ${HEIGHT + 2 * MARGIN}" role="img" aria-label=${words.graph(Object.entries(last))}>
      <path d="M${x(played)} 0v${HEIGHT + 2 * MARGIN}" />
      ${players.map((name, row) => html`
        <polyline class=${emblems[name]} stroke-dasharray=${DASHES[row % DASHES.length]}
          points=${[0, ...turns.map((turn) => turn.pairs[name])].map((pairs, n) => `${x(n)},${y(pairs)}`).join(" ")} />`)}
    </svg>`;
}
