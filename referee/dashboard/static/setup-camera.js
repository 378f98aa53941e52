// Choosing a camera, narrowing the play area, and live advice on the picture.
import { api } from "./api.js";
import { attempt, field, h, pause, section, select } from "./dom.js";
import { livePicture } from "./picture.js";
import { preferenceSaver } from "./preferences.js";

const ADVICE_EVERY = 1500;
const EDGES = ["Left", "Top", "Right", "Bottom"];

function playArea(setup) {
  const shade = h("div.area");
  const sliders = EDGES.map(() => h("input", { type: "range", min: 0, max: 45 }));
  const draw = () => {
    const [left, top, right, bottom] = sliders.map((slider) => `${slider.value}%`);
    Object.assign(shade.style, { left, top, right, bottom });
  };
  const show = ({ area }) => {
    area.forEach((share, edge) => (sliders[edge].value = Math.round(100 * (edge < 2 ? share : 1 - share))));
    draw();
  };
  const saver = preferenceSaver(setup, show);
  const save = attempt(() => saver({ area: sliders.map((slider, edge) => (edge < 2 ? slider.value / 100 : 1 - slider.value / 100)) }));
  show(setup.preferences);
  const controls = h("details", { oninput: draw, onchange: save }, h("summary", "Narrow the play area"),
    h("div.fields", sliders.map((slider, edge) => field(`${EDGES[edge]} margin`, slider))));
  return { shade, controls };
}

function advicePanel(hasCamera) {
  const panel = section(h("div.stack", { role: "status" }), (advice) => advice && [
    advice.problems.map((problem) => h("p.note.warn", problem)),
    !advice.problems.length && h("p.note.good", "The picture is good."),
    h("p.faint", `This camera can resolve up to about ${advice.most_cards} cards.`),
  ]);
  (async () => {
    await pause(300);
    while (panel.isConnected) {
      if (!document.hidden) panel.show(hasCamera() && (await api("GET", "setup/advice").catch(() => null)));
      await pause(ADVICE_EVERY);
    }
  })();
  return panel;
}

export function cameraPanel(setup) {
  const { cameras } = setup;
  let current;
  const { shade, controls } = playArea(setup);
  const onchange = attempt((event) => api("PUT", "setup/camera", { name: event.target.value }));
  const chooser = section(h("div.stack"), (camera) => {
    const names = [...new Set([camera, ...cameras])].map((name) => [name ?? "", name ?? "None"]);
    return [
      (camera || cameras.length > 0) && field("Looking through", select(names, camera ?? "", { onchange })),
      !camera && h("p.note.warn", "No camera is in use. You can keep the score by taps, or try a demo."),
      h("p", "A phone can be the camera: see ", h("a", { href: "#/devices" }, "Devices"), "."),
    ];
  });
  const update = (table) => {
    chooser.show((current = table.camera));
    controls.hidden = !current;
  };
  return h("section.panel", { update }, h("h2", "Camera"), chooser,
    h("div.frame", livePicture(), shade), advicePanel(() => current), controls,
    h("details", h("summary", "How to stand a phone or a laptop"),
      h("img.guide", { src: "/static/stand.svg", alt: "A phone on a stack of books, and a laptop on a box with its lid tipped forward, each looking down at the cards." }),
      h("p", "The higher and the more nearly overhead, the better. Keep lamps off to one side.")));
}
