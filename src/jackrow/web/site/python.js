// Starts the app inside Pyodide, and is the `Browser` that jackrow/site/browser.py describes.

const DATABASE = "/games.db";
const WASM_PAGE = 65_536;

/**
 * @typedef {object} Surroundings
 * @property {Pick<import("./stored-file.js").StoredFile, "bytes" | "head" | "read" | "write">} file
 * @property {(part: string) => Promise<ArrayBuffer>} download One of the site's parts: an archive, or the kernel.
 * @property {(share: number) => void} onProgress
 * @property {() => void} onStored
 * @property {() => void} reload
 */

export class Browser {
  is_behind = false;
  /** @type {Map<string, Promise<void>>} */
  #unpacked = new Map();
  /** SQLite's change counter, as it was when the file last matched what is stored. */
  #changes = "";
  #pyodide;
  #around;

  /** @param {any} pyodide @param {Surroundings} around */
  constructor(pyodide, around) {
    this.#pyodide = pyodide;
    this.#around = around;
  }

  /**
   * Starts the app, and returns the running `Site`. The slow imports come one by one, so that there is progress to
   * show.
   */
  async start() {
    const python = this.#pyodide;
    await this.unpack("app");
    python.runPython("import gc; gc.disable()"); // Imports make little garbage, and looking for it is slow.
    const steps = [
      "asyncio",
      "pydantic.main",
      "fastapi",
      "sqlalchemy",
      "jackrow.players.following",
      "jackrow.site.app",
    ];
    for (const [done, name] of steps.entries()) {
      this.#around.onProgress((done + 1) / (steps.length + 1));
      python.pyimport(name);
    }
    const site = python.pyimport("jackrow.site.app").Site(this);
    await site.start();
    python.runPython("gc.freeze(); gc.enable()");
    return site;
  }

  get secret() {
    return this.#around.file.head.secret;
  }

  async pull() {
    this.is_behind = false;
    const hasChanged = await this.#around.file.read().catch((error) => {
      this.is_behind = true;
      throw error;
    });
    if (hasChanged || !this.#changes) this.#putBack();
    return hasChanged;
  }

  async push() {
    const changes = this.#changesInFile();
    if (changes === this.#changes) return "stored";
    const isStored = await this.#around.file.write(this.#pyodide.FS.readFile(DATABASE)).catch(() => null);
    if (isStored) {
      this.#changes = changes;
      this.#around.onStored();
      return "stored";
    }
    this.#putBack();
    this.is_behind ||= isStored === false;
    return isStored === false ? "behind" : "failed";
  }

  /** @param {string} part */
  unpack(part) {
    const unpack = async () => {
      const archive = await this.#around.download(part);
      this.#pyodide.unpackArchive(archive, "zip", { extractDir: this.#libraries() });
    };
    // One that failed, for want of a network, is tried again.
    const unpacked = this.#unpacked.get(part)?.catch(unpack) ?? unpack();
    this.#unpacked.set(part, unpacked);
    return unpacked;
  }

  async kernel() {
    const env = { exp: Math.exp, log: Math.log };
    return (await WebAssembly.instantiate(await this.#around.download("kernel"), { env })).instance.exports;
  }

  /** @param {{memory: WebAssembly.Memory}} kernel @param {number} start @param {number} size */
  memory_at({ memory }, start, size) {
    const lacking = start + size - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / WASM_PAGE));
    return new Uint8Array(memory.buffer, start, size);
  }

  reload() {
    this.#around.reload();
  }

  #libraries() {
    return this.#pyodide.runPython("import site; site.getsitepackages()[0]");
  }

  /** Overwrites Pyodide's database file with the stored one, or on a first visit with the site's empty one. */
  #putBack() {
    const { FS } = this.#pyodide;
    const { bytes } = this.#around.file;
    FS.writeFile(DATABASE, bytes.length ? bytes : FS.readFile(`${this.#libraries()}/empty.db`));
    this.#changes = this.#changesInFile();
  }

  #changesInFile() {
    const { FS } = this.#pyodide;
    const [stream, counter] = [FS.open(DATABASE, "r"), new Uint8Array(4)];
    FS.read(stream, counter, 0, 4, 24);
    FS.close(stream);
    return counter.join();
  }
}

/**
 * @param {any} site @param {{method: string, path: string, headers: object, body: Uint8Array}} request
 * @returns {Promise<{status: number, type: string, content: Uint8Array<ArrayBuffer>}>}
 */
export async function ask(site, { method, path, headers, body }) {
  const answer = await site.request(method, path, JSON.stringify(headers), body);
  const [status, type, content] = answer.toJs();
  answer.destroy();
  return { status, type, content };
}
