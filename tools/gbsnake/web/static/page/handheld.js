// Switches a game on and off, and keeps its time. The game itself runs in inside/player.py.

class Handheld {
  #owner;
  #player; // the Python object, while a game runs
  #starts = 0;
  #ended; // a promise, kept when the last game has been switched off
  #clock;

  // `owner` may have print(text), which gets what the game prints, and shown(), which is called
  // after each frame. For a game that saves, it has store(base64) and notKept(name) too.
  constructor(owner) {
    this.#owner = owner;
    document.addEventListener("visibilitychange", () => (document.hidden ? this.standStill() : this.goOn()));
    // When the browser's own stack overflows, Pyodide dies, and play() never returns.
    for (const kind of ["error", "unhandledrejection"]) {
      addEventListener(kind, (event) => {
        const error = event.error ?? event.reason;
        if (error?.pyodide_fatal_error) {
          event.preventDefault();
          this.fail(error);
        }
      });
    }
  }

  get isOn() {
    return Boolean(this.#player);
  }

  // Plays a game, in place of any that runs. `Player` is the class in inside/player.py, which
  // describes `game`. Resolves to the game's error, or to "" if it came to its end, or to
  // undefined if it was switched off.
  async play(Player, game) {
    const ended = this.switchOff();
    const start = this.#starts;
    await ended;
    if (start !== this.#starts) return undefined;
    this.#ended = this.#run(Player, game);
    const error = await this.#ended;
    return start === this.#starts ? error : undefined;
  }

  switchOff() {
    this.#starts++;
    this.#player?.switch_off();
    return this.#ended;
  }

  // From now on `source`, such as a key or a finger, holds this button, or none if it is "".
  hold(source, button) {
    this.#player?.hold(source, button);
  }

  // Presses the button that makes the game save, even while the game stands still.
  saveNow() {
    this.#player?.save_now();
  }

  standStill() {
    this.#clock?.stop();
  }

  goOn() {
    this.#clock?.goOn();
  }

  // Tells of an error in Python itself. Only a reload helps, unless the owner has failed(error).
  fail(error) {
    this.#player = undefined;
    sayFailure(error);
  }

  async #run(Player, game) {
    let isFirstFrame = true;
    const page = {
      print: (text) => this.#owner.print?.(text),
      store: (save) => this.#owner.store(save ?? null),
      notKept: (name) => this.#owner.notKept?.(name),
      wakeAt: (ms) => this.#clock.wakeAt(ms),
      show: (pixels, lights) => {
        paint(pixels.toJs(), lights.toJs());
        if (isFirstFrame) say("");
        isFirstFrame = false;
        this.#owner.shown?.();
      },
    };
    try {
      const player = (this.#player = Player(game, page));
      this.#clock = new Clock(() => this.#player?.wake());
      const error = await player.play.callPromising();
      this.#player = undefined;
      player.destroy();
      return error;
    } catch (error) {
      this.fail(error);
    }
  }
}
