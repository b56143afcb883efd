// The socket to the table. A phone that sleeps loses it, so it is opened again until it holds.

import { root, toast } from "./dom.js";

const ADDRESS_GONE = 4404;
const RETRY_MS = 700;
const REPLY_MS = 4000;

// A private window may refuse storage. The seat then lasts until the page is closed.
const unsaved = {};
export function remembered(key, value) {
  if (value !== undefined) unsaved[key] = value;
  try {
    if (value !== undefined) localStorage.setItem(`${root}/${key}`, value);
    return localStorage.getItem(`${root}/${key}`) ?? "";
  } catch {
    return unsaved[key] ?? "";
  }
}

export const link = { state: null, words: {}, language: "", languages: {}, isUp: false, isGone: false };
let socket;
let changed;
let lastId = 0;
const awaited = new Map();

export function send(message, { isSlow = false } = {}) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve({ isLost: true });
  const id = ++lastId;
  socket.send(JSON.stringify({ id, ...message }));
  // After a sleep or a power cut a socket can look open for a minute. Silence shows that it is not.
  const timer = isSlow ? null : setTimeout(lose, REPLY_MS, socket);
  return new Promise((resolve) => awaited.set(id, resolve)).then((reply) => {
    clearTimeout(timer);
    if (reply.refused) toast(reply.refused);
    return reply;
  });
}

export async function hello() {
  const language = remembered("language") || navigator.language.slice(0, 2);
  const reply = await send({ hello: remembered("secret"), language });
  if (!reply.words) return;
  Object.assign(link, { words: reply.words, language: reply.language, languages: reply.languages, isUp: true });
  document.documentElement.lang = reply.language;
  changed();
}

function lose(lost, code) {
  if (lost !== socket) return;
  socket = null;
  lost.close();
  awaited.forEach((resolve) => resolve({ isLost: true }));
  awaited.clear();
  Object.assign(link, { isUp: false, isGone: code === ADDRESS_GONE });
  changed();
  if (!link.isGone) setTimeout(reopen, RETRY_MS);
}

async function reopen() {
  const page = await fetch(root, { method: "HEAD", signal: AbortSignal.timeout?.(REPLY_MS) }).catch(() => null);
  link.isGone = page?.status === 404;
  if (link.isGone) changed();
  else if (page) open();
  else setTimeout(reopen, RETRY_MS);
}

function open() {
  const own = (socket = new WebSocket(`ws://${location.host}${root}/socket`));
  own.onopen = hello;
  own.onclose = (event) => lose(own, event.code);
  own.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (own !== socket) return;
    if (message.state) {
      link.state = message.state;
      if (link.isUp) changed();
    } else {
      awaited.get(message.id)?.(message);
      awaited.delete(message.id);
    }
  };
}

export function connect(onChange) {
  changed = onChange;
  open();
  const check = () => !document.hidden && link.isUp && send({ alive: true });
  document.addEventListener("visibilitychange", check);
  setInterval(check, 5000);
}

// Gives null once it has told the player why not.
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
