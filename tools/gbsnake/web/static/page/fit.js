// Chooses the layout that gives the largest screen. A larger window never gets a smaller one.

const LARGEST_SCALE = 10;
const LARGEST_KEY = 56;
// The best-looking first. `most` is a layout's largest scale, and `key` its least size of button.
const LAYOUTS = [
  { name: "roomy", most: LARGEST_SCALE, key: 50 }, // the handheld lies on a table
  { name: "bare", most: 6, key: 28 }, // it fills the window
  { name: "tiny", most: 2, key: 28, needsKeyboard: true }, // it has no buttons
  { name: "tiniest", most: 2, key: 28, needsKeyboard: true }, // nor the list of keys
];
const FINGER = 44; // the least size of a button on a touch screen

function fit() {
  const root = document.documentElement;
  const hasTouch = matchMedia("(any-pointer: coarse)").matches;
  const hasKeyboard = !matchMedia("(hover: none)").matches;
  const isTall = innerHeight > innerWidth;

  function fits(name, isUpright, scale, key) {
    document.body.dataset.layout = name;
    find("#case").classList.toggle("upright", isUpright);
    root.style.setProperty("--pixel", `${scale}px`);
    root.style.setProperty("--key", `${key}px`);
    const { scrollWidth, offsetHeight } = find("main");
    const height = Math.max(root.clientHeight, innerHeight);
    return scrollWidth <= root.clientWidth && offsetHeight <= height;
  }

  // One of the console's pixels is always a whole number of the monitor's dots, at any zoom.
  const step = Number.isInteger(devicePixelRatio) ? devicePixelRatio : 1;
  for (let dots = Math.floor(LARGEST_SCALE * devicePixelRatio); dots > 0; dots -= step) {
    const scale = dots / devicePixelRatio;
    for (const { name, most, key: forMouse, needsKeyboard } of LAYOUTS) {
      if (scale > most || (needsKeyboard && !hasKeyboard)) continue;
      for (const isUpright of [isTall, !isTall]) {
        const least = Math.max(forMouse, hasTouch ? FINGER : 0);
        if (!fits(name, isUpright, scale, least)) continue;
        // The buttons get the room that is left.
        for (let key = LARGEST_KEY; !fits(name, isUpright, scale, key) && key > least; ) key -= 2;
        return;
      }
    }
  }
  fits("bare", isTall, 1, FINGER);
}

function keepFitted() {
  function refit() {
    fit();
    showEndOfTraceback();
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(refit));
  for (const part of ["main", "#notice", "#legend"]) observer.observe(find(part));
  addEventListener("resize", refit);
  fit();
}
