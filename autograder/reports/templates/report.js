// Only a screenful of rows is in the page at once, so that a class of thousands stays quick.
const STEP = 200;
const [body, search, counter, more] = ["tbody", "input", "output", ".more"].map((name) => document.querySelector(name));
const headings = [...document.querySelectorAll("th")];
const folded = (text) => text.normalize("NFKC").toLowerCase();
const rows = [...body.rows].map((element) => {
  const cells = [...element.cells].map((cell) => cell.textContent.trim());
  return { element, cells, text: folded(cells.join(" ")), labels: folded(cells.at(-1)).split(" ") };
});
const labels = new Set(rows.flatMap((row) => row.labels).filter((label) => /[:#]/.test(label)));
let limit = STEP;

function show() {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  // A whole label finds its own students, and not those of a longer one that starts the same.
  const found = rows.filter((row) => words.every((word) => (labels.has(word) ? row.labels : row.text).includes(word)));
  const shown = new DocumentFragment();
  for (const row of found.slice(0, limit)) shown.append(row.element);
  body.replaceChildren(shown);
  counter.value = `${found.length} of ${rows.length}`;
  more.hidden = found.length <= limit;
}

const collator = new Intl.Collator("zh", { numeric: true });
headings.forEach((heading, column) => {
  const numeric = heading.classList.contains("number");
  const isEmpty = (text) => (numeric ? isNaN(parseFloat(text)) : !text);
  heading.onclick = () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    rows.sort(({ cells: { [column]: a } }, { cells: { [column]: b } }) =>
      isEmpty(a) - isEmpty(b) || sign * (numeric ? a - b || 0 : collator.compare(a, b)));
    show();
  };
});
search.oninput = () => { limit = STEP; show(); };
more.onclick = () => { limit += 5 * STEP; show(); };
for (const link of document.querySelectorAll("[data-group]")) {
  link.onclick = () => { search.value = link.dataset.group; search.oninput(); };
}

let closed = [];
onbeforeprint = () => {
  closed = [...document.querySelectorAll("details:not([open])")];
  for (const details of closed) details.open = true;
  limit = Infinity;
  show();
};
onafterprint = () => {
  for (const details of closed) details.open = false;
  search.oninput();
};
body.replaceChildren();
show();
