// Taking the work away: a link, some downloads, and the command for the same tree.

import { button, find, html, refill } from "./dom.js";
import { changedFiles } from "./edits.js";
import { picture } from "./picture.js";
import { ask, isExported } from "./python.js";
import { inTurn, notify, showsOwnAlgorithm, state } from "./state.js";

const dialog = find("#sharing");

find("#share").onclick = () => inTurn(share);
find("#copy").onclick = () => {
  find("#link").select();
  // A site on plain http has no navigator.clipboard.
  if (document.execCommand("copy")) refill("#copy", "Copied");
};

/** Save a file on the learner's computer. @param {string[]} file its name and its text */
export function download([name, text]) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Show the link, the downloads and the command. */
async function share() {
  const { table, settings } = state;
  const { link, commands, files } = await ask("take away", { table, settings });
  const notes = () =>
    ask("notes", { table, settings }).then((reply) => download(["notes.html", reply.html]), notify);
  const buttons = [
    button("Table", () => download(files[0])),
    table.rows.some((row) => row.held) ? button("Held-out rows", () => download(files[1])) : "",
    button("Picture", () => download(["playground.svg", picture()])),
    button("Notes", notes),
  ];
  refill("#downloads", ...(files.length ? buttons : ["There is no tree yet."]));
  find("#link").value = `${location.origin}${location.pathname}#${link}`;
  const local = "This link works only on this computer, while mdtree play is running. ";
  const isChanged = changedFiles().length > 0 || showsOwnAlgorithm();
  const noCode = "The link does not hold your code: download that from the editor.";
  refill("#link-note", isExported ? "" : local, isChanged ? noCode : "");
  refill("#command", commands.join("\n"));
  refill("#copy", "Copy");
  dialog.showModal();
}
