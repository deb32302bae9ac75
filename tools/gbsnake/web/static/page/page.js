// Starts the game's page: it loads Python, and joins the handheld, its pause and its save.

const MOST_OUTPUT = 10000; // characters

let Player; // the class in inside/player.py, once Python has loaded

const handheld = new Handheld({
  print(text) {
    const output = find("#output");
    output.hidden = false;
    output.textContent = (output.textContent + text).slice(-MOST_OUTPUT);
    output.scrollTop = output.scrollHeight;
  },
  store: (data, hasBegun) => saves.store(data ?? null, hasBegun),
  notKept(file) {
    notify("file", word(saves ? "second_file" : "not_kept", { file, save: facts.save?.name }));
  },
  begun() {
    say("");
    pause.gameHasBegun();
  },
  ended(error) {
    pause.gameIsOver();
    const withSave = Boolean(saves); // it may be the save that stops the game
    say(word(error ? "stopped" : "ended"), { details: error, again: restart, withSave });
  },
  failed(error) {
    pause.gameIsOver();
    sayFailure(error);
  },
});
const pause = new Pause(handheld);
const saves = facts.save && new Saves(facts.name, facts.save, hearOfSave);

function restart() {
  if (!Player) return;
  pause.gameIsOver();
  sayProgress(1);
  notify("tabs", "");
  handheld.play(Player, () => {
    const save = saves ? { ...facts.save, data: saves.powerOn() } : undefined;
    return { folder: "/page/game", main: facts.main, stack: facts.stack, save };
  });
}

function hearOfSave(news) {
  if (news === "other_tab_saved") {
    if (!handheld.isOn) return;
    if (saves.presses === 0) return restart(); // nobody has played here, so nothing is lost
    return notify("tabs", word(news), word("use_theirs"), restart);
  }
  notify("storage", news === "not_stored" ? word(news) : "");
  if (news === "set_aside") notify("tabs", word(news), word("use_mine"), () => saves.preferMine());
  if (news === "replaced_other") notify("tabs", word(news));
}

async function start() {
  paint(new Uint16Array(bytesOf(facts.title).buffer));
  const saveNow = () => pause.saveNow();
  if (saves) new SavePanel(saves, { saveNow, restart }).offerAnotherPagesSave();
  keepFitted();
  if (!canPlay()) return say(word("too_old"));
  listen(facts.controls, (source, button) => {
    if (pause.hold(source, button) && button && saves) saves.presses++;
  });
  try {
    const files = await download(facts.pyodide, sayProgress);
    const python = await startPython(files, facts.pyodide.version, find("#archive").textContent);
    Player = python.pyimport("gbsnake.web.inside.player").Player;
    restart();
  } catch (error) {
    sayFailure(error);
  }
}

start();
