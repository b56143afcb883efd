// The table's own screen, and its buttons.

import { art, companyName, h, lines, meeple, money, owner, show, signed, toast } from "./dom.js";
import { figure, forecast, mark } from "./figures.js";
import { link, send } from "./link.js";

const PHASES = 6;
const ARROWS = { back: "◀", up: "▲", down: "▼", next: "▶", menu: "☰" };

// A press names the screen that was showing when the finger came down, and is dropped if that has gone.
let touched;
const remember = () => {
  touched = link.state?.serial;
};
addEventListener("pointerdown", remember, true);
async function give(input) {
  const serial = touched ?? link.state?.serial;
  touched = undefined;
  const { isLost, refused } = await send({ serial, ...input });
  if (!isLost) toast(refused ?? "");
}

const touchable = (screen) => (key) => {
  if (!screen.values.includes(key)) return {};
  const onclick = (event) => {
    event.stopPropagation();
    give({ select: key });
  };
  return { onclick, role: "button", "data-key": key };
};

function header({ round, phase, step, first, time_left }, touch) {
  const steps = step !== null && h("span.steps", null, Array.from({ length: PHASES }, (_, at) => h(`i.${at < step ? "done" : at === step ? "now" : ""}`)));
  return h(
    "header",
    null,
    h("span.where", touch("phase"), h("span.round", null, round, time_left && h("small", null, time_left)), steps, h("b", null, phase)),
    first && h("span.named.first", { title: link.words.first, ...touch("first") }, meeple(first.colour), h("span", null, first.name)),
  );
}

function quote({ company, price, change, event, forecast: pair, mark: state }, touch) {
  const trend = event
    ? h(`span.badge.${event}`, null, event === "split" ? "×2" : "✕")
    : change !== 0 && h(`span.change.${change > 0 ? "good" : "bad"}`, null, `${change > 0 ? "▲" : "▼"}${Math.abs(change)}`);
  return h(
    `.quote.${company}.${state}`,
    touch(`price/${company}`),
    h(".name", null, companyName(company), pair && forecast(pair)),
    h(".price", null, art(`company/${company}`), h("b", null, price === null ? "?" : money(price)), trend || (state !== "arrived" && mark(state))),
  );
}

/** @param {TableScreen} screen */
export function showStatus(element, screen, canTouch) {
  const touch = canTouch ? touchable(screen) : () => ({});
  const ticker = screen.figure?.kind === "ScoreSheet" ? [] : screen.ticker;
  show(element, [screen.header, ticker, canTouch && screen.values], () => [
    screen.header && header(screen.header, touch),
    ticker.length > 0 && h(".ticker", null, ticker.map((one) => quote(one, touch))),
  ]);
}

/** @param {Row} one @param {TableScreen} screen */
function row(one, at, screen) {
  const tap = (step) => (event) => {
    event.stopPropagation();
    give({ tap: [at, step] });
  };
  const signs = /\d/.test(one.value) ? "−+" : "◀▶";
  return h(
    `.row.${one.tone}.${at === screen.cursor ? "chosen" : ""}`,
    { role: "button", onclick: tap(0), "data-key": one.key },
    h("span.named", null, owner(one), signed(one.label)),
    h("b.value", null, one.value),
    one.adjustable && [-1, 1].map((step, side) => h("button.step", { onclick: tap(step) }, signs[side])),
  );
}

/** @param {TableScreen} screen */
export function showTable(element, screen) {
  if (!element.children.length) element.append(h(".words"), h(".shape"), h(".rows"));
  const [words, shape, rows] = element.children;
  const isNew = element.dataset.screen !== screen.name;
  element.dataset.screen = screen.name;
  element.onclick = screen.figure?.kind === "MarketEvent" ? () => give({ press: "next" }) : null;
  show(words, [screen.title, screen.lines, screen.notice], () => [
    h("h1", null, screen.title),
    screen.notice && h(`p.notice.${screen.notice.tone}`, null, screen.notice.text),
    lines(screen.lines),
  ]);
  show(shape, [screen.figure, screen.values], () => figure(screen, touchable(screen), give));
  show(rows, [screen.rows, screen.cursor], () => screen.rows.map((one, at) => row(one, at, screen)));
  if (isNew && !element.hidden) element.parentElement.scrollTo(0, 0);
  const chosen = shape.querySelector(".sheet .chosen") ?? (screen.cursor > 0 && rows.children[screen.cursor]);
  if (chosen && chosen !== element.chosen) chosen.scrollIntoView({ block: "nearest" });
  element.chosen = chosen;
}

export function showButtons(element, labels) {
  const button = ([press, arrow]) =>
    h(`button.${press}`, { disabled: !labels[press], onclick: () => give({ press }), "data-key": press },
      h("small", null, `${arrow} ${link.words[press] ?? ""}`), labels[press]);
  show(element, [labels, link.language], () => Object.entries(ARROWS).map(button));
}
