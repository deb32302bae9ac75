// What the page tells the player: a message on top of the screen, and notices below the handheld.

const find = (selector) => document.querySelector(selector);
const facts = JSON.parse(find("#game").textContent); // from page.py
const notices = new Map(); // their elements, by topic

// The text with this key in words.py, with each {name} in it filled in from `values`.
function word(key, values = {}) {
  return facts.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// Shows a message, or with no text hides it. `again` is what the button "Start again" does.
function say(text, { progress, details = "", again, withSave } = {}) {
  find("#message").hidden = !text;
  find("#message").classList.toggle("final", Boolean(text) && progress === undefined);
  find("#message p").textContent = text;
  find("#message progress").hidden = progress === undefined;
  find("#message progress").value = progress ?? 0;
  find("#message nav").hidden = find("#again").hidden = !again;
  find("#again").onclick = again;
  find("#message .open-save").hidden = !withSave;
  const [pre, lastCall] = [find("#message pre"), document.createElement("span")];
  const split = Math.max(details.lastIndexOf('  File "'), 0);
  lastCall.textContent = details.slice(split);
  pre.hidden = !details;
  pre.replaceChildren(details.slice(0, split), lastCall);
  showEndOfTraceback();
}

// Where a traceback does not fit, what matters is its end: the line that failed, and the error.
function showEndOfTraceback() {
  find("#message pre").scrollTop = find("#message pre span")?.offsetTop ?? 0;
}

function sayProgress(progress) {
  const percent = Math.round(100 * progress);
  say(progress < 1 ? word("loading", { percent }) : word("starting"), { progress });
}

// Tells of a failure that is not the game's: Python did not load, or it has died.
function sayFailure(error) {
  const again = () => location.reload();
  if (error instanceof LoadFailure) {
    const { fault, cure, values } = error.explain(facts.pyodide);
    say(word("not_loaded"), { details: `${word(fault, values)}\n${word(cure, values)}`, again });
  } else {
    say(word("failed"), { details: String(error), again });
  }
}

// Shows a notice in place of the last one on its topic, or with no text removes that. It may have
// a button with this label and action. One that the player has closed does not come back at once.
function notify(topic, text, label, action) {
  if (notices.get(topic)?.firstElementChild.textContent === text && !action) return;
  notices.get(topic)?.remove();
  notices.delete(topic);
  if (!text) return;
  const notice = find("#one-notice").content.firstElementChild.cloneNode(true);
  const [words, button, close] = notice.children;
  words.textContent = text;
  button.hidden = !action;
  button.textContent = label;
  button.onclick = () => {
    notify(topic, "");
    action();
  };
  close.onclick = () => notice.remove();
  notices.set(topic, notice);
  find("#notice").append(notice);
}
