// Files going in and out, and the questions that the page asks.

const MOST_FILE_BYTES = 100_000; // several times the console's drive

const when = (time) =>
  new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

// A string among the contents becomes a paragraph.
function showDialog(title, ...contents) {
  const parts = contents.map((part) => (typeof part === "string" ? make("p", {}, part) : part));
  find("#question").textContent = title;
  find("dialog > div").replaceChildren(...parts);
  find("dialog").showModal();
}

// A button that closes the dialog, and then acts.
function choice(label, act, caption = "") {
  function onclick() {
    find("dialog").close();
    act();
  }
  return make("p", {}, make("button", { onclick }, label), " ", caption);
}

function offerStarts() {
  const before = steps()[steps().indexOf(step) - 1];
  const starts = [
    [_("The start of this step"), step.start],
    [_("My program from the step before"), before && work.get(`program/${before.id}`)],
    [_("An empty game"), steps()[0].start],
    [_("A whole Snake, in one file"), workshop.wholeGame],
  ];
  const choices = starts.filter(([, text]) => text)
    .map(([label, text]) => choice(label, () => replaceProgram(text, "start")));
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
  const choices = work.versions(step.id).flatMap(({ time, reason, text }) => {
    const goBack = () => replaceProgram(text, "version");
    const caption = `${when(time)}, ${reasons[reason]}`;
    return [choice(_("Go back to this"), goBack, caption), make("pre", {}, text)];
  });
  const purpose = _("Whenever something replaces your program for this step, it is kept here.");
  showDialog(_("Earlier versions"), purpose, ...choices);
}

function offerAfresh() {
  function changeTo(pupil) {
    work.changePupil(pupil);
    openStep(work.get("step"));
  }
  const others = work.otherPupils().map(({ pupil, time }) => {
    const caption = _("the work that was put aside on {time}", { time: when(time) });
    return choice(_("Bring back"), () => changeTo(pupil), caption);
  });
  const askToErase = () => showDialog(
    _("Erase the work that was put aside?"),
    _("It cannot be brought back. Your own work stays."),
    choice(_("Erase it for good"), () => work.eraseOtherPupils()),
  );
  if (others.length) others.push(choice(_("Erase the work that was put aside…"), askToErase));
  showDialog(
    _("New pupil…"),
    _("Every step goes back to its start. The work that is here is put aside, not erased."),
    choice(_("Start afresh"), () => changeTo(String(Date.now()))),
    ...others,
  );
}

function downloadProgram() {
  const href = URL.createObjectURL(new Blob([program], { type: "text/x-python" }));
  make("a", { href, download: "code.py" }).click();
  const lines = [
    _("On the console, start CircuitPython, press A, and plug in the USB cable."),
    _("On the drive CIRCUITPY, delete snake.mpy if it is there, and copy code.py onto it."),
    _("Eject the drive. Your game starts; if it does not, switch the console off and on."),
  ];
  const warnings = [];
  if (find("#findings .error")) {
    warnings.push(_("Your program still has a mistake, so it may stop on the console."));
  }
  if (find("#room meter").value >= 1) warnings.push(find("#room span").textContent);
  showDialog(
    _("Put code.py on the console"),
    ...warnings.map((words) => make("p", { className: "alarm" }, words)),
    make("ol", {}, ...lines.map((line) => make("li", {}, line))),
    _("The name must be exactly code.py. If yours is code (1).py, rename it first."),
    _("An old CircuitPython (0.0.2) may damage the SD card. Copy the card to a computer first."),
  );
}

function openFile(file) {
  const refuse = (words) => showDialog(_("{name} was not opened", file), words);
  if (file.size > MOST_FILE_BYTES) {
    return refuse(_("It is far too large for the console. Choose your code.py."));
  }
  const reader = new FileReader(); // unlike file.text(), it reads Notepad's UTF-16 too
  reader.onerror = () => refuse(_("It cannot be read. Copy it to this computer first."));
  reader.onload = () => {
    const text = reader.result.replace(/\r\n?/g, "\n");
    if (text.includes("\0")) return refuse(_("It is not a text. Choose your code.py."));
    if (!text.includes("\uFFFD")) return replaceProgram(text, "file");
    refuse(_("Its accents are not in UTF-8. In Notepad choose Save as, and UTF-8, not ANSI."));
  };
  reader.readAsText(file);
}
