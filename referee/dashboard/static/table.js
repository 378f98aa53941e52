// The page during a game.
import { api, rule, tap } from "./api.js";
import { addTurn, openCall } from "./call.js";
import { cardsOf } from "./cards.js";
import { attempt, button, dialog, field, h, lastOf, primary, section, sentence } from "./dom.js";
import { tapOrWarn } from "./insist.js";
import { keypad } from "./keypad.js";
import { loserPicker, showingButtons } from "./old-maid.js";
import { livePicture } from "./picture.js";
import { basis } from "./revisions.js";
import { playerPanels, progress, timeline } from "./scores.js";
import { seating } from "./seating.js";
import { lastCard, seats } from "./seats.js";
import { standing, whatNext } from "./voice.js";

const isOldMaid = (game) => game.variant.game === "old-maid";

function lastCall(gameId, call, next) {
  if (!call) return h("div.panel.call", h("h2", next || "Lay your pairs face up."));
  const tone = call.foul ? "bad" : !call.sure ? "warn" : call.match && !call.returned ? "good" : "";
  return h(`div.panel.call.fresh.${tone}`, cardsOf(gameId, call), h("div",
    h("h2", call.headline),
    (!call.hidden || call.foul) && h("p", sentence(call.reason)),
    call.doubts.includes("cards") && !call.doubts.includes("verdict") && h("p", "One card was not quite clear."),
    h("p.status", next)));
}

function questions({ game, may_rule }) {
  return may_rule && game.questions.slice(0, 2).map(({ call: id, topic, words }) => {
    const call = game.calls.find((other) => other.id === id);
    const answers = topic === "verdict"
      ? [button("Yes", () => rule(id, { match: true })), button("No", () => rule(id, { match: false }))]
      : game.players.filter((p) => p.playing).map(({ name }) => button(name, () => rule(id, { player: name })));
    return h("section.panel.warn.question", { ariaLabel: `Question about call ${id}` },
      h("div.row", cardsOf(game.id, call), h("h3", words)),
      h("div.row", answers, button("Look at it", () => openCall(game, call, true))));
  });
}

function scoreSoFar(names) {
  if (!names) return null;
  const inputs = names.map(() => h("input", { type: "number", inputMode: "numeric", min: 0, max: 999, placeholder: "0" }));
  const send = attempt(() => tap("score-so-far", { scores: Object.fromEntries(names.map((name, n) => [name, Number(inputs[n].value)])) }));
  const onsubmit = (event) => {
    event.preventDefault();
    send();
  };
  return h("form.panel.warn.question", { ariaLabel: "The score so far", onsubmit },
    h("h3", "Pairs were won before the referee began to watch. How many has each player?"),
    h("div.fields", names.map((name, n) => field(name, inputs[n]))),
    h("div.row", h("button.primary", "Set the score")));
}

function changePlayers(game) {
  const rows = seating(game.next_players);
  let basedOn = basis();
  const save = () => tap("seat", { players: rows.players(), renamed: rows.renamed() }, basedOn).catch((error) => {
    if (error.stale) basedOn = basis();
    throw error;
  });
  const box = dialog("Players for the next round", rows,
    h("p.faint", "A player whose name is changed keeps their score. For somebody new, add a player."),
    primary("Save", () => save().then(() => box.close())));
}

async function showAllCalls(mayRule) {
  const { game } = await api("GET", "table");
  dialog("All the calls", h("ol.plain.timeline", timeline(game, mayRule)));
}

function nextRound(game) {
  if (game.losers_wanted?.round !== game.round) return tap("next-round");
  const box = dialog("Nobody has been named as the loser", h("p", "Say who is still holding a card first. Until then, the game can have no winner."),
    h("div.row", primary("Go back", () => box.close()), button("Go on anyway", () => tap("next-round").then(() => box.close()))));
}

