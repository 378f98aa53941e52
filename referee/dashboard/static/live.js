// Following the table: the stream of views, and saying so when it is lost.
import { keepAwake } from "./awake.js";
import { h, section, sentence } from "./dom.js";
import { watchViews } from "./views.js";

const LOST = "The referee cannot be reached. This page will catch up when it is back.";

export function follow(show, onLost = () => {}) {
  const alerts = section(document.querySelector("#alerts"), (lines) => lines.map((line) => h("p", line)));
  watchViews((table) => {
    alerts.show(table.warnings);
    keepAwake(Boolean(table.game) && !table.game.finished);
    show(table);
  }, (reason) => {
    alerts.show([reason ? sentence(reason) : LOST]);
    onLost();
  });
}
