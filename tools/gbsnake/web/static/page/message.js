// The message on top of the screen: progress, an error, or why Python could not be loaded.

const find = (selector) => document.querySelector(selector);
const facts = JSON.parse(find("#game").textContent); // from page.py

// The text with this key in words.py, with each {name} in it filled in from `values`.
function word(key, values = {}) {
  return facts.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// Shows a message, or with no text hides it. `again` is what the button "Start again" does.
function say(text, { progress, details = "", again } = {}) {
  find("#message").hidden = !text;
  find("#message p").textContent = text;
  find("#message progress").hidden = progress === undefined;
  find("#message progress").value = progress ?? 0;
  find("#message pre").hidden = !details;
  find("#message pre").textContent = details;
  find("#message button").hidden = !again;
  find("#message button").onclick = again;
}

function sayProgress(progress) {
  const percent = Math.round(100 * progress);
  say(progress < 1 ? word("loading", { percent }) : word("starting"), { progress });
}

// Tells of a failure that is not the game's: Python did not load, or it has died.
function sayFailure(error) {
  const again = () => location.reload();
  if (!(error instanceof LoadFailure)) return say(word("failed"), { details: String(error), again });
  const { fault, cure, values } = error.explain(facts.pyodide);
  say(word(cure, values), { details: word(fault, values), again });
}