function ending({ game, may_rule, may_manage }) {
  const wanted = game.losers_wanted;
  const names = game.players.filter((player) => player.playing).map((player) => player.name);
  return may_rule && [
    wanted && loserPicker(wanted, wanted.round < game.round ? `Who lost round ${wanted.round}?` : undefined),
    game.round_over && h("div.row",
      game.finished && game.tied && primary("Play off the tie", () => tap("play-off")),
      game.finished && may_manage && primary("Rematch", () => api("POST", "game/rematch", undefined, basis())),
      !game.finished && [primary("Next round", () => nextRound(game)), button("Change players", () => changePlayers(game))]),
    game.losers?.length > 0 && h("details", h("summary", "Somebody else lost"),
      loserPicker({ round: game.round, players: names, most: game.old_maids.length }, "Who was it?")),
  ];
}

function controls({ game, camera, paused, may_rule, may_manage }) {
  return [
    may_rule && [
      button("Add a turn", addTurn),
      camera && !game.finished && button(paused ? "Play on" : "Pause", () => api("POST", "game/look-away", { reason: "pause", on: !paused })),
      camera && isOldMaid(game) && showingButtons(game),
      !game.round_over && button(isOldMaid(game) ? "Play is over" : "End the round", () => tapOrWarn("end-round")),
    ],
    may_manage && button(game.finished ? "New game" : "Leave the game", () => api("DELETE", "game", undefined, basis())),
  ];
}

function players({ game, may_rule }) {
  const outButton = ({ name, out }) => button(out ? "Back in" : "Is out", () => tap("out", { player: name, out: !out }),
    { ariaLabel: `${name} ${out ? "back in" : "is out"}` });
  return isOldMaid(game) ? seats(game, may_rule && !game.round_over ? outButton : () => null) : playerPanels(game);
}

export async function tablePage() {
  const call = section(h("section", { ariaLabel: "The last call", id: "call" }), lastCall);
  const status = h("p.status", { id: "status" });
  const count = h("p.faint", { id: "progress" });
  const notes = section(h("div.stack"), (lines) => lines.map((line) => h("p.note.warn", line)));
  const guidance = section(h("div.stack"), (lines) => lines.length > 0 && h("section.panel",
    h("h2", "How to play"), h("ul", lines.map((line) => h("li", line)))));
  // It is drawn from the names alone, so that no call wipes out what is being typed.
  const earlier = section(h("div.stack"), scoreSoFar);
  const parts = [
    section(h("div.stack"), questions),
    section(h("div.stack"), ending),
    section(h("ul.plain", { ariaLabel: "Scores", id: "scores" }), players),
    section(h("div.row"), controls),
    section(h("ol.plain.timeline"), ({ game, may_rule }) => [timeline(game, may_rule),
      game.calls_left_out > 0 && h("li", button("Show all the calls", () => showAllCalls(may_rule)))]),
    keypad(),
  ];
  const odd = section(h("div.stack"), lastCard);
  const [asked, end, scores, buttons, calls, keys] = parts;

  function update({ status: doing, ...table }) {
    const { game } = table;
    if (!game) return;
    call.show(game.id, lastOf(standing(game)), whatNext(game));
    status.textContent = sentence(doing);
    count.textContent = progress(game);
    earlier.show(table.may_rule && game.unclaimed_pairs > 0 && game.players.map(({ name }) => name));
    notes.show(game.notes);
    odd.show({ losers: game.losers, old_maids: game.old_maids });
    scores.classList.toggle("seats", isOldMaid(game));
    guidance.show(game.guidance);
    calls.parentElement.hidden = !game.calls.length;
    for (const part of parts) part.show(table);
  }

  return h("div.columns.table", { update },
    h("div.stack", keys, odd, call, earlier, asked, notes, end, scores, count, buttons),
    h("div.stack", h("section.panel", { ariaLabel: "The table" }, status, livePicture()), guidance,
      h("section.panel", h("h2", "Calls"), calls)));
}
