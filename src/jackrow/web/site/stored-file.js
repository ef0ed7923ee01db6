// Stores the database file in IndexedDB. It is kept in chunks, so that a move writes little, and under a stamp, so that
// a tab never writes over what another has stored.

const CHUNK_BYTES = 16_384;
const FORMAT = 1;

/** @typedef {{format: number, stamp: string, secret: string, stamps: string[]}} Head `stamps` has each chunk's. */

export class StoredFile {
  /** The file as it was last read or stored; empty until then. */
  bytes = new Uint8Array();
  /** @type {Head} */
  head = { format: FORMAT, stamp: "", secret: randomText(), stamps: [] };
  /** Whether the browser allows storage. If not, the file lasts as long as the tab. */
  isKept = true;
  /** @type {IDBDatabase | null} */
  #database = null;

  /** Reads the stored file, and returns whether it has changed since it was last read or stored. */
  async read() {
    if (!this.isKept) return false;
    const store = await this.#open("readonly").catch((error) => {
      if (this.head.stamp || error.name !== "SecurityError") throw error;
      this.isKept = false;
    });
    /** @type {Head | undefined} */
    const head = store && (await answer(store.get("head")));
    if (!store || !head || head.stamp === this.head.stamp) return false;
    const known = chunksOf(this.bytes);
    /** @type {Uint8Array[]} */
    const chunks = await Promise.all(
      head.stamps.map((stamp, number) =>
        stamp === this.head.stamps[number] ? known[number] : answer(store.get(number)),
      ),
    );
    this.bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
    for (const [number, chunk] of chunks.entries()) this.bytes.set(chunk, number * CHUNK_BYTES);
    this.head = head;
    return true;
  }

  /**
   * Stores the chunks that have changed. It resolves once they are on disk, or with false if another tab came first.
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  async write(bytes) {
    const stamp = randomText();
    const [chunks, known] = [chunksOf(bytes), chunksOf(this.bytes)];
    const stamps = chunks.map((chunk, number) => (isSame(chunk, known[number]) && this.head.stamps[number]) || stamp);
    const head = { ...this.head, stamp, stamps };
    if (this.isKept) {
      const store = await this.#open("readwrite");
      const stored = await answer(store.get("head"));
      if (stored && stored.stamp !== this.head.stamp) return false;
      await new Promise((resolve, reject) => {
        store.transaction.oncomplete = resolve;
        store.transaction.onabort = () => reject(store.transaction.error);
        // With nothing stored, the browser may have cleared it all under an open tab.
        for (const [number, chunk] of chunks.entries())
          if (!stored || stamps[number] === stamp) store.put(chunk.slice(), number);
        store.put(head, "head");
      });
    }
    this.bytes = bytes;
    this.head = head;
    return true;
  }

  /** @param {IDBTransactionMode} mode */
  async #open(mode) {
    const begin = (/** @type {IDBDatabase} */ database) =>
      database.transaction("games", mode, { durability: "strict" }).objectStore("games");
    try {
      if (this.#database) return begin(this.#database);
    } catch {
      // A phone may close the connection of a page that sleeps.
    }
    const opening = indexedDB.open("jackrow", FORMAT);
    opening.onupgradeneeded = () => opening.result.createObjectStore("games");
    const database = await answer(opening);
    database.onversionchange = () => database.close();
    this.#database = database;
    return begin(database);
  }
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {Uint8Array} bytes */
function chunksOf(bytes) {
  const length = Math.ceil(bytes.length / CHUNK_BYTES);
  return Array.from({ length }, (_, number) => bytes.subarray(number * CHUNK_BYTES, (number + 1) * CHUNK_BYTES));
}

/** @param {Uint8Array} one @param {Uint8Array} [other] */
function isSame(one, other) {
  if (one.length !== other?.length) return false;
  for (let place = 0; place < one.length; place++) if (one[place] !== other[place]) return false;
  return true;
}

function randomText() {
  return crypto.getRandomValues(new Uint32Array(6)).join("-");
}
