// Keys, fingers and gamepads. `tell(source, button)` hears what each now holds, or "" for nothing.
// Keys and presses count only inside `root`, which is the window or an element that takes focus.

const STANDARD_PAD = { 0: "A", 1: "B", 9: "MENU", 12: "UP", 13: "DOWN", 14: "LEFT", 15: "RIGHT" };

function listen({ keys, pad: anyPad }, tell, root = window) {
  const held = new Map();
  const fingers = new Set();

  function hold(source, button = "") {
    if ((held.get(source) ?? "") === button) return;
    if (button) held.set(source, button);
    else held.delete(source);
    tell(source, button);
    for (const shown of document.querySelectorAll("button[data-buttons]")) {
      shown.classList.toggle("down", [...held.values()].includes(shown.dataset.buttons));
    }
  }

  function letGo(prefix = "") {
    for (const source of held.keys()) if (source.startsWith(prefix)) hold(source);
  }

  function buttonOf({ key = "", code }) {
    const place = code.replace("Key", "");
    const name = /^[ -~]+$/.test(key) ? key : place; // a Greek or Russian letter goes by its place
    const word = name === " " ? "space" : name.replace("Arrow", "").toLowerCase();
    return keys.places[place] ?? keys.names[word];
  }

  root.addEventListener("keydown", (event) => {
    document.body.classList.add("has-keys");
    if (event.metaKey) letGo("key"); // macOS reports no key's release while Command is down
    const isForTheBrowser = event.ctrlKey || event.metaKey || event.altKey;
    if (isForTheBrowser || event.target.closest?.("#message") || !buttonOf(event)) return;
    event.preventDefault();
    if (!event.repeat) hold(`key ${event.code}`, buttonOf(event));
  });
  addEventListener("keyup", (event) => hold(`key ${event.code}`));

  // A finger may slide from one button to the next. A corner of the cross holds two.
  function touch(event) {
    if (!fingers.has(event.pointerId)) return;
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const buttons = under?.dataset.buttons?.split(" ") ?? [];
    const finger = `finger ${event.pointerId} `;
    for (const [source, button] of held) {
      if (source.startsWith(finger) && !buttons.includes(button)) hold(source);
    }
    for (const button of buttons) hold(finger + button, button);
  }
  function lift(event) {
    fingers.delete(event.pointerId);
    letGo(`finger ${event.pointerId} `);
  }
  root.addEventListener("pointerdown", (event) => {
    if (event.button === 0 && !event.target.closest("#message")) fingers.add(event.pointerId);
    touch(event);
  });
  addEventListener("pointermove", touch);
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  root.addEventListener("contextmenu", (event) => {
    if (event.target.dataset.buttons) event.preventDefault(); // a long press is a held button
    else letGo();
  });
  root.addEventListener("blur", () => letGo());
  document.addEventListener("visibilitychange", () => letGo());

  // A gamepad sends no events for its buttons, so it is read as often as the monitor allows.
  function readPads() {
    const pads = navigator.getGamepads().filter(Boolean);
    for (const pad of pads) {
      const table = pad.mapping === "standard" ? STANDARD_PAD : anyPad.any;
      for (const [number, button] of Object.entries(table)) {
        hold(`pad ${pad.index} button ${number}`, pad.buttons[number]?.pressed ? button : "");
      }
      anyPad.axes.forEach(([back, forward], axis) => {
        const button = pad.axes[axis] > 0 ? forward : back;
        hold(`pad ${pad.index} axis ${axis}`, Math.abs(pad.axes[axis]) > anyPad.tilt ? button : "");
      });
    }
    requestAnimationFrame(readPads);
  }
  addEventListener("gamepaddisconnected", () => letGo("pad"));
  try {
    readPads();
  } catch {} // a page in a frame, or on plain http, may be refused gamepads
}
