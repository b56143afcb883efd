// Past games, the hall of fame, and a result to take home.

import { fact, h, lines, money, root, show } from "./dom.js";
import { download } from "./files.js";
import { link } from "./link.js";

const PAGE = 20; // games
const REFRESH_MS = 3000;
/** Panels that the player has unfolded or folded. @type {Map<string, boolean>} */
const opened = new Map();
let wanted = PAGE;
let isLoading = false;
let timer;

/** @param {number} game */
export function downloads(game) {
  const button = (kind) => h("button", { onclick: () => download(`result/${game}.${kind}`), "data-key": kind }, link.words[kind]);
  return h(".downloads", null, ["png", "csv", "json"].map(button));
}

function panel(key, isOpen, summary, ...children) {
  const onclick = () => opened.set(key, !element.open);
  const element = h("details.panel", { open: opened.get(key) ?? isOpen, "data-panel": key }, h("summary", { onclick }, summary), children);
  return element;
}

/** @param {Records["games"][0]} game */
function game({ id, date, winners, players }, at) {
  const ranked = [...players].sort((one, other) => other.total - one.total);
  const summary = [h("span.quiet", null, date), " ", winners.join(", ")];
  return panel(`game/${id}`, at === 0, summary, ranked.map((one) => fact(one.name, money(one.total))), downloads(id));
}

/** @param {Records["players"][0]} player */
function player({ name, games, wins, average, best, meetings }) {
  const { words } = link;
  const meeting = (met) => fact(met.name, words.meeting.replace(/{(\w+)}/g, (_, key) => met[key]));
  const summary = [name, " ", h("span.quiet", null, `${words.wins} ${wins} · ${words.games} ${games}`)];
  return panel(`player/${name}`, false, summary, fact(words.average, money(average)), fact(words.best, money(best)), meetings.map(meeting));
}

/** @param {Records} records */
function page({ games, players, earlier }) {
  const { words } = link;
  const more = () => {
    wanted += PAGE;
    link.changed();
  };
  return [
    h("h1", null, words.past),
    games.length ? games.map(game) : lines([words.no_results]),
    earlier > 0 && h("button.panel", { onclick: more, "data-key": "earlier" }, `${words.earlier} (${earlier})`),
    players.length > 0 && [h("h1", null, words.fame), players.map(player)],
  ];
}

/**
 * Keeps the tab true for as long as it shows. Any press at the table may change the records, and so may a restore.
 * @param {HTMLElement} element
 */
export async function showResults(element) {
  if (element.hidden || isLoading) return;
  clearTimeout(timer);
  isLoading = true;
  try {
    const response = await fetch(`${root}/records?language=${link.language}&games=${wanted}`, { signal: AbortSignal.timeout?.(4 * REFRESH_MS) });
    if (!response.ok) throw new Error(response.statusText);
    const records = await response.json();
    show(element, [records, link.language], () => page(records));
  } catch {
    if (!element.children.length) show(element, null, () => lines([link.words.reconnecting]));
  }
  isLoading = false;
  timer = setTimeout(showResults, REFRESH_MS, element);
}
