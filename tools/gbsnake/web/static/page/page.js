// Starts the game's page: it loads Python, and gives the handheld its game and its save.

const MOST_OUTPUT = 10000; // characters

const saveKey = `gbsnake/${facts.name}/${facts.save?.name}`;
let unstoredSave; // so that it outlasts "Start again"
let isSaveStale = false; // another tab has stored a newer one

function notify(text) {
  find("#notice").hidden = !text;
  find("#notice").textContent = text;
}

function loadSave() {
  try {
    return unstoredSave ?? localStorage.getItem(saveKey) ?? "";
  } catch {
    notify(word("no_storage"));
    return "";
  }
}

const handheld = new Handheld({
  print(text) {
    const output = find("#output");
    output.hidden = false;
    output.textContent = (output.textContent + text).slice(-MOST_OUTPUT);
    output.scrollTop = output.scrollHeight;
  },
  store(save) {
    unstoredSave = save;
    if (isSaveStale) return;
    try {
      localStorage.setItem(saveKey, save);
      unstoredSave = undefined;
      notify("");
    } catch {
      notify(word("no_storage"));
    }
  },
});

async function play(Player) {
  sayProgress(1);
  const save = facts.save && { ...facts.save, data: loadSave() };
  const error = await handheld.play(Player, { folder: "/page/game", stack: facts.stack, save });
  if (error === undefined) return;
  say(word(error ? "stopped" : "ended"), { details: error, again: () => play(Player) });
}

async function start() {
  paint(new Uint16Array(bytesOf(facts.title).buffer));
  keepFitted();
  if (!canPlay()) return say(word("too_old"));
  listen(facts.controls, (source, button) => handheld.hold(source, button));
  addEventListener("storage", ({ key, newValue }) => {
    if (handheld.isOn && key === saveKey && newValue) {
      isSaveStale = true;
      notify(word("other_tab"));
    }
  });
  addEventListener("pagehide", () => handheld.saveNow());
  try {
    const files = await download(facts.pyodide, sayProgress);
    const python = await startPython(files, facts.pyodide.version, find("#archive").textContent);
    play(python.pyimport("gbsnake.web.inside.player").Player);
  } catch (error) {
    handheld.fail(error);
  }
}

start();
