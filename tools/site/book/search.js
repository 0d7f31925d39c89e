// Lists the sections that hold every word of the query, whatever their accents and capitals.

const results = document.getElementById("search-results");
const query = new URLSearchParams(location.search).get("q") ?? "";
document.querySelector(".bd-search-container input").value = query;

// One character for each, so that a place in the folded text is the same in the text itself.
const fold = (text) => text.replace(/[^\0-\x7f]/g, (c) => c.normalize("NFD")[0]).toLowerCase().replaceAll("’", "'");
const words = fold(query.normalize()).split(/[\s"«»“”?,]+/).filter(Boolean);
const patterns = words.map((word) => {
  const stem = word.replace(/(?<=\p{L}{3})s$/u, "").replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return new RegExp(`(?<![\\p{L}\\d])${stem.replace(/oe|œ/g, "(?:oe|œ)")}\\p{L}*`, "gu");
});
const matches = (text) => patterns.map((pattern) => [...fold(text).matchAll(pattern)]);

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function score({ heading, text }) {
  const counts = matches(`${heading} ${text}`).map((found) => found.length);
  if (counts.includes(0)) return 0;
  return 10 * matches(heading).flat().length + Math.min(...counts);
}

function result({ address, page, heading, text }) {
  const link = element("a", page === heading ? page : `${page} › ${heading}`);
  link.href = address;
  const { index = 0, 0: { length } = "" } = matches(text).flat()[0] ?? {};
  const before = text.slice(0, index).replace(/^.*\s(?=.{60})/, "… ");
  const after = text.slice(index + length).replace(/(?<=.{120})\s.*/, " …");
  return element("div", link, element("p", before, element("b", text.substr(index, length)), after));
}

try {
  const sections = words.length ? await (await fetch("sections.json")).json() : [];
  const scored = sections.map((section) => [score(section), section]).filter(([points]) => points);
  results.append(...scored.sort(([a], [b]) => b - a).map(([, section]) => result(section)));
  if (words.length && !scored.length) results.append(results.dataset.nothing);
} catch {
  results.append(results.dataset.failed);
}
