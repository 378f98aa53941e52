// What was found damaged and what was restored. Each stays on the host's pages until dismissed.
/** @import { Notice } from "./types.js" */
import { api } from "./api.js";
import { Button } from "./controls.js";
import { html } from "./ui.js";
import { general, sentence } from "./words.js";

/** @param {{ notices: Notice[] }} props */
export const Notices = ({ notices }) => html`
  <div id="notices" role="alert">
    ${notices.map(({ id, words }) => html`
      <div key=${id} class="warn"><p>${sentence(words)}</p><${Button} action=${() => api("DELETE", `notices/${id}`)}>${general.dismiss}<//></div>`)}
  </div>`;
