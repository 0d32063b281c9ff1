// What the browser keeps for the learner. It is sent nowhere.
// A browser may forbid storage, or be full. The page then still works, but a reload forgets.

const FOLDER = location.pathname.replace(/index\.html$/, "");
const ADDRESS = location.pathname + location.search;

/** One thing that is stored as text. Later releases must still read its key and its format. */
class Stored {
  /** @param {"localStorage" | "sessionStorage"} area @param {string} key */
  constructor(area, key) {
    this.area = area;
    this.key = key;
  }

  /** Return the text under each key that starts with ours, by the rest of that key. */
  texts() {
    try {
      const ours = Object.entries(window[this.area]).filter(([key]) => key.startsWith(this.key));
      return Object.fromEntries(ours.map(([key, text]) => [key.slice(this.key.length), text]));
    } catch {
      return {};
    }
  }

  /**
   * Store a text, or remove it if there is none. Return whether the browser allowed that.
   * @param {string} name the rest of the key @param {string} [text]
   */
  saveText(name, text) {
    try {
      if (text === undefined) window[this.area].removeItem(this.key + name);
      else window[this.area].setItem(this.key + name, text);
      return true;
    } catch {
      return false;
    }
  }

  /** Return the stored value, or undefined if it is missing or damaged. */
  load() {
    try {
      return JSON.parse(window[this.area].getItem(this.key) ?? "");
    } catch {
      return undefined;
    }
  }

  /** Store a value as JSON. @param {unknown} value */
  save(value) {
    this.saveText("", JSON.stringify(value));
  }
}

/** The text of each edited file, by the file's name. */
export const storedCode = new Stored("localStorage", `mdtree code ${FOLDER} `);
/** How far the learner has got in the course. progress.js describes it. */
export const storedProgress = new Stored("localStorage", "mdtree course v1");
/** The table, the settings and any half-typed cells. They last until the tab is closed. */
export const storedWork = new Stored("sessionStorage", `mdtree ${ADDRESS}`);
/** The learner's own tables that lessons have replaced, each with its settings. */
export const storedTables = new Stored("sessionStorage", `mdtree kept ${ADDRESS}`);
