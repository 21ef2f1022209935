// Taking results away.

import { startPainting } from "../painting/start.js";
import { PicturePanel } from "./picture-panel.js";
import { ResultPanel } from "./result-panel.js";

export function startExporting(explorer) {
  startPainting(explorer);
  const { player } = explorer;
  const dialog = document.getElementById("export");
  const [picture, result] = [new PicturePanel(player), new ResultPanel(explorer)];
  document.getElementById("export-body").append(picture.element, result.element);

  function show() {
    if (player.reel && player.clock.playing) player.clock.pause();
    picture.show(result.show(player.root.getAttribute("aria-busy") === "false"));
  }

  document.getElementById("export-button").addEventListener("click", show);
  dialog.addEventListener("close", () => dialog.open || result.cancel());
  // A run may finish while the dialog is open.
  new MutationObserver(() => dialog.open && show()).observe(player.root, {
    attributeFilter: ["aria-busy"],
  });
}
