// How far the learner has got in the course. It is kept in this browser, and sent nowhere.

import { storedProgress } from "./storage.js";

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
  storedProgress.save(progress);
}

const loadProgress = () => Object.assign(progress, storedProgress.load());
loadProgress();
addEventListener("storage", loadProgress); // another tab has saved something
