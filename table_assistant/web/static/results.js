// Past games, the league, and a result to take home.

import { fact, h, lines, money, root, show } from "./dom.js";
import { download } from "./files.js";
import { link } from "./link.js";

const PAGE = 20; // games
const REFRESH_MS = 3000;
/** Panels that the player has unfolded or folded. @type {Map<string, boolean>} */
const opened = new Map();
let wanted = PAGE;
/** The one that was chosen, if any. @type {string | null} */
let season = null;
let isLoading = false;
let timer;

/** @param {{id: number, link: string}} game */
export function downloads({ id, link: href }) {
  const button = (kind) => h("button", { onclick: () => download(`result/${id}.${kind}`), "data-key": kind }, link.words[kind]);
  const log = h("a.button", { href, target: "_blank", rel: "noreferrer", "data-key": "bg_stats" }, link.words.bg_stats);
  return [h(".downloads", null, ["png", "csv", "json"].map(button)), log];
}

function panel(key, isOpen, summary, ...children) {
  const onclick = () => opened.set(key, !element.open);
  const element = h("details.panel", { open: opened.get(key) ?? isOpen, "data-panel": key }, h("summary", { onclick }, summary), children);
  return element;
}

/** @param {Records["games"][0]} played */
function game(played, at) {
  const { id, date, winners, players } = played;
  const ranked = [...players].sort((one, other) => other.total - one.total);
  const summary = [h("span.quiet", null, date), " ", winners.join(", ")];
  return panel(`game/${id}`, at === 0, summary, ranked.map((one) => fact(one.name, money(one.total))), downloads(played));
}

/** @param {Records["players"][0]} player */
function player({ name, rating, provisional, games, wins, average, best, longest_streak, head_to_head }) {
  const { words } = link;
  const meeting = ([other, met]) => fact(other, words.meeting.replace(/{(\w+)}/g, (_, key) => met[key]));
  const note = `${provisional ? `${words.provisional} · ` : ""}${words.wins} ${wins} · ${words.games} ${games}`;
  const summary = [name, h(`b.rating.${provisional ? "quiet" : ""}`, null, rating), h("small.quiet", null, note)];
  const facts = [fact(words.average, money(average)), fact(words.best, money(best)), fact(words.streak, longest_streak)];
  return panel(`player/${name}`, false, summary, facts, Object.entries(head_to_head).map(meeting));
}

/** @param {Records} records */
function league({ season: shown, seasons, players, records }) {
  const choose = (name) => () => {
    season = name;
    link.changed();
  };
  const option = ([name, label]) => h(`button.${name === shown ? "chosen" : ""}`, { onclick: choose(name), "data-value": name }, label);
  return [
    h("h1", null, link.words.league),
    h(".options.seasons", { "data-key": "season" }, seasons.map(option)),
    players.map(player),
    records.length > 0 && panel("records", false, link.words.records, records.map(([what, holder]) => fact(what, holder))),
  ];
}

/** @param {Records} records */
function page(records) {
  const { words } = link;
  const [latest, ...others] = records.games.map(game);
  const more = () => {
    wanted += PAGE;
    link.changed();
  };
  if (!latest) return [h("h1", null, words.past), lines([words.no_results])];
  return [
    latest,
    league(records),
    h("h1", null, words.past),
    others,
    records.earlier > 0 && h("button.panel", { onclick: more, "data-key": "earlier" }, `${words.earlier} (${records.earlier})`),
    h("button.panel", { onclick: () => download("games.csv"), "data-key": "all_games" }, words.all_games),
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
    const query = new URLSearchParams({ language: link.language, games: String(wanted), ...(season === null ? {} : { season }) });
    const response = await fetch(`${root}/records?${query}`, { signal: AbortSignal.timeout?.(4 * REFRESH_MS) });
    if (!response.ok) throw new Error(response.statusText);
    const records = await response.json();
    show(element, [records, link.language], () => page(records));
  } catch {
    if (!element.children.length) show(element, null, () => lines([link.words.reconnecting]));
  }
  isLoading = false;
  timer = setTimeout(showResults, REFRESH_MS, element);
}
