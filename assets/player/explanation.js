// What is said at each step: the sentence, its formulas, its table and the pseudo-code line.

import { el, formatNumber, mathml } from "./dom.js";
import { swatch } from "./shapes.js";

/** MathML does not wrap, so each side of a relation is its own element. */
function formula([, ...items]) {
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

export class Explanation {
  #shown = {};

  constructor({ spotlight, change }) {
    Object.assign(this, { spotlight, change });
    this.counter = el("span", { class: "counter" });
    this.kind = el("span", { class: "kind" });
    this.sentence = el("p", { class: "sentence" });
    this.formulas = el("div", { class: "formulas" });
    this.table = el("div", { class: "table" });
    this.code = el("ol", { class: "code", "aria-label": "Pseudo-code" });
    this.region = el(
      "section",
      { "aria-label": "Explanation" },
      el("h2", {}, this.counter, this.kind),
      this.sentence,
    );
    const said = el("div", { class: "said", tabindex: 0 }, this.region, this.formulas, this.table);
    this.element = el("div", { class: "explanation" }, said, this.code);
  }

  use(reel) {
    this.reel = reel;
    this.code.replaceChildren(...reel.code.map((line) => el("li", {}, line)));
  }

  show(scene, step, theme, playing) {
    const { ends, last } = this.reel;
    const numbered = `Step ${formatNumber(step)} of ${formatNumber(last - 1)}`;
    this.region.setAttribute("aria-live", playing ? "off" : "polite");
    this.counter.textContent = step === last ? ends[1] : step ? numbered : ends[0];
    this.kind.textContent = scene.heading;
    this.sentence.textContent = scene.sentence;
    if (scene.formulas !== this.#shown.formulas)
      this.formulas.replaceChildren(...scene.formulas.map(formula));
    if (scene.table !== this.#shown.table || theme !== this.#shown.theme) {
      this.table.replaceChildren(...(scene.table ? this.#table(scene.table, theme) : []));
      this.spotlight([]);
    }
    this.#shown = { formulas: scene.formulas, table: scene.table, theme };
    this.code.hidden = scene.line === null;
    [...this.code.children].forEach((item, line) => {
      if (line === scene.line) item.setAttribute("aria-current", "step");
      else item.removeAttribute("aria-current");
    });
  }

  #table({ columns, rows, align, footer }, theme) {
    const side = (column) => ((align[column] ?? (column ? "r" : "l")) === "r" ? "right" : "left");
    const body = rows.map(({ cells: [first, ...rest], tag, chosen, slot, nodes, changes }) => {
      const leads = changes && this.change;
      const name = leads ? el("button", { class: "link" }, first) : el("span", {}, first);
      return el(
        "tr",
        {
          class: chosen && "chosen",
          onpointerenter: () => this.spotlight(nodes),
          onpointerleave: () => this.spotlight([]),
          onclick: () => leads && this.change(changes),
        },
        el(
          "th",
          { scope: "row", title: first },
          el(
            "div",
            {},
            slot !== null && swatch(theme, slot),
            name,
            tag ? el("span", { class: "tag" }, tag) : null,
          ),
        ),
        rest.map((cell, column) => el("td", { class: side(column + 1), title: cell }, cell)),
      );
    });
    const head = el(
      "tr",
      {},
      columns.map((name, column) => el("th", { scope: "col", class: side(column) }, name)),
    );
    return [
      el("table", {}, el("thead", {}, head), el("tbody", {}, body)),
      footer && el("p", {}, footer),
    ];
  }
}
