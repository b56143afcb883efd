// The socket to the table. A phone that sleeps loses it, so it is opened again until it holds.

import { root, toast } from "./dom.js";

const ADDRESS_GONE = 4404;
const RETRY_MS = 700;
const REPLY_MS = 4000;
const PATIENCE_MS = 20000;

// A private window may refuse storage. The seat then lasts until the page is closed.
const unsaved = {};
/** @param {string} key @param {string} [value] @returns {string} */
export function remembered(key, value) {
  if (value !== undefined) unsaved[key] = value;
  try {
    if (value !== undefined) localStorage.setItem(`${root}/${key}`, value);
    return localStorage.getItem(`${root}/${key}`) ?? "";
  } catch {
    return unsaved[key] ?? "";
  }
}

/** @type {Link} */
export const link = { state: null, words: {}, language: "", languages: {}, isUp: false, isGone: false, changed() {} };
/** @type {WebSocket | null} */
let socket = null;
let lastId = 0;
/** @type {Map<number, (reply: Reply) => void>} */
const awaited = new Map();

/** @param {object} message @returns {Promise<Reply>} */
export async function send(message, { isSlow = false } = {}) {
  if (socket?.readyState !== WebSocket.OPEN) return { isLost: true };
  const id = ++lastId;
  socket.send(JSON.stringify({ id, ...message }));
  // After a sleep or a power cut a socket can look open for a minute. Silence shows that it is not.
  const timer = isSlow ? undefined : setTimeout(lose, REPLY_MS, socket);
  document.body.setAttribute("aria-busy", "true");
  const reply = await new Promise((resolve) => awaited.set(id, resolve));
  document.body.setAttribute("aria-busy", String(awaited.size > 0));
  clearTimeout(timer);
  return reply;
}

// Waits until the table answers. Android cuts the socket while its file picker is open.
export async function ready() {
  for (const until = Date.now() + PATIENCE_MS; Date.now() < until && !link.isGone; ) {
    if (link.isUp && !(await send({ alive: true })).isLost) return true;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return false;
}

/**
 * Sends what the player asks for, again if the socket was lost, and says so if it is refused.
 * @param {object} message
 */
export async function ask(message, options = {}) {
  let reply = await send(message, options);
  if (reply.isLost && (await ready())) reply = await send(message, options);
  if (link.isUp) toast(reply.isLost ? link.words.failed : (reply.refused ?? ""));
  return reply;
}

export async function hello() {
  const language = remembered("language") || navigator.language.slice(0, 2);
  const reply = await send({ hello: remembered("secret"), language });
  if (!reply.words) return;
  Object.assign(link, { words: reply.words, language: reply.language, languages: reply.languages, isUp: true });
  document.documentElement.lang = link.language;
  document.title = link.words.title;
  link.changed();
}

/** @param {WebSocket} lost @param {number} [code] */
function lose(lost, code) {
  if (lost !== socket) return;
  socket = null;
  lost.close();
  for (const resolve of awaited.values()) resolve({ isLost: true });
  awaited.clear();
  Object.assign(link, { isUp: false, isGone: code === ADDRESS_GONE });
  link.changed();
  if (!link.isGone) setTimeout(reopen, RETRY_MS);
}

async function reopen() {
  const page = await fetch(root, { method: "HEAD", signal: AbortSignal.timeout?.(REPLY_MS) }).catch(() => null);
  link.isGone = page?.status === 404;
  if (link.isGone) link.changed();
  else if (page) open();
  else setTimeout(reopen, RETRY_MS);
}

function open() {
  const own = new WebSocket(`ws://${location.host}${root}/socket`);
  socket = own;
  // Safari can leave one connecting for good.
  setTimeout(() => own.readyState === WebSocket.CONNECTING && lose(own), REPLY_MS);
  own.addEventListener("open", hello);
  own.addEventListener("close", (event) => lose(own, event.code));
  own.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (own !== socket) return;
    if (message.state) {
      link.state = message.state;
      if (link.isUp) link.changed();
    } else {
      awaited.get(message.id)?.(message);
      awaited.delete(message.id);
    }
  });
}

/** @param {() => void} onChange */
export function connect(onChange) {
  link.changed = onChange;
  open();
  const check = () => !document.hidden && link.isUp && send({ alive: true });
  document.addEventListener("visibilitychange", check);
  setInterval(check, 5000);
}

/**
 * Fetches from the table. Gives null once it has told the player why not.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options = {}) {
  const headers = { Authorization: `Bearer ${remembered("secret")}` };
  try {
    const response = await fetch(`${root}/${path}?language=${link.language}`, { headers, ...options });
    if (response.ok) return response;
    toast((await response.json()).refused);
  } catch {
    toast(link.words.failed);
  }
  return null;
}
