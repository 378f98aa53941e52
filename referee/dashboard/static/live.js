// Following the table: the stream of views, and saying so when it is lost.
import { h, section } from "./dom.js";

const SILENCE = 10000;
const LOST = "The referee cannot be reached. This page will catch up when it is back.";

export function follow(show) {
  const alerts = section(document.querySelector("#alerts"), (lines) => lines.map((line) => h("p", line)));
  let stream, timer;

  function retryIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      alerts.show([LOST]);
      connect();
    }, milliseconds);
  }

  function connect() {
    stream?.close();
    stream = new EventSource("/api/table/stream");
    stream.onerror = () => retryIn(1000);
    stream.onmessage = (event) => {
      retryIn(SILENCE);
      const table = JSON.parse(event.data);
      alerts.show(table.warnings);
      show(table);
    };
    retryIn(SILENCE);
  }

  connect();
}
