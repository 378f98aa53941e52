// The dashboard: which page is shown, and keeping it fed.
import { askAboutAPair } from "./check.js";
import { devicesPage } from "./devices.js";
import { attempt, fill } from "./dom.js";
import { historyPage } from "./history.js";
import { follow } from "./live.js";
import { packsPage } from "./packs.js";
import { forgetRevision, noteRevision } from "./revisions.js";
import { setupPage, waitingPage } from "./setup.js";
import { tablePage } from "./table.js";
import { announcer } from "./voice.js";

const HOST_PAGES = { "#/history": historyPage, "#/packs": packsPage, "#/devices": devicesPage };
const announce = announcer();
let table, maker, page;

const route = attempt(async () => {
  if (!table) return;
  const hostPage = table.may_manage && HOST_PAGES[location.hash];
  const wanted = hostPage || (table.game ? tablePage : table.may_manage ? setupPage : waitingPage);
  if (wanted !== maker) {
    maker = wanted;
    const made = await wanted(table).catch((error) => {
      maker = null;
      throw error;
    });
    if (wanted !== maker) return;
    fill(document.querySelector("main"), (page = made));
    scrollTo(0, 0);
  }
  page?.update?.(table);
  for (const link of document.querySelectorAll("nav a")) {
    link.hidden = "host" in link.dataset && !table.may_manage;
    link.ariaCurrent = link.hash === (hostPage ? location.hash : "#/") ? "page" : null;
  }
});

addEventListener("hashchange", route);
document.querySelector("#ask").onclick = attempt(() => table && askAboutAPair(table));
follow((view) => {
  table = view;
  noteRevision(view.game);
  announce(view.game);
  route();
}, forgetRevision);
