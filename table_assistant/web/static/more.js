// The language, the rules to read alone, and what the host can do from a phone.

import { h, lines, part, show } from "./dom.js";
import { figure } from "./figures.js";
import { download, filePicker, scaled, upload } from "./files.js";
import { ask, hello, link, ready, remembered, request } from "./link.js";

async function allowed(task) {
  await ready();
  return (await ask({ ask: task }, { isSlow: true })).grant;
}

async function teach(files) {
  const form = new FormData();
  for (const file of files.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }))) {
    const photo = await scaled(file);
    if (!photo) return;
    form.append("photo", photo);
  }
  const grant = await allowed("teach");
  if (grant) upload(`teach/${grant}`, form);
}

async function backUp() {
  const grant = await allowed("backup");
  if (grant && (await download(`backup/${grant}`))) part("keep").hidden = false;
}

/** @param {File[]} files */
async function restore([file]) {
  const grant = await allowed("restore");
  if (grant) upload(`restore/${grant}`, file);
}

function languages() {
  const choose = (code) => () => {
    remembered("language", code);
    hello();
  };
  const option = ([code, name]) => h(`button.${code === link.language ? "chosen" : ""}`, { onclick: choose(code), "data-value": code }, name);
  return h(".options", { "data-key": "language" }, Object.entries(link.languages).map(option));
}

function rules() {
  const pages = h("");
  const page = (screen) => h("article", null, h("h2", null, screen.title), lines(screen.lines), figure(screen, () => ({})));
  const ontoggle = async ({ target }) => {
    const response = target.open && (await request("rules"));
    if (response) pages.replaceChildren(...(await response.json()).map(page));
  };
  return h("details.panel", { ontoggle, "data-panel": "rules" }, h("summary", null, link.words.rules), pages);
}

async function leave({ target }) {
  const isSure = target.textContent === link.words.sure;
  target.textContent = link.words.sure;
  if (!isSure || (await ask({ leave: true })).isLost) return;
  remembered("secret", "");
  hello();
}

/** @param {State} state */
export function showMore(element, state) {
  const { words } = link;
  show(element, [link.language, state.seat], () => [
    h(".panel", null, h("h2", null, words.language), languages()),
    rules(),
    h(
      ".panel",
      null,
      h("h2", null, words.host),
      lines([words.host_note]),
      filePicker("teach", words.teach, { accept: "image/*", multiple: true }, teach),
      h("button", { onclick: backUp, "data-key": "backup" }, words.backup),
      h("p.notice.warn", { id: "keep", hidden: true }, words.keep),
      filePicker("restore", words.restore, { accept: ".zip,application/zip" }, restore),
    ),
    state.seat !== null && h("button", { onclick: leave, "data-key": "leave" }, words.leave),
  ]);
}
