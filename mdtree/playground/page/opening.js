// Bringing a table in: an example, a link, or the learner's own file.

import { find, refill } from "./dom.js";
import { ask } from "./python.js";
import { inTurn, load, notify } from "./state.js";

const MOST_BYTES = 2e6;
const TOO_LARGE = "this file is over 2 MB, which is more than the playground takes; use mdtree fit";
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#opening"));

find("#open").onclick = () => {
  find("#problem").textContent = find("#file").value = "";
  dialog.showModal();
};
find("#read").onclick = find("#file").onchange = () =>
  openTable().catch((error) => refill("#problem", error.message));
find("#pasted").oninput = () => (find("#file").value = "");

/**
 * Open a shape or a bundled table, as one change that can be undone.
 * @param {string} name
 * @param {Partial<Settings>} [settings] If some are given, the others go back to their defaults.
 */
export const openExample = (name, settings) =>
  inTurn(async () => load((await ask("example", { name })).table, settings));

/** Open the link in the address, if there is one. It stays there until Python has read it. */
export async function followLink() {
  const link = location.hash.slice(1);
  if (!link) return;
  await inTurn(() => ask("restore", { link }).then(({ table, settings }) => load(table, settings)));
  history.replaceState(null, "", location.pathname + location.search);
}

/** Open the table in the dialog. If it cannot be read, say why, and keep the learner's points. */
async function openTable() {
  const file = find("#file").files?.[0] ?? new File([find("#pasted").value], "pasted table");
  if (file.size > MOST_BYTES) throw new Error(TOO_LARGE);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const reply = await ask("upload", { name: file.name, content, flags: find("#flags").value });
  load(reply.table);
  notify(reply.notes.join("; "));
  dialog.close();
}
