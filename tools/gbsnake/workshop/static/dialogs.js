// Files going in and out, and the questions that the page asks.

const MOST_FILE_BYTES = 100_000; // several times the console's drive

const when = (time) => new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

function showDialog(title, ...contents) {
  find("#question").textContent = title;
  find("dialog > div").replaceChildren(...contents.map((each) => (each.append ? each : make("p", {}, each))));
  find("dialog").showModal();
}

// A button that closes the dialog, and then acts.
function choice(label, act, ...beside) {
  return make("p", {}, make("button", { onclick: () => (find("dialog").close(), act()) }, label), " ", ...beside);
}

function offerStarts() {
  const before = steps()[steps().indexOf(step) - 1];
  const starts = [
    [_("The start of this step"), step.start],
    [_("My program from the step before"), before && work.get(`program/${before.id}`)],
    [_("An empty game"), steps()[0].start],
    [_("A whole Snake, in one file"), workshop.wholeGame],
  ];
  const choices = starts.filter(([, text]) => text).map(([label, text]) => choice(label, () => replaceProgram(text, "start")));
  showDialog(_("Start from…"), _("Your program is kept, under Earlier versions."), ...choices);
}

function offerVersions() {
  const reasons = {
    solution: _("before the solution"),
    start: _("before a new start"),
    file: _("before a file was opened"),
    version: _("before you went back"),
    tab: _("before a change in another tab"),
    deletion: _("before a large deletion"),
  };
  const choices = work.versions(step.id).flatMap(({ time, reason, text }) => [
    choice(_("Go back to this"), () => replaceProgram(text, "version"), `${when(time)}, ${reasons[reason]}`),
    make("pre", {}, text),
  ]);
  showDialog(_("Earlier versions"), _("Whenever something replaces your program for this step, it is kept here."), ...choices);
}

function offerAfresh() {
  const change = (pupil) => () => (work.changePupil(pupil), openStep(work.get("step")));
  const others = work.otherPupils().map(({ pupil, time }) => (
    choice(_("Bring back"), change(pupil), _("the work that was put aside on {time}", { time: when(time) }))
  ));
  const askToErase = () => showDialog(
    _("Erase the work that was put aside?"),
    _("It cannot be brought back. Your own work stays."),
    choice(_("Erase it for good"), () => work.eraseOtherPupils()),
  );
  if (others.length) others.push(choice(_("Erase the work that was put aside…"), askToErase));
  showDialog(
    _("New pupil…"),
    _("Every step goes back to its start. The work that is here is put aside, and can be brought back."),
    choice(_("Start afresh"), change()),
    ...others,
  );
}

function downloadProgram() {
  const href = URL.createObjectURL(new Blob([program], { type: "text/x-python" }));
  make("a", { href, download: "code.py" }).click();
  const lines = [
    _("On the console, start CircuitPython, press A, and plug in the USB cable."),
    _("Copy code.py onto the drive CIRCUITPY. If your file is called code (1).py, rename it first."),
    _("Eject the drive. Your game starts; if it does not, switch the console off and on."),
  ];
  const warnings = [
    findings.some(({ is_error }) => is_error) && _("Your program still has a mistake, so it may stop on the console."),
    find("#room meter").value >= 1 && find("#room span").textContent,
  ].filter(Boolean).map((words) => make("p", { className: "alarm" }, words));
  showDialog(
    _("Put code.py on the console"),
    ...warnings,
    make("ol", {}, ...lines.map((line) => make("li", {}, line))),
    _("An old CircuitPython (0.0.2) may damage the SD card. Copy the card to a computer first."),
  );
}

function openFile(file) {
  const refuse = (words) => showDialog(_("{name} was not opened", file), words);
  if (file.size > MOST_FILE_BYTES) return refuse(_("It is far too large for the console. Choose your code.py."));
  const reader = new FileReader(); // unlike file.text(), it reads Notepad's UTF-16 too
  reader.onerror = () => refuse(_("It could not be read. Copy it to this computer, and try again."));
  reader.onload = () => {
    if (reader.result.includes("\0")) refuse(_("It is not a text. Choose your code.py."));
    else if (reader.result.includes("\uFFFD")) refuse(_("Its accents are not in UTF-8. In Notepad choose Save as, and UTF-8 instead of ANSI."));
    else replaceProgram(reader.result.replace(/\r\n?/g, "\n"), "file");
  };
  reader.readAsText(file);
}
