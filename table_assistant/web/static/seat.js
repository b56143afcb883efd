// A player's own page: choosing a seat, and then the panels that the table sends for it.

import { art, built, fact, h, lines, meeple, show } from "./dom.js";
import { filePicker, scaled, upload } from "./files.js";
import { ask, link, remembered } from "./link.js";
import { downloads } from "./results.js";

/** Counts that were touched faster than the table has answered. @type {Map<string, {value: number}>} */
const unanswered = new Map();
/** Panels that the player has unfolded or folded. @type {Map<string, boolean>} */
const opened = new Map();
/** The table's answer to what was typed last, while that is on its way. @type {Promise<Reply> | null} */
let typing = null;
let isBusy = false;

const set = (key, value) => ask({ set: key, value: String(value) });
const field = () => (document.activeElement instanceof HTMLInputElement && document.activeElement.type === "text" ? document.activeElement : null);

// What was typed goes first, and if that is refused, so is the touch. A second touch before the answer is dropped.
const once = (run) => async () => {
  if (isBusy) return;
  isBusy = true;
  try {
    if (!(await typing)?.refused) await run();
  } finally {
    isBusy = false;
  }
};

/** @param {Control} control */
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
    rebuild(key);
  };
  const button = (step, sign, name) => h("button.step", { onclick: change(step), "data-step": step, "aria-label": `${label}: ${name}` }, sign);
  return h(`.control.${now() ? "" : "empty"}`, { "data-key": key }, h("span.named", null, art(picture), label), button(-1, "−", link.words.less), figure, button(1, "+", link.words.add));
}

// Shows what the table has of a control, whatever was typed or touched.
function rebuild(key) {
  const panel = document.querySelector(`#seat [data-key="${CSS.escape(key)}"]`)?.closest("details");
  if (panel) built.delete(panel);
  link.changed();
}

/** @param {Control} control */
function typed({ kind, key, label, value, most }) {
  const isMoney = kind === "money";
  const onblur = async () => {
    if (input.value !== value) {
      typing = set(key, input.value);
      await typing;
    }
    // Only after the touch that left the field has landed.
    setTimeout(() => {
      typing = null;
      rebuild(key);
    }, 300);
  };
  const onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) input.blur();
  };
  const input = h("input", {
    value,
    maxLength: isMoney ? 12 : most,
    inputMode: isMoney ? "numeric" : "text",
    enterKeyHint: "done",
    autocomplete: "off",
    "aria-label": label,
    onfocus: () => input.select(),
    onclick: () => setTimeout(() => input.value === value && input.select()), // WebKit drops the selection after the click
    onblur,
    onkeydown,
  });
  return h(".control", { "data-key": key }, isMoney && h("span.named", null, label), isMoney && h("b", null, "$"), input, h("button.word", null, link.words.ok));
}

/** @param {Control} control */
function choice({ key, value, options }) {
  const option = (one) =>
    h(`button.${one.value === value ? "chosen" : ""}`, { onclick: () => set(key, one.value), "data-value": one.value, "aria-pressed": one.value === value }, art(one.art), h("span", null, one.label));
  return h(".options", { "data-key": key }, options.map(option));
}

/** @type {Record<Control["kind"], (control: Control) => HTMLElement>} */
const CONTROLS = {
  count,
  choice,
  money: typed,
  text: typed,
  fact: ({ label, value, art: picture }) => fact(label, value, picture),
  button: ({ key, label, value }) => h(`button.${value ? "pressed" : "main"}`, { onclick: once(() => set(key, "")), "data-key": key, "aria-pressed": Boolean(value) }, label),
  photo: ({ key, label, value }) =>
    filePicker(key, label, { accept: "image/*", capture: "environment" }, async ([file]) => {
      const photo = await scaled(file);
      if (photo) upload(`count/${value}`, photo);
    }),
};

/** @param {Panel} panel */
function showPanel(element, panel) {
  if (element.contains(field())) return; // it stays as it is until the field is left
  if (element.wasFolded !== panel.is_folded) {
    // One that is being counted in does not fold away between two touches.
    if (element.isInUse) opened.set(panel.key, true);
    else opened.delete(panel.key);
  }
  element.wasFolded = panel.is_folded;
  element.className = `panel ${panel.tone}`;
  element.open = opened.get(panel.key) ?? !panel.is_folded;
  show(element, [panel, link.language], () => [
    h("summary", { hidden: !panel.title, onclick: () => opened.set(panel.key, !element.open) }, panel.title),
    lines(panel.lines),
    panel.controls.map((control) => CONTROLS[control.kind](control)),
  ]);
}

/** @param {Panel} panel */
function newPanel({ key }) {
  const onpointerdown = ({ target }) => {
    element.isInUse = target.matches(".step");
  };
  const element = h("details", { "data-panel": key, onpointerdown });
  return element;
}

/** @param {Panel[]} panels */
function showPanels(element, panels) {
  const old = new Map([...element.children].map((child) => [child.dataset.panel, child]));
  const shown = panels.map((panel) => old.get(panel.key) ?? newPanel(panel));
  for (const child of old.values()) if (!shown.includes(child)) child.remove();
  shown.forEach((child, at) => {
    // Moving the panel that is being typed in would take the keyboard away, so the others move round it.
    while (child.contains(field()) && element.children[at] !== child) element.append(element.children[at]);
    if (element.children[at] !== child) element.insertBefore(child, element.children[at] ?? null);
    showPanel(child, panels[at]);
  });
  const arrived = field() ? [] : shown.filter((child) => child.open && !old.has(child.dataset.panel));
  for (const child of arrived.slice(0, 2).reverse()) child.scrollIntoView({ block: "nearest" });
  arrived[0]?.firstChild.scrollIntoView({ block: "nearest" }); // of a tall one, the title
}

async function sit(seat) {
  const { secret } = await ask({ sit: seat }, { isSlow: true });
  if (secret) remembered("secret", secret);
}

/** @param {State["seats"]} all */
function seats(all) {
  const seat = (one, at) =>
    h("button.row", { disabled: one.is_taken, onclick: once(() => sit(at)), "data-key": `seat/${at}` }, h("span.named", null, meeple(one.colour), one.name), h("span.quiet", null, one.is_taken && link.words.taken));
  return all.length ? [h("h1", null, link.words.which_seat), all.map(seat)] : [h("h1", null, link.words.no_game), lines([link.words.open_game])];
}

/** @param {State} state */
export function showSeat(element, state) {
  if (!element.children.length) element.append(h(""), h(".panels"));
  const [top, panels] = element.children;
  const own = state.seat === null ? null : state.seats[state.seat];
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

// On an iPhone a touch on a button leaves the field in focus, and what was typed would not be sent.
addEventListener("click", ({ target }) => target !== field() && field()?.blur(), true);
document.addEventListener("visibilitychange", () => document.hidden && field()?.blur());
