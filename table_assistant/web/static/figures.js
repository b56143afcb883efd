// The figures of a screen that can be touched, laid out for a narrow page.

import { art, companyName, drawing, h, meeple, money, owner, signed } from "./dom.js";
import { link } from "./link.js";

const MARKS = { waiting: "…", arrived: "✓", unsure: "?", wrong: "✕" };
const TRENDS = { "+": "good", "-": "bad", $: "gold" };
const CONFETTI = 36;

export const mark = (state) => MARKS[state] && h(`span.mark.${state}`, null, MARKS[state]);
export const forecast = (text) => h(`span.chip.${TRENDS[text[0]] || "unknown"}`, null, signed(text) || "?");

// `touch(key)` gives the properties of an element that can be touched, or nothing.
function grid({ columns, rows }, touch) {
  const heading = columns.some(Boolean) && h("tr", null, columns.map((text) => h("th", null, text)));
  const cell = (row) => (text, at) => h("td", null, at ? text : h("span.named", null, owner(row), text));
  return h("table.grid", null, heading, rows.map((row) => h(`tr.${row.tone}`, touch(row.key), row.cells.map(cell(row)))));
}

function track(path, touch) {
  const target = path.steps.at(-1) ?? (path.forecast || path.is_set ? path.start : 0);
  const spaces = path.prices.map((price, at) => {
    const space = at + 1;
    const states = [
      space === path.start && "start",
      path.steps.includes(space) && "passed",
      space === target && "target",
      space === path.seen && "seen",
      path.dividends[at] && "dividend",
    ];
    const step = { "--step": Math.max(path.steps.indexOf(space), 0) };
    return h(`span.space.${states.filter(Boolean).join(".")}`, { ...step, ...touch(`space/${path.company}/${space}`) }, price);
  });
  return h(`.track.${path.company}`, null, spaces);
}

function paths({ paths: all, cursor }, touch) {
  const hasPairs = all.length > 1 && !all.every((path) => path.note && !path.forecast && !path.steps.length);
  return all.map((path) => {
    const way = path.steps.length ? `${money(path.prices[path.start - 1])} → ${money(path.prices[path.steps.at(-1) - 1])}` : "";
    const words = [art(`company/${path.company}`), h("b", null, companyName(path.company)), hasPairs && forecast(path.forecast)];
    return h(
      `.path.${path.company === cursor ? "chosen" : ""}.${path.mark === "wrong" ? "astray" : ""}`,
      touch(`path/${path.company}`),
      h(".named", null, words, h("span.note", null, path.note || way), mark(path.mark)),
      track(path, touch),
    );
  });
}

function standings({ standings: all, company, podium }) {
  const most = Math.max(1, ...all.map((one) => Math.abs(one.total)));
  const rows = all.map((one, at) => {
    const gain = one.gain ? `${one.gain > 0 ? "+" : ""}${money(one.gain)}` : "";
    return h(
      `.standing.${one.leads ? "leads" : ""}`,
      { "--share": Math.abs(one.total) / most, "--turn": all.length - at },
      h(".named", null, meeple(one.player.colour), h("b", null, one.player.name), h("span.note", null, company ? `× ${one.total}` : one.note),
        h(`b.sum.${podium ? "" : one.gain < 0 ? "bad" : "good"}`, null, podium ? money(one.total) : gain)),
      h(".bar", null, h(`i.${/^[a-z]+$/.test(one.player.colour) ? one.player.colour : ""}`)),
    );
  });
  const scraps = Array.from({ length: podium ? CONFETTI : 0 }, (_, at) => h("i", { "--x": (at * 37) % 100, "--late": (at * 7) % 12, "--hue": at * 47 }));
  return [company && h(".emblem", null, art(`company/${company}`)), h(podium ? ".podium" : "", null, rows), podium && h(".confetti", null, scraps)];
}

function entry({ text, keys, cursor }, _touch, give) {
  const key = (label, at) => h(`button.${at === cursor ? "chosen" : ""}.${label.length > 1 ? "word" : ""}`, { onclick: () => give({ tap: [at, 0] }) }, label);
  return [h(".field", null, text), h(".keys", null, keys.map(key))];
}

// Turned on its side: a column for each player.
function sheet({ columns, rows, cursor, keys }, touch) {
  let next = 0;
  const lines = columns.map((column) => {
    const [from, to] = [next, next + (column.company ? 2 : 1)];
    next = to;
    const cell = (one, half) =>
      h(`td.${one.tone}.${half ? "split" : ""}.${one.key && one.key === cursor ? "chosen" : ""}.${one.is_wanted ? "wanted" : ""}`,
        { colSpan: column.company ? 1 : 2, ...touch(one.key) }, half && one.text === "0" && one.key !== cursor ? "·" : one.text);
    const label = h("th", touch(`price/${column.company}`), h("span.named", null, owner(column), column.label));
    return h("tr", null, label, rows.map((row) => row.cells.slice(from, to).map(cell)));
  });
  const names = rows.map((row) => h("th.player", { colSpan: 2, ...touch(row.key) }, row.player.colour && meeple(row.player.colour), h("span", null, row.player.name)));
  const pad = keys.map((label, at) => h(`button.${label.length > 2 ? "word" : ""}`, touch(`key/${at}`), label));
  return [h("table.sheet", null, h("tr", null, h("th.corner"), names), lines), pad.length > 0 && h(".keys.six", null, pad)];
}

function pairs({ forecasts, rows, taken, cursor }, touch) {
  return rows.map((row) => {
    const cell = (value) => {
      const key = `pair/${row.company}/${value}`;
      const states = [value === row.forecast && "set", (row.forecast || taken.includes(value)) && "taken", key === cursor && "chosen"];
      return h(`span.chip.${TRENDS[value[0]] || "unknown"}.${states.filter(Boolean).join(".")}`, touch(key), signed(value) || "?");
    };
    const words = [art(`company/${row.company}`), h("b", null, companyName(row.company)), h(`span.note.${row.tone}`, null, row.note)];
    return h(".path", null, h(".named", null, words), h(".pairs", null, forecasts.map(cell)));
  });
}

function event({ event: kind, path }, touch) {
  const emblem = () => art(`company/${path.company}`);
  return [h(`.event.${kind}`, null, emblem(), kind === "split" ? [h("b", null, "×2"), emblem()] : h("b", null, "✕")), track(path, touch)];
}

const awards = (all) => all.awards.map(({ player, title, reason }) => h(".standing.named.award", null, meeple(player.colour), h("", null, h("b", null, title), reason)));

const FIGURES = { Awards: awards, Grid: grid, Paths: paths, Standings: standings, Entry: entry, ScoreSheet: sheet, PairGrid: pairs, MarketEvent: event };

/** @param {TableScreen} screen */
export function figure(screen, touch, give = (_input) => {}) {
  if (screen.drawing) return h(".figure", touch("figure"), drawing(screen.drawing));
  if (!screen.figure) return null;
  const build = FIGURES[screen.figure.kind];
  return h(".figure", null, build ? build(screen.figure, touch, give) : h("p.quiet", null, link.words.look_at_table));
}
