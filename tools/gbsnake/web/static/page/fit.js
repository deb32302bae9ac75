// The size of the handheld's screen.

const LARGEST_SCALE = 10;

// Keeps the screen as large as it can be while all of <main> is in the window. One of the
// console's pixels is always a whole number of the monitor's dots, at any zoom.
function keepFitted() {
  function fit() {
    const { style, clientWidth, clientHeight } = document.documentElement;
    find("#case").classList.toggle("upright", clientHeight > clientWidth);
    const step = Number.isInteger(devicePixelRatio) ? devicePixelRatio : 1;
    for (let dots = Math.floor(LARGEST_SCALE * devicePixelRatio); dots > 0; dots -= step) {
      style.setProperty("--pixel", `${dots / devicePixelRatio}px`);
      const { scrollWidth, offsetHeight } = find("main");
      if (scrollWidth <= clientWidth && offsetHeight <= Math.max(clientHeight, innerHeight)) break;
    }
  }
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(find("main"));
  addEventListener("resize", fit);
  fit();
}
