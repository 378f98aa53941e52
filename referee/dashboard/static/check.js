// “Is this a pair?”
import { api, lookAwayDuring } from "./api.js";
import { FACES, RULES, cards } from "./cards.js";
import { button, dialog, field, filePicker, fill, h, primary, select } from "./dom.js";
import { livePicture } from "./picture.js";

export async function askAboutAPair({ game, camera, may_rule, may_manage }) {
  const variant = game?.variant ?? (may_manage ? (await api("GET", "setup")).variant : null);
  const hasPictures = variant?.pack === "pictures";
  const rules = [...Object.entries(RULES).map(([key, [name]]) => [key, name]), ...(hasPictures ? [["", "Matching pictures"]] : [])];
  const rule = select(rules, hasPictures ? (game ? "" : "rank") : variant?.match);
  const pickers = [select(FACES, "6C"), select(FACES, "6D")];
  const answer = h("div.stack", { role: "status" });
  const canLook = camera && may_rule;

  async function ask(source, body) {
    fill(answer, h("p.faint", "Looking…"));
    const opinion = await api("POST", `check/${source}${rule.value && `?rule=${rule.value}`}`, body).finally(() => fill(answer));
    const tone = opinion.match === null ? "warn" : opinion.match ? "good" : "bad";
    fill(answer, h(`div.panel.call.${tone}`, cards(opinion.cards.slice(0, 3)),
      h("div", h("p.status", opinion.words), opinion.other_rules.map((line) => h("p", line)))));
  }

  const box = dialog("Is this a pair?", h("p.faint", "Asking is never a turn."), answer, field("Rule", rule),
    h("div.row", canLook && primary("Read two cards held to the camera", () => ask("camera")),
      filePicker("Send a photo", "image/*", (file) => ask("photo", file))),
    h("div.fields", field("First card", pickers[0]), field("Second card", pickers[1])),
    h("div.row", button("Check these two", () => ask("cards", { cards: pickers.map((picker) => picker.value) }))),
    canLook && livePicture());
  if (game && canLook) await lookAwayDuring(box, "question");
}
