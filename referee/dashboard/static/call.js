// One call: its evidence, and overruling it.
import { api, rule, tap } from "./api.js";
import { RULES, callPath, cardPicker, exhibits } from "./cards.js";
import { button, checkbox, choice, dialog, field, fill, h, pause, primary, select, sentence } from "./dom.js";
import { basis } from "./revisions.js";

const CLIP_TRIES = 8;
const VERDICTS = [["true", "A pair"], ["false", "Not a pair"]];

const playerPicker = (game, value) => select([["", "Not known"], ...game.players.map(({ name }) => [name, name])], value ?? "");

function cardFields(game, codes) {
  const pickers = game.variant.pack === "standard" ? codes.map((code) => cardPicker(code)) : [];
  const fields = pickers.map((picker, n) => field(n ? "Second card" : "First card", picker));
  return { fields, chosen: () => (pickers.length ? pickers.map((picker) => picker.value || null) : codes) };
}

function clip(path) {
  const holder = h("div.stack", h("p.faint", "Fetching the clip…"));
  (async () => {
    // A call's clip is cut only once the seconds after it have passed.
    for (let tries = 0; tries < CLIP_TRIES && (!tries || holder.isConnected); tries++) {
      const response = await fetch(`/api/${path}/clip.mp4`).catch(() => null);
      if (response?.ok) {
        const src = URL.createObjectURL(await response.blob());
        holder.closest("dialog")?.addEventListener("close", () => URL.revokeObjectURL(src));
        const video = h("video.picture", { src, controls: true, muted: true, playsInline: true, ariaLabel: "The seconds round this call" });
        const slow = Object.assign(checkbox(false), { onchange: () => (video.playbackRate = slow.checked ? 0.25 : 1) });
        return fill(holder, video, choice(slow, "Slow motion"));
      }
      await pause(600);
    }
    return fill(holder, h("p.faint", "No clip was kept."));
  })();
  return holder;
}

function evidence(game, call) {
  const picture = (src, n) => h("img.exhibit", { src, alt: `The ${n ? "second" : "first"} card, as it lay`, onerror: (e) => e.target.remove() });
  const ruleName = game.variant.pack === "standard" ? RULES[game.variant.match][0].toLowerCase() : "matching pictures";
  const sureness = `${Math.min(99, Math.floor(100 * call.confidence))}% sure of the verdict`;
  return [
    h("p", sentence(call.reason)),
    !call.foul && h("p.faint", `The rule: ${ruleName}. ${call.by_hand ? "Added by a player" : `The camera was ${sureness}`}.`),
    call.doubts.length > 0 && h("p.note.warn", `Unsure of the ${call.doubts.join(" and the ")}.`),
    call.first_call && h("p.faint", `First called as: ${sentence(call.first_call)}`),
    !call.by_hand && [!call.foul && h("div.row", exhibits(game.id, call).map(picture)), clip(callPath(game.id, call))],
  ];
}

/** A button that sends a change. If the record says that it cannot be, it offers to insist. */
function insistently(label, send) {
  const doubt = h("div.stack", { role: "status" });
  const control = primary(label, () => send(false).catch((error) => {
    if (!error.may_insist) throw error;
    fill(doubt, h("p.note.warn", sentence(error.message)), h("div.row", button(`${label} anyway`, () => send(true))));
  }));
  return { control, doubt, onchange: () => fill(doubt) };
}

function rulings(game, call, send) {
  const strike = button(call.struck ? "Restore this call" : "Strike this call", () => send({ struck: !call.struck }));
  if (call.foul) return h("div.row", strike);
  const cards = call.hidden ? { fields: [], chosen: () => call.cards } : cardFields(game, call.cards);
  const verdict = select(VERDICTS, String(call.match));
  const player = playerPicker(game, call.player);
  const returned = checkbox(call.returned);
  const save = insistently("Save the ruling", (insist) => {
    const change = { player: player.value || null };
    if (String(cards.chosen()) !== String(call.cards)) change.cards = cards.chosen();
    // New cards decide the verdict, unless that was changed too.
    if (!change.cards || verdict.value !== String(call.match)) change.match = verdict.value === "true";
    if (returned.checked !== call.returned) change.returned = returned.checked;
    return send(change, insist);
  });
  return [h("h3", "Overrule"), h("div.fields", { onchange: save.onchange }, cards.fields, field("Verdict", verdict), field("Player", player)),
    choice(returned, "The cards were put back"), h("div.row", save.control, strike), save.doubt];
}

export async function openCall(game, { id }, mayRule) {
  const body = h("div.stack");
  let basedOn;
  const fetchCall = () => {
    basedOn = basis();
    return api("GET", callPath(game.id, { id }));
  };
  const send = (change, insist) => rule(id, change, basedOn, insist).then(() => box.close(), async (error) => {
    if (error.stale) {
      const now = await fetchCall();
      box.querySelector("h2").textContent = box.ariaLabel = now.headline;
      show(now);
    }
    throw error;
  });
  const show = (call) => fill(body,
    call.hidden
      ? [h("p.note.warn", "These cards are still in play. Looking at them spoils the game, and everyone will be told."),
        mayRule && h("div.row", button("Look anyway", async () => show(await tap("spoil", { call: id }).then(fetchCall))))]
      : evidence(game, call),
    mayRule && rulings(game, call, send));
  const call = await fetchCall();
  const box = dialog(call.headline, body);
  show(call);
}

export async function addTurn() {
  let basedOn = basis();
  const { game } = await api("GET", "table");
  const cards = cardFields(game, [null, null]);
  const verdict = select([...(cards.fields.length ? [["", "As the cards say"]] : []), ...VERDICTS]);
  const player = playerPicker(game, game.up_next);
  const turns = game.calls.filter((call) => !call.foul && !call.struck);
  const places = turns.map((call, n) => [String(call.id), `After turn ${n + 1}: ${call.headline}`]).reverse();
  const after = select([...(game.round_over ? [] : [["", "Just now"]]), ...places]);
  const add = insistently("Add it", (insist) => tap("add-turn", {
    player: player.value || null, cards: cards.chosen(), insist,
    match: verdict.value ? verdict.value === "true" : null, after: after.value ? Number(after.value) : null,
  }, basedOn).then(() => box.close(), (error) => {
    if (error.stale) basedOn = basis();
    throw error;
  }));
  const box = dialog("Add a turn", h("div.fields", { onchange: add.onchange }, cards.fields, field("Verdict", verdict), field("Player", player), field("When", after)),
    add.control, add.doubt);
}
