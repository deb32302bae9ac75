// The handheld's screen: its pixels and its lights.

const canvas = document.querySelector("#glass canvas").getContext("2d");
const lamps = document.querySelectorAll("#lights i");
const picture = canvas.createImageData(80, 64);
const colors = new Array(1 << 16);

function rgba(color) {
  const level = (shift, most) => Math.floor((((color >> shift) & most) * 255) / most);
  return [level(11, 31), level(5, 63), level(0, 31), 255];
}

// Pixels and lights are the console's 16-bit colours.
function paint(pixels, lights = []) {
  pixels.forEach((color, index) => picture.data.set((colors[color] ??= rgba(color)), 4 * index));
  canvas.putImageData(picture, 0, 0);
  lights.forEach((color, index) => {
    lamps[index].style.color = color ? `rgba(${rgba(color)})` : "";
  });
}
