// Wakes a game when its next frame is due. It needs no document, so a worker can use it too.

const MOST_CATCH_UP_MS = 100; // after a longer stall, the game goes on from now

// Make one at each power-on: the game counts its milliseconds from then.
class Clock {
  #wake;
  #powerOnMs = performance.now();
  #dueMs = 0;
  #alarm;
  #isStopped = false;

  constructor(wake) {
    this.#wake = wake;
  }

  wakeAt(ms) {
    this.#dueMs = ms;
    clearTimeout(this.#alarm);
    const now = performance.now();
    if (this.#powerOnMs + ms < now - MOST_CATCH_UP_MS) this.#powerOnMs = now - ms;
    if (!this.#isStopped) this.#alarm = setTimeout(this.#wake, this.#powerOnMs + ms - now);
  }

  stop() {
    this.#isStopped = true;
    clearTimeout(this.#alarm);
  }

  goOn() {
    this.#isStopped = false;
    this.wakeAt(this.#dueMs);
  }
}
