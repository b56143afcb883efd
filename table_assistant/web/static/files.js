// Photos on their way to the table, and files on their way from it.

import { h, part, toast } from "./dom.js";
import { link, ready, request } from "./link.js";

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
  await ready();
  toast(link.words.working, "plain", 0);
  const response = await request(path, { method: "POST", body });
  if (response) toast((await response.json()).said, "good", 8);
}

export async function download(path) {
  toast(link.words.working, "plain", 0);
  const response = await request(path);
  if (!response) return false;
  const name = response.headers.get("Content-Disposition")?.split('"')[1];
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  toast("");
  return true;
}

/** @type {(files: File[]) => void} */
let onChosen;

// One input serves every button, since a button may be built anew while the picker is open.
const picker = /** @type {HTMLInputElement} */ (part("picker"));
picker.addEventListener("change", () => {
  const files = [...(picker.files ?? [])];
  picker.value = "";
  if (files.length) onChosen(files);
});

/**
 * @param {string} key
 * @param {string} label
 * @param {{accept: string, multiple?: boolean, capture?: string}} wanted
 * @param {(files: File[]) => void} chosen
 */
export function filePicker(key, label, wanted, chosen) {
  const { accept, multiple = false, capture } = wanted;
  const onclick = () => {
    Object.assign(picker, { accept, multiple });
    if (capture) picker.setAttribute("capture", capture);
    else picker.removeAttribute("capture");
    onChosen = chosen;
    picker.click();
  };
  return h("button", { onclick, "data-key": key }, label);
}
