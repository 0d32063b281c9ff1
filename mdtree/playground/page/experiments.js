// What a lesson does to the playground: "Try this" opens a table, and "Change a line" opens the code.

import { button, find, refill } from "./dom.js";
import { openEditor } from "./editor.js";
import { changedFiles } from "./edits.js";
import { openExample } from "./opening.js";
import { isExported } from "./python.js";
import { inTurn, load, notify, state } from "./state.js";
import { storedTables } from "./storage.js";

const STILL_CHANGED = "the code is still changed, so this may differ from the lesson";

/** @type {[Table, Settings][]} The learner's own tables, which lessons have replaced. */
let kept = storedTables.load() ?? [];

/** Make a lesson's links work, and give each edit a button. @param {Element} text */
export function addExperiments(text) {
  for (const link of text.querySelectorAll("a[data-setup]"))
    link.addEventListener("click", (event) => {
      event.preventDefault();
      openSetup(link);
    });
  for (const edit of text.querySelectorAll("figure.diff")) {
    edit.append(button("Open this line", () => openLine(edit)));
    const canBeSeen = isExported && text.querySelector("a[data-setup]");
    if (canBeSeen) edit.append(button("Change it for me, and run", () => changeLine(edit)));
  }
}

/** Return an edit's old or new lines, without their signs. @param {Element} edit @param {string} tag */
const linesOf = (edit, tag) =>
  [...edit.querySelectorAll(tag)].map((line) => line.textContent?.slice(1)).join("\n");

/** Open the editor, with the line that an edit replaces selected. @param {Element} edit */
function openLine(edit) {
  dispatchEvent(new Event("experiment"));
  const path = edit.querySelector("figcaption")?.textContent ?? "";
  return openEditor(path, `${linesOf(edit, "del")}\n`);
}

/** Make an edit, unless the learner has already changed that line. @param {Element} edit */
async function changeLine(edit) {
  await openLine(edit);
  const old = linesOf(edit, "del");
  const changed = linesOf(edit, "ins");
  const { value } = find("#text");
  const hasBegun = !value.includes(`${old}\n`) || value.includes(changed.trim().split("\n")[0]);
  if (!hasBegun) document.execCommand("insertText", false, changed.trimStart());
  else if (!value.includes(changed))
    return notify("you have changed this line; press Restore first");
  find("#run").click();
}

/** Set up the table, the algorithm and the view that a link names. @param {Element} link */
async function openSetup(link) {
  const setup = Object.fromEntries(new URLSearchParams(link.getAttribute("data-setup") ?? ""));
  const { table, algorithm = "id3", second = "", mode = "play", ensemble = "", ...others } = setup;
  const options = Object.fromEntries(
    Object.entries(others).map(([name, value]) => [name, Number(value) || value]),
  );
  dispatchEvent(new Event("experiment"));
  inTurn(() => keepOwnTable(kept));
  await openExample(table, { algorithm, second, mode, ensemble, options });
  for (const part of ["main", "#data-0 .title"]) find(part).scrollIntoView({ block: "nearest" });
  const edit = find("#learn figure.diff");
  const followsEdit = edit?.compareDocumentPosition(link) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (!followsEdit && isExported && changedFiles().length) notify(STILL_CHANGED);
}

/** Keep these tables, and the present one if it is the learner's. @param {typeof kept} tables */
function keepOwnTable(tables) {
  kept = state.table.isExample ? tables : [...tables, [state.table, state.settings]];
  drawKept();
  storedTables.save(kept);
}

/** Show a button for each kept table, the latest first. */
function drawKept() {
  const buttons = kept.map((entry, i) =>
    button(`Reopen your table ${i + 1} (${entry[0].name})`, () =>
      inTurn(() => {
        dispatchEvent(new Event("experiment"));
        keepOwnTable(kept.filter((other) => other !== entry));
        load(...entry);
      }),
    ),
  );
  refill("#kept", ...buttons.reverse());
}

drawKept();
