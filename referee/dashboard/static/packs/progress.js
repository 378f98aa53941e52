// How players do with a pack, and the pairs that they miss.
/** @import { PackListing, Progress } from "../types.js" */
import { api } from "../api.js";
import { RecallChart } from "../chart.js";
import { Button, Download, Field, Select } from "../controls.js";
import { Dialog, tell } from "../dialogs.js";
import { useFetched } from "../hooks.js";
import { html, useState } from "../ui.js";
import { progress as words } from "../words.js";

const MOST_PRACTISED = 8;

/** @param {{ pack: PackListing, reload: () => unknown, close: () => void }} props */
export function ProgressDialog({ pack: { id, name: pack }, reload, close }) {
  const query = new URLSearchParams({ pack: id });
  /** @type {Progress | undefined} */
  const found = useFetched(`progress?${query}`)[0];
  const [who, setWho] = useState("");
  const shown = found?.players.filter(({ name }) => !who || name === who) ?? [];
  const missed = ((who ? shown[0] : found)?.pairs ?? []).filter((pair) => pair.missed);

  async function practise() {
    /** @type {string[]} */
    const taken = (await api("GET", "setup")).packs.map((/** @type {{ name: string }} */ { name }) => name);
    const name = Array.from({ length: taken.length + 1 }, (_, n) => words.practice(pack, who, n + 1)).find((one) => !taken.includes(one));
    await api("POST", "packs/copy", { source: id, name, faces: missed.slice(0, MOST_PRACTISED).flatMap((pair) => pair.faces) });
    await reload();
    tell(words.made(name ?? ""));
  }

  return html`
    <${Dialog} title=${words.of(pack)} close=${close} wide>
      ${found && (!found.players.length ? html`<p>${words.none}</p>` : html`
        <${Field} label=${words.player}>
          <${Select} options=${[["", words.everybody], ...found.players.map(({ name }) => [name, name])]} value=${who} set=${setWho} />
        <//>
        <div class="columns">
          <section class="stack">
            <h3>${words.missedMost}</h3>
            <p class="faint">${words.meaning}</p>
            ${!missed.length && html`<p class="note good">${words.noneMissed}</p>`}
            <ol class="plain missed">${missed.map((pair) => html`<li class="row spread"><b>${pair.name}</b> <span>${words.missed(pair.missed, pair.tried)}</span></li>`)}</ol>
            <div class="row">
              ${missed.length > 0 && html`<${Button} class="primary" action=${practise}>${words.practise}<//>`}
              <${Download} path="progress/csv?${query}" name="${pack}.csv">${words.csv}<//>
            </div>
          </section>
          <ul class="plain">
            ${shown.map(({ name, games }) => html`
              <li class="panel"><h3>${name}</h3><${RecallChart} recall=${games} /></li>`)}
          </ul>
        </div>`)}
    <//>`;
}
