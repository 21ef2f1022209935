// The address bar, which holds the whole view.

// Browsers refuse history changes that come faster than about this.
const WRITE_EVERY_MS = 350;

export class Address {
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
    const page = location.pathname.endsWith("/compare") ? { page: "compare" } : {};
    return {
      ...this.defaults,
      ...Object.fromEntries(new URLSearchParams(location.search)),
      ...page,
    };
  }

  /** The page is kept among the values, and written as the path. */
  #url() {
    const { page = "", ...query } = this.values;
    return `./${page}?${new URLSearchParams(query)}`;
  }

  /** The values after these changes. Another graph or method starts from its own defaults. */
  after(changes) {
    const { graph, method, known, report, page } = this.values;
    let kept = this.values;
    if (changes.graph !== undefined && changes.graph !== graph) kept = { graph, method, page };
    else if (changes.method !== undefined && changes.method !== method)
      kept = { graph, method, known, report };
    if (changes.report !== undefined && changes.report !== (report ?? null))
      kept = { ...kept, step: changes.report ? null : "result" };
    return Object.fromEntries(
      Object.entries({ ...kept, ...changes }).filter(([, value]) => value != null),
    );
  }

  differs(values) {
    const text = (each) => JSON.stringify(Object.entries(each).sort());
    return text(values) !== text(this.values);
  }

  push(values) {
    this.#flush();
    this.values = values;
    history.pushState(null, "", this.#url());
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
