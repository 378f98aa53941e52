// Saved packs, and teaching one.
/** @import { DraftView, PackListing } from "./types.js" */
import { api } from "./api.js";
import { Button, Download, FACES, Field, FilePicker, Input, Select, confirmFirst } from "./controls.js";
import { attempt } from "./dialogs.js";
import { useFetched } from "./hooks.js";
import { LivePicture } from "./picture.js";
import { html, useEffect, useState } from "./ui.js";
import { cards, general, history, packs } from "./words.js";

/** @param {PackListing & { reload: () => unknown }} props */
function SavedPack({ name, kind, cards: count, reload }) {
  const path = `packs?${new URLSearchParams({ name })}`;
  const remove = () => confirmFirst({
    title: packs.deleteAsk(name), why: packs.deleteWhy, yes: history.deleteIt, action: () => api("DELETE", path).then(reload),
  });
  return html`
    <li class="panel">
      <h3>${name}</h3>
      <p class="faint">${packs.kinds[kind][0]}, ${cards.count(count)}.</p>
      <div class="row"><${Download} path=${path} name="${name}.cardpack">${packs.export}<//><${Button} action=${remove}>${history.delete}<//></div>
    </li>`;
}

/** @param {{ draft: DraftView, began: number, setDraft: (draft: DraftView) => void }} props */
function DraftCards({ draft, began, setDraft }) {
  const isDeck = draft.kind === "deck";
  const highest = Math.max(...draft.cards.map((card) => Number(card.label)));
  const labels = isDeck ? FACES : Array.from({ length: highest + 1 }, (_, n) => [String(n + 1), packs.pair(n + 1)]);
  const ordered = isDeck ? draft.cards : [...draft.cards].sort((a, b) => Number(a.label) - Number(b.label));
  return html`
    ${draft.audit.length ? draft.audit.map((line) => html`<p class="note warn">${line}</p>`) : html`<p class="note good">${packs.whole}</p>`}
    <ul class="plain draft">
      ${ordered.map(({ id, label, sure }) => html`
        <li key=${id} class=${sure ? "" : "warn"}>
          <img src="/api/draft/cards/${id}?of=${began}" alt=${packs.card(id)} />
          <${Select} options=${[...labels, ["", packs.leaveOut]]} value=${label} aria-label=${packs.whatIs(id)}
            set=${async (/** @type {string} */ chosen) => setDraft(await api("PUT", `draft/cards/${id}`, { label: chosen || null }))} />
          ${!sure && html`<small>${packs.check}</small>`}
        </li>`)}
    </ul>`;
}

/** @param {{ onSaved: () => unknown }} props */
function Teaching({ onSaved }) {
  const [draft, setDraft] = useState(/** @type {DraftView | null} */ (null));
  const [began, setBegan] = useState(Date.now);
  const [ranks, setRanks] = useState("A-K");
  const [name, setName] = useState("");
  const [isReading, setReading] = useState(false);

  /** @param {string} kind */
  async function begin(kind) {
    setDraft(await api("PUT", "draft", { kind, ranks }));
    setBegan(Date.now());
  }

  /** @param {File} [photo] */
  async function addLot(photo) {
    setReading(true);
    setDraft(await api("POST", "draft/lots", photo).finally(() => setReading(false)));
  }

  useEffect(() => void attempt(() => api("GET", "draft").then((begun) => (begun ? setDraft(begun) : begin("deck"))))(), []);
  if (!draft) return null;
  const restart = () => begin(draft.kind);
  return html`
    <section class="panel">
      <h2>${packs.teach}</h2>
      <div class="fields">
        <${Field} label=${packs.kind}><${Select} options=${Object.entries(packs.kinds).map(([key, [label]]) => [key, label])} value=${draft.kind} set=${begin} /><//>
        ${draft.kind === "deck" && html`<${Field} label=${packs.ranks}><${Input} value=${ranks} set=${setRanks} onChange=${attempt(restart)} /><//>`}
      </div>
      <p>${packs.kinds[draft.kind][1]}</p>
      <${LivePicture} />
      <div class="row">
        <${Button} class="primary" action=${() => addLot()}>${packs.addCamera}<//>
        <${FilePicker} accept="image/*" use=${addLot}>${packs.addPhoto}<//>
      </div>
      <p class="status" role="status">${isReading && packs.reading}</p>
      ${draft.cards.length > 0 && html`
        <${DraftCards} draft=${draft} began=${began} setDraft=${setDraft} />
        <${Field} label=${packs.name}><${Input} value=${name} set=${setName} maxlength="40" /><//>
        <div class="row">
          <${Button} class="primary" action=${() => api("POST", "draft/save", { name }).then(restart).then(onSaved)}>${packs.save}<//>
          <${Button} action=${restart}>${packs.restart}<//>
        </div>`}
    </section>`;
}

export function PacksPage() {
  const [setup, reload] = useFetched("setup");
  return html`
    <main class="page">
      <h1>${general.packs}</h1>
      <div class="columns uneven">
        <section class="stack">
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
