// Keeps a pupil's work in the browser. Each thing has a key of its own, so two tabs never write
// over each other's lists. docs/reference/browser-save.md lists the keys, which later releases
// must go on reading.

class Work {
  #prefix = "gbsnake-workshop/";
  #unkept = new Map(); // what the storage has not taken yet, oldest first
  #followed = new Set(); // the programs that another tab was the last to write
  #pupil = this.#read("pupil") ?? "0";

  // `onKept(isKept)` is called after every attempt to store, and `onOtherTab(isNewPupil)` after
  // every change by another tab.
  constructor(onKept, onOtherTab) {
    this.onKept = onKept;
    addEventListener("storage", ({ key, oldValue, newValue }) => {
      if (newValue === null || !key.startsWith(this.#prefix)) return;
      const name = key.slice(this.#prefix.length);
      const [pupil, kind, step] = name.split("/");
      const mine = this.#unkept.get(name) ?? oldValue;
      this.#unkept.delete(name);
      if (name === "pupil") this.#pupil = newValue;
      // Only the other tab's first edit replaces this tab's work. The rest replace its own.
      if (pupil === this.#pupil && kind === "program" && !this.#followed.has(name)) {
        this.#followed.add(name);
        if (mine) this.keepVersion(step, mine, "tab");
      }
      onOtherTab(name === "pupil");
    });
    addEventListener("beforeunload", (event) => {
      const names = [...this.#unkept.keys()];
      if (names.some((name) => name.includes("/program/"))) event.preventDefault();
    });
  }

  get language() {
    return this.#read("language");
  }

  set language(language) {
    this.#write("language", language);
  }

  get(name) {
    return this.#read(`${this.#pupil}/${name}`);
  }

  set(name, value) {
    this.#write(`${this.#pupil}/${name}`, value);
  }

  // Stores a program. `before` is what this tab last showed: if the storage has something else,
  // that is another tab's work, and is kept as a version.
  saveProgram(step, before, after) {
    const stored = this.get(`program/${step}`);
    if (stored && stored !== before) this.keepVersion(step, stored, "tab");
    this.#followed.delete(`${this.#pupil}/program/${step}`);
    this.set(`program/${step}`, after);
  }

  keepVersion(step, text, reason) {
    const versions = this.versions(step);
    if (!text.trim() || versions.some((version) => version.text === text)) return;
    const time = Math.max(Date.now(), (versions[0]?.time ?? 0) + 1);
    this.set(`version/${step}/${time}/${reason}`, text);
  }

  // Lists what has been replaced in this step, newest first.
  versions(step) {
    const start = `${this.#pupil}/version/${step}/`;
    return this.#names().filter((name) => name.startsWith(start)).map((name) => {
      const [time, reason] = name.split("/").slice(3);
      return { time: Number(time), reason, text: this.#read(name) };
    }).sort((a, b) => b.time - a.time);
  }

  // Puts this pupil's work aside, and takes up that of another, or of a new one.
  changePupil(pupil) {
    this.set("left", String(Date.now()));
    this.#write("pupil", (this.#pupil = pupil));
  }

  // Lists the pupils whose work was put aside, and when that was, newest first.
  otherPupils() {
    const pupils = new Set(this.#names().map((name) => name.match(/^(\d+)\/program\//)?.[1]));
    return [...pupils].filter((pupil) => pupil && pupil !== this.#pupil)
      .map((pupil) => ({ pupil, time: Number(this.#read(`${pupil}/left`)) }))
      .sort((a, b) => b.time - a.time);
  }

  eraseOtherPupils() {
    for (const name of this.#names()) {
      if (!name.includes("/") || name.startsWith(`${this.#pupil}/`)) continue;
      this.#unkept.delete(name);
      this.#stored((storage) => storage.removeItem(this.#prefix + name));
    }
    this.#write("pupil", this.#pupil);
  }

  #read(name) {
    const key = this.#prefix + name;
    return this.#unkept.get(name) ?? this.#stored((storage) => storage.getItem(key));
  }

  #names() {
    const keys = this.#stored(Object.keys)?.filter((key) => key.startsWith(this.#prefix)) ?? [];
    const names = keys.map((key) => key.slice(this.#prefix.length));
    return [...new Set([...names, ...this.#unkept.keys()])];
  }

  // Stores all that waits, in order, up to the first failure: a full storage that had no room for
  // a version must not take the program that replaces it.
  #write(name, value) {
    this.#unkept.delete(name);
    this.#unkept.set(name, value);
    this.#stored((storage) => {
      for (const [name, value] of this.#unkept) {
        storage.setItem(this.#prefix + name, value);
        this.#unkept.delete(name);
      }
    });
    this.onKept(this.#unkept.size === 0);
  }

  // Calls `use` with the storage. Returns null if the storage is blocked or full.
  #stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }
}
