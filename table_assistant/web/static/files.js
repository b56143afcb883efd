// Photos on their way to the table, and files on their way from it.

import { h, toast } from "./dom.js";
import { link, request } from "./link.js";

const LONGEST_SIDE = 2304; // as much as the reader uses

// As an upright JPEG, whatever the phone took it as.
export async function scaled(file) {
  const image = h("img", { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    const zoom = Math.min(1, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
    const canvas = h("canvas", { width: image.naturalWidth * zoom, height: image.naturalHeight * zoom });
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.93));
  } catch {
    toast(link.words.no_photo);
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

export async function upload(path, body) {
  toast(link.words.working, "plain", 0);
  const response = await request(path, { method: "POST", body });
  if (response) toast((await response.json()).said, "good", 8);
}

export async function download(path) {
  toast(link.words.working, "plain", 0);
  const response = await request(path);
  if (!response) return;
  const [, name] = response.headers.get("Content-Disposition").match(/"(.+)"/);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  toast("");
}

export function filePicker(key, label, properties, chosen) {
  const onchange = ({ target }) => {
    const files = [...target.files];
    target.value = "";
    if (files.length) chosen(files);
  };
  return h("label.button", null, label, h("input", { type: "file", "data-key": key, onchange, ...properties }));
}
