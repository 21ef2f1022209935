// Formulas and tables, as steps and reports both show them.

import { el, mathml } from "./dom.js";
import { swatch } from "./shapes.js";

/** MathML does not wrap, so each side of a relation is its own element. */
export function formula([, ...items]) {
  const runs = [[]];
  for (const item of items) {
    if (item[0] === "mo" && "=≈≤≥".includes(item[1])) runs.push([]);
    runs.at(-1).push(item);
  }
  return el(
    "div",
    { class: "formula" },
    runs.map((run) => mathml(["math", ...run])),
  );
}

const numberIn = (cell) => Number.parseFloat(cell.replace("−", "-").replace(/[,≤≈ ]/g, ""));

/** Numbers sort from the largest, text from A; what is not a number comes last. */
function byColumn(column, numeric, direction) {
  return ({ cells: a }, { cells: b }) => {
    if (!numeric) return direction * a[column].localeCompare(b[column], "en", { numeric: true });
    const [first, second] = [numberIn(a[column]), numberIn(b[column])];
    return Number.isNaN(first) - Number.isNaN(second) || direction * (second - first) || 0;
  };
}

export function table({ columns, rows, align, footer, sortable }, { theme, spotlight, change }) {
  const side = (column) => ((align[column] ?? (column ? "r" : "l")) === "r" ? "right" : "left");
  const row = ({ cells: [first, ...rest], tag, chosen, slot, nodes, changes }) => {
    const leads = changes && change;
    const name = leads ? el("button", { class: "link" }, first) : el("span", {}, first);
    const lead = [
      slot !== null && swatch(theme, slot),
      name,
      tag ? el("span", { class: "tag" }, tag) : null,
    ];
    return el(
      "tr",
      {
        class: [chosen && "chosen", leads && "leads"].filter(Boolean).join(" "),
        onpointerenter: () => spotlight(nodes),
        onpointerleave: () => spotlight([]),
        onclick: () => leads && change(changes),
      },
      el("th", { scope: "row", title: first }, el("div", {}, lead)),
      rest.map((cell, column) =>
        el("td", { class: side(column + 1), title: cell }, el("span", {}, cell)),
      ),
    );
  };
  const body = el("tbody", {}, rows.map(row));
  const sort = (column) => {
    const numeric = side(column) === "right";
    const [usual, reversed] = numeric ? ["descending", "ascending"] : ["ascending", "descending"];
    const again = heads[column].getAttribute("aria-sort") === usual;
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[column].setAttribute("aria-sort", again ? reversed : usual);
    body.replaceChildren(...rows.toSorted(byColumn(column, numeric, again ? -1 : 1)).map(row));
  };
  const heads = columns.map((name, column) =>
    el(
      "th",
      { scope: "col", class: side(column) },
      sortable ? el("button", { onclick: () => sort(column) }, name) : name,
    ),
  );
  return el(
    "div",
    { class: "table" },
    el("table", {}, el("thead", {}, el("tr", {}, heads)), body),
    footer ? el("p", {}, footer) : null,
  );
}
