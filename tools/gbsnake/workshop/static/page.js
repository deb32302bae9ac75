// The steps, and the program of the step that is open. Every change to that program passes here.
// page.py joins the scripts of static/ and the handheld's into one, so they share their names.

const LARGE_DELETION = 100; // characters; before such an edit, the program is kept as a version

let editor; // once CodeMirror has come
let step, program;

const work = new Work((isKept) => (find("#unkept").hidden = isKept), followOtherTab);
const steps = () => workshop.languages[language()].steps;
const storedProgram = () => work.get(`program/${step.id}`);

function showSteps() {
  for (const [index, { id, title }] of steps().entries()) {
    const button = find("#steps").children[index];
    const hasPassed = Boolean(work.get(`passed/${id}`));
    const name = id === step.id ? `${index + 1}. ${title}` : index + 1;
    button.textContent = hasPassed ? `${name} ✓` : name;
    button.title = button.ariaLabel = hasPassed ? _("{title} (passed)", { title }) : title;
    button.ariaCurrent = id === step.id ? "step" : null;
    button.classList.toggle("passed", hasPassed);
  }
}

function showLesson() {
  find("article").innerHTML = step.html;
  const onclick = () => replaceProgram(step.solution, "solution");
  find("#solution").append(
    make("button", { onclick }, _("Put the solution in the editor")),
    make("pre", {}, make("code", { className: "language-python" }, step.solution)),
  );
  colourLesson();
  find("article").scrollTop = 0;
  find("#next").hidden = step === steps().at(-1);
}

function colourLesson() {
  for (const code of document.querySelectorAll(".language-python")) editor?.colour(code);
}

function openStep(id) {
  step = steps().find((each) => each.id === id) ?? steps()[0];
  work.set("step", step.id);
  program = storedProgram() ?? step.start;
  editor?.open(program);
  showSteps();
  showLesson();
  showNewProgram("");
}

function showNewProgram(notice) {
  find("#replaced").textContent = notice;
  sayVerdict("");
  showFindings([]);
  showRoom({ words: "", used: 0 });
  run();
}

function setProgram(text) {
  work.saveProgram(step.id, program, text);
  program = text;
}

function onEdit(text, deleted) {
  const losesOwnWork = deleted > LARGE_DELETION && program !== step.start;
  if (losesOwnWork) work.keepVersion(step.id, program, "deletion");
  setProgram(text);
  if (!find("#verdict.failed")) sayVerdict(""); // a fault stays, to be read while it is mended
  runSoon();
}

// `reason` is one of those in offerVersions().
function replaceProgram(text, reason) {
  const isOwnWork = program !== step.start && program !== text;
  if (isOwnWork) work.keepVersion(step.id, program, reason);
  setProgram(text);
  editor?.replace(text);
  editor?.focus();
  showNewProgram(isOwnWork ? _("The program that was here is under Earlier versions.") : "");
}

function followOtherTab(isNewPupil) {
  if (isNewPupil) return openStep(work.get("step"));
  showSteps();
  if ([null, program].includes(storedProgram())) return;
  program = storedProgram();
  editor?.replace(program);
  const notice = _("Another tab has changed this program. Yours is under Earlier versions.");
  find("#replaced").textContent = notice;
  runSoon();
}

function play() {
  run();
  find("#console").focus();
}

function offerLanguages() {
  const menu = find("#language");
  for (const value of Object.keys(workshop.languages)) {
    const name = new Intl.DisplayNames(value, { type: "language" }).of(value);
    menu.append(make("option", { value, lang: value }, name));
  }
  menu.value = firstKnown([work.language, ...navigator.languages]);
  useLanguage(menu.value);
  menu.onchange = () => {
    work.language = menu.value;
    useLanguage(menu.value);
    showBreakdowns();
    openStep(step.id);
  };
}

function connectButtons() {
  for (const { id } of steps()) {
    find("#steps").append(make("button", { onclick: () => openStep(id) }));
  }
  find("#next").onclick = () => {
    openStep(steps()[steps().indexOf(step) + 1].id);
    find("article").focus();
  };
  find("#judge").onclick = () => find("#verdict.busy") || run({ isJudged: true });
  find("#play").onclick = play;
  find("#afresh").onclick = offerAfresh;
  find("#start-from").onclick = offerStarts;
  find("#versions").onclick = offerVersions;
  find("#download").onclick = downloadProgram;
  find("#open").onclick = () => find("#file").click();
  find("#file").onchange = ({ target }) => {
    if (target.files[0]) openFile(target.files[0]);
    target.value = ""; // so that the same file can be opened again
  };
}

function connectKeys() {
  const handheld = find("#console");
  listen(workshop.controls, (source, button) => sandbox?.hold(source, button), handheld);
  handheld.addEventListener("keydown", ({ key }) => key === "Escape" && editor?.focus());
  handheld.addEventListener("mousedown", (event) => {
    event.preventDefault(); // or one of its buttons would take the focus
    handheld.focus();
  });
  // These are caught on their way down, before the editor or the browser can take them.
  const shortcuts = { Enter: play, s: downloadProgram };
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !shortcuts[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) shortcuts[event.key]();
  }, { capture: true });
}

async function startEditor() {
  editor = makeEditor(await importCodeMirror(workshop.codemirror), workshop.api, onEdit);
  editor.open(program);
  colourLesson();
  showFindings(findings);
}

find("#case").classList.add("upright");
offerLanguages();
connectButtons();
connectKeys();
openStep(work.get("step"));
startEditor().catch((error) => addBreakdown(workshop.codemirror, error));
startSandbox().catch((error) => addBreakdown(workshop.pyodide, error));
