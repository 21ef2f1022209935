// Changing the graph by hand.

import { Editor } from "./editor.js";

export function startEditing(explorer) {
  explorer.player.root.editor = new Editor(explorer);
}
