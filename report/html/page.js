// Sorts and filters the loop trees, and opens the card that a link points to. The page reads without it.
"use strict";

const rowsAtATime = 300;

function readTree(table) {
  const root = {children: []}, path = [root];
  for (const row of Array.from(table.tBodies[0].rows)) {
    const depth = Number(row.style.getPropertyValue("--depth"));
    const node = {row, children: []};
    path[depth].children.push(node);
    path[depth + 1] = node;
  }
  return root;
}

// Each loop before the loops inside it.
function flatten(node, list = []) {
  for (const child of node.children) {
    list.push(child);
    flatten(child, list);
  }
  return list;
}

function sortTree(root, column, direction, numeric) {
  const collator = new Intl.Collator("en", {numeric: true});
  const nodes = flatten(root);
  for (const node of nodes) {
    const cell = node.row.cells[column];
    node.key = numeric ? Number(cell.dataset.value) : cell.textContent;
  }
  // What is unknown goes last, whatever the direction.
  const byNumber = (a, b) => Number.isNaN(a.key) - Number.isNaN(b.key) || direction * (a.key - b.key) || 0;
  const byText = (a, b) => direction * collator.compare(a.key, b.key);
  for (const node of [root, ...nodes]) node.children.sort(numeric ? byNumber : byText);
}

// A loop stays in view, dimmed, when only loops inside it match.
function markMatches(node, matches) {
  node.matched = Boolean(node.row) && matches(node);
  node.kept = node.matched;
  for (const child of node.children) node.kept = markMatches(child, matches) || node.kept;
  return node.kept;
}

function enliven(table) {
  const section = table.closest("section"), root = readTree(table), body = table.tBodies[0];
  const [search, kind, count, more] = ["input", "select", "output", "button.more"].map(s => section.querySelector(s));
  let limit = rowsAtATime;

  // Only the rows in view are in the document, which keeps a huge tree quick.
  function show() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const anyKind = kind.value === "all" || (words.length > 0 && kind.value === "notable");
    markMatches(root, node => (anyKind || node.row.classList.contains(kind.value)) &&
      words.every(word => (node.text ??= Array.from(node.row.cells, cell => cell.textContent).join(" ").toLowerCase()).includes(word)));
    const all = flatten(root), kept = all.filter(node => node.kept), shown = kept.slice(0, limit);
    for (const node of shown) {
      node.row.hidden = false;
      node.row.classList.toggle("context", !node.matched);
    }
    body.replaceChildren(...shown.map(node => node.row));
    count.value = `${kept.filter(node => node.matched).length} of ${all.length} loops`;
    more.hidden = kept.length <= limit;
  }

  const headings = Array.from(table.tHead.rows[0].cells);
  headings.forEach((heading, column) => {
    const button = document.createElement("button"), numeric = heading.classList.contains("n");
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const before = heading.getAttribute("aria-sort");
      const falling = before ? before === "ascending" : numeric;
      headings.forEach(other => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", falling ? "descending" : "ascending");
      sortTree(root, column, falling ? -1 : 1, numeric);
      show();
    });
  });
  for (const control of [search, kind]) control.addEventListener("input", () => { limit = rowsAtATime; show(); });
  more.addEventListener("click", () => { limit += rowsAtATime; show(); });
  section.querySelector(".controls").hidden = false;
  show();
}

function openCard(hash) {
  const card = document.getElementById(hash.slice(1));
  if (!(card instanceof HTMLDetailsElement)) return;
  card.open = true;
  card.querySelector("summary").focus({preventScroll: true});
}

document.querySelectorAll("table.tree").forEach(enliven);
// The link is followed first, since that takes the focus away.
document.addEventListener("click", event => {
  const hash = event.target.closest("a")?.getAttribute("href");
  if (!hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  location.hash = hash;
  openCard(hash);
});
window.addEventListener("hashchange", () => openCard(location.hash));
openCard(location.hash);
