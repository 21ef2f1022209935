// Opening a file, by the button or by dropping it anywhere.

import { el } from "../player/dom.js";
import { post } from "../shell/channel.js";
import { Notice } from "../shell/notice.js";

export function startOpening(explorer) {
  const button = document.getElementById("open-file");
  const notice = new Notice(document.getElementById("notices"));
  let sending = null;

  async function send(file) {
    if (!file) return;
    sending?.abort();
    sending = new AbortController();
    const { signal } = sending;
    notice.progress(`Reading ${file.name}`, null, () => {
      sending.abort();
      notice.hide();
    });
    const answer = await post(`upload?${new URLSearchParams({ name: file.name })}`, file, {
      signal,
    });
    if (signal.aborted) return;
    if (answer.state !== "ready")
      return notice.fail(`${file.name} was not opened. ${answer.message}`);
    notice.hide();
    explorer.go({ graph: answer.graph });
  }

  const input = el("input", { type: "file", hidden: true, "aria-label": "Graph file" });
  input.addEventListener("change", () => {
    send(input.files[0]);
    input.value = "";
  });
  document.body.append(input);
  button.addEventListener("click", () => input.click());

  const hint = (shown) => document.body.classList.toggle("dropping", shown);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    hint(true);
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || hint(false));
  document.addEventListener("drop", (event) => {
    hint(false);
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    send(event.dataTransfer.files[0]);
  });
}
