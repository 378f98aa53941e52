// Saved packs, and the two ways to a new one.
/** @import { PackListing } from "../types.js" */
import { api } from "../api.js";
import { Button, Download, Field, FilePicker, Input, confirmFirst } from "../controls.js";
import { Dialog, showDialog } from "../dialogs.js";
import { useFetched } from "../hooks.js";
import { html, useState } from "../ui.js";
import { cards, general, history, lists, packs, progress } from "../words.js";
import { ListDialog, Sheets } from "./list.js";
import { ProgressDialog } from "./progress.js";
import { Teaching, openToTeach } from "./teaching.js";

/** @param {{ source: string, reload: () => unknown, close: () => void }} props */
function CopyDialog({ source, reload, close }) {
  const [name, setName] = useState(packs.copyOf(source));
  return html`
    <${Dialog} title=${packs.copy} close=${close}>
      <${Field} label=${packs.name}><${Input} value=${name} set=${setName} maxlength="40" /><//>
      <${Button} class="primary" action=${() => api("POST", "packs/copy", { source, name }).then(reload).then(close)}>${packs.saveCopy}<//>
    <//>`;
}

/** @param {PackListing & { reload: () => unknown }} props */
function SavedPack({ name, kind, cards: count, reload }) {
  const query = new URLSearchParams({ name });
  const remove = () => confirmFirst({
    title: packs.deleteAsk(name), why: packs.deleteWhy, yes: history.deleteIt, action: () => api("DELETE", `packs?${query}`).then(reload),
  });
  const open = async () => (kind === "printed" ? showDialog(ListDialog, { opened: name, ...await api("GET", `packs/list?${query}`), reload }) : openToTeach(name));
  return html`
    <li class="panel">
      <h3>${name}</h3>
      <p class="faint">${kind === "printed" ? lists.kind : packs.kinds[kind][0]}, ${cards.count(count)}.</p>
      <div class="row">
        ${kind === "printed" && html`<${Button} action=${() => showDialog(Sheets, { name })}>${lists.print}<//>`}
        <${Button} action=${() => showDialog(ProgressDialog, { pack: name, reload })}>${progress.title}<//>
        <${Button} action=${open}>${packs.open}<//>
        <${Button} action=${() => showDialog(CopyDialog, { source: name, reload })}>${packs.copy}<//>
        <${Download} path="packs?${query}" name="${name}.cardpack">${packs.export}<//>
        <${Button} action=${remove}>${history.delete}<//>
      </div>
    </li>`;
}

export function PacksPage() {
  const [setup, reload] = useFetched("setup");
  return html`
    <main class="page">
      <h1>${general.packs}</h1>
      <div class="columns">
        <section class="stack">
          <${Button} class="primary big" action=${() => showDialog(ListDialog, { reload })}>${lists.title}<//>
          <div class="row spread">
            <h2>${packs.saved}</h2>
            <${FilePicker} accept=".cardpack" use=${(/** @type {File} */ file) => api("POST", "packs", file).then(reload)}>${packs.import}<//>
          </div>
          ${setup?.packs.length === 0 && html`<p class="panel">${packs.none}</p>`}
          <ul class="plain">${setup?.packs.map((/** @type {PackListing} */ pack) => html`<${SavedPack} key=${pack.name} ...${pack} reload=${reload} />`)}</ul>
        </section>
        <${Teaching} onSaved=${reload} />
      </div>
    </main>`;
}
