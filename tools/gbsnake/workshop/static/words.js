// Finds and makes elements, and puts the page's words into the pupil's language.

const find = (selector) => document.querySelector(selector);
const workshop = JSON.parse(find("#workshop").textContent);
const language = () => document.documentElement.lang;

// A string among the children is always text, never HTML.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Translates a message, and fills its {places}.
function _(message, values = {}) {
  const words = workshop.languages[language()].messages[message] ?? message;
  return words.replace(/\{(\w+)\}/g, (place, name) => values[name] ?? place);
}

// The texts and labels of the HTML, each with its English, by which the catalogue knows it.
const wordsInHtml = [...document.querySelectorAll("title, body *:not(script)")]
  .filter((element) => element.translate)
  .flatMap((element) => [...element.childNodes, element.getAttributeNode("aria-label")])
  .filter((node) => node?.nodeValue?.trim())
  .map((node) => [node, node.nodeValue.replace(/\s+/g, " ").trim()]);

function useLanguage(code) {
  document.documentElement.lang = code;
  for (const [node, english] of wordsInHtml) node.nodeValue = _(english);
}

// Returns the first of these languages that the workshop has. For fr-CA, fr will do.
function firstKnown(codes) {
  const candidates = codes.flatMap((code) => [code, code?.split("-")[0]]);
  return candidates.find((code) => Object.hasOwn(workshop.languages, code)) ?? "en";
}
