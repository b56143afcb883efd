// A control that has only just come under a finger ignores it: that touch was meant for what lay there before.

const CONTROLS = "button, summary";
const SETTLE_MS = 450;
const LEAST_PIXELS = 6;

/** When each control that has moved can be touched again. @type {Map<string, number>} */
const settlesAt = new Map();

// The same for a control and for the one that is built in its place.
const identity = (one) =>
  [one.closest("[data-panel]")?.dataset.panel, one.closest("[data-key]")?.dataset.key, one.dataset.value, one.dataset.step, one.tagName].join();

/** @param {HTMLElement} section */
function controls(section) {
  const all = section.hidden ? [] : [...section.querySelectorAll(CONTROLS)];
  return all.filter((one) => one.matches("summary") || !one.closest("details:not([open])"));
}

/**
 * Carries out a change to the section, and guards whatever that moves or brings.
 * @param {HTMLElement} section
 * @param {() => void} change
 */
export function steadily(section, change) {
  const before = new Map(controls(section).map((one) => [identity(one), one.getBoundingClientRect().top]));
  change();
  const now = performance.now();
  const after = controls(section).map((one) => ({ one, id: identity(one), top: one.getBoundingClientRect().top }));
  for (const { one, id, top } of after) {
    if (before.size && Math.abs(top - (before.get(id) ?? Infinity)) > LEAST_PIXELS) settlesAt.set(id, now + SETTLE_MS);
    if ((settlesAt.get(id) ?? 0) > now) settle(one, id);
  }
}

function settle(one, id) {
  const left = (settlesAt.get(id) ?? 0) - performance.now();
  one.classList.toggle("settling", left > 0);
  if (left > 0) setTimeout(settle, left, one, id);
}

addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element && event.target.closest(".settling"))) return;
    event.stopPropagation();
    event.preventDefault();
  },
  true,
);
