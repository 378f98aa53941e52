// The players' piles and the list of calls, for a live game and a replay alike.
import { openCall } from "./call.js";
import { cardsOf } from "./cards.js";
import { button, counted, h } from "./dom.js";

export function playerPanels(game) {
  const calls = new Map(game.calls.map((call) => [call.id, call]));
  const unit = (total) => (game.variant.game === "old-maid" ? (total === 1 ? "loss" : "losses") : total === 1 ? "point" : "points");
  return game.players.map((player) => {
    const isUp = player.name === game.up_next;
    const note = [isUp && "to play", player.out && "out", !player.playing && "sitting out",
      game.winners.includes(player.name) && "winner"].find(Boolean);
    return h(`li.panel.player.${isUp ? "up" : ""}`,
      h("div.row.spread",
        h("p", h("strong", player.name), note && h("span.faint", ` · ${note}`)),
        h("p", h("span.total", player.total), h("span.faint", ` ${unit(player.total)}`))),
      h("div.row.pile", player.pairs.map((id) => cardsOf(game.id, calls.get(id)))));
  });
}

export function progress(game) {
  const [fewest, most] = game.pairs_left ?? [];
  const left = fewest === most ? counted(most, "pair") : `${fewest} to ${most} pairs`;
  const rounds = Math.max(game.variant.rounds, game.round);
  return [
    rounds > 1 && `Round ${game.round} of ${rounds}`,
    `${counted(game.pairs_made, "pair")} ${game.variant.game === "old-maid" ? "laid" : "taken"}`,
    game.pairs_left && !game.round_over && `${left} left`,
  ].filter(Boolean).join(" · ");
}

export function timeline(game, mayRule) {
  return [...game.calls].reverse().map((call) => {
    const time = `${Math.floor(call.time / 60)}:${String(Math.floor(call.time % 60)).padStart(2, "0")}`;
    const who = !call.foul && call.player && !call.headline.includes(call.player) ? `${call.player}: ` : "";
    const marks = [call.struck && "struck", call.first_call && "changed", !call.sure && "unsure",
      call.spoiled && "looked at while in play"].filter(Boolean);
    return h("li", button([
      h("time.faint", time), cardsOf(game.id, call),
      h("span", h(`span.${call.struck ? "struck" : ""}`, who + call.headline), marks.length > 0 && h("em", ` (${marks.join(", ")})`)),
    ], () => openCall(game, call, mayRule)));
  });
}
