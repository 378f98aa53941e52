// The scores, for a TV.
import { h, lastOf, section, sentence } from "./dom.js";
import { follow } from "./live.js";
import { announcer, standing, whatNext } from "./voice.js";

const announce = announcer();
const write = (id, text) => (document.getElementById(id).textContent = text);
const scores = section(document.querySelector("#scores"), (players, upNext) =>
  players.map(({ name, total, out }) => h(`li.${name === upNext ? "up" : ""}`, name, out && " (out)", h("strong", total))));

follow(({ game, status }) => {
  const last = game && lastOf(standing(game));
  const isOldMaid = game && game.variant.game === "old-maid";
  write("headline", (game && game.result) || (last ? last.headline : "Card Referee"));
  write("next", !game ? "" : [!game.result && whatNext(game), isOldMaid && `Pairs laid: ${game.pairs_made}. Losses:`].filter(Boolean).join(" "));
  write("status", sentence(status));
  scores.show(game ? game.players : [], game && game.up_next);
  scores.classList.toggle("many", scores.children.length > 3);
  announce(game);
});
