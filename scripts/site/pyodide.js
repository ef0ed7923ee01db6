// Runs the build's Python under Pyodide, whose own Python alone can write its bytecode.
//
// node pyodide.js WORK SOURCE...   makes the archives in WORK, from the packages in those folders
// node pyodide.js WORK             rehearses again, with nothing but those archives

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";
import { Browser } from "../../src/jackrow/web/site/python.js";

const [work, ...sources] = process.argv.slice(2);
const pyodide = await loadPyodide(sources.length ? {} : { stdLibURL: join(work, "python.zip") });
pyodide.mountNodeFS("/work", work);
pyodide.mountNodeFS("/build", dirname(fileURLToPath(import.meta.url)));
for (const [number, source] of sources.entries()) pyodide.mountNodeFS(`/source/${number}`, source);
pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.append('/build')");

const file = {
  bytes: new Uint8Array(),
  head: { secret: "a rehearsal" },
  read: async () => false,
  write: async () => true,
};
const download = async (part) =>
  new Uint8Array(readFileSync(join(work, part === "kernel" ? "kernel.wasm" : `${part}.zip`)));
const ignore = () => {};
const browser = new Browser(pyodide, { file, download, onProgress: ignore, onStored: ignore, reload: ignore });
try {
  const run = sources.length ? pyodide.pyimport("bytecode").main : pyodide.pyimport("rehearsal").rehearse;
  await run(browser, (bytes) => Uint8Array.from(bytes));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
process.exit(); // The app's timers would keep Node running.
