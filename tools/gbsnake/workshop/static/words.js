// Finds and makes elements, and puts the page's words into the pupil's language.

const find = (selector) => document.querySelector(selector);
const workshop = JSON.parse(find("#workshop").textContent);

// A string among the children is always text, never HTML.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Translates a message, and fills its {places}.
function _(message, values = {}) {
  const words = workshop.languages[document.documentElement.lang].messages[message] ?? message;
  return words.replace(/\{(\w+)\}/g, (place, name) => values[name] ?? place);
}

// The texts and labels of the HTML, each with its English, by which the catalogue knows it.
const wordsInHtml = [...document.querySelectorAll("title, body *:not(script)")]
  .filter((element) => element.translate)
  .flatMap((element) => [...element.childNodes, element.getAttributeNode("aria-label")])
  .filter((node) => node?.nodeValue?.trim())
  .map((node) => [node, node.nodeValue.replace(/\s+/g, " ")]);

function speak(language) {
  document.documentElement.lang = language;
  for (const [node, english] of wordsInHtml) node.nodeValue = english.replace(/\S(.*\S)?/, (words) => _(words));
}

// The first of these languages that the workshop has. For fr-CA, fr will do.
function firstKnown(languages) {
  const candidates = languages.flatMap((language) => [language, language?.split("-")[0]]);
  return candidates.find((language) => Object.hasOwn(workshop.languages, language)) ?? "en";
}
