// How far the learner has got in the course. It is kept in this browser, and sent nowhere.

const KEY = "mdtree course v1";

export const progress = {
  /** The lesson that was open last, or 0 if there is none. */
  lesson: 0,
  /** @type {number[]} The lessons whose questions have all been answered correctly. */
  finished: [],
  /** @type {Record<string, string>} What was typed for each question, such as "4.2". */
  answers: {},
  /** @type {Record<number, number>} How far down each lesson was scrolled. */
  places: {},
};

/** Change the progress, and save it. @param {Partial<typeof progress>} changes */
export function saveProgress(changes) {
  Object.assign(progress, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    // The browser allows no storage. The course still works, but a reload forgets the answers.
  }
}

function loadProgress() {
  try {
    Object.assign(progress, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    // There is no storage, or it is damaged, so we start at the beginning.
  }
}

loadProgress();
addEventListener("storage", loadProgress); // another tab has saved something
