// Bringing a table in, and taking the work away.

import { find, html, refill, svg } from "./dom.js";
import { marker } from "./markers.js";
import { ask } from "./python.js";
import { load, notify, state } from "./state.js";

const MOST_BYTES = 2e6;

/** Open the table in the dialog. If it cannot be read, say why, and keep the learner's points. */
async function openTable() {
  const file = find("#file").files?.[0] ?? new File([find("#pasted").value], "pasted table");
  if (file.size > MOST_BYTES)
    throw new Error(
      "this file is over 2 MB, which is more than the playground takes; use mdtree fit",
    );
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const { table, notes } = await ask("upload", {
    name: file.name,
    content,
    flags: find("#flags").value,
  });
  load(table);
  notify(notes.join("; "));
  dialog("#opening").close();
}

/** Restore the link in the address, if there is one. */
export async function followLink() {
  const link = location.hash.slice(1);
  if (!link) return;
  history.replaceState(null, "", location.pathname + location.search);
  await ask("restore", { link }).then(({ table, settings }) => load(table, settings), notify);
}

/** @param {string} selector */
const dialog = (selector) => /** @type {HTMLDialogElement} */ (document.querySelector(selector));

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Return the plots and diagrams on the page as one SVG file, with a key to the classes. */
function picture() {
  const whole = svg("svg", {
    "font-family": "Helvetica, Arial, sans-serif",
    "font-size": 15,
    style: "background: white",
  });
  let [x, bottom] = [10, 0];
  for (const side of [0, 1]) {
    const title = find(`#data-${side}`).hidden ? "" : find(`#data-${side} h2`).textContent;
    whole.append(svg("text", { x: x + 50, y: 24, "font-weight": 600 }, title));
    for (const part of document.querySelectorAll(
      `#data-${side} .plot, #tree-${side} .diagram > svg`,
    )) {
      const { width, height } = part.getBoundingClientRect();
      const copy = /** @type {Element} */ (part.cloneNode(true));
      copy.querySelector(".cursor")?.remove();
      if (width)
        whole.append(
          svg(
            "svg",
            { x, y: 36, width, height, viewBox: copy.getAttribute("viewBox") ?? undefined },
            ...copy.children,
          ),
        );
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
  /** @type {(words: string, click: () => void) => HTMLElement} */
  const button = (words, click) => html("button", { click }, words);
  const notes = () =>
    ask("notes", { table, settings }).then((reply) => download("notes.html", reply.html), notify);
  const buttons = [
    button("Table", () => download(files[0][0], files[0][1])),
    table.rows.some((row) => row.held)
      ? button("Held-out rows", () => download(files[1][0], files[1][1]))
      : "",
    button("Picture", () => download("playground.svg", picture())),
    button("Notes", notes),
  ];
  refill(find("#downloads"), files.length ? buttons : ["There is no tree yet."]);
  find("#link").value = `${location.origin}${location.pathname}#${link}`;
  find("#command").textContent = commands.join("\n");
  find("#copy").textContent = "Copy";
  dialog("#sharing").showModal();
}

export function listenToDialogs() {
  const read = () => openTable().catch((error) => (find("#problem").textContent = error.message));
  find("#open").onclick = () => {
    find("#problem").textContent = find("#file").value = "";
    dialog("#opening").showModal();
  };
  find("#read").onclick = find("#file").onchange = read;
  find("#pasted").oninput = () => (find("#file").value = "");
  find("#share").onclick = () => share().catch(notify);
  find("#copy").onclick = async () => {
    find("#link").select();
    await navigator.clipboard.writeText(find("#link").value);
    find("#copy").textContent = "Copied";
  };
}
