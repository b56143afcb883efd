// Elements are only ever built from text nodes, so a name stays text.

export const root = `/${location.pathname.split("/")[1]}`;
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * h("button.big.chosen", {onclick}, ...children). Children that are false, null or "" are left out.
 * @param {string} spec
 * @param {Record<string, any> | null} [properties]
 * @returns {any}
 */
export function h(spec, properties, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(properties || {})) {
    if (value === undefined) continue;
    // As a property, a handler that happened to return false would cancel the touch or the key.
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.flat(3).filter((child) => child || child === 0));
  return element;
}

export const money = (dollars) => (dollars < 0 ? `−$${-dollars}` : `$${dollars}`);
export const signed = (text) => text.replace(/^-/, "−");
export const companyName = (company) => company[0].toUpperCase() + company.slice(1);
export const art = (name) => name && h(`img.art.${name.split("/")[0]}`, { src: `${root}/art/${name}`, alt: "" });
export const meeple = (colour) => art(colour && `meeple/${encodeURIComponent(colour)}`);
export const owner = ({ company, colour }) => [meeple(colour), art(company && `company/${company}`)];
export const drawing = (svg) => h("img.drawing", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "" });
export const fact = (label, value, picture = "") => h(".control.fact", null, h("span.named", null, art(picture), label), h("b", null, value));
/** @param {string[]} texts */
export const lines = (texts) => texts.length > 0 && h(texts.length > 1 ? "ul.lines" : "ul.lines.lone", null, texts.map((text) => h("li", null, text)));

/** What each element was last built from. @type {WeakMap<Element, string>} */
export const built = new WeakMap();

// Builds the contents anew only when what they show has changed.
export function show(element, shown, build) {
  const text = JSON.stringify(shown);
  if (built.get(element) === text) return;
  built.set(element, text);
  element.replaceChildren(...[build()].flat(3).filter(Boolean));
}

let toastTimer;
export function toast(text, tone = "warn", seconds = 5) {
  const element = part("toast");
  element.textContent = text;
  element.className = `notice ${tone}`;
  element.hidden = !text;
  clearTimeout(toastTimer);
  if (seconds) toastTimer = setTimeout(toast, seconds * 1000, "");
}
