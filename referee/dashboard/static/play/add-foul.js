// Noting a foul that the referee did not call.
/** @import { GameView } from "../types.js" */
import { tap } from "../api.js";
import { Button, Field, Select } from "../controls.js";
import { Dialog } from "../dialogs.js";
import { playing } from "../game.js";
import { html, useState } from "../ui.js";
import { calls, general } from "../words.js";

/** @param {{ game: GameView, close: () => void }} props */
export function AddFoul({ game, close }) {
  const [player, setPlayer] = useState("");
  return html`
    <${Dialog} title=${calls.addFoul} close=${close}>
      <${Field} label=${calls.player}>
        <${Select} options=${[["", general.notKnown], ...playing(game).map((name) => [name, name])]} value=${player} set=${setPlayer} />
      <//>
      <p class="faint">${calls.whichFoul}</p>
      <div class="menu">
        ${Object.entries(game.fouls).map(([foul, words]) => html`
          <${Button} action=${() => tap("add-foul", { foul, player: player || null }).then(close)}>${words}<//>`)}
      </div>
    <//>`;
}
