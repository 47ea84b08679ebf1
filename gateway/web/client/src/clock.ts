const samplesKept = 8;

/** The server's wall clock, carried on a monotonic one so that a wrong device clock costs nothing. */
export class ServerClock {
  #samples: { offset: number; trip: number }[] = [];
  #offset = Date.now() - performance.now();

  /** Unix milliseconds. */
  now(): number {
    return performance.now() + this.#offset;
  }

  /** Learns from one ping. The quickest recent trip leaves the least room for error. */
  sample(serverMs: number, sent: number, received: number): void {
    const latest = { offset: serverMs - (sent + received) / 2, trip: received - sent };
    // A sample that contradicts this one is from another node, or from before the device slept.
    const agreeing = this.#samples.filter((s) => Math.abs(s.offset - latest.offset) <= (s.trip + latest.trip) / 2 + 1);
    this.#samples = [...agreeing, latest].slice(-samplesKept);
    this.#offset = this.#samples.reduce((best, s) => (s.trip < best.trip ? s : best)).offset;
  }
}
