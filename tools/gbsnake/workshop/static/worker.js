// The inside of the sandbox: serves the requests of sandbox.js with inside/bench.py.
// The page has this in one script with the handheld's runtime.js and clock.js.

const HEARTBEAT_MS = 200;
const MOST_OUTPUT = 4000; // characters

let port, bench, player, playing, newest;
let output = "";
let served = Promise.resolve();

const tell = (kind, details) => port.postMessage({ kind, ...details });
const fail = (error) => tell("failed", { file: error?.file, reason: String(error) });

async function play(id, folder) {
  const clock = new Clock(() => player?.wake());
  output = "";
  player = bench.Player({ folder }, {
    print: (text) => (output = (output + text).slice(-MOST_OUTPUT)),
    wakeAt: (ms) => clock.wakeAt(ms),
    show: (pixels, lights) => tell("frame", { pixels: pixels.toJs(), lights: lights.toJs() }),
  });
  const error = await player.play.callPromising();
  clock.stop();
  player.destroy();
  player = undefined;
  tell("ended", { id, error: error && JSON.parse(error) });
}

// Checks a program, judges it if a step is named, and plays it. After an edit with a mistake in it
// the old game goes on, or a half-typed line would stop it at every pause in the typing.
async function serve({ id, source, language, step, isEdit }) {
  if (id !== newest) return;
  const report = JSON.parse(bench.examine(source, language));
  const goesOn = isEdit && Boolean(player) && report.findings.some((finding) => finding.is_error);
  tell("report", { id, ...report });
  if (!goesOn) {
    player?.switch_off();
    await playing;
    const folder = bench.put_on_the_drive(source);
    if (step) tell("verdict", { id, ...JSON.parse(await bench.verdict_on.callPromising(step)) });
    playing = play(id, folder).catch(fail);
  }
  tell("answered", { id, goesOn });
}

function receive({ data }) {
  if (data.kind === "hold") return player?.hold(data.source, data.button);
  newest = data.id;
  tell("heard", { id: data.id });
  served = served.then(() => serve(data)).catch(fail);
}

// When the browser's own stack overflows, Pyodide dies, and play() never returns.
for (const kind of ["error", "unhandledrejection"]) {
  addEventListener(kind, (event) => {
    event.preventDefault();
    fail(event.error ?? event.reason);
  });
}

onmessage = async ({ data: { files, version, archive }, ports }) => {
  [port] = ports;
  // Pyodide refuses a worker that has this, and a frame with no origin can start no other kind.
  globalThis.importScripts = undefined;
  bench = (await startPython(files, version, archive)).pyimport("gbsnake.workshop.inside.bench");
  tell("ready");
  setInterval(() => tell("alive", { output }), HEARTBEAT_MS);
  port.onmessage = receive;
};
