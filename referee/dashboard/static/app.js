// The dashboard: which page is shown.
/** @import { TableView } from "./types.js" */
import { api } from "./api.js";
import { AskButton } from "./check.js";
import { Button, confirmFirst } from "./controls.js";
import { DevicesPage } from "./devices.js";
import { Dialogs, closeDialogs } from "./dialogs.js";
import { HistoryPage } from "./history.js";
import { Alerts, follow, live, trouble } from "./live.js";
import { PacksPage } from "./packs.js";
import { Stage } from "./play/stage.js";
import { forgetRevision, noteRevision } from "./revisions.js";
import { SetupPage } from "./setup/setup.js";
import { Store, html, render, useStore } from "./ui.js";
import { Announcer, commentate } from "./voice.js";
import { general } from "./words.js";

/** @type {Record<string, [string, (props: { table: TableView }) => unknown]>} */
const HOST_PAGES = {
  "#/history": [general.history, HistoryPage],
  "#/packs": [general.packs, PacksPage],
  "#/devices": [general.devices, DevicesPage],
};

const hash = new Store(location.hash);
const isOff = new Store(false);

const switchOff = () => confirmFirst({
  title: general.switchOffAsk, why: general.switchOffWhy, yes: general.switchOff,
  action: () => api("POST", "quit").then(() => isOff.set(true)),
});

/** @param {{ table: TableView, here: string }} props */
function Header({ table, here }) {
  const pages = table.may_manage ? Object.entries(HOST_PAGES) : [];
  const links = [["#/", general.table], ...pages.map(([href, [name]]) => [href, name]), ["/scoreboard", general.scoreboard]];
  return html`
    <header class="masthead">
      <p class="brand"><img src="/static/icon.svg" alt="" />${general.name}</p>
      <nav aria-label=${general.pages}>${links.map(([href, name]) => html`<a href=${href} aria-current=${href === here ? "page" : undefined}>${name}</a>`)}</nav>
      <div class="row"><${AskButton} class="quiet" />${table.may_manage && html`<${Button} class="quiet" action=${switchOff}>${general.switchOff}<//>`}</div>
    </header>`;
}

/** @param {{ table: TableView }} props */
function Page({ table }) {
  const here = useStore(hash);
  const HostPage = table.may_manage && HOST_PAGES[here]?.[1];
  if (table.game && !HostPage) return html`<${Stage} key=${table.game.id} table=${table} />`;
  const Shown = HostPage || (table.may_manage && SetupPage);
  return html`
    <${Header} table=${table} here=${HostPage ? here : "#/"} />
    ${Shown ? html`<${Shown} table=${table} />` : html`<main class="page narrow"><h1>${general.waiting}</h1></main>`}`;
}

function App() {
  const table = useStore(live);
  if (useStore(isOff)) return html`<main class="page narrow"><h1>${general.switchedOff}</h1></main>`;
  return html`<${Alerts} />${table && html`<${Page} table=${table} />`}<${Dialogs} /><${Announcer} />`;
}

addEventListener("hashchange", () => {
  closeDialogs();
  hash.set(location.hash);
  scrollTo(0, 0);
});
let gameId = "";
live.listeners.add((table) => {
  noteRevision(table?.game ?? null);
  // A dialog is about the game, or the set-up, that it was opened from.
  if (gameId !== (gameId = table?.game?.id ?? "")) closeDialogs();
});
trouble.listeners.add((words) => words && forgetRevision());
commentate();
follow();
render(html`<${App} />`, /** @type {Element} */ (document.querySelector("#page")));
