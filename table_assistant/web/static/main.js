// The four tabs, kept in step with the table.

import { h, part, show, toast } from "./dom.js";
import { connect, link, remembered } from "./link.js";
import { showMore } from "./more.js";
import { showResults } from "./results.js";
import { showSeat } from "./seat.js";
import { steadily } from "./steady.js";
import { showButtons, showStatus, showTable } from "./table.js";

const TABS = ["table", "seat", "results", "more"];
const television = matchMedia("(min-width: 900px) and (min-height: 500px) and (orientation: landscape)");
const LEAST_ZOOM = 0.6;
let tab = TABS.find((name) => name === remembered("tab")) ?? (television.matches ? "table" : "seat");
let wasUp = true;

/** @param {string} name */
function choose(name) {
  tab = remembered("tab", name);
  part("main").scrollTo(0, 0);
  render();
}

// Nobody scrolls a television.
function fit() {
  const [main, table] = [part("main"), part("table")];
  table.style.zoom = "";
  for (let zoom = 0.95; television.matches && !table.hidden && zoom > LEAST_ZOOM && main.scrollHeight > main.clientHeight; zoom -= 0.05) {
    table.style.zoom = String(zoom);
  }
}

/** @param {State} state */
function showFrame(state) {
  const { words } = link;
  const isDue = state.panels.some((panel) => panel.tone === "warn");
  const button = (name) => h(`button.${name === tab ? "chosen" : ""}.${name === "seat" && isDue ? "due" : ""}`, { onclick: () => choose(name), "data-tab": name }, words[name]);
  show(part("tabs"), [tab, isDue, link.language], () => TABS.map(button));
  for (const name of TABS) part(name).hidden = name !== tab;
  part("buttons").hidden = tab !== "table";
  part("status").hidden = tab !== "table" && tab !== "seat";
  part("remark").hidden = !state.remark;
  part("remark").textContent = state.remark;
  part("asking").hidden = !state.code || !link.isUp;
  show(part("asking"), [state.code, link.language], () => [h("p", null, words.asking), h("b", null, state.code)]);
  showStatus(part("status"), state.screen, tab === "table");
}

function render() {
  const { state, words, isUp, isGone } = link;
  document.body.classList.toggle("lost", !isUp);
  if (!isUp || !wasUp) toast(isUp ? "" : ((isGone ? words.gone : words.reconnecting) ?? "…"), "warn", 0);
  wasUp = isUp;
  if (!state || !words.table) return;
  steadily(part("seat"), () => {
    showFrame(state);
    showSeat(part("seat"), state);
  });
  showTable(part("table"), state.screen);
  showButtons(part("buttons"), state.screen.buttons);
  showMore(part("more"), state);
  showResults(part("results"));
  fit();
}

addEventListener("resize", render);
connect(render);
