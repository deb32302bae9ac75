// Fetches and starts Pyodide. Left to itself it shows no progress, waits for ever if a file is
// missing, and needs a server that knows each file's type.
// runtime.py gives the folder, the version, and the type and size of each file.

const MOST_SILENCE_MS = 30000;

const canPlay = () => Boolean(globalThis.WebAssembly?.Suspending);
const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

// `fault` is "unreached", "refused", "wrong_size" or "damaged", which are keys in words.py.
class LoadFailure extends Error {
  constructor(file, fault, numbers = {}) {
    super(`${file}: ${fault}`);
    Object.assign(this, { file, fault, numbers });
  }

  // Returns the keys in words.py that say what failed and who can mend it, and their values.
  explain({ folder, isCdn, version }) {
    const { file, fault, numbers } = this;
    const url = new URL(folder + file, document.baseURI);
    const values = { ...numbers, file, version, address: url.href, host: url.host };
    return { fault, cure: this.#cure(url, isCdn), values };
  }

  #cure(url, isCdn) {
    const isUnreached = this.fault === "unreached";
    if (url.protocol === "file:") return "mend_disk";
    if (isCdn) return isUnreached ? "mend_internet" : "mend_network";
    if (!isUnreached) return "mend_file";
    if (location.protocol === "https:" && url.protocol === "http:") return "mend_https";
    return url.origin === location.origin ? "mend_server" : "mend_other_server";
  }
}

// Returns the files as Blobs, by name. `onProgress` gets a number from 0 to 1.
async function download({ folder, files: wanted }, onProgress) {
  const files = Object.entries(wanted);
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  const requests = new AbortController();
  let received = 0;
  let patience;

  function count(bytes) {
    clearTimeout(patience);
    patience = setTimeout(() => requests.abort(), MOST_SILENCE_MS);
    onProgress(Math.min((received += bytes) / total, 1));
  }

  async function get(name, { type, size }, cache = "default") {
    const response = await fetch(folder + name, { signal: requests.signal, cache }).catch(() => {
      throw new LoadFailure(name, "unreached");
    });
    if (!response.ok) throw new LoadFailure(name, "refused", { status: response.status });
    const parts = [];
    try {
      const reader = response.body.getReader();
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        parts.push(part.value);
        count(part.value.length);
      }
    } catch {
      throw new LoadFailure(name, "unreached");
    }
    let file = new Blob(parts, { type });
    if (file.size > size && type.startsWith("text/")) {
      file = new Blob([(await file.text()).replaceAll("\r\n", "\n")], { type }); // as Git may write
    }
    if (file.size === size) return [name, file];
    // The browser may have kept a short copy, from before the server's was mended.
    if (cache !== "reload") return get(name, { type, size }, "reload");
    throw new LoadFailure(name, "wrong_size", { found: file.size, size });
  }

  try {
    count(0);
    return Object.fromEntries(await Promise.all(files.map((file) => get(...file))));
  } finally {
    requests.abort();
    clearTimeout(patience);
  }
}

// Starts Python from download's files. It needs no network and no document.
// `archive` is bundle.py's, in base64: its modules can then be imported, and its game is in
// /page/game.
async function startPython(files, version, archive) {
  async function opened(name, open) {
    const contents = await open(files[name]).catch(() => false);
    if (!contents) throw new LoadFailure(name, "damaged");
    return contents;
  }
  const asModule = (file) => import(URL.createObjectURL(file));
  const loader = await opened("pyodide.mjs", asModule);
  if (loader.version !== version) throw new LoadFailure("pyodide.mjs", "damaged");
  const glue = await opened("pyodide.asm.mjs", asModule);
  const lock = await opened("pyodide-lock.json", async (file) => JSON.parse(await file.text()));
  await opened("pyodide.asm.wasm", async (file) => WebAssembly.validate(await file.arrayBuffer()));
  // Pyodide has no option for its .wasm, and after this it has nothing else to ask for.
  const fetchForReal = fetch;
  globalThis.fetch = async (url) => new Response(files[String(url).split("/").pop()]);
  try {
    const python = await loader.loadPyodide({
      indexURL: "file:///pyodide/",
      lockFileContents: lock,
      createPyodideModule: glue.default,
    });
    python.unpackArchive(bytesOf(archive), "zip", { extractDir: "/page" });
    python.pyimport("sys").path.insert(0, "/page/python");
    return python;
  } finally {
    globalThis.fetch = fetchForReal;
  }
}
