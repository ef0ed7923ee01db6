// Runs in the page before its own scripts. It makes the network slow and lossy, and judges what the server stores
// against what the screen showed when each tap landed. It shares no code with the page.

window.referee = (seed, confirms) => {
  const report = { faults: [], moves: 0, undos: 0, doubles: 0, lost: 0 };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const chance = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const lag = () => new Promise((resume) => setTimeout(resume, chance() < 0.5 ? 0 : 300 * chance()));

  let heard = null;
  let lastTap = null;
  /** What taps have asked for, and the table has not yet shown. */
  let meant = [];
  let undosMeant = 0;
  let tappedCards = new Set();
  let uncovered = null;

  const realFetch = fetch;
  window.fetch = async (path, options) => {
    if (!/\/(moves|undo|hint)$/.test(path)) return realFetch(path, options);
    const fate = chance();
    await lag();
    const response = fate < 0.1 ? null : await realFetch(path, options);
    await lag();
    if (fate >= 0.35) return response;
    report.lost += 1;
    throw new TypeError("lost");
  };

  window.WebSocket = class extends WebSocket {
    set onmessage(listener) {
      let queue = Promise.resolve();
      const deliver = (event) => {
        if (this.readyState !== WebSocket.OPEN) return;
        judge(JSON.parse(event.data));
        listener(event);
      };
      super.onmessage = listener && ((event) => (queue = queue.then(lag).then(() => deliver(event))));
    }
  };

  function judge(message) {
    if (message.type !== "table") return;
    const [before, now] = [heard?.table ?? message.table, message.table];
    heard = message;
    const seen = Math.max(0, ...before.notices.map((notice) => notice.id));
    for (const notice of now.notices) {
      if (notice.id <= seen || notice.kind !== "took_back") continue;
      if (!undosMeant) report.faults.push("a move was taken back unasked");
      [undosMeant, meant] = [0, []];
      report.undos += 1;
    }
    for (const ply of now.history) {
      if (ply.ply < before.ply || ply.by !== "player") continue;
      if (!meant.some((fits) => fits(ply))) report.faults.push(`nobody meant ${ply.move}`);
      [undosMeant, meant, tappedCards] = [0, [], new Set()];
      if (ply.kind !== "swap") uncovered = null;
      report.moves += 1;
    }
  }

  /** Which moves a tap on this button stands for, going by the screen alone. */
  function meaning(button, isSecond) {
    const picked = one('.held[aria-pressed="true"]')?.dataset.card;
    const isOwnPick = (card) => card === picked && (card[0] !== "J" || tappedCards.has(card));
    const chosen = one('[data-marks~="chosen"]')?.dataset.space;
    const five = /Which five\? ([a-j]\d+)–([a-j]\d+)/.exec(one(".prompt").textContent);
    const isChoice = (ply) => Boolean(button.choices[`${ply.card}@${ply.space}`]);
    const { space } = button.dataset;
    if (space && space === chosen) return (ply) => ply.space === space && isOwnPick(ply.card) && !isChoice(ply);
    if (isSecond) return null;
    if (space && !confirms) {
      return (ply) => ply.space === space && !isChoice(ply) && (picked ? isOwnPick(ply.card) : ply.card[0] !== "J");
    }
    if (button.name === "Swap it") return (ply) => ply.move === `swap:${picked}`;
    if (button.name !== "Play") return null;
    if (five) return (ply) => ply.space === chosen && isOwnPick(ply.card) && ply.move.includes(`${five[1]}-${five[2]}`);
    if (chosen) return (ply) => ply.space === chosen && isOwnPick(ply.card);
    const [card, advised] = [one(".held[data-advised]")?.dataset.card, one('[data-marks~="advised"]')?.dataset.space];
    return (ply) => ply.card === card && (ply.space ?? undefined) === advised && !isChoice(ply);
  }

  function noteTap({ target, clientX: x, clientY: y }) {
    const now = performance.now();
    const isSecond = lastTap && now - lastTap.at < 400 && Math.hypot(x - lastTap.x, y - lastTap.y) < 12;
    const pressed = target.closest("button");
    if (isSecond) report.doubles += 1;
    if (!pressed) return;
    if (!isSecond) lastTap = { at: now, x, y };
    const choices = Object.assign({}, ...heard.hands.map((hand) => hand.choices));
    const button = { dataset: pressed.dataset, name: pressed.textContent, choices };
    const fits = meaning(button, isSecond);
    if (fits) meant.push(fits);
    if (button.dataset.card) tappedCards.add(button.dataset.card);
    if (isSecond) return;
    if (button.name === "Take back") undosMeant += 1;
    if (button.name.includes("show my cards")) uncovered = heard.hands.find(({ seat }) => seat === heard.table.turn);
  }

  function checkCover() {
    const shown = all("[data-card]").map((card) => card.dataset.card);
    if (!shown.length || heard.hands.length < 2) return;
    const allowed = heard.hands.find(({ seat }) => seat === uncovered?.seat);
    if (`${shown}` !== `${allowed?.hand}`) report.faults.push(`a covered hand shows: ${shown}`);
  }

  addEventListener("click", noteTap, true);
  new MutationObserver(checkCover).observe(document, { subtree: true, childList: true, attributes: true });
  window.report = report;
};
