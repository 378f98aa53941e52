// Letting phones and TVs in, and what is kept.
import { api } from "./api.js";
import { attempt, button, checkbox, choice, field, fill, h, select } from "./dom.js";
import { preferenceSaver } from "./preferences.js";

const ROLES = {
  camera: ["A phone as the camera", "It sends pictures, and sees nothing of the game."],
  viewer: ["A TV, or somebody watching", "It shows the scores, and can change nothing."],
  player: ["A player’s phone", "It shows the game, and can overrule calls if you allow that."],
  host: ["Another host", "It can do everything that this page can."],
};

function invitation(role, link, reload) {
  const [title, words] = ROLES[role];
  return h("details.panel", { open: role === "camera" }, h("summary", title), h("div.stack", h("p", words),
    h("img.code", { src: `/api/links/${role}/code?address=${new URL(link).hostname}&made=${Date.now()}`, alt: `QR code for: ${title}` }),
    h("p", h("a", { href: link, id: `link-${role}` }, link)),
    h("div.row", button("Revoke, and make a new code", () => api("DELETE", `links/${role}`).then(reload)))));
}

function invitations(links, reload) {
  if (!links.camera) {
    return h("p.panel", h("span", "Other devices are shut out. To let phones in, stop the referee and start it again with ", h("code", "cardref --lan"), "."));
  }
  return [
    h("p.note.warn", h("strong", "The phone will warn that the connection is not private. "),
      "That is because this computer made its own certificate, which no authority has signed. The link is still encrypted. ",
      "Tap Advanced, then Proceed; on an iPhone, Show Details, then Visit this website."),
    Object.keys(ROLES).map((role) => invitation(role, links[role], reload)),
  ];
}

function addressPicker(addresses, reload) {
  const options = Object.entries(addresses).map(([address, adapter]) => [address, `${address} (${adapter})`]);
  return select(options, null, { onchange: attempt(reload) });
}

function settings(setup) {
  const [mayRule, keep, cap] = [checkbox(), checkbox(), h("input", { type: "number", min: 1, max: 100000 })];
  const show = (preferences) => {
    [mayRule.checked, keep.checked, cap.value] = [preferences.phones_may_rule, preferences.keep_evidence, preferences.evidence_megabytes];
  };
  const save = preferenceSaver(setup, show);
  const onchange = attempt(() => save({ phones_may_rule: mayRule.checked, keep_evidence: keep.checked, evidence_megabytes: Number(cap.value) }));
  show(setup.preferences);
  return h("section.panel", { onchange }, h("h2", "Rulings and privacy"),
    choice(mayRule, "Players’ phones may overrule calls"), choice(keep, "Keep pictures and clips of calls"),
    field("Most to keep, in megabytes. The oldest go first.", cap),
    h("p.faint", "Everything stays on this computer."));
}

export async function devicesPage() {
  const list = h("div.stack");
  const reload = async () => fill(list, invitations(await api("GET", `links?address=${address.value}`), reload));
  const address = addressPicker(await api("GET", "addresses"), reload);
  const [setup] = await Promise.all([api("GET", "setup"), reload()]);
  return h("div.columns", h("section.stack", h("h2", "Phones and TVs"),
    address.length > 1 && field("This computer’s address. If a phone cannot open its link, try another.", address), list), settings(setup));
}
