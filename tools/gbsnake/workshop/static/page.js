// The steps, and the program of the step that is open. Every change to that program passes here.
// The page has this in one script with the other files of static/, and with the handheld's.

const LARGE_DELETION = 200; // characters

let editor; // once CodeMirror has come
let step, program;

const work = new Work((isKept) => (find("#unkept").hidden = isKept), followOtherTab);
const steps = () => workshop.languages[document.documentElement.lang].steps;
const storedProgram = () => work.get(`program/${step.id}`) ?? step.start;

function showSteps() {
  for (const [index, { id, title }] of steps().entries()) {
    const button = find("#steps").children[index];
    const hasPassed = Boolean(work.get(`passed/${id}`));
    button.textContent = (id === step.id ? title : index + 1) + (hasPassed ? " ✓" : "");
    button.title = button.ariaLabel = hasPassed ? _("{title} (passed)", { title }) : title;
    button.ariaCurrent = id === step.id ? "step" : null;
    button.classList.toggle("passed", hasPassed);
  }
}

function showLesson() {
  find("article").innerHTML = step.html;
  find("#solution").append(
    make("button", { onclick: () => replaceProgram(step.solution, "solution") }, _("Put the solution in the editor")),
    make("pre", {}, make("code", { className: "language-python" }, step.solution)),
  );
  for (const code of document.querySelectorAll(".language-python")) editor?.colour(code);
  find("article").scrollTop = 0;
  find("#next").hidden = step === steps().at(-1);
}

function openStep(id) {
  step = steps().find((each) => each.id === id) ?? steps()[0];
  work.set("step", step.id);
  program = storedProgram();
  editor?.open(program);
  showSteps();
  showLesson();
  showNewProgram("");
}

function showNewProgram(notice) {
  find("#replaced").textContent = notice;
  sayVerdict("");
  showFindings([]);
  run();
}

function keep(text) {
  work.saveProgram(step.id, program, text);
  program = text;
}

function onEdit(text) {
  if (text.length < program.length - LARGE_DELETION) work.keepVersion(step.id, program, "deletion");
  keep(text);
  if (!find("#verdict.failed")) sayVerdict(""); // what was wrong stays, to be read while mending it
  runSoon();
}

// `reason` is one of those in offerVersions().
function replaceProgram(text, reason) {
  const isOwnWork = program !== step.start && program !== text;
  if (isOwnWork) work.keepVersion(step.id, program, reason);
  keep(text);
  editor?.replace(text);
  editor?.focus();
  showNewProgram(isOwnWork ? _("The program that was here is under Earlier versions.") : "");
}

function followOtherTab(isNewPupil) {
  if (isNewPupil) return openStep(work.get("step"));
  showSteps();
  if (storedProgram() === program) return;
  program = storedProgram();
  editor?.replace(program);
  find("#replaced").textContent = _("Another tab has changed this program. Yours is under Earlier versions.");
  runSoon();
}

function play() {
  run();
  find("#console").focus();
}

function start() {
  const languages = find("#language");
  for (const value of Object.keys(workshop.languages)) {
    languages.append(make("option", { value, lang: value }, new Intl.DisplayNames(value, { type: "language" }).of(value)));
  }
  speak((languages.value = firstKnown([work.language, ...navigator.languages])));
  languages.onchange = () => {
    speak((work.language = languages.value));
    openStep(step.id);
  };
  find("#steps").append(...steps().map(({ id }) => make("button", { onclick: () => openStep(id) })));
  find("#next").onclick = () => (openStep(steps()[steps().indexOf(step) + 1].id), find("article").focus());
  find("#judge").onclick = () => run({ isJudged: true });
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
  addEventListener("keydown", ({ key, ctrlKey, metaKey, defaultPrevented, target }) => {
    if (key === "Enter" && (ctrlKey || metaKey) && !defaultPrevented) play();
    if (key === "Escape" && target.closest("#console")) editor?.focus();
  });
  find("#case").classList.add("upright");
  find("#console").onmousedown = (event) => (event.preventDefault(), find("#console").focus());
  listen(workshop.controls, (source, button) => sandbox?.hold(source, button), find("#console"));
  openStep(work.get("step"));

  startSandbox().catch((error) => sayBroken(workshop.pyodide, error));
  importCodeMirror(workshop.codemirror).then((cm) => {
    editor = makeEditor(cm, workshop.api, { onEdit, onPlay: play });
    editor.open(program);
    for (const code of document.querySelectorAll(".language-python")) editor.colour(code);
    showFindings(findings);
  }).catch((error) => sayBroken(workshop.codemirror, error));
}

start();
