// The list of calls, for a live game and a replay alike.
/** @import { CallView, GameView } from "../types.js" */
import { CardsOf } from "../cards.js";
import { Button } from "../controls.js";
import { Dialog, attempt } from "../dialogs.js";
import { useFetched } from "../hooks.js";
import { live } from "../live.js";
import { html, useEffect, useStore } from "../ui.js";
import { calls, play } from "../words.js";
import { openCall } from "./call.js";

/** @param {{ game: GameView, call: CallView, mayRule: boolean }} props */
function Line({ game, call, mayRule }) {
  const time = `${Math.floor(call.time / 60)}:${String(Math.floor(call.time % 60)).padStart(2, "0")}`;
  const who = !call.foul && call.player && !call.headline.includes(call.player) ? `${call.player}: ` : "";
  const marks = [call.struck && calls.struck, call.first_call && calls.changed, !call.sure && calls.unsure, call.spoiled && calls.spoiled].filter(Boolean);
  return html`
    <li>
      <${Button} action=${() => openCall(game, call.id, mayRule)}>
        <time class="faint">${time}</time>
        <${CardsOf} gameId=${game.id} call=${call} />
        <span><span class=${call.struck ? "struck" : ""}>${who}${call.headline}</span>${marks.length > 0 && html` <em>(${marks.join(", ")})</em>`}</span>
      <//>
    </li>`;
}

/** @param {{ game: GameView, mayRule: boolean }} props */
export const Timeline = ({ game, mayRule }) => (game.calls.length
  ? html`<ol class="plain timeline">${[...game.calls].reverse().map((call) => html`<${Line} key=${call.id} game=${game} call=${call} mayRule=${mayRule} />`)}</ol>`
  : html`<p>${calls.none}</p>`);

/**
 * The stream has only the recent calls, so they are all fetched, and again when there is news.
 * @param {{ close: () => void }} props
 */
export function CallsDialog({ close }) {
  const [whole, reload] = useFetched("table");
  const game = useStore(live)?.game;
  useEffect(() => void (whole && attempt(reload)()), [game?.entries, game?.calls.at(-1)?.hidden]);
  return html`<${Dialog} title=${play.calls} close=${close}>${whole?.game && html`<${Timeline} game=${whole.game} mayRule=${whole.may_rule} />`}<//>`;
}
