// Sends the program to the sandbox, and shows what comes back: findings, the gauge and the game.
// All of that may be forged by the program, so it is only ever used as text or as numbers.

const PAUSE_IN_TYPING_MS = 600;
const MOST_FINDINGS = 30;
const TOO_OLD = Symbol("this browser cannot run the simulator");

let sandbox, typingTimer;
let request = { id: 0 };
let findings = [];
const breakdowns = []; // kept, so that they can be said again in another language

const asText = (value) => String(value).slice(0, 4000);
const sayState = (words) => (find("#state").textContent = words);

const asColours = (values, length) => Uint16Array.from({ length }, (zero, at) => values[at]);
const showFrame = ({ pixels, lights }) => paint(asColours(pixels, 80 * 64), asColours(lights, 8));

// `className` is "busy", "passed" or "failed".
function sayVerdict(textContent, className = "") {
  Object.assign(find("#verdict"), { textContent, className });
}

// Checks the program and starts it. With `isJudged`, the step's own check comes first.
function run({ isEdit = false, isJudged = false } = {}) {
  clearTimeout(typingTimer);
  if (find("#verdict.busy")) sayVerdict("");
  if (isJudged) sayVerdict(_("Playing your program, and watching…"), "busy");
  const id = request.id + 1;
  request = { id, source: program, language: language(), isEdit, step: isJudged && step.id };
  if (sandbox && !isEdit) sayState(_("Starting…"));
  sandbox?.ask(request);
}

function runSoon() {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => run({ isEdit: true }), PAUSE_IN_TYPING_MS);
}

function showFindings(found) {
  findings = found.slice(0, MOST_FINDINGS).map(({ line, is_error, message }) => (
    { line: Math.trunc(line) || 0, is_error: Boolean(is_error), message: asText(message) }
  ));
  editor?.mark(findings.filter(({ line }) => line));
  find("#findings").replaceChildren(...findings.map(({ line, is_error, message }) => {
    const words = line ? _("Line {line}: {message}", { line, message }) : message;
    const properties = { className: is_error ? "error" : "", onclick: () => editor?.goTo(line) };
    return make("li", {}, make("button", properties, words));
  }));
}

function showRoom({ words, used }) {
  find("#room span").textContent = asText(words);
  find("#room meter").value = Number(used) || 0;
}

// An error in play is left out where the check has already explained that line.
function addError(error) {
  const isKnown = findings.some(({ line, is_error }) => is_error && line === error.line);
  if (!isKnown) showFindings([error, ...findings]);
}

function sayStopped(error) {
  addError(error);
  sayState(_("The game has stopped. See the message under your program."));
}

// Makes a listener that ignores news of a program that has since been changed.
const ifCurrent = (listener) => (news) => {
  if (news.id === request.id && request.source === program) listener(news);
};

// What the page does with each kind of message from worker.js.
const hear = {
  frame: showFrame,
  alive({ output }) {
    const box = find("#output");
    if (box.textContent === asText(output)) return;
    Object.assign(box, { hidden: !output, textContent: asText(output) });
    box.scrollTop = box.scrollHeight;
  },
  report: ifCurrent(({ findings, room }) => {
    showFindings(findings);
    if (room) showRoom(room);
  }),
  verdict: ifCurrent(({ passed, words, error }) => {
    if (!request.step) return;
    sayVerdict(asText(words), passed === true ? "passed" : "failed");
    if (error) addError(error);
    if (passed === true) work.set(`passed/${step.id}`, "yes");
    showSteps();
  }),
  answered: ifCurrent(({ goesOn }) => {
    if (goesOn) {
      return sayState(_("This is still your last game. Mend the red line to see the new one."));
    }
    showFrame({ pixels: [], lights: [] });
    sayState(_("Your program is running."));
  }),
  ended: ifCurrent(({ error }) => {
    if (error) sayStopped(error);
    else sayState(_("Your program has come to its end."));
  }),
  stuck() {
    sayVerdict("");
    const message = _("Your program was stuck in a huge calculation. Change it, and it restarts.");
    sayStopped({ line: 0, is_error: true, message });
  },
  failed({ file, reason }) {
    const error = file ? new LoadFailure(asText(file), "damaged") : asText(reason);
    addBreakdown(workshop.pyodide, error);
  },
};

// Tells of a library that did not load or start. `error` is a LoadFailure, TOO_OLD or a text.
function addBreakdown(library, error) {
  breakdowns.push({ folder: library.folder, error });
  showBreakdowns();
  sayState("");
}

function showBreakdowns() {
  find("#broken").replaceChildren(...breakdowns.map((each) => make("p", {}, explain(each))));
}

// Says what went wrong. For a file that did not load, it gives the address and who can mend it.
function explain({ folder, error }) {
  if (!(error instanceof LoadFailure)) {
    const browsers = _("it needs Chrome or Edge 137, Firefox 153 or Safari 27, or a later one.");
    const reason = error === TOO_OLD ? browsers : error;
    return _("The workshop cannot start in this browser: {reason}", { reason });
  }
  const { href: address, protocol } = new URL(folder + error.file, document.baseURI);
  const fault = {
    unreached: _("No answer came for {address}.", { address }),
    refused: _("The server gave error {status} for {address}.", { address, ...error.numbers }),
  }[error.fault] ?? _("{address} is damaged, or of another version.", { address });
  const cures = {
    disk: _("Open this page from its web server, and not from the disk."),
    cdn: _("Check your internet connection, or ask your teacher to allow this address."),
    school: _("Ask your teacher to check that file, and to put this page on the same server."),
  };
  const source = workshop.pyodide.isCdn ? "cdn" : "school";
  return `${fault} ${cures[protocol === "file:" ? "disk" : source]}`;
}

async function startSandbox() {
  if (!canPlay()) return addBreakdown(workshop.pyodide, TOO_OLD);
  const files = await download(workshop.pyodide, (progress) => {
    sayState(_("Loading Python… {percent}%", { percent: Math.round(100 * progress) }));
  });
  sayState(_("Starting…"));
  sandbox = makeSandbox(files, hear);
  sandbox.ask(request);
}
