// A class or a family: who of them plays today, and in what teams.
/** @import { Setup } from "../types.js" */
/** @import { Player } from "./plan.js" */
import { api } from "../api.js";
import { Button, Checkbox, Field, Input, Select, TextArea, confirmFirst } from "../controls.js";
import { Dialog } from "../dialogs.js";
import { useFetched } from "../hooks.js";
import { html, useState } from "../ui.js";
import { groups as words, history } from "../words.js";
import { MOST_PLAYERS, change, namesIn, withAnother } from "./plan.js";

const USUAL_LIMIT = "30";

/**
 * Teams are dealt out in turn, so that they differ by one member at most.
 * @param {string[]} present
 * @param {number} teams None has everybody play for themselves, and one has them play together.
 * @param {Setup["emblems"]} emblems
 */
function arrange(present, teams, emblems) {
  /** @type {Partial<Player>[]} */
  const rows = !teams ? present.map((name) => ({ name, emblem: emblems[name] })) : Array.from({ length: teams }, (_, team) => ({
    name: teams > 1 ? words.team(team + 1) : words.everybody, members: present.filter((_, n) => n % teams === team).join(", "),
  }));
  const players = rows.reduce((/** @type {Player[]} */ all, row) => withAnother(all, row), []);
  change({ players, first: players[0].id, turnLimit: teams === 1 ? USUAL_LIMIT : "", ...(teams === 1 && { game: "pelmanism" }) });
}

/** @param {{ setup: Setup, reload: () => Promise<void>, close: () => void }} props */
function Group({ setup: { groups, emblems }, reload, close }) {
  const [first = ""] = Object.keys(groups);
  const [chosen, setChosen] = useState(first);
  const [[name, setName], [typed, setTyped]] = [useState(first), useState((groups[first] ?? []).join("\n"))];
  const [[away, setAway], [wanted, setWanted]] = [useState(/** @type {string[]} */ ([])), useState("2")];
  // In a list of one name to a line, a comma is a register's, between surname and first name.
  const members = namesIn(typed.trim().includes("\n") ? typed.replaceAll(",", " ") : typed);
  const present = members.filter((member) => !away.includes(member));
  const ways = Array.from({ length: Math.min(present.length, MOST_PLAYERS) + 1 }, (_, teams) => [String(teams), words.way(teams)])
    .slice(Number(present.length > MOST_PLAYERS));
  const way = ways.some(([teams]) => teams === wanted) ? wanted : "1";
  /** @param {string} group */
  const choose = (group) => {
    setChosen(group);
    setName(group);
    setTyped((groups[group] ?? []).join("\n"));
  };
  const path = (/** @type {string} */ group) => `groups?${new URLSearchParams({ name: group })}`;
  const remove = () => confirmFirst({
    title: words.deleteAsk(chosen), why: words.deleteWhy, yes: history.deleteIt, action: () => api("DELETE", path(chosen)).then(reload).then(() => choose("")),
  });

  async function use() {
    if (name.trim() && String(groups[name.trim()]) !== String(members)) await api("PUT", path(name.trim()), members);
    arrange(present, Number(way), emblems);
    close();
  }

  return html`
    <div class="columns">
      <div class="stack">
        ${Object.keys(groups).length > 0 && html`
          <${Field} label=${words.group}><${Select} options=${[...Object.keys(groups).map((group) => [group, group]), ["", words.fresh]]} value=${chosen} set=${choose} /><//>`}
        <${Field} label=${words.name}><${Input} value=${name} set=${setName} maxlength="40" /><//>
        <${Field} label=${words.members}><${TextArea} rows="6" value=${typed} set=${setTyped} /><//>
        ${chosen && html`<div class="row"><${Button} class="quiet" action=${remove}>${words.delete}<//></div>`}
      </div>
      ${members.length > 0 && html`
        <fieldset>
          <legend>${words.today}</legend>
          <div class="ticks">
            ${members.map((member) => html`
              <${Checkbox} label=${member} checked=${!away.includes(member)}
                set=${(/** @type {boolean} */ isHere) => setAway(isHere ? away.filter((other) => other !== member) : [...away, member])} />`)}
          </div>
          <${Field} label=${words.how}><${Select} options=${ways} value=${way} set=${setWanted} /><//>
        </fieldset>`}
    </div>
    <${Button} class="primary big" disabled=${!present.length} action=${use}>${words.use}<//>`;
}

/** @param {{ close: () => void }} props */
export function GroupDialog({ close }) {
  const [setup, reload] = useFetched("setup");
  return html`<${Dialog} title=${words.title} close=${close} wide>${setup && html`<${Group} setup=${setup} reload=${reload} close=${close} />`}<//>`;
}
