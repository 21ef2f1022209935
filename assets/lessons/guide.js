// The guide: one screen of a lesson, beside the live app.

import { el, icon, iconButton } from "../player/dom.js";
import { Channel } from "../shell/channel.js";
import { reach } from "./progress.js";
import { paragraphs, runs } from "./words.js";

const OUT = { lesson: null, screen: null };
const STACKED = matchMedia("(max-width: 860px)");

export class Guide {
  #channel = new Channel("guide");
  /** The lesson and screen that the address named last, and what the server said of them. */
  #at = {};
  #screen = null;
  /** A link with only a lesson in it still needs its screen's address. */
  #bare = !new URLSearchParams(location.search).has("graph");

  constructor(root, explorer) {
    Object.assign(this, { root, explorer });
    const button = (name, onclick, ...label) => el("button", { class: name, onclick }, label);
    this.name = button("link", () => explorer.go({ ...OUT, page: "lessons" }));
    this.name.title = "All lessons";
    this.steps = el("nav", { class: "screens", "aria-label": "Screens" });
    this.body = el("div", { class: "guide-body", tabindex: 0, "aria-live": "polite" });
    this.status = el("p", { class: "guide-status", role: "status" });
    this.back = button("button", () => this.turn(-1), "Back");
    this.next = button("button primary", () => this.turn(1));
    this.settings = button("button settings", () => this.#showSettings(), icon("settings"));
    this.settings.append("Settings");
    const leave = iconButton("close", "Leave the lesson", () => explorer.go(OUT));
    root.append(
      el(
        "aside",
        { "aria-label": "Lesson" },
        el("header", {}, this.name, leave),
        this.steps,
        this.body,
        this.status,
        el("footer", {}, this.settings, this.back, this.next),
      ),
    );
    root.guide = this;
  }

  /** Go to a screen: its text, and its address on the app. */
  async open(lesson, screen, { replace = false } = {}) {
    const at = { lesson, screen: String(screen) };
    const answer = await this.#ask(at);
    if (!answer) return;
    this.#show(at, answer);
    this.#go(answer.address ?? { ...this.explorer.address.values, page: null }, { replace });
    if (STACKED.matches) scrollTo(0, 0);
    if (!replace && !this.root.contains(document.activeElement))
      this.body.querySelector("h2")?.focus({ preventScroll: true });
  }

  /** To the next screen or the one before. Past the last lies the list of lessons. */
  turn(direction) {
    const screen = Number(this.#at.screen) + direction;
    if (screen > this.#screen.titles.length) this.explorer.go({ ...OUT, page: "lessons" });
    else if (screen > 0) this.open(this.#at.lesson, screen);
  }

  /** Show the screen that the address names, and leave the app as the address has it. */
  async follow() {
    const { lesson, screen = "1", page } = this.explorer.address.values;
    const bare = this.#bare;
    this.#bare = false;
    this.root.hidden = !lesson || page === "lessons";
    document.body.classList.toggle("guided", !this.root.hidden);
    this.#channel.cancel();
    this.#setBusy(false);
    if (this.root.hidden || (lesson === this.#at.lesson && screen === this.#at.screen)) return;
    if (bare) return this.open(lesson, screen, { replace: true });
    const answer = await this.#ask({ lesson, screen });
    if (answer) this.#show({ lesson, screen }, answer);
  }

  #setBusy(busy) {
    this.root.setAttribute("aria-busy", busy);
    this.status.textContent = "";
  }

  async #ask(address) {
    this.#setBusy(true);
    const answer = await this.#channel.ask("screen", { address }, ({ activity }) => {
      this.status.textContent = `${activity}…`;
    });
    if (answer) this.#setBusy(false);
    return answer;
  }

  /** A lesson's addresses are whole, so nothing of the view before lingers. */
  #go(wanted, { play = false, replace = false } = {}) {
    const { address } = this.explorer;
    const all = { ...wanted, ...this.#at, embed: address.values.embed };
    const values = Object.fromEntries(Object.entries(all).filter(([, value]) => value != null));
    if (replace) address.replace(values);
    else if (address.differs(values)) address.push(values);
    this.explorer.open({ play });
  }

  #show(at, answer) {
    const ready = answer.state === "ready";
    [this.#at, this.#screen] = [at, answer];
    this.root.classList.toggle("refused", !ready);
    this.name.textContent = ready ? answer.lesson : "All lessons";
    this.#showSettings(ready && answer.settings);
    this.body.scrollTop = 0;
    if (!ready) {
      const again = el("button", {
        class: "button",
        onclick: () => this.open(at.lesson, at.screen),
      });
      again.textContent = "Try again";
      const message = el("p", { role: "alert" }, answer.message);
      return this.body.replaceChildren(message, answer.retry ? again : "");
    }
    const { titles, text, tasks, following } = answer;
    const number = Number(at.screen);
    const last = number === titles.length;
    reach(at.lesson, number);
    this.#showSteps(titles, number);
    this.back.disabled = number === 1;
    this.next.textContent = last ? "Finish" : "Next";
    const onward = () => this.open(following.id, 1);
    this.body.replaceChildren(
      el(
        "h2",
        { tabindex: -1 },
        el("small", {}, `${number} of ${titles.length}`),
        titles[number - 1],
      ),
      ...paragraphs(text),
      ...tasks.map((task) => this.#task(task)),
      last && following
        ? el("button", { class: "link", onclick: onward }, `Next lesson: ${following.title}`)
        : "",
    );
  }

  #showSteps(titles, number) {
    const step = (title, place) =>
      el("button", {
        title,
        "aria-label": `${place + 1}. ${title}`,
        "aria-current": place + 1 === number && "step",
        onclick: () => this.open(this.#at.lesson, place + 1),
      });
    this.steps.replaceChildren(...titles.map(step));
  }

  #task({ text, button, address, play, answer }) {
    const revealed = el("div", { class: "answer" });
    const onclick = () => {
      // Other answers speak of a picture that is about to go.
      if (address) for (const each of this.body.querySelectorAll(".answer")) each.replaceChildren();
      revealed.replaceChildren(...paragraphs(answer));
      if (address) this.#go(address, { play });
      const sight = address && STACKED.matches ? revealed.parentElement : revealed;
      sight.scrollIntoView({ block: sight === revealed ? "nearest" : "start" });
    };
    return el(
      "div",
      { class: "task" },
      el("h3", {}, "Try it"),
      paragraphs(text),
      button.length > 0 &&
        el("button", { class: "button", onclick }, play && icon("play"), runs(button.flat())),
      revealed,
    );
  }

  #showSettings(shown = !document.body.classList.contains("with-settings")) {
    document.body.classList.toggle("with-settings", shown);
    this.settings.setAttribute("aria-pressed", shown);
  }
}
