// Saving a call as a file for the developers, once it has been shown what the file holds.
/** @import { ReportContents } from "../types.js" */
import { api } from "../api.js";
import { callPath } from "../cards.js";
import { Download } from "../controls.js";
import { Dialog, showDialog } from "../dialogs.js";
import { Clip } from "../play/evidence.js";
import { html } from "../ui.js";
import { report as words } from "../words.js";

/** @param {{ gameId: string, callId: number, contents: ReportContents, close: () => void }} props */
const Report = ({ gameId, callId, contents: { called, ruled, files, versions }, close }) => html`
  <${Dialog} title=${words.title} close=${close}>
    <p>${words.promise}</p>
    <p><b>${words.called}</b> ${called}</p>
    ${ruled ? html`<p><b>${words.ruled}</b> ${ruled}</p>` : html`<p class="note warn">${words.notRuled}</p>`}
    <ul>${Object.entries(files).map(([name, bytes]) => html`<li>${words.file(name, bytes)}</li>`)}</ul>
    <p class="faint">${Object.entries(versions).map((pair) => pair.join(" ")).join(", ")}</p>
    <div class="row"><${Download} path="games/${gameId}/reports/${callId}/file" name="call-${callId}.zip">${words.save}<//></div>
    ${"clip.mp4" in files && html`<${Clip} path=${callPath(gameId, callId)} isPast />`}
  <//>`;

/** @type {(gameId: string, callId: number) => Promise<void>} */
export const openReport = async (gameId, callId) => showDialog(Report, { gameId, callId, contents: await api("GET", `games/${gameId}/reports/${callId}`) });
