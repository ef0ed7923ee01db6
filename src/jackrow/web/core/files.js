// Reads text files in the common encodings, and saves files as downloads.

import { Refusal } from "./api.js";

const LARGEST = 1_000_000;

/** Returns the file, or throws a `Refusal` if it is too large. @param {Blob} file */
export function checkSize(file) {
  if (file.size > LARGEST) throw new Refusal({ reason: "bad_file", detail: "", details: { code: "too_large" } });
  return file;
}

/** @param {File} file */
export async function readText(file) {
  const bytes = new Uint8Array(await checkSize(file).arrayBuffer());
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * Guesses an encoding. UTF-16 shows in its byte order mark, or in the zero half of a first Latin letter.
 * @param {Uint8Array} bytes
 */
function encodingOf([first, second]) {
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}

/** Hands the content to the browser as a download. @param {string} name @param {Blob | string} content */
export function saveFile(name, content) {
  const file = content instanceof Blob ? content : new Blob([content], { type: "application/octet-stream" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}
