// Runs the Python app in a worker. The page speaks to it through engine-link.js.

import { ask, Browser } from "./python.js";
import { StoredFile } from "./stored-file.js";

/** @typedef {{pyodide: string, parts: Record<string, string>, startBytes: number}} Release Its addresses are whole. */

/** @type {Map<string, Promise<ArrayBuffer>>} */
const downloads = new Map();
/** What to send each open socket's messages with. @type {Map<number, any>} */
const sockets = new Map();
/** @type {Promise<any>} */
let starting;

addEventListener("message", async ({ data }) => {
  if (data.release) {
    starting = start(data.release);
    starting.catch((error) => {
      console.error(error);
      const kind =
        error instanceof WebAssembly.CompileError ? "too_old" : error.name === "NetworkError" ? "no_network" : "failed";
      postMessage({ fault: kind });
    });
    return;
  }
  const site = await starting.catch(() => new Promise(() => {}));
  const { id } = data;
  if (data.request) {
    postMessage({ id, answer: await ask(site, data.request).catch((error) => console.error(error)) });
  } else if (data.path) {
    sockets.set(
      id,
      site.socket(data.path, (/** @type {string | undefined} */ text) => {
        if (!text) sockets.get(id)?.destroy();
        if (!text) sockets.delete(id);
        postMessage({ id, text });
      }),
    );
  } else {
    sockets.get(id)?.(data.text);
  }
});

/** @param {Release} release */
async function start(release) {
  const arrived = countDownloads(release.startBytes);
  /** @param {string} part */
  const download = (part) => {
    const get = () => fetch(release.parts[part]).then((response) => response.arrayBuffer());
    downloads.set(part, downloads.get(part)?.catch(get) ?? get());
    return /** @type {Promise<ArrayBuffer>} */ (downloads.get(part));
  };
  const [file, otherTabs] = [new StoredFile(), new BroadcastChannel("jackrow")];
  const [pyodide] = await Promise.all([
    import(`${release.pyodide}pyodide.mjs`)
      .catch(throwNetworkError)
      .then(({ loadPyodide }) => loadPyodide({ indexURL: release.pyodide, stdLibURL: release.parts.python })),
    download("app"),
    arrived,
  ]);
  // The rest comes while the app starts, so that it is there if the network then goes.
  const rest = Promise.all(["coach", "kernel", "rare"].map(download));
  const browser = new Browser(pyodide, {
    file,
    download,
    onProgress: (share) => postMessage({ progress: { stage: "starting", share } }),
    onStored: () => otherTabs.postMessage(null),
    reload: () => postMessage({ reload: true }),
  });
  otherTabs.onmessage = () => {
    browser.is_behind = true;
  };
  rest.catch(() => {}).then(() => postMessage({ downloaded: true }));
  const site = await browser.start();
  postMessage({ ready: { isKept: file.isKept } });
  return site;
}

/**
 * Reports the progress of the first download, by watching every fetch, Pyodide's too. The promise resolves when all has
 * come. It rejects if a fetch fails, since Pyodide would wait for ever.
 * @param {number} total In bytes.
 */
function countDownloads(total) {
  const plainFetch = fetch;
  let [count, shown] = [0, 0];
  return new Promise((done, fail) => {
    /** @param {Response} response */
    const watch = async (response) => {
      const reader = response.body?.getReader();
      for (let chunk = await reader?.read(); chunk?.value && count < total; chunk = await reader?.read()) {
        count += chunk.value.length;
        const share = Math.min(1, Math.floor((100 * count) / total) / 100);
        if (share > shown)
          postMessage({ progress: { stage: share < 1 ? "downloading" : "starting", share: share % 1 } });
        shown = share;
      }
      if (count >= total) done(null);
    };
    self.fetch = (...args) => {
      const fetching = plainFetch(...args).then(
        (response) => (response.ok ? response : throwNetworkError()),
        throwNetworkError,
      );
      if (count < total) fetching.then((response) => watch(response.clone()).catch(throwNetworkError)).catch(fail);
      return fetching;
    };
  });
}

/** @returns {never} */
function throwNetworkError() {
  throw new DOMException("a part of the site could not be fetched", "NetworkError");
}
