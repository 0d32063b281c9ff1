// Bringing a table in, and taking the work away.

import { FONT } from "./axes.js";
import { button, find, findAll, html, refill, svg } from "./dom.js";
import { marker } from "./markers.js";
import { ask } from "./python.js";
import { algorithmsShown, load, notify, state } from "./state.js";

const MOST_BYTES = 2e6;
const TOO_LARGE = "this file is over 2 MB, which is more than the playground takes; use mdtree fit";
const [opening, sharing] = document.querySelectorAll("dialog");

find("#open").onclick = () => {
  find("#problem").textContent = find("#file").value = "";
  opening.showModal();
};
find("#read").onclick = find("#file").onchange = () =>
  openTable().catch((error) => refill("#problem", error.message));
find("#pasted").oninput = () => (find("#file").value = "");
find("#share").onclick = () => share().catch(notify);
find("#copy").onclick = async () => {
  find("#link").select();
  await navigator.clipboard.writeText(find("#link").value);
  refill("#copy", "Copied");
};

/** Open the table in the dialog. If it cannot be read, say why, and keep the learner's points. */
async function openTable() {
  const file = find("#file").files?.[0] ?? new File([find("#pasted").value], "pasted table");
  if (file.size > MOST_BYTES) throw new Error(TOO_LARGE);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const reply = await ask("upload", { name: file.name, content, flags: find("#flags").value });
  load(reply.table);
  notify(reply.notes.join("; "));
  opening.close();
}

/** Restore the link in the address, if there is one. */
export async function followLink() {
  const link = location.hash.slice(1);
  if (!link) return;
  history.replaceState(null, "", location.pathname + location.search);
  await ask("restore", { link }).then(({ table, settings }) => load(table, settings), notify);
}

/** @param {string[]} file its name and its text */
function download([name, text]) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Return the plots and diagrams on the page as one SVG file, with a key to the classes. */
function picture() {
  const whole = svg("svg", { "font-family": FONT, "font-size": 15, style: "background: white" });
  let [x, bottom] = [10, 0];
  for (const side of algorithmsShown().keys()) {
    const title = find(`#data-${side} h2`).textContent;
    whole.append(svg("text", { x: x + 50, y: 24, "font-weight": 600 }, title));
    for (const part of findAll(`#data-${side} .plot:not([hidden]), #tree-${side} .diagram > svg`)) {
      // A diagram has a size of its own, and a plot has the size of its card.
      const ownSize = part.getAttribute("viewBox")?.split(" ").slice(2).map(Number);
      const [width, height] = ownSize ?? [part.clientWidth, part.clientHeight];
      const copy = svg("svg", { x, y: 36, width, height }, ...part.cloneNode(true).childNodes);
      copy.querySelector(".cursor")?.remove();
      whole.append(copy);
      [x, bottom] = [x + width, Math.max(bottom, height + 26)];
    }
  }
  for (const [label, name] of state.table.classes.entries()) {
    const transform = `translate(60 ${(bottom += 24)})`;
    whole.append(svg("g", { transform }, ...marker(label), svg("text", { x: 14, y: 5 }, name)));
  }
  whole.setAttribute("viewBox", `0 0 ${x + 10} ${bottom + 24}`);
  return new XMLSerializer().serializeToString(whole);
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
  refill("#command", commands.join("\n"));
  refill("#copy", "Copy");
  sharing.showModal();
}
