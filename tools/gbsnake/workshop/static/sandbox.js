// Runs the pupil's program where it can harm nothing: in a worker, inside a frame with no origin.
// The missing origin keeps it from the page and its storage. The frame's policy keeps it from the
// network, and a worker has no links, forms or WebRTC with which to go round that. A worker also
// has a thread of its own, so no loop can hold up the typing.

const FRAME = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; worker-src blob:;
  script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:">
<script>
  onmessage = ({ data, ports }) => {
    new Worker(URL.createObjectURL(data.script)).postMessage(data, [...ports]);
    onmessage = null;
  };
<\/script>`;
// A healthy worker sends a message several times a second. After this many seconds of silence it is
// replaced. The limit depends on what has become of the last request: "unheard" if the worker has
// not picked it up, "heard" while it checks and judges, and "answered" once the game is playing.
const PATIENCE = { unheard: 4, heard: 60, answered: 10 };

// Starts Python from Pyodide's `files`. `hear[kind](message)` gets the worker's messages, any of
// which the pupil's program can forge.
function makeSandbox(files, hear) {
  let frame, port, isReady, silence, request;
  let stage = "answered";

  function start() {
    frame?.remove();
    port?.close();
    const channel = new MessageChannel();
    [port, isReady, silence] = [channel.port1, false, 0];
    port.onmessage = ({ data }) => {
      silence = 0;
      if (data?.kind === "ready") isReady = true;
      if (["heard", "answered"].includes(data?.kind) && data.id === request?.id) stage = data.kind;
      if (data?.kind === "failed" && isReady) return giveUp();
      if (Object.hasOwn(hear, data?.kind)) hear[data.kind](data);
    };
    const script = new Blob([find("#worker").textContent], { type: "text/javascript" });
    const archive = find("#archive").textContent;
    const parcel = { script, files, archive, version: workshop.pyodide.version };
    frame = make("iframe", { sandbox: "allow-scripts", srcdoc: FRAME, hidden: true });
    frame.onload = () => frame.contentWindow.postMessage(parcel, "*", [channel.port2]);
    document.body.append(frame);
    if (stage === "unheard") port.postMessage(request);
  }

  // Starts Python afresh. The program that it was stuck in is not run again.
  function giveUp() {
    const hasNewerRequest = stage === "unheard";
    if (!hasNewerRequest) stage = "answered";
    start();
    if (!hasNewerRequest) hear.stuck();
  }

  // Ticks are counted and not time, so that a laptop that has slept is not taken for a stuck one.
  setInterval(() => {
    if (isReady && ++silence > PATIENCE[stage]) giveUp();
  }, 1000);
  start();

  return {
    ask(newRequest) {
      [request, stage] = [newRequest, "unheard"];
      port.postMessage(request);
    },
    hold: (source, button) => port.postMessage({ kind: "hold", source, button }),
  };
}
