// Asking the server for work. A channel waits for one thing at a time: a new question cancels
// the last, so a late answer can never overwrite a newer one.

const TAB = Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) =>
  part.toString(36),
).join("");
const UNREACHABLE = "Communiscope's server cannot be reached. Is it still running?";

export const apiUrl = (route) => new URL(`../../api/${route}`, import.meta.url);

/** Always resolves, to an answer with a `state`. */
export async function post(route, body, options = {}) {
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(apiUrl(route), {
      method: "POST",
      ...(body instanceof Blob ? { body } : json),
      ...options,
    });
    if (response.ok) return await response.json();
    return {
      state: "error",
      message: `The server answered “${response.status} ${response.statusText}”.`,
      retry: true,
    };
  } catch {
    return { state: "error", message: UNREACHABLE, retry: true };
  }
}

export class Channel {
  busy = false;
  #ticket = 0;

  constructor(name) {
    this.watcher = `${TAB} ${name}`;
    window.addEventListener("pagehide", () => this.cancel());
  }

  /** Resolves to the final answer, or to null if something else was asked meanwhile. */
  async ask(route, question, onProgress = () => {}) {
    const ticket = ++this.#ticket;
    this.busy = true;
    for (;;) {
      const answer = await post(route, { ...question, watcher: this.watcher, ticket });
      if (ticket !== this.#ticket) return null;
      if (answer.state !== "working") {
        this.busy = false;
        return answer;
      }
      onProgress(answer);
    }
  }

  cancel() {
    if (!this.busy) return;
    this.busy = false;
    post("leave", { watcher: this.watcher, ticket: ++this.#ticket }, { keepalive: true });
  }
}
