// Keeps a game's save in the browser's local storage, for this page alone.
//
// The page's key holds a list of versions. The first is the save, and the others were set aside,
// so that there is a way back. A version is { data, presses, time, by }.
// docs/reference/browser-save.md describes this form, which later releases must go on reading.

const KEY_START = "gbsnake:";
const MOST_VERSIONS = 20;
const TRACKING = /^utm_|clid$/; // what other sites add to the query of a link
const BASE64 = /^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;

const isData = (data) => data === null || (typeof data === "string" && BASE64.test(data));

// This page's address, spelt the same however the player came to it.
function pageAddress() {
  const isInline = location.protocol === "about:"; // a frame's srcdoc has no address of its own
  const { host, pathname, searchParams } = new URL(isInline ? document.baseURI : location);
  const path = pathname.replace(/\/+/g, "/").replace(/(\/)index\.html?$|\.html$/, "$1");
  // A query means nothing to a plain file, but it may tell view.php which game to send.
  const isPlainFile = /(\/|\.html?)$/i.test(pathname);
  const terms = [...searchParams].filter(([name]) => !isPlainFile && !TRACKING.test(name));
  const query = terms.length ? `?${new URLSearchParams(terms)}` : "";
  const place = isInline ? `#${Array.prototype.indexOf.call(parent, window)}` : "";
  return host + path + query + place;
}

// Returns a stored list without whatever is damaged in it.
function versionsIn(text) {
  try {
    return JSON.parse(text).filter((each) => isData(each?.data) && each.presses >= 0);
  } catch {
    return [];
  }
}

class Saves {
  #game; // its name
  #file; // the settings of its save: its name, menuBytes, and the data that it has at first
  #tell;
  #key;
  #unstored; // the list, while the browser refuses to store it
  #mine; // the version that the running game has
  #pressesAtStart = 0; // the `presses` of the version that the game started from
  #pressesWhenInStep = 0; // the `presses` of #mine, when it was last the stored save too
  presses = 0; // since power-on; page.js counts them

