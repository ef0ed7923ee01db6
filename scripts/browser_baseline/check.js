// Fails if a script or style sheet in the folder uses something that the oldest supported browsers lack.
// eslint-plugin-compat, eslint-plugin-es-x and doiuse together miss 5 of the 22 cases in test_baseline.py.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "acorn";
import { ownMethods, readScript } from "./scripts.js";
import { readStyles } from "./styles.js";
import { needs } from "./support.js";

const [folder] = process.argv.slice(2);

/** @param {string} ending @returns {Map<string, string>} Each file's text, by its path. */
function sources(ending) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending));
  return new Map(names.map((name) => [join(folder, name), readFileSync(join(folder, name), "utf8")]));
}

/** @param {string} path @returns {import("./support.js").Use} */
function checker(path) {
  return (line, name, feature, prefix) => {
    const versions = needs(feature, prefix);
    if (!versions.length) return;
    console.error(`${path}:${line}: ${name} needs ${versions.join(" and ")}`);
    process.exitCode = 1;
  };
}

const scripts = sources(".js");
// This one has to tell far older browsers that they are too old.
parse(scripts.get(join(folder, "gate.js")) ?? "", { ecmaVersion: 5 });
const methods = ownMethods([...scripts.values()]);
// The static site's worker starts only in a browser that can run Pyodide.
const inWorker = ["engine", "python"].map((name) => join(folder, "site", `${name}.js`));
for (const [path, source] of scripts) if (!inWorker.includes(path)) readScript(source, checker(path), methods);
for (const [path, source] of sources(".css")) readStyles(source, checker(path));
