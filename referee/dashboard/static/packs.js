// Saved packs, and teaching one.
import { api } from "./api.js";
import { FACES } from "./cards.js";
import { attempt, button, counted, dialog, field, filePicker, fill, h, primary, section, select } from "./dom.js";
import { downloadLink } from "./download.js";
import { livePicture } from "./picture.js";

const KINDS = {
  deck: ["A standard deck", "Spread the cards face up, not overlapping. Several lots will do."],
  pictures: ["Pairs of one picture", "Spread the tiles face up, not overlapping. Several lots will do."],
  partners: ["Pairs that differ", "Lay each pair side by side, with a wider gap between pairs."],
};

function savedPack({ name, kind, cards }, reload) {
  const path = `packs?${new URLSearchParams({ name })}`;
  const remove = () => {
    const box = dialog(`Delete ${name}?`, primary("Delete it", () => api("DELETE", path).then(() => box.close()).then(reload)));
  };
  return h("li.panel", h("h3", name), h("p.faint", `${KINDS[kind][0]}, ${counted(cards, "card")}.`),
    h("div.row", downloadLink("Export", path, `${name}.cardpack`), button("Delete", remove)));
}

function draftCards(draft, began, show) {
  const highest = Math.max(0, ...draft.cards.map((card) => Number(card.label)));
  const labels = draft.kind === "deck" ? FACES : Array.from({ length: highest + 1 }, (_, n) => [String(n + 1), `Pair ${n + 1}`]);
  const ordered = draft.kind === "deck" ? draft.cards : [...draft.cards].sort((a, b) => a.label - b.label);
  return [
    draft.cards.length > 0 && (draft.audit.length
      ? draft.audit.map((line) => h("p.note.warn", line))
      : h("p.note.good", "Nothing is missing or doubled.")),
    h("ul.plain.draft", ordered.map(({ id, label, sure }) => {
      const onchange = attempt(async (event) => show(await api("PUT", `draft/cards/${id}`, { label: event.target.value || null })));
      return h(`li.${sure ? "" : "warn"}`, h("img", { src: `/api/draft/cards/${id}?of=${began}`, alt: `Card ${id}` }),
        select([...labels, ["", "Leave out"]], label, { onchange, ariaLabel: `What card ${id} is` }), !sure && h("small", "Please check"));
    })),
  ];
}

function teaching(draft, onSaved) {
  let began = Date.now();
  const cards = section(h("div.stack"), (shown) => draftCards(shown, began, show));
  const busy = h("p.status", { role: "status" });
  const hint = h("p");
  const kind = select(Object.entries(KINDS).map(([key, [name]]) => [key, name]), draft.kind);
  const ranks = h("input", { value: "A-K" });
  const ranksField = field("Ranks that it should hold", ranks);
  const name = h("input", { maxLength: 40 });

  function show(shown) {
    hint.textContent = KINDS[shown.kind][1];
    ranksField.hidden = shown.kind !== "deck";
    saving.hidden = !shown.cards.length;
    cards.show(shown);
  }

  async function begin() {
    began = Date.now();
    show(await api("PUT", "draft", { kind: kind.value, ranks: ranks.value }));
  }

  async function addLot(photo) {
    busy.textContent = "Reading the cards…";
    show(await api("POST", "draft/lots", photo).finally(() => (busy.textContent = "")));
  }

  const save = () => api("POST", "draft/save", { name: name.value }).then(begin).then(onSaved);
  const saving = h("div.stack", field("Name of the pack", name), h("div.row", primary("Save the pack", save), button("Start again", begin)));
  show(draft);
  return h("section.panel", h("h2", "Teach or check a pack"),
    h("div.fields", { onchange: attempt(begin) }, field("Kind of pack", kind), ranksField), hint, livePicture(),
    h("div.row", primary("Add what the camera sees", () => addLot()), filePicker("Add a photo", "image/*", addLot)),
    busy, cards, saving);
}

export async function packsPage() {
  const list = h("ul.plain");
  async function reload() {
    const { packs } = await api("GET", "setup");
    fill(list, packs.map((pack) => savedPack(pack, reload)), !packs.length && h("li.panel", "No packs are saved yet."));
  }
  await reload();
  const draft = (await api("GET", "draft")) ?? (await api("PUT", "draft", { kind: "deck" }));
  const importer = filePicker("Import a pack", ".cardpack", (file) => api("POST", "packs", file).then(reload));
  return h("div.columns.table", h("section.stack", h("div.row.spread", h("h2", "Saved packs"), importer), list), teaching(draft, reload));
}
