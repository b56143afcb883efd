// Past games, the hall of fame, and a result to take home.

import { h, money } from "./dom.js";
import { download } from "./files.js";
import { link, request } from "./link.js";
import { lines } from "./table.js";

export function downloads(game) {
  const button = (kind) => h("button", { onclick: () => download(`result/${game}.${kind}`), "data-key": kind }, link.words[kind]);
  return h(".downloads", null, ["png", "csv", "json"].map(button));
}

const fact = (label, value) => h(".control.fact", null, h("span.named", null, label), h("b", null, value));

function game({ id, date, winners, players }, at) {
  const ranked = [...players].sort((one, other) => other.total - one.total);
  const summary = h("summary", null, h("span.quiet", null, date), " ", winners.join(", "));
  return h("details.panel", { open: at === 0 }, summary, ranked.map((one) => fact(one.name, money(one.total))), downloads(id));
}

function player({ name, games, wins, average, best, meetings }) {
  const { words } = link;
  const meeting = (met) => fact(met.name, words.meeting.replace(/{(\w+)}/g, (_, key) => met[key]));
  return h(
    "details.panel",
    null,
    h("summary", null, name, " ", h("span.quiet", null, `${words.wins} ${wins} · ${words.games} ${games}`)),
    fact(words.average, money(average)),
    fact(words.best, money(best)),
    meetings.map(meeting),
  );
}

export async function showResults(element) {
  const response = await request("records");
  if (!response) return;
  const { games, players } = await response.json();
  element.replaceChildren(
    h("h1", null, link.words.past),
    ...(games.length ? games.map(game) : [lines([link.words.no_results])]),
    ...(players.length ? [h("h1", null, link.words.fame), ...players.map(player)] : []),
  );
}
