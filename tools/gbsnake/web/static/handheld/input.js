// Keys, fingers and gamepads. `tell(source, button)` hears what each now holds, or "" for nothing.
// Keys and presses count only inside `root`, which is the window or an element that takes focus.

const STANDARD_PAD = { 0: "A", 1: "B", 9: "MENU", 12: "UP", 13: "DOWN", 14: "LEFT", 15: "RIGHT" };
// A pad of an unknown make may give its cross as axis 9: from -1 for up, clockwise in eight steps.
const CROSS_STEPS = "UP,UP RIGHT,RIGHT,DOWN RIGHT,DOWN,DOWN LEFT,LEFT,UP LEFT".split(",");
const OWN = "#message, dialog, button:not([data-buttons])"; // the page's own controls
const NEAR_MISS = 1 / 3; // of the width of an arm of the cross

// The buttons that a finger means at this point. A near miss is the nearest button alone, so it
// takes the outer part of a corner of the cross to hold two directions.
function buttonsAt(x, y) {
  let reach = NEAR_MISS * document.querySelector("#cross button").offsetWidth;
  let nearest;
  for (const button of document.querySelectorAll("button[data-buttons]")) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const distance = Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
    if (distance < reach) [nearest, reach] = [button, distance];
  }
  return (nearest ?? document.elementFromPoint(x, y))?.dataset.buttons?.split(" ") ?? [];
}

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

  function letGo(prefix) {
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
    const isForThePage = event.target.closest?.(/^(Enter| )$/.test(event.key) ? OWN : "dialog");
    if (isForTheBrowser || isForThePage || !buttonOf(event)) return;
    event.preventDefault();
    if (!event.repeat) hold(`key ${event.code}`, buttonOf(event));
  });
  addEventListener("keyup", (event) => hold(`key ${event.code}`));

  // A finger may slide from one button to the next.
  function touch(event) {
    if (!fingers.has(event.pointerId)) return;
    const buttons = buttonsAt(event.clientX, event.clientY);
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
    if (event.button !== 0 || event.target.closest(OWN)) return;
    fingers.add(event.pointerId);
    touch(event);
    // So that a frame hears of a mouse button that is released outside it.
    if (event.isTrusted) event.target.closest("#case")?.setPointerCapture(event.pointerId);
  });
  // If it was released unheard after all, the next move says so.
  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && !event.buttons) lift(event);
    else touch(event);
  });
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  root.addEventListener("contextmenu", (event) => {
    if (buttonsAt(event.clientX, event.clientY).length) event.preventDefault(); // a long press
    else letGoOfKeysAndFingers();
  });
  // A pad is left alone: it would be read as pressed afresh a moment later.
  function letGoOfKeysAndFingers() {
    letGo("key");
    letGo("finger");
  }
  root.addEventListener("blur", letGoOfKeysAndFingers);
  document.addEventListener("visibilitychange", letGoOfKeysAndFingers);

  // Returns 0 for an axis that has not moved yet: it may be a trigger, which rests at one end.
  const firstValues = new Map();
  function crossAxis(pad, axis, isAtRest) {
    const [name, value] = [`${pad.index} ${pad.id} ${axis}`, pad.axes[axis] ?? 0];
    if (!firstValues.has(name)) firstValues.set(name, value);
    if (isAtRest(value)) firstValues.set(name, undefined);
    return value === firstValues.get(name) ? 0 : value;
  }

  function readPad(pad) {
    const set = (part, button) => hold(`pad ${pad.index} ${part}`, button);
    const tilt = (part, value, [back, forward]) =>
      set(part, Math.abs(value) > anyPad.tilt ? (value > 0 ? forward : back) : "");
    const isStandard = pad.mapping === "standard";
    for (const [number, button] of Object.entries(isStandard ? STANDARD_PAD : anyPad.any)) {
      set(`button ${number}`, pad.buttons[number]?.pressed ? button : "");
    }
    anyPad.axes.forEach((ends, axis) => tilt(`axis ${axis}`, pad.axes[axis], ends));
    if (isStandard) return;
    // Its cross is axes 6 and 7, or else axis 9, which is above 1 at rest.
    anyPad.axes.forEach((ends, index) => {
      tilt(`cross ${index}`, crossAxis(pad, 6 + index, (value) => value === 0), ends);
    });
    const step = (crossAxis(pad, 9, (value) => value > 1.1) + 1) * 3.5;
    const arms = Math.abs(step - Math.round(step)) < 0.1 ? CROSS_STEPS[Math.round(step)] : "";
    for (const arm of anyPad.axes.flat()) set(`arm ${arm}`, arms?.includes(arm) ? arm : "");
  }

  // A gamepad sends no events for its buttons, so it is read as often as the monitor allows.
  function readPads() {
    navigator.getGamepads().filter(Boolean).forEach(readPad);
    requestAnimationFrame(readPads);
  }
  addEventListener("gamepaddisconnected", () => letGo("pad"));
  try {
    readPads();
  } catch {} // a page in a frame, or on plain http, may be refused gamepads
}
