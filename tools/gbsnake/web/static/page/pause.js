// Makes the game stand still when the player looks away, and go on only when they ask.

const COUNT_FROM = 3;
const COUNT_MS = 600;
const ARROWS = ["UP", "DOWN", "LEFT", "RIGHT"];

class Pause {
  #handheld;
  // "off" until a game shows its first frame. If nobody is looking then, it is "waiting".
  // After that it goes round: "playing", "paused", "counting", "playing".
  #state = "off";
  #timer;
  #held = new Map(); // the buttons that went down during the count, by their sources
  #lastArrow; // that was tapped during the count

  constructor(handheld) {
    this.#handheld = handheld;
    addEventListener("blur", () => this.standStill());
    // A phone may discard a hidden tab with no further event.
    document.addEventListener("visibilitychange", () => document.hidden && this.saveNow());
    addEventListener("pagehide", () => this.saveNow());
    const onScroll = (changes) => changes.at(-1).isIntersecting || this.standStill();
    new IntersectionObserver(onScroll).observe(find("#glass"));
    addEventListener("keydown", ({ key, repeat }) => {
      if (key !== "Escape" || repeat || find("dialog").open) return;
      if (this.#isStill) this.#goOn();
      else this.standStill();
    });
    find("#case").addEventListener("pointerdown", () => window.focus()); // a tap may not give it
    find("#pause").onclick = () => this.#goOn();
  }

  get #isStill() {
    return this.#state === "waiting" || this.#state === "paused";
  }

  gameHasBegun() {
    const isWatched = document.hasFocus() && !document.hidden && !find("dialog").open;
    this.#enter(isWatched ? "playing" : "waiting");
  }

  gameIsOver() {
    this.#enter("off");
  }

  standStill() {
    if (this.#state === "playing" || this.#state === "counting") this.#enter("paused");
  }

  saveNow() {
    this.standStill();
    if (this.#state !== "waiting") this.#handheld.saveNow();
  }

  // Takes each change of a button, and returns true if it has reached the game.
  hold(source, button) {
    if (!button) this.#held.delete(source);
    if (!button || this.#state === "playing" || this.#state === "off") {
      this.#handheld.hold(source, button);
      return true;
    }
    this.#handheld.hold(source, ""); // a stick goes from one direction straight to another
    if (this.#state === "counting") {
      this.#held.set(source, button);
      if (ARROWS.includes(button)) this.#lastArrow = button;
    } else if (document.hasFocus() || !source.startsWith("pad")) {
      this.#goOn(); // but a pad is heard even while it plays in another window
    }
    return false;
  }

  #goOn() {
    if (!this.#isStill || find("dialog").open) return;
    if (this.#state === "waiting") return this.#enter("playing");
    this.#enter("counting");
    this.#count(COUNT_FROM);
  }

  #count(number) {
    find("#count").textContent = word("get_ready", { number });
    const next = () => (number > 1 ? this.#count(number - 1) : this.#endCount());
    this.#timer = setTimeout(next, COUNT_MS);
  }

  // Lets the game go on, and gives it the buttons that are held and the last arrow that was tapped:
  // a player who sees a wall ahead turns before the count is over.
  #endCount() {
    for (const [source, button] of this.#held) this.#handheld.hold(source, button);
    if (this.#lastArrow && ![...this.#held.values()].includes(this.#lastArrow)) {
      this.#handheld.hold("the count", this.#lastArrow);
      this.#handheld.hold("the count", "");
    }
    this.#enter("playing");
  }

  #enter(state) {
    this.#state = state;
    clearTimeout(this.#timer);
    this.#held.clear();
    this.#lastArrow = undefined;
    find("#count").hidden = state !== "counting";
    find("#pause").hidden = !this.#isStill;
    if (this.#isStill) {
      const how = matchMedia("(hover: none)").matches ? "tap" : "click";
      find("#pause b").textContent = word(state === "paused" ? "paused" : `${how}_to_play`);
      find("#pause span").textContent = state === "paused" ? word(`${how}_to_go_on`) : "";
    }
    if (state === "playing") this.#handheld.goOn();
    else if (state !== "off") this.#handheld.standStill();
  }
}
