// A player's own page: choosing a seat, and then the panels that the table sends for it.

import { art, h, meeple, show, toast } from "./dom.js";
import { filePicker, scaled, upload } from "./files.js";
import { link, remembered, send } from "./link.js";
import { downloads } from "./results.js";
import { lines } from "./table.js";

const set = (key, value) => send({ set: key, value: String(value) });
const unanswered = new Map(); // counts that were touched faster than the table has answered
const opened = new Map(); // panels that the player has unfolded or folded

function count({ key, label, value, most, art: picture }) {
  const now = () => unanswered.get(key)?.value ?? Number(value);
  const figure = h("b.count", null, now());
  const change = (step) => async () => {
    const wanted = { value: now() + step };
    if (wanted.value < 0 || (step > 0 && wanted.value > most)) return;
    unanswered.set(key, wanted);
    figure.textContent = wanted.value;
    await set(key, wanted.value);
    if (unanswered.get(key) !== wanted) return;
    unanswered.delete(key);
    figure.textContent = value;
  };
  const button = (step, sign, name) => h("button.step", { onclick: change(step), "aria-label": `${label}: ${name}` }, sign);
  return h(`.control.${now() ? "" : "empty"}`, { "data-key": key }, h("span.named", null, art(picture), label), button(-1, "−", link.words.less), figure, button(1, "+", link.words.add));
}

function typed({ kind, key, label, value, most }) {
  const isNumber = kind === "number";
  const input = h("input", {
    value,
    maxLength: isNumber ? 6 : most,
    inputMode: isNumber ? "numeric" : "text",
    autocomplete: "off",
    "aria-label": label,
    onfocus: () => input.select(),
    onchange: () => set(key, isNumber ? input.value.replace(/[$\s]|k$/gi, "") || 0 : input.value),
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && input.blur(),
  });
  return h(".control", { "data-key": key }, isNumber && h("span.named", null, label), isNumber && h("b", null, "$"), input, h("button.word", { onclick: () => input.blur() }, link.words.ok));
}

function choice({ key, value, options }) {
  const option = (one) =>
    h(`button.${one.value === value ? "chosen" : ""}`, { onclick: () => set(key, one.value), "data-value": one.value, "aria-pressed": one.value === value }, art(one.art), h("span", null, one.label));
  return h(".options", { "data-key": key }, options.map(option));
}

const CONTROLS = {
  count,
  choice,
  number: typed,
  text: typed,
  fact: ({ label, value, art: picture }) => h(".control.fact", null, h("span.named", null, art(picture), label), h("b", null, value)),
  button: ({ key, label }) => h("button.main", { onclick: () => set(key, ""), "data-key": key }, label),
  photo: ({ key, label, value }) =>
    filePicker(key, label, { accept: "image/*", capture: "environment" }, async ([file]) => {
      const photo = await scaled(file);
      if (photo) upload(`count/${value}`, photo);
    }),
};

function showPanel(element, panel) {
  // A field that is being typed in stays as it is until it is left.
  if (element.contains(document.activeElement) && document.activeElement.matches("input:not([type=file])")) return;
  if (element.wasFolded !== panel.is_folded && !(element.isInUse && panel.controls.some((one) => one.kind === "count"))) opened.delete(panel.key);
  else if (element.wasFolded !== panel.is_folded) opened.set(panel.key, true);
  element.wasFolded = panel.is_folded;
  element.className = `panel ${panel.tone}`;
  element.open = opened.get(panel.key) ?? !panel.is_folded;
  show(element, panel, () => [
    h("summary", { hidden: !panel.title, onclick: () => opened.set(panel.key, !element.open) }, panel.title),
    lines(panel.lines),
    panel.controls.map((control) => CONTROLS[control.kind](control)),
  ]);
}

function showPanels(element, panels) {
  const old = new Map([...element.children].map((child) => [child.dataset.panel, child]));
  const shown = panels.map((panel) => old.get(panel.key) ?? h("details", { "data-panel": panel.key }));
  old.forEach((child) => shown.includes(child) || child.remove());
  shown.forEach((child, at) => {
    if (element.children[at] !== child) element.insertBefore(child, element.children[at] ?? null);
    child.onpointerdown = ({ target }) => (child.isInUse = target.matches(".step"));
    showPanel(child, panels[at]);
  });
  if (element.contains(document.activeElement.closest("input"))) return;
  const arrived = shown.filter((child) => child.open && !old.has(child.dataset.panel));
  arrived.slice(0, 2).reverse().forEach((child) => child.scrollIntoView({ block: "nearest" }));
}

async function sit(seat) {
  const waiting = setTimeout(toast, 400, link.words.asking, "plain", 0);
  const { secret } = await send({ sit: seat }, { isSlow: true });
  clearTimeout(waiting);
  if (!secret) return;
  remembered("secret", secret);
  toast("");
}

function seats(all) {
  const seat = (one, at) =>
    h("button.row", { disabled: one.is_taken, onclick: () => sit(at), "data-seat": at }, h("span.named", null, meeple(one.colour), one.name), h("span.quiet", null, one.is_taken && link.words.taken));
  return [h("h1", null, link.words.which_seat), all.length ? all.map(seat) : lines([link.words.no_game])];
}

export function showSeat(element, state) {
  if (!element.children.length) element.append(h(""), h(".panels"));
  const [top, panels] = element.children;
  const own = state.seats[state.seat];
  const { title, notice } = state.screen;
  show(top, own ? [own, title, notice, state.result, link.language] : [state.seats, link.language], () =>
    own
      ? [
          h(".own", null, h("span.named", null, meeple(own.colour), h("b", null, own.name)), h("span.prompt", null, title)),
          notice?.tone === "bad" && h("p.notice.bad", null, notice.text),
          state.result && h(".panel.good", null, h("h2", null, link.words.save), downloads(state.result)),
        ]
      : seats(state.seats),
  );
  showPanels(panels, state.panels);
}
