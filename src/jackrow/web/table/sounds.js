// Synthesises the game's sounds, so that there is nothing to download.

import { prefs } from "../core/prefs.js";

/** Each note is its pitch in hertz, then its start and length in seconds. */
const SOUNDS = {
  chip: ["900 0.12 0.03", "240 0.12 0.07"],
  turn: ["659 0.3 0.3", "880 0.42 0.5"],
  sequence: ["523 0 0.3", "659 0.08 0.3", "784 0.16 0.4"],
  end: ["392 0 0.4", "523 0.14 0.4", "659 0.28 0.4", "784 0.42 1.1", "523 0.42 1.1"],
};

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only from a touch or a key, and a phone suspends it again when it sleeps.
for (const event of ["click", "keydown"]) {
  addEventListener(event, () => {
    if (!prefs.sound) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

addEventListener("pagehide", () => {
  audio?.close(); // A browser allows only a few.
  audio = undefined;
});

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!prefs.sound || !audio || audio.state !== "running") return;
  for (const note of SOUNDS[name]) {
    const [frequency, delay, length] = note.split(" ").map(Number);
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.14, start + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