  // `tell(news)` hears "stored", "not_stored", "other_tab_saved", "set_aside" or "replaced_other".
  constructor(game, file, tell) {
    this.#game = game;
    this.#file = file;
    this.#tell = tell;
    this.#key = KEY_START + JSON.stringify([pageAddress(), game, file.name]);
    this.#takeOverOldKey();
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== this.#key || !newValue) return;
      this.#unstored = undefined;
      const [stored] = this.#read();
      const isNewer = this.#mine && stored?.presses > this.#pressesWhenInStep;
      if (isNewer && stored.data !== this.#mine.data) tell("other_tab_saved");
    });
  }

  get isNew() {
    return this.#read().length === 0;
  }

  get data() {
    return (this.#read()[0] ?? { data: this.#file.first }).data;
  }

  // Returns the data that a game should start with, and takes its saves from now on.
  powerOn() {
    const presses = this.#read()[0]?.presses ?? 0;
    this.#mine = { data: this.data, presses, by: Math.random().toString(36).slice(2) };
    this.#pressesAtStart = this.#pressesWhenInStep = presses;
    this.presses = 0;
    return this.#mine.data;
  }

  // Takes what the running game has written. If another tab has saved meanwhile, one of the two
  // must give way, since only the game could merge them. The one with more play in it stays.
  // What a game writes as it starts, or to remember its menu, is not play.
  store(data, hasBegun) {
    const before = this.#mine;
    const isPlay = hasBegun && !this.#differOnlyInMenu(before.data, data);
    // A score can rise with no press at all, so the save itself counts as one.
    const played = Math.max(this.#pressesAtStart + this.presses, this.#pressesWhenInStep + 1);
    const presses = isPlay ? played : before.presses;
    const mine = (this.#mine = { data, presses, time: Date.now(), by: before.by });
    const [stored, ...others] = this.#read();
    const aside = others.filter((each) => each.by !== mine.by);
    const hasNews = (version) => version.presses > this.#pressesWhenInStep;

    if (!stored || stored.data === before.data || stored.data === data) {
      // No other tab has changed the save. If the game has emptied it, the old one is set aside.
      mine.presses = Math.max(presses, stored?.presses ?? 0);
      const wiped = stored && !data ? [{ ...stored, by: "" }] : [];
      this.#write([mine, ...wiped, ...aside]);
    } else if (!hasNews(mine)) {
      return; // another tab has changed the save, and this one has no play to add
    } else if (mine.presses < stored.presses) {
      return this.#write([stored, mine, ...aside], "set_aside");
    } else if (hasNews(stored)) {
      this.#write([mine, stored, ...aside], "replaced_other");
    } else {
      this.#write([mine, ...aside]); // the other tab's change was not play
    }
    this.#pressesWhenInStep = mine.presses;
  }

  // Makes the running game's version the save, after it has been set aside.
  preferMine() {
    this.#pressesWhenInStep = this.#mine.presses = this.replace(this.#mine.data);
    this.#pressesAtStart = this.#mine.presses - this.presses;
  }

  // Makes this the save, and sets aside the one that was. Returns its count of presses, which is
  // the highest, so that other tabs give way to it.
  replace(data) {
    const versions = this.#read();
    const presses = Math.max(0, ...versions.map((each) => each.presses)) + 1;
    const aside = versions.map((each) => ({ ...each, by: "" }));
    this.#write([{ data, presses, time: Date.now(), by: "" }, ...aside]);
    return presses;
  }

  setAside() {
    return this.#read().slice(1);
  }

  // The saves that may be this page's own from before it moved or was renamed, newest first.
  // Each has the `game` and the `address` that it is from, if those are known.
  ofOtherPages() {
    const [here] = JSON.parse(this.#key.slice(KEY_START.length));
    const found = [];
    try {
      for (const key of Object.keys(localStorage)) {
        if (!key.startsWith(KEY_START) || key === this.#key) continue;
        const [address, game, file] = JSON.parse(key.slice(KEY_START.length));
        const [version] = versionsIn(localStorage.getItem(key));
        const isRelated = file === this.#file.name && (game === this.#game || address === here);
        if (isRelated && version?.data) found.push({ ...version, game, address });
      }
      const data = localStorage.getItem(this.#oldKey);
      const isListed = found.some((each) => each.data === data);
      if (data && isData(data) && !isListed) found.push({ data, time: 0, game: this.#game });
    } catch {} // storage is blocked
    return found.filter(({ data }) => data !== this.data).sort((a, b) => b.time - a.time);
  }

  get #oldKey() {
    return `gbsnake/${this.#game}/${this.#file.name}`;
  }

  // The first pages kept bare base64 under a key without their address. It goes to the first page
  // that asks. It also stays where it is, since a page that has not been rebuilt may still use it.
  #takeOverOldKey() {
    const takenKey = `taken ${this.#oldKey}`;
    try {
      const data = localStorage.getItem(this.#oldKey);
      if (this.isNew && data && isData(data) && data !== localStorage.getItem(takenKey)) {
        this.replace(data);
        if (!this.#unstored) localStorage.setItem(takenKey, data);
      }
    } catch {} // storage is blocked or full, and the player hears of that when it matters
  }

  #differOnlyInMenu(one, other) {
    if (!one || !other) return false;
    const [before, after] = [bytesOf(one), bytesOf(other)];
    const isSame = (byte, at) => byte === after[at] || this.#file.menuBytes.includes(at);
    return before.length === after.length && before.every(isSame);
  }

  #read() {
    try {
      return this.#unstored ?? versionsIn(localStorage.getItem(this.#key));
    } catch {
      this.#tell("not_stored");
      return (this.#unstored = []);
    }
  }

  // Stores a list of versions, without those set aside that are empty or repeat another.
  #write([save, ...aside], news = "stored") {
    const isWorthKeeping = ({ data }, index) =>
      data && data !== save.data && index === aside.findIndex((each) => each.data === data);
    this.#unstored = [save, ...aside.filter(isWorthKeeping)].slice(0, MOST_VERSIONS);
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#unstored));
      this.#unstored = undefined;
    } catch {}
    this.#tell(this.#unstored ? "not_stored" : news);
  }
}
