// The Compare page: the table of all methods, or two players side by side.

import { Controls } from "../player/controls.js";
import { el } from "../player/dom.js";
import { Player } from "../player/player.js";
import { Sections } from "../player/sections.js";
import { Theme } from "../player/theme.js";
import { Channel } from "./channel.js";
import { Notice } from "./notice.js";

class Side {
  constructor(name, change, onHover) {
    this.channels = { story: new Channel(`${name} story`), page: new Channel(`${name} page`) };
    this.controls = new Controls(change);
    const root = el("div");
    this.element = el(
      "section",
      { class: "side", "aria-label": name },
      this.controls.element,
      root,
    );
    this.player = new Player(root, {
      loadPlotly: async () => null,
      onHover,
      onStep: (_, isLast) => this.player.stage.mark(isLast ? this.marked : []),
    });
  }

  /** Resolves to false if the side could not be loaded. */
  async show(side, { order, marked }, sameGraph, onProgress) {
    const { address } = side;
    const story =
      side.story ?? (await this.channels.story.ask("story", { address, anyway: true }, onProgress));
    if (!story?.header) return false;
    const fetchPage = async (number) =>
      (await this.channels.page.ask("page", { address, number }))?.page ?? null;
    story.header.palette.order = order;
    this.marked = marked;
    this.controls.show(side);
    this.player.load(story, fetchPage, sameGraph);
    return true;
  }

  stop() {
    for (const channel of Object.values(this.channels)) channel.cancel();
    if (this.player.clock.playing) this.player.clock.pause();
  }
}

export class Comparer {
  #channel = new Channel("compare");
  #graphs = {};

  /** `links` holds `change`, `loadPlotly` and `tableUrl`. */
  constructor(root, links) {
    Object.assign(this, { root, links });
    const spotlight = (nodes) => {
      for (const { player } of this.sides) player.stage.spotlight(nodes);
    };
    const change = (changes) => links.change(this.#withoutOldSettings(changes));
    this.sides = ["Left", "Right"].map(
      (name, place) =>
        new Side(name, change, (node) =>
          this.sides?.[1 - place].player.stage.spotlight(node === undefined ? [] : [node]),
        ),
    );
    this.sides[0].player.stage.link(this.sides[1].player.stage);
    this.overview = new Sections({ ...links, change, spotlight: () => {} });
    this.details = new Sections({ ...links, change, spotlight });
    const notices = el("div", { class: "notices" });
    this.notice = new Notice(notices);
    this.panes = {
      overview: el("div", { class: "overview", tabindex: 0 }, this.overview.element),
      pair: el(
        "div",
        { class: "pair" },
        this.sides.map((side) => side.element),
        el("div", { class: "details", tabindex: 0 }, this.details.element),
      ),
    };
    root.append(...Object.values(this.panes), notices);
    root.comparer = this;
  }

  /** A side's settings belong to its method. */
  #withoutOldSettings(changes) {
    const old = Object.keys(this.address).filter(
      (key) => key.includes(".") && key.split(".")[0] in changes,
    );
    return { ...Object.fromEntries(old.map((key) => [key, null])), ...changes };
  }

  get settled() {
    const parts = [...this.sides.map(({ player }) => player), this.details];
    return (this.panes.pair.hidden ? [this.overview] : parts).every((part) => part.settled);
  }

  stop() {
    this.#channel.cancel();
    this.notice.hide();
    for (const side of this.sides) side.stop();
  }

  restyle() {
    for (const side of this.sides) side.player.restyle();
    for (const sections of [this.overview, this.details]) {
      if (sections.theme)
        sections.show(sections.sections, new Theme(this.root, sections.theme.palette));
    }
  }

  async open(address) {
    this.stop();
    this.address = address;
    const view = address.view === "pair" ? "pair" : "overview";
    for (const [name, pane] of Object.entries(this.panes)) pane.hidden = name !== view;
    for (const tab of this.root.querySelectorAll("[data-view]"))
      tab.setAttribute("aria-pressed", tab.dataset.view === view);
    this.root.setAttribute("aria-busy", true);
    // Nothing of another graph may stay on show while this one is being computed.
    this.panes[view].classList.toggle("stale", this.#graphs[view] !== address.graph);
    if (!(await (view === "pair" ? this.#showPair(address) : this.#fillOverview(address)))) return;
    this.notice.hide();
    this.root.setAttribute("aria-busy", false);
  }

  #onProgress = ({ activity, done }) => {
    this.notice.progress(activity, done, () => {
      this.stop();
      this.notice.say("Cancelled.", [["Carry on", () => this.open(this.address)]]);
    });
  };

  async #ask(route, question) {
    const answer = await this.#channel.ask(route, question, this.#onProgress);
    if (answer?.state !== "error") return answer;
    const defaults = this.#withoutOldSettings({ left: "louvain", right: null, known: null });
    this.notice.fail(answer.message, [
      answer.retry
        ? ["Try again", () => this.open(this.address)]
        : ["Use the defaults", () => this.links.change(defaults)],
    ]);
    return null;
  }

  #shown(view, sections, answer) {
    this.#graphs[view] = this.address.graph;
    this.panes[view].classList.remove("stale");
    sections.show(answer.sections, new Theme(this.root, answer.palette));
  }

  async #fillOverview(address) {
    for (let methods = 1; ; methods++) {
      const answer = await this.#ask("overview", { address, methods });
      if (!answer) return false;
      this.#shown("overview", this.overview, answer);
      if (!answer.more) return true;
    }
  }

  async #showPair(address) {
    const answer = await this.#ask("pair", { address });
    if (!answer) return false;
    const sameGraph = this.#graphs.pair === address.graph;
    const loaded = await Promise.all(
      this.sides.map((side, place) =>
        side.show(
          answer.sides[place],
          { ...answer, order: place ? answer.order : null },
          sameGraph,
          this.#onProgress,
        ),
      ),
    );
    if (loaded.includes(false)) return false;
    this.#shown("pair", this.details, answer);
    return true;
  }
}
