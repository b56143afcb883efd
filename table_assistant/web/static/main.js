// The four tabs, kept in step with the table.

import { h, show, toast } from "./dom.js";
import { connect, link, remembered } from "./link.js";
import { showMore } from "./more.js";
import { showResults } from "./results.js";
import { showSeat } from "./seat.js";
import { showButtons, showStatus, showTable } from "./table.js";

const TABS = ["table", "seat", "results", "more"];
const part = (id) => document.getElementById(id);
const wide = matchMedia("(min-width: 900px) and (orientation: landscape)");
const LEAST_ZOOM = 0.6;
let tab = TABS.find((name) => name === remembered("tab")) ?? (wide.matches ? "table" : "seat");
let wasUp = true;

function choose(name) {
  tab = remembered("tab", name);
  document.querySelector("main").scrollTo(0, 0);
  render();
}

// Nobody scrolls a television.
function fit(table) {
  const main = table.parentElement;
  table.style.zoom = "";
  for (let zoom = 0.95; wide.matches && !table.hidden && zoom > LEAST_ZOOM && main.scrollHeight > main.clientHeight; zoom -= 0.05) {
    table.style.zoom = zoom;
  }
}

function render() {
  const { state, words, isUp, isGone } = link;
  document.body.classList.toggle("lost", !isUp);
  if (!isUp || !wasUp) toast(isUp ? "" : (isGone ? words.gone : words.reconnecting) ?? "…", "warn", 0);
  wasUp = isUp;
  if (!state || !words.table) return;
  const isDue = state.panels.some((panel) => panel.tone === "warn");
  const button = (name) => h(`button.${name === tab ? "chosen" : ""}.${name === "seat" && isDue ? "due" : ""}`, { onclick: () => choose(name), "data-tab": name }, words[name]);
  show(part("tabs"), [tab, isDue, link.language], () => TABS.map(button));
  for (const name of TABS) part(name).hidden = name !== tab;
  part("buttons").hidden = tab !== "table";
  part("status").hidden = tab !== "table" && tab !== "seat";
  showStatus(part("status"), state.screen, tab === "table");
  showTable(part("table"), state.screen);
  showButtons(part("buttons"), state.screen.buttons);
  showSeat(part("seat"), state);
  showMore(part("more"), state);
  fit(part("table"));
  const results = tab === "results" && `${link.language} ${state.result}`;
  if (results && results !== part("results").shown) showResults(part("results"));
  part("results").shown = results;
}

addEventListener("focusout", () => setTimeout(render, 300)); // after the touch that left the field
addEventListener("resize", render);
connect(render);
