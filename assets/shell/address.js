// The address bar, which holds the whole view.

// Browsers refuse history changes that come faster than about this.
const WRITE_EVERY_MS = 350;
// These say how the page is used, and outlast a change of graph or method.
const MODES = ["predict", "edit", "embed", "lesson", "screen"];
// A student's own partition, which belongs to the graph and not to the method.
export const PAINTING = ["paint", "stroke", "goal", "from"];

export class Address {
  #lastSeen = new Map();
  #timer = 0;
  #unwritten = false;

  constructor(defaults, onReturn) {
    this.defaults = defaults;
    this.values = this.#read();
    window.addEventListener("popstate", () => {
      this.#unwritten = false;
      this.values = this.#read();
      onReturn();
    });
    window.addEventListener("beforeunload", () => this.#flush());
  }

  #read() {
    const page = location.pathname.match(/\/(compare|lessons)$/)?.[1];
    return {
      ...this.defaults,
      ...Object.fromEntries(new URLSearchParams(location.search)),
      ...(page && { page }),
    };
  }

  /** The page is kept among the values, and written as the path. */
  #url() {
    const { page = "", ...query } = this.values;
    return `./${page}?${new URLSearchParams(query)}`;
  }

  /** The values after these changes. A graph starts from the defaults, a method as it was left. */
  after(changes) {
    const { graph, method, known, report, page, view, left, right, goal } = this.values;
    const current = (keys) => Object.fromEntries(keys.map((key) => [key, this.values[key]]));
    let kept = this.values;
    if (changes.graph !== undefined && changes.graph !== graph) {
      const sides = Object.entries({ left, right }).filter(([, side]) => side !== "known");
      kept = { graph, method, report, page, view, goal, ...Object.fromEntries(sides) };
    } else if (changes.method !== undefined && changes.method !== method) {
      kept = {
        ...this.#lastSeen.get(`${graph} ${changes.method}`),
        ...current(PAINTING),
        graph,
        method,
        known,
        report,
        page,
        step: null,
      };
    }
    if (changes.report !== undefined && changes.report !== (report ?? null)) {
      const back = this.#lastSeen.get(`${graph} ${method} steps`)?.step;
      kept = { ...kept, step: changes.report ? null : (back ?? "result") };
    }
    return Object.fromEntries(
      Object.entries({ ...kept, ...current(MODES), ...changes }).filter(
        ([, value]) => value != null,
      ),
    );
  }

  differs(values) {
    const text = (each) => JSON.stringify(Object.entries(each).sort());
    return text(values) !== text(this.values);
  }

  push(values) {
    this.#flush();
    const seen = this.values;
    this.#lastSeen.set(`${seen.graph} ${seen.method}`, seen);
    if (!seen.report)
      this.#lastSeen.set(`${seen.graph} ${seen.method} steps`, { step: seen.step ?? "0" });
    this.values = values;
    history.pushState(null, "", this.#url());
  }

  /** Like `push`, but Back does not return to the values before. */
  replace(values) {
    this.values = values;
    this.#unwritten = true;
    this.#flush();
  }

  /** Steps replace the current entry, so that Back does not walk through them. */
  setStep(step) {
    if (step === (this.values.step ?? "0")) return;
    this.values = { ...this.values, step };
    this.#unwritten = true;
    if (!this.#timer) this.#flush();
  }

  #flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#unwritten) return;
    this.#unwritten = false;
    history.replaceState(null, "", this.#url());
    this.#timer = setTimeout(() => this.#flush(), WRITE_EVERY_MS);
  }
}
