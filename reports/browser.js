// The case browser. It reads what pages/cases.py packed, and puts users' words on the page only as text.
"use strict";

const PAGE = 25;
const FOLDED_FROM = 700; // characters
const OWN_COLUMNS = ["ID", "Question", "Tags"];
const collator = new Intl.Collator("en", { numeric: true });
const number = (value) => value.toLocaleString("en");
const sum = (cells, count) => cells.reduce((total, cell) => total + cell[count], 0);

// A search ignores case, accents, and the shapes of quotes and dashes, which keyboards and models type differently.
function searchable(text) {
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  return bare.replace(/[‘’‚‛ʼ′]/g, "'").replace(/[“”„‟«»]/g, '"').replace(/[‐-―−]/g, "-").replace(/\s+/g, " ");
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function term(name) {
  const made = element("dt", name);
  made.dataset.field = name;
  return made;
}

function folded(text) {
  if (text.length < FOLDED_FROM) return text;
  const opening = element("span", text.slice(0, FOLDED_FROM / 2), "… ");
  return element("details", element("summary", opening, element("u", `All ${number(text.length)} characters`)), text);
}

function csvCell(text) {
  const formula = /^\s*[=+\-@]/.test(text) && Number.isNaN(Number(text)); // a spreadsheet would run it
  return `"${formula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

class CaseTable {
  constructor({ facets, fields, start, cells, texts, cases }) {
    Object.assign(this, { facets, fields, start, texts });
    this.cells = cells.map(({ facets, total }) => ({ facets: new Map(Object.entries(facets)), total, held: 0 }));
    this.cases = cases.map(([cell, ...texts]) => ({ cell: this.cells[cell], texts }));
    for (const { cell } of this.cases) cell.held += 1;
    this.columns = [...OWN_COLUMNS, ...fields, ...facets];
  }

  value(item, column) {
    if (column < item.texts.length) return this.texts[item.texts[column]];
    return item.cell.facets.get(this.columns[column]) ?? "";
  }

  row(item) {
    return this.columns.map((_, column) => this.value(item, column));
  }

  cellsIn(filters) {
    return this.cells.filter((cell) => filters.every(([name, value]) => cell.facets.get(name) === value));
  }

  // Every word, or "phrase in quotes", must be somewhere in the case.
  search(words) {
    let found = this.cases;
    for (const [word, phrase] of searchable(words).matchAll(/"([^"]+)"|\S+/g)) {
      const has = (text) => text.includes(phrase ?? word);
      const inText = (this.searchable ??= this.texts.map(searchable)).map(has);
      const inFacet = new Set(this.cells.filter((cell) => [...cell.facets.values()].map(searchable).some(has)));
      found = found.filter((item) => inFacet.has(item.cell) || item.texts.some((text) => inText[text]));
    }
    return found;
  }

  sorted(items, column) {
    const values = [...new Set(items.map((item) => this.value(item, column)))];
    values.sort(values.every(isFinite) ? (a, b) => a - b : collator.compare);
    const places = new Map(values.map((value, place) => [value, place]));
    return items.toSorted((a, b) => places.get(this.value(a, column)) - places.get(this.value(b, column)));
  }

  csv(items) {
    const rows = [this.columns, ...items.map((item) => this.row(item))];
    return rows.map((row) => row.map(csvCell).join(",") + "\r\n").join("");
  }
}

class Browser {
  constructor(root, table, position) {
    Object.assign(this, { root, table, address: `cases${position}` });
    this.form = root.querySelector("form");
    if (!this.form) return; // no cases
    this.controls = this.form.elements;
    this.menus = new Map(table.facets.map((name) => [name, this.addMenu(name)]));
    table.columns.forEach((name, column) => name === "Tags" || this.controls.sort.add(new Option(name, column)));
    this.form.addEventListener("input", () => this.update());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.controls.clear.addEventListener("click", () => this.select({}));
    this.controls.save.addEventListener("click", () => this.save());
    for (const button of root.querySelectorAll("[data-turn]")) {
      button.addEventListener("click", () => this.turn(Number(button.dataset.turn)));
    }
    this.restore();
    this.form.addEventListener("input", () => this.remember());
    this.controls.clear.addEventListener("click", () => this.remember());
  }

  // The filters live in the address, so that they outlast a reload and can be sent to others.
  remember() {
    const { words, sort, reverse } = this.controls;
    const state = { filters: Object.fromEntries(this.filters), words: words.value, sort: sort.value, reverse: reverse.checked };
    const address = new URLSearchParams(location.hash.slice(1));
    address.set(this.address, JSON.stringify(state));
    try {
      history.replaceState(null, "", `#${address}`);
    } catch {} // A notebook's frame has no address of its own.
  }

  restore() {
    try {
      const { filters, words, sort, reverse } = JSON.parse(new URLSearchParams(location.hash.slice(1)).get(this.address));
      this.controls.sort.value = sort;
      this.controls.reverse.checked = reverse;
      this.select(filters, words);
      this.root.closest("details").open = true;
    } catch {
      this.select(this.table.start); // The address has no filters, or has been mangled.
    }
  }

  addMenu(name) {
    const values = new Set(this.table.cells.map((cell) => cell.facets.get(name)).filter(Boolean));
    const options = [...values].sort(collator.compare).map((value) => new Option(value, value));
    const menu = element("select", new Option("All", ""), ...options);
    menu.setAttribute("aria-label", name);
    const label = element("label", name, menu);
    label.hidden = values.size < 2;
    this.controls.sort.parentElement.before(label);
    return menu;
  }

  get filters() {
    return [...this.menus].map(([name, menu]) => [name, menu.value]).filter(([, value]) => value);
  }

  select(filters, words = "") {
    this.controls.words.value = words;
    for (const [name, menu] of this.menus) {
      const value = Object.hasOwn(filters, name) ? filters[name] : "";
      if (![...menu.options].some((option) => option.value === value)) {
        menu.add(new Option(value, value)); // a link to an empty cell finds nothing, not everything
        menu.parentElement.hidden = false;
      }
      menu.value = value;
    }
    this.update();
  }

  update() {
    const { words, sort, reverse } = this.controls;
    const matches = this.table.search(words.value);
    const chosen = new Set(this.table.cellsIn(this.filters));
    this.found = matches.filter((item) => chosen.has(item.cell));
    const counts = new Map(this.table.cells.map((cell) => [cell, words.value.trim() ? 0 : cell.total]));
    if (words.value.trim()) for (const { cell } of matches) counts.set(cell, counts.get(cell) + 1);
    if (sort.value) this.found = this.table.sorted(this.found, Number(sort.value));
    if (reverse.checked) this.found.reverse();
    for (const [name, menu] of this.menus) {
      const cells = this.table.cellsIn(this.filters.filter(([other]) => other !== name));
      const totals = new Map();
      for (const cell of cells) {
        for (const value of new Set(["", cell.facets.get(name) ?? ""])) totals.set(value, (totals.get(value) ?? 0) + counts.get(cell));
      }
      for (const option of menu.options) option.text = `${option.value || "All"} (${number(totals.get(option.value) ?? 0)})`;
    }
    this.show(0);
  }

  show(page) {
    const pages = Math.max(1, Math.ceil(this.found.length / PAGE));
    this.page = Math.min(Math.max(page, 0), pages - 1);
    const items = this.found.slice(this.page * PAGE, (this.page + 1) * PAGE);
    this.root.querySelector(".found").replaceChildren(...items.map((item) => this.card(item)));
    this.root.querySelector("[role=status]").textContent = this.status(items.length);
    for (const button of this.root.querySelectorAll("[data-turn]")) {
      const to = this.page + Number(button.dataset.turn);
      button.setAttribute("aria-disabled", to < 0 || to >= pages); // a disabled button would lose the focus
      button.hidden = pages === 1;
    }
  }

  status(shown) {
    const search = this.controls.words.value.trim();
    const terms = [...this.filters.map(([name, value]) => `${name}: ${value}`), ...(search ? [`Search: ${search}`] : [])];
    const first = this.page * PAGE;
    const cases = `${number(this.found.length)} ${this.found.length === 1 ? "case" : "cases"}`;
    const range = shown < this.found.length ? `${number(first + 1)}–${number(first + shown)} of ${cases}` : cases;
    const cells = this.table.cellsIn(this.filters);
    const [held, total] = [sum(cells, "held"), sum(cells, "total")];
    const sample = held < total ? ` The page holds a sample: ${number(held)} of the ${number(total)} under these filters.` : "";
    return `${range}${terms.length ? ` (${terms.join("; ")})` : ""}.${sample}`;
  }

  card(item) {
    const [id, title, tags, ...texts] = this.table.row(item);
    const labels = [...item.cell.facets.values(), tags, id].filter(Boolean);
    const chips = element("p", ...labels.flatMap((label) => [element("span", label), " "]));
    chips.className = "tags";
    const fields = this.table.fields.flatMap((name, column) =>
      texts[column] ? [term(name), element("dd", folded(texts[column]))] : [],
    );
    return element("article", element("h3", title), chips, element("dl", ...fields));
  }

  turn(pages) {
    this.show(this.page + pages);
    const status = this.root.querySelector("[role=status]");
    if (status.getBoundingClientRect().top < 0) status.focus();
  }

  open(filters) {
    this.select(filters);
    this.remember();
    this.root.closest("details").open = true;
    this.root.scrollIntoView();
    this.root.querySelector("[role=status]").focus({ preventScroll: true });
  }

  save() {
    const file = new Blob(["\ufeff", this.table.csv(this.found)], { type: "text/csv" }); // the mark tells Excel: UTF-8
    const link = Object.assign(element("a"), { href: URL.createObjectURL(file), download: "cases.csv" });
    link.click();
    URL.revokeObjectURL(link.href);
  }
}

const tables = [...document.querySelectorAll("script.cases")].map((data) => new CaseTable(JSON.parse(data.textContent)));
const browsers = [...document.querySelectorAll(".browser")].map((root, at) => new Browser(root, tables[at], at));
for (const link of document.querySelectorAll("a[data-cases]")) {
  const { browser, filters } = JSON.parse(link.dataset.cases);
  link.href = "#cases";
  link.addEventListener("click", (event) => {
    event.preventDefault();
    browsers[browser].open(filters);
  });
}
document.body.classList.add("scripted");

addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details:not([open])")];
  for (const fold of closed) fold.open = true;
  addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
});
