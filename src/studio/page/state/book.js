// The rulebook. What is typed stays in the tab until it is saved, and its pages are set as it changes.

import { problemsOf } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { ask, attempt, bothVersions, toast } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { sendPicture } from "./changing.js";
import { call, changes, done, refresh } from "./deck.js";
import { BOOK, go } from "./route.js";
import { keepAsking, state, update, watch } from "./store.js";

/** How long the pages wait for the next key. */
const PAUSE_MS = 120;

const isShown = () => state.route === BOOK && state.view.deck !== null;

/** The text in the editor; `null` until the file has been read. */
export function bookText() {
  return state.bookDraft?.text ?? state.bookFile.reply?.text ?? null;
}

/** Whether the file has been changed by someone else since the draft was begun. */
export function isBookOvertaken() {
  const { bookDraft, bookFile } = state;
  const file = bookFile.reply;
  if (!bookDraft || !file || bookFile.isBusy || isSaving) return false;
  return file.version !== null && file.version !== bookDraft.version && file.text !== bookDraft.text;
}

/** The choices under Print that decide where the lines and pages break. */
function paperChoices() {
  const { paper, margin, printer } = state.printing.settings;
  return { paper, margin, printer };
}

const reread = keepAsking(
  "bookFile",
  () => (isShown() ? {} : null),
  () => call("rulebook"),
);

keepAsking(
  "bookPages",
  () => (isShown() && bookText() !== null ? { text: bookText(), ...paperChoices() } : null),
  async () => {
    if (state.bookDraft) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    return call("rulebook-pages", { text: bookText() ?? "", ...paperChoices() });
  },
);

/** `version` is that of the file which the editor showed before it was typed in. @param {string} text @param {string | null} version */
export function typeInBook(text, version) {
  const draft = { text, version: state.bookDraft ? state.bookDraft.version : version };
  const file = state.bookFile.reply;
  update({ bookDraft: text === file?.text && !isSaving ? null : draft });
}

let isSaving = false;

/** Gives whether the draft is in the file. Anything typed meanwhile stays as a draft of that. */
async function write() {
  const draft = state.bookDraft;
  if (!draft) return true;
  isSaving = true;
  try {
    const { isSaved, file } = await call("rulebook-save", draft);
    const isInFile = isSaved || file.text === draft.text;
    // An answer that was on its way is older than this one, and must not be shown after it.
    await reread();
    if (!isShown()) update({ bookFile: { reply: file, refusal: [], isBusy: false } });
    const typed = state.bookDraft;
    if (isInFile && typed) {
      update({ bookDraft: typed.text === draft.text ? null : { ...typed, version: file.version } });
    }
    await refresh();
    return isInFile;
  } finally {
    isSaving = false;
    update({});
  }
}

/** Saves as the user moves on. A failure is not worth a question then: the text is kept, and marked as not saved. */
export function saveBookQuietly() {
  return changes.add(async () => {
    const isSaved = await write().catch((error) => void problemsOf(error));
    if (!isSaved && !isShown())
      toast(
        "The rulebook is not saved yet.",
        button("Show", () => go(BOOK)),
      );
  });
}

// The browser's Back leaves the screen without the box losing the focus.
watch(() => (state.bookDraft && state.connected && !isShown() ? state.route : null), saveBookQuietly);

export const saveBook = alone(async () => {
  const isSaved = await changes.add(() => attempt("The rulebook was not saved", write));
  if (isSaved) done("Saved the rulebook.");
  else if (isSaved === false) await compareBooks();
});

/** Saves a picture in the deck's folder, and gives its path unless it was refused. @param {File} file */
export function addPictureToBook(file) {
  return changes.add(() =>
    attempt("That picture cannot be used", async () => {
      const path = await sendPicture(file);
      await call("rulebook-picture", { path });
      await refresh();
      return path;
    }),
  );
}

/** Shows the draft beside what another program has saved, and asks which is to stay. */
export const compareBooks = alone(async () => {
  const file = state.bookFile.reply;
  const draft = state.bookDraft;
  if (!file || !draft) return;
  const versions = bothVersions(file.text, draft.text);
  const why = h("p", { class: "hint" }, "Whichever you choose, Undo brings back the other.");
  const answers = ["Use the file’s", "Use mine", "Keep both"];
  const answer = await ask("The rulebook was changed in another program", [versions, why], ["Cancel", ...answers]);
  if (!answers.includes(answer)) return;
  await changes.add(() =>
    attempt("The rulebook was not saved", async () => {
      const text = answer === "Keep both" ? `${file.text.trimEnd()}\n\n---\n\n${draft.text}` : draft.text;
      update({ bookDraft: { text, version: file.version } });
      if (!(await write()) || answer !== "Use the file’s") return;
      // The draft has been through the file, so that Undo can bring it back.
      update({ bookDraft: { text: file.text, version: state.bookFile.reply?.version ?? null } });
      await write();
    }),
  );
});
