// The panel in which the player downloads the save, loads one, erases it, or takes one back.

function base64Of(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

class SavePanel {
  #saves;
  #restart;

  constructor(saves, { saveNow, restart }) {
    this.#saves = saves;
    this.#restart = restart;
    const chooser = find("dialog input");
    for (const button of document.querySelectorAll(".open-save")) {
      button.onclick = () => {
        saveNow(); // so that a download has the record of the round that is under way
        setTimeout(() => this.#open()); // when the game has done that
      };
    }
    find("#corner").hidden = false;
    find("#download").onclick = () => this.#download();
    find("#load").onclick = () => chooser.click();
    find("#erase").onclick = () => this.#use(facts.save.first, word("erased"));
    find("#close").onclick = () => find("dialog").close();
    chooser.onchange = () => this.#load(chooser.files[0]).finally(() => (chooser.value = ""));
    // The focus goes back to the panel's button, where Space, meant as A, would open it again.
    find("dialog").onclose = () => document.activeElement.blur();
  }

  // If this page has no save, offers that of a page with the same name. Only the player can tell
  // whether this game has moved, or that is another game.
  offerAnotherPagesSave() {
    const [other] = this.#saves.isNew ? this.#saves.ofOtherPages() : [];
    if (!other) return;
    const use = () => this.#use(other.data, word("replaced"));
    notify("offer", word("offer", { origin: this.#originOf(other) }), word("use"), use);
  }

  #open() {
    const row = (text, { data, time }) => {
      const item = find("#other-save").content.cloneNode(true);
      const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      item.querySelector("span").textContent = time ? `${text}, ${when}` : text;
      item.querySelector("button").onclick = () => this.#use(data, word("replaced"));
      return item;
    };
    const rows = [
      ...this.#saves.setAside().map((version) => row(word("earlier"), version)),
      ...this.#saves.ofOtherPages().map((version) => row(this.#originOf(version), version)),
    ];
    find("#others").hidden = rows.length === 0;
    find("#others ul").replaceChildren(...rows);
    find("#download").disabled = find("#erase").disabled = this.#saves.data === null;
    this.#warn("");
    find("dialog").showModal();
  }

  #originOf({ game, address }) {
    return word(address ? "of_page" : "of_old_page", { game, address });
  }

  #download() {
    const href = `data:application/octet-stream;base64,${this.#saves.data}`;
    Object.assign(document.createElement("a"), { href, download: facts.save.name }).click();
  }

  async #load(file) {
    if (!file) return;
    const { size, mostBytes } = facts.save;
    const values = { file: file.name, found: file.size, size };
    const isPossible = file.size > 0 && file.size <= mostBytes;
    const contents = isPossible && (await file.arrayBuffer().catch(() => false));
    if (!contents) return this.#warn(word(isPossible ? "unreadable" : "no_save", values));
    const use = () => this.#use(base64Of(new Uint8Array(contents)), word("loaded", values));
    // A size of 1 is what a game has when its settings give none.
    if (size > 1 && file.size !== size) this.#warn(word("odd_size", values), use);
    else use();
  }

  #warn(text, anyway) {
    find("#warning").hidden = !text;
    find("#warning span").textContent = text;
    find("#warning button").hidden = !anyway;
    find("#warning button").onclick = anyway;
  }

  #use(data, text) {
    const before = this.#saves.data;
    find("dialog").close();
    this.#saves.replace(data);
    this.#restart();
    notify("offer", "");
    notify("replaced", text, word("undo"), () => this.#use(before, ""));
  }
}
