// Playing with only some of a saved pack's pairs.
/** @import { PackListing } from "../types.js" */
import { Button, Checkbox } from "../controls.js";
import { Dialog } from "../dialogs.js";
import { html, useStore } from "../ui.js";
import { game as words } from "../words.js";
import { change, edition, planned } from "./plan.js";

/** @param {{ pack: PackListing, close: () => void }} props */
export function PartDialog({ pack, close }) {
  const { pairs } = pack;
  const leftOut = useStore(planned)?.leftOut[edition(pack)] ?? [];
  /** @param {string[]} faces */
  const leave = (faces) => change({ leftOut: { [edition(pack)]: faces } });
  return html`
    <${Dialog} title=${words.part} close=${close} wide>
      <div class="row">
        <${Button} action=${() => leave([])}>${words.all}<//><${Button} action=${() => leave(pairs.flatMap(([, faces]) => faces))}>${words.none}<//>
      </div>
      <div class="ticks">
        ${pairs.map(([label, faces]) => html`
          <${Checkbox} label=${label} checked=${!leftOut.includes(faces[0])}
            set=${(/** @type {boolean} */ isUsed) => leave(isUsed ? leftOut.filter((face) => !faces.includes(face)) : [...leftOut, ...faces])} />`)}
      </div>
    <//>`;
}
