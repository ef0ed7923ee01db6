// Runs bytecode.py under Pyodide, whose Python alone can write its bytecode: node bytecode.js WORK SOURCE...
// The folders are mounted as /work and /source/N.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import { Browser } from "../../src/jackrow/web/site/python.js";

const [work, ...sources] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", work);
for (const [number, source] of sources.entries()) pyodide.mountNodeFS(`/source/${number}`, source);

const file = {
  bytes: new Uint8Array(),
  head: { secret: "a rehearsal" },
  read: async () => false,
  write: async () => true,
};
const ignore = () => {};
const download = async () => readFileSync(join(work, "kernel.wasm"));
const browser = new Browser(pyodide, { file, download, onProgress: ignore, onStored: ignore, reload: ignore });

const script = readFileSync(new URL("bytecode.py", import.meta.url), "utf8");
pyodide.runPython(script, { filename: "bytecode.py" });
try {
  await pyodide.globals.get("main")(browser, (bytes) => Uint8Array.from(bytes));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
process.exit(); // The app's timers would keep Node running.
