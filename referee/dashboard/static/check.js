// “Is this a pair?”
/** @import { Opinion, TableView, Variant } from "./types.js" */
import { api } from "./api.js";
import { Cards } from "./cards.js";
import { Button, CardFields, Field, FilePicker, Select, facesOf } from "./controls.js";
import { Dialog, showDialog } from "./dialogs.js";
import { useLookingAway } from "./hooks.js";
import { live } from "./live.js";
import { LivePicture } from "./picture.js";
import { html, useState } from "./ui.js";
import { calls, check, rules } from "./words.js";

/** @param {{ opinion: Opinion, names: Record<string, string> }} props */
const Answer = ({ opinion, names }) => html`
  <div class="opinion ${opinion.match === null ? "warn" : opinion.match ? "good" : "bad"}">
    <${Cards} codes=${opinion.cards.slice(0, 3)} names=${opinion.cards.map((code) => names[code ?? ""])} />
    <div><p class="status">${opinion.words}</p>${opinion.other_rules.map((line) => html`<p>${line}</p>`)}</div>
  </div>`;

/** @param {{ table: TableView, variant: Variant | null, close: () => void }} props */
function PairCheck({ table, variant, close }) {
  const hasPictures = variant?.pack === "pictures";
  const [rule, setRule] = useState(hasPictures ? (table.game ? "" : "rank") : variant?.match ?? "rank");
  const [typed, setCodes] = useState(["6C", "6D"]);
  const named = variant && hasPictures && !rule ? facesOf(variant) : [];
  const faces = named.length > 1 ? named : undefined;
  const codes = typed.map((code, n) => (code.startsWith("picture-") === Boolean(faces) ? code : faces?.[n][0] ?? ["6C", "6D"][n]));
  const [opinion, setOpinion] = useState(/** @type {Opinion | "looking" | null} */ (null));
  const canLook = Boolean(table.camera) && table.may_rule;
  const isLookingAway = useLookingAway("question", canLook && Boolean(table.game));

  /** @type {(source: string, body?: unknown) => Promise<void>} */
  const ask = async (source, body) => {
    setOpinion("looking");
    setOpinion(await api("POST", `check/${source}${rule && `?rule=${rule}`}`, body).finally(() => setOpinion(null)));
  };
  const options = [...Object.entries(rules).map(([key, [name]]) => [key, name]), ...(hasPictures ? [["", calls.matchingPictures]] : [])];
  return html`
    <${Dialog} title=${check.title} close=${close}>
      <p class="faint">${check.free}</p>
      <div class="stack" role="status">${opinion === "looking" ? html`<p class="faint">${check.looking}</p>` : opinion && html`<${Answer} opinion=${opinion} names=${variant?.names ?? {}} />`}</div>
      <${Field} label=${check.rule}><${Select} options=${options} value=${rule} set=${setRule} /><//>
      <div class="row">
        ${canLook && html`<${Button} class="primary" disabled=${table.game && !isLookingAway} action=${() => ask("camera")}>${check.camera}<//>`}
        <${FilePicker} accept="image/*" use=${(/** @type {File} */ file) => ask("photo", file)}>${check.photo}<//>
      </div>
      <div class="fields"><${CardFields} codes=${codes} set=${setCodes} faces=${faces} /></div>
      <div class="row"><${Button} action=${() => ask("cards", { cards: codes })}>${check.named}<//></div>
      ${canLook && html`<${LivePicture} />`}
    <//>`;
}

async function open() {
  const table = /** @type {TableView} */ (live.value);
  showDialog(PairCheck, { table, variant: table.game?.variant ?? (table.may_manage ? (await api("GET", "setup")).variant : null) });
}

/** @param {object} props */
export const AskButton = (props) => html`<${Button} action=${open} ...${props}>${check.title}<//>`;
