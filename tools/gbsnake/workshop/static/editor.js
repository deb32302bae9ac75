// The editor: CodeMirror, set up for Python on the console.

const KEYWORDS = `and break continue def elif else False for from global if import in None not or
  pass return True while abs bytearray int len max min print range str`.split(/\s+/);

// Fetches and imports CodeMirror. It runs beside the pupil's work, so each file must be as pinned.
async function importCodeMirror(library) {
  const blobs = await download(library, () => {});
  const imports = {};
  for (const [file, { name, integrity }] of Object.entries(library.files)) {
    imports[name] = URL.createObjectURL(blobs[file]);
    await fetch(imports[name], { integrity }).catch(() => {
      throw new LoadFailure(file, "damaged");
    });
  }
  document.head.append(make("script", { type: "importmap" }, JSON.stringify({ imports })));
  const wanted = Object.keys(imports).filter((name) => /^@codemirror|highlight$/.test(name));
  return Object.assign({}, ...(await Promise.all(wanted.map((name) => import(name)))));
}

// `cm` is all that CodeMirror exports. `api` has the members of gamebuino_meta and of its objects,
// by the name before the dot. `onEdit(text, deleted)` hears the whole text after each of the
// pupil's edits, and how many characters that edit deleted or wrote over.
function makeEditor(cm, api, onEdit) {
  const notAnEdit = cm.Annotation.define();
  const view = new cm.EditorView({ parent: find("#editor") });

  function complete(context) {
    const { state, pos, explicit } = context;
    const line = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    const typed = context.matchBefore(/[\wÀ-ÿ.]*/).text;
    const [word, owner] = typed.split(".").reverse();
    const isText = /Comment|String/.test(cm.syntaxTree(state).resolveInner(pos, -1).name);
    const isImport = /^\s*from gamebuino_meta import [\w, ]*$/.test(line);
    const isNewName = /\b(as|def|for|class) +\w*$/.test(line);
    if (isText || isNewName || !(typed || isImport || explicit)) return null;
    const aliases = [...state.doc.toString().matchAll(/(\w+) +as +(\w+)/g)];
    const name = aliases.find((alias) => alias[2] === owner)?.[1] ?? owner ?? "gamebuino_meta";
    const members = Object.hasOwn(api, name) ? api[name] : [];
    const options = members.map((member) => ({ ...member, info: _(member.info) }));
    if (owner === undefined && !isImport) {
      options.push(...[...KEYWORDS, name].map((label) => ({ label, type: "keyword" })));
      const own = cm.localCompletionSource(context)?.options ?? [];
      options.push(...own.filter(({ label }) => !options.some((each) => each.label === label)));
    }
    return { from: pos - word.length, options, validFor: /^\w*$/ };
  }

  // After a word that is whole, Enter starts a new line, though the list is still open.
  function enterAfterWholeWord({ state }) {
    const { head } = state.selection.main;
    const label = cm.selectedCompletion(state)?.label;
    return label && state.sliceDoc(0, head).endsWith(label) && cm.insertNewlineAndIndent(view);
  }

  const extensions = () => [
    cm.Prec.highest(cm.keymap.of([
      { key: "Enter", run: enterAfterWholeWord },
      { key: "Tab", run: cm.acceptCompletion },
    ])),
    cm.autocompletion({ override: [complete], icons: false, filterStrict: true }),
    cm.keymap.of([
      { key: "Escape", run: () => (view.setTabFocusMode(60_000), true) }, // the next Tab leaves
      cm.indentWithTab, ...cm.defaultKeymap, ...cm.historyKeymap,
    ]),
    cm.pythonLanguage, cm.indentUnit.of("    "), cm.EditorState.tabSize.of(8), cm.indentOnInput(),
    cm.syntaxHighlighting(cm.classHighlighter), cm.bracketMatching(), cm.highlightSpecialChars(),
    cm.lintGutter(), cm.lineNumbers(), cm.highlightActiveLine(), cm.history(),
    cm.EditorView.contentAttributes.of({
      "aria-label": _("Your program"),
      "aria-describedby": "editor-keys",
    }),
    cm.EditorState.phrases.of({
      "Completions": _("Completions"),
      "Control character": _("Control character"),
      "Selection deleted": _("Selection deleted"),
    }),
    cm.EditorView.updateListener.of(({ changes, state, transactions }) => {
      if (changes.empty || transactions.some((each) => each.annotation(notAnEdit))) return;
      let deleted = 0;
      changes.iterChangedRanges((from, to) => (deleted += to - from));
      onEdit(state.doc.toString(), deleted);
    }),
  ];

  function lineAt(number) {
    const { doc } = view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }

  return {
    focus: () => view.focus(),
    // Shows another step's program, which Undo cannot mix up with the last one.
    open: (doc) => view.setState(cm.EditorState.create({ doc, extensions: extensions() })),
    // Replaces the whole text in a way that Undo takes back.
    replace(insert) {
      const annotations = [notAnEdit.of(true), cm.isolateHistory.of("full")];
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations });
    },
    goTo(number) {
      const anchor = lineAt(number).to;
      const effects = cm.EditorView.scrollIntoView(anchor, { y: "center" });
      view.dispatch({ selection: { anchor }, effects });
      view.focus();
    },
    mark(findings) {
      const marks = findings.map(({ line, is_error, message }) => {
        const { from, to, text } = lineAt(line);
        const severity = is_error ? "error" : "warning";
        return { from: from + Math.max(text.search(/\S/), 0), to, severity, message };
      });
      // The list of findings takes room from the editor, and must not hide the line being typed.
      const scrollIntoView = view.hasFocus && marks.length > 0;
      view.dispatch(cm.setDiagnostics(view.state, marks), { scrollIntoView });
    },
    // Colours a lesson's code as the editor would.
    colour(element) {
      const code = element.textContent;
      const add = (text, className = "") => element.append(make("span", { className }, text));
      const tree = cm.pythonLanguage.parser.parse(code);
      element.replaceChildren();
      cm.highlightCode(code, tree, cm.classHighlighter, add, () => add("\n"));
    },
  };
}
