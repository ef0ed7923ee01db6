// Format 1 of the site's storage, written out by hand and never changed: a SQLite file in chunks of 16 kB.
(bytes) =>
  new Promise((stored) => {
    const opening = indexedDB.open("jackrow", 1);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("games");
      const stamps = [];
      for (let start = 0; start < bytes.length; start += 16384) {
        store.put(Uint8Array.from(bytes.slice(start, start + 16384)), stamps.length);
        stamps.push("1-2-3");
      }
      store.put({ format: 1, stamp: "1-2-3", secret: "4-5-6", stamps }, "head");
    };
    opening.onsuccess = () => stored(opening.result.close());
  })
