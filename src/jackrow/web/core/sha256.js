// Computes SHA-256 (FIPS 180-4), since a page on plain HTTP has no crypto.subtle.

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((factor) => factor >= number || number % factor),
);

/** Returns the first 32 bits after the point. @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {string} text @returns {string} In hexadecimal. */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  padded.set([...bytes, 0x80]);
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, 8 * bytes.length);
  let state = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  for (let start = 0; start < padded.length; start += 64) {
    const block = Array.from({ length: 16 }, (_, index) => message.getInt32(start + 4 * index));
    state = compress(state, block);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/** @param {number[]} state @param {number[]} words */
function compress(state, words) {
  for (let index = 16; index < 64; index++) {
    const [x, y] = [words[index - 15], words[index - 2]];
    const mixed = (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
    words.push((words[index - 16] + words[index - 7] + mixed) | 0);
  }
  const result = words.reduce(([a, b, c, d, e, f, g, h], word, round) => {
    const constant = fraction(Math.cbrt(PRIMES[round]));
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + constant + word;
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }, state);
  return state.map((word, index) => (word + result[index]) | 0);
}
