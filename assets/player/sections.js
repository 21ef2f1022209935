// A report: sections of text, formulas, a chart, a table and buttons.

import { Controls } from "./controls.js";
import { el } from "./dom.js";
import { Plot } from "./plot.js";
import { formula, table } from "./prose.js";

export class Sections {
  element = el("div", { class: "sections" });
  #plots = [];

  /** `links` holds the host's `loadPlotly`, `change`, `seek`, `spotlight` and `tableUrl`. */
  constructor(links) {
    this.links = links;
  }

  get settled() {
    return this.#plots.every((plot) => plot.settled);
  }

  markNode(node) {
    for (const plot of this.#plots) plot.markNode(node);
  }

  show(sections, theme) {
    if (sections === this.sections && theme === this.theme) return;
    Object.assign(this, { sections, theme });
    const focused =
      this.element.contains(document.activeElement) &&
      document.activeElement.closest("label")?.firstChild.data;
    for (const plot of this.#plots) plot.destroy();
    this.#plots = [];
    this.element.replaceChildren(
      ...sections.map((section, place) => this.#section(section, place)),
    );
    for (const label of this.element.querySelectorAll("label")) {
      if (label.firstChild.data === focused) label.querySelector("input, select").focus();
    }
  }

  #section(section, place) {
    const { links, theme } = this;
    const saves = (section.table || section.exports) && links.tableUrl ? ["csv", "xlsx"] : [];
    const download = (format) =>
      el(
        "a",
        {
          class: "link",
          href: links.tableUrl(place, format),
          download: "",
          "aria-label": `${section.title} as ${format}`,
        },
        format,
      );
    const plot = section.chart && new Plot(links);
    if (plot) this.#plots.push(plot.show(section.chart, theme, {}));
    return el(
      "section",
      { "aria-label": section.title, class: section.verdict && "verdict" },
      el("header", {}, el("h3", {}, section.title), saves.map(download)),
      section.text ? el("p", {}, section.text) : null,
      el("div", { class: "formulas" }, section.formulas.map(formula)),
      new Controls(links.change).show(section).element,
      plot?.element,
      section.table && table(section.table, { ...links, theme }),
    );
  }
}
