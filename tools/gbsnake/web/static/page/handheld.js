// Switches a game on and off. The game itself runs in inside/player.py.

class Handheld {
  #owner;
  #player; // the Python object, while a game runs
  #clock;
  #starts = 0;
  #ended; // a promise, kept when the last game is over

  // `owner` has print and notKept, as player.py describes them; store(data, hasBegun); begun(),
  // for a game's first frame; ended(error); and failed(error), for when Python itself has died.
  constructor(owner) {
    this.#owner = owner;
    // When the browser's own stack overflows, Pyodide dies, and play() never returns.
    for (const kind of ["error", "unhandledrejection"]) {
      addEventListener(kind, (event) => {
        const error = event.error ?? event.reason;
        if (error?.pyodide_fatal_error) {
          event.preventDefault();
          this.#fail(error);
        }
      });
    }
  }

  get isOn() {
    return Boolean(this.#player);
  }

  // Plays a game in place of any that runs, and tells `owner.ended` of its error, or of "".
  // `Player` is the class in player.py, and makeGame() returns the `game` that it describes.
  async play(Player, makeGame) {
    const start = ++this.#starts;
    this.#player?.switch_off();
    await this.#ended;
    if (start !== this.#starts) return;
    try {
      const error = await (this.#ended = this.#run(Player, makeGame()));
      if (start === this.#starts) this.#owner.ended(error);
    } catch (error) {
      this.#fail(error);
    }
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
    this.#clock.stop();
  }

  goOn() {
    this.#clock.goOn();
  }

  async #run(Player, game) {
    let hasBegun = false;
    const show = (pixels, lights) => {
      paint(pixels.toJs(), lights.toJs());
      if (!hasBegun) this.#owner.begun();
      hasBegun = true;
    };
    const clock = (this.#clock = new Clock(() => this.#player?.wake()));
    const { print, notKept } = this.#owner;
    const store = (data) => this.#owner.store(data, hasBegun);
    this.#player = Player(game, { print, notKept, store, show, wakeAt: (ms) => clock.wakeAt(ms) });
    const error = await this.#player.play.callPromising();
    clock.stop();
    this.#player.destroy();
    this.#player = undefined;
    return error;
  }

  #fail(error) {
    this.#player = undefined;
    this.#owner.failed(error);
  }
}
