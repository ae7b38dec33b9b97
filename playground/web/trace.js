// Replays what a search reported, to any step. It decides nothing: the order is the library's.

// The kinds of event, as in trace.go.
const opened = 0, expanded = 1, eventKinds = 3;

export const unseen = 0, open = 1, closed = 2;

export class Replay {
  #trace;
  #applied;
  #step;

  constructor(trace) {
    this.#trace = trace;
    this.h = trace.h;
    this.state = new Uint8Array(trace.h.length);
    this.g = new Float64Array(trace.h.length);
    this.parent = new Int32Array(trace.h.length);
    this.bend = trace.bends && new Int32Array(trace.h.length); // where the jump from the parent turns
    this.#rewind();
  }

  f(cell) { return this.#trace.gWeight * this.g[cell] + this.#trace.hWeight * this.h[cell]; }

  // Shows the search as it was after so many expansions.
  seek(step) {
    if (step < this.#step) this.#rewind();
    const { events, g, bends } = this.#trace;
    for (; this.#applied < events.length; this.#applied++) {
      const kind = events[this.#applied] % eventKinds, cell = (events[this.#applied] - kind) / eventKinds;
      if (kind === expanded) {
        if (this.#step === step) break;
        this.#step++;
        this.current = cell;
      } else {
        this.parent[cell] = this.current;
        if (bends) this.bend[cell] = bends[this.#applied];
      }
      if (this.state[cell] === unseen) this.seen++;
      this.state[cell] = kind === opened ? open : closed;
      this.g[cell] = g[this.#applied];
    }
  }

  #rewind() {
    this.state.fill(unseen);
    this.current = -1;
    this.#applied = this.#step = this.seen = 0;
  }
}
