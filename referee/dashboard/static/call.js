// One call: its evidence, and overruling it.
import { api, rule, tap } from "./api.js";
import { RULES, callPath, cardPicker, exhibits } from "./cards.js";
import { button, checkbox, choice, dialog, field, fill, h, pause, primary, select, sentence } from "./dom.js";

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

function rulings(game, call, close) {
  const strike = button(call.struck ? "Restore this call" : "Strike this call", () => rule(call.id, { struck: !call.struck }).then(close));
  if (call.foul) return h("div.row", strike);
  const cards = call.hidden ? { fields: [], chosen: () => call.cards } : cardFields(game, call.cards);
  const verdict = select(VERDICTS, String(call.match));
  const player = playerPicker(game, call.player);
  const returned = checkbox(call.returned);
  const save = () => {
    const change = { player: player.value || null };
    if (String(cards.chosen()) !== String(call.cards)) change.cards = cards.chosen();
    // New cards decide the verdict, unless that was changed too.
    if (!change.cards || verdict.value !== String(call.match)) change.match = verdict.value === "true";
    if (returned.checked !== call.returned) change.returned = returned.checked;
    return rule(call.id, change).then(close);
  };
  return [h("h3", "Overrule"), h("div.fields", cards.fields, field("Verdict", verdict), field("Player", player)),
    choice(returned, "The cards were put back"), h("div.row", primary("Save the ruling", save), strike)];
}

export async function openCall(game, { id }, mayRule) {
  const body = h("div.stack");
  const fetchCall = () => api("GET", callPath(game.id, { id }));
  const show = (call) => fill(body,
    call.hidden
      ? [h("p.note.warn", "These cards are still in play. Looking at them spoils the game, and everyone will be told."),
        mayRule && h("div.row", button("Look anyway", async () => show(await tap("spoil", { call: id }).then(fetchCall))))]
      : evidence(game, call),
    mayRule && rulings(game, call, () => box.close()));
  const call = await fetchCall();
  const box = dialog(call.headline, body);
  show(call);
}

export function addTurn(game) {
  const cards = cardFields(game, [null, null]);
  const verdict = select([...(cards.fields.length ? [["", "As the cards say"]] : []), ...VERDICTS]);
  const player = playerPicker(game, game.up_next);
  const turns = game.calls.filter((call) => !call.foul && !call.struck);
  const places = turns.map((call, n) => [String(call.id), `After turn ${n + 1}: ${call.headline}`]).reverse();
  const after = select([...(game.round_over ? [] : [["", "Just now"]]), ...places]);
  const add = () => tap("add-turn", {
    player: player.value || null, cards: cards.chosen(),
    match: verdict.value ? verdict.value === "true" : null, after: after.value ? Number(after.value) : null,
  });
  const box = dialog("Add a turn", h("div.fields", cards.fields, field("Verdict", verdict), field("Player", player), field("When", after)),
    primary("Add it", () => add().then(() => box.close())));
}
