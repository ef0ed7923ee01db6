// Tracks how other devices can reach this server: a table's link, and for the owner, the state of the network.

import { request } from "../core/api.js";
import { isOwner } from "../core/owner.js";
import { redraw } from "../core/screen.js";
import { attempt } from "../ui/feedback.js";

/** @import {Invitation, Network} from "../api-types.js" */

const PATIENCE_MS = 45_000;
const DOUBLE_TAP_MS = 500;

class NetworkExposure {
  /** @type {Invitation | null} */
  invitation = null;
  /** The state of the network; null in any browser but the owner's. @type {Network | null} */
  network = null;
  /** Set on a table's page, whose link is then kept in `invitation`. */
  tablePath = "";
  #isOwner = false;
  #asked = 0;
  #isChanging = false;
  /** Since when the link has been on show. @type {number | null} */
  #offeredAt = null;

  /** Whether the link has been on show for a long time with no other device getting in. */
  get isOverdue() {
    const waited = this.#offeredAt === null ? 0 : performance.now() - this.#offeredAt;
    return waited > PATIENCE_MS && this.network?.visited === false;
  }

  async load() {
    this.#isOwner = await isOwner().catch(() => false);
    await this.#refresh(true);
  }

  /**
   * Refreshes the link while it is on show, since networks come and go, and another tab may have let phones in.
   * @param {boolean} isOnShow
   */
  async poll(isOnShow) {
    if (!isOnShow || !this.invitation?.reachable) this.#offeredAt = null;
    else this.#offeredAt ??= performance.now();
    if (isOnShow && !this.#isChanging && (this.#isOwner || !this.invitation?.reachable)) await this.#refresh(false);
  }

  /** @param {boolean} is_open */
  setOpen(is_open) {
    // The buttons stay where they are until a second tap would have landed.
    return this.#change("/api/network", { is_open }, DOUBLE_TAP_MS);
  }

  /** @param {string} address */
  pick(address) {
    return this.#change("/api/network/address", { address });
  }

  /** @param {string} path @param {unknown} body */
  #change(path, body, atLeastMs = 0) {
    return attempt(JSON.stringify([path, body]), async () => {
      this.#isChanging = true;
      try {
        const pause = new Promise((resume) => setTimeout(resume, atLeastMs));
        await Promise.all([request("PUT", path, { body, repeatable: true }), pause]);
        await this.#refresh(true);
      } finally {
        this.#isChanging = false;
      }
    });
  }

  /** @param {boolean} repeatable */
  async #refresh(repeatable) {
    const asked = ++this.#asked;
    try {
      const [invitation, network] = await Promise.all([
        this.tablePath ? request("GET", `${this.tablePath}/invitation`, { repeatable }) : null,
        this.#isOwner ? request("GET", "/api/network", { repeatable }) : null,
      ]);
      if (asked === this.#asked) Object.assign(this, { invitation, network });
    } catch {
      // What is on show stays until the next try.
    }
    redraw();
  }
}

export const exposure = new NetworkExposure();
