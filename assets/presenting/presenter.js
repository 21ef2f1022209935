// Present: the run alone, full screen, large enough for the back of a hall.

import { el, icon, iconButton } from "../player/dom.js";
import { Clicker } from "./clicker.js";

const CLICKER = {
  PageDown: 1,
  ArrowRight: 1,
  ArrowDown: 1,
  PageUp: -1,
  ArrowLeft: -1,
  ArrowUp: -1,
};
// Everything is as large as if the screen had this many pixels.
const ROOM = [1280 / 1.5, 720 / 1.5];
const IDLE_AFTER_MS = 2500;
const NEEDED = ".sentence, .ways, .formulas, tr.chosen";
const page = document.documentElement;

export class Presenter {
  on = false;
  #idleTimer = 0;

  constructor(explorer, showShortcuts) {
    const { player } = explorer;
    Object.assign(this, { explorer, player, clicker: new Clicker(player) });
    this.pausing = el("input", { type: "checkbox", role: "switch", checked: true });
    this.title = el("p", { class: "hall-title" });
    this.blank = el("dialog", {
      class: "blank",
      "aria-label": "Blank screen. Press any key.",
      onclick: () => this.blank.close(),
      onkeydown: (event) => {
        event.preventDefault();
        if (!event.repeat) this.blank.close();
      },
    });
    player.root.append(
      this.title,
      el(
        "div",
        { class: "hall-bar", role: "group", "aria-label": "Present" },
        el("label", { class: "control", title: "K" }, this.pausing, "Pause at key events"),
        iconButton("help", "Keyboard shortcuts", showShortcuts, "?"),
        el(
          "button",
          { class: "button", title: "Esc", onclick: () => this.stop() },
          icon("close"),
          "Leave",
        ),
      ),
    );
    document.body.append(this.blank);
    player.clock.pauses.add(
      (step) => this.on && this.pausing.checked && player.reel.keys.some(([key]) => key === step),
    );
    player.root.addEventListener("reel", () => this.#name());
    player.root.addEventListener("scene", () => this.#makeRoom());
    new MutationObserver(() => this.#name()).observe(document.getElementById("graph-title"), {
      childList: true,
      characterData: true,
      subtree: true,
    });
    explorer.addEventListener("open", () => explorer.address.values.page && this.stop());
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.stop());
    for (const type of ["pointermove", "pointerdown"])
      document.addEventListener(type, () => this.on && this.#stir());
    window.addEventListener("resize", () => this.on && this.#restyle());
  }

  start() {
    if (this.on) return;
    this.on = true;
    this.opener = document.activeElement;
    this.#name();
    this.#restyle();
    this.#stir();
    this.player.explanation.said.focus({ focusVisible: false });
    // A phone or a frame may have no full screen; the window then does as well.
    if (document.fullscreenEnabled) page.requestFullscreen();
  }

  stop() {
    if (!this.on) return;
    this.on = false;
    this.clicker.cancel();
    this.blank.close();
    this.#restyle();
    this.opener.focus();
    if (document.fullscreenElement) document.exitFullscreen();
  }

  /** What a key does, if anything. */
  action({ key, shiftKey }) {
    if (this.explorer.address.values.page || !this.player.reel) return null;
    const name = key.toLowerCase();
    if (!this.on) return ["p", "f5"].includes(name) && (() => this.start());
    const inLesson = this.explorer.address.values.lesson && !/Left|Right/.test(key);
    const turn = (direction) => document.getElementById("guide").guide.turn(direction);
    if (key in CLICKER && !shiftKey)
      return () => this.clicker.press(CLICKER[key], inLesson && turn);
    const blank = () => {
      this.clicker.cancel();
      this.player.clock.pause();
      this.blank.showModal();
    };
    const switchPausing = () => {
      this.pausing.click();
      this.#stir();
    };
    const stop = () => this.stop();
    // A clicker's start button may be pressed twice, and must not reload the page.
    return { escape: stop, p: stop, f5: () => {}, b: blank, ".": blank, k: switchPausing }[name];
  }

  #name() {
    const method = document.querySelector("[data-method][aria-pressed=true] strong");
    const graph = document.getElementById("graph-title");
    this.title.replaceChildren(el("strong", {}, method?.textContent), graph.textContent);
  }

  /** Nobody scrolls with a clicker, so the chart gives way to a step that has much to say. */
  #makeRoom() {
    const { root, clock, explanation } = this.player;
    // While playing it stays away, or it would flicker.
    if (this.on && clock.playing && root.classList.contains("crowded")) return;
    root.classList.remove("crowded");
    if (!this.on || root.classList.contains("reporting")) return;
    explanation.said.scrollTop = 0;
    const foot = (element) => element.getBoundingClientRect().bottom;
    const needed = [...explanation.said.querySelectorAll(NEEDED)];
    root.classList.toggle(
      "crowded",
      needed.some((part) => foot(part) > foot(explanation.said)),
    );
  }

  #restyle() {
    const scale = Math.max(Math.min(innerWidth / ROOM[0], innerHeight / ROOM[1]), 1);
    page.classList.toggle("presenting", this.on);
    page.style.setProperty("--hall-scale", this.on ? scale.toFixed(3) : "");
    this.explorer.restyle();
  }

  /** What only the lecturer needs shows while the pointer moves. */
  #stir() {
    page.classList.remove("idle");
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => page.classList.add("idle"), IDLE_AFTER_MS);
  }
}
