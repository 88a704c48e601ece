// What has been laid out on paper: its pages, its downloads, and how to print it.

/** @import {Job} from "../replies.js" */
import { addressOf, showPicture } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { counted, title } from "../lib/words.js";
import { downloadFrom } from "../state/printing.js";

const TRUE_SIZE = "at actual size (100%, not “fit to page”)";

/** @param {Job} job @param {number} document @param {number} page */
function pageLabel({ documents, sheets, isOneAPage, isBackFirst }, document, page) {
  if (document > 0) return `Backs, page ${page + 1}`;
  if (sheets === 0) return `Page ${page + 1}`;
  const piece = isOneAPage ? "Card" : "Sheet";
  if (documents[document].twoSided)
    return `${piece} ${Math.floor(page / 2) + 1}, ${(page % 2 === 1) !== isBackFirst ? "back" : "front"}`;
  return `${piece} ${page + 1}${documents.length > 1 ? ", front" : ""}`;
}

/** @param {Job} job @param {() => unknown} onlost Called if the server no longer has a page. */
export function pages(job, onlost) {
  const figures = job.documents.flatMap(({ ratios }, document) =>
    ratios.map((ratio, page) => {
      const alt = pageLabel(job, document, page);
      const image = h("img", { loading: "lazy", alt, "--ratio": ratio, onerror: onlost });
      showPicture(image, `sheet/${job.id}/${document}/${page}`);
      return h("figure", {}, image, h("figcaption", { "aria-hidden": true }, alt));
    }),
  );
  const hidden = job.documents.reduce((sum, document) => sum + document.pages - document.ratios.length, 0);
  return [...figures, hidden > 0 && h("p", { class: "empty wide" }, `The PDF has ${counted(hidden, "more page")}.`)];
}

/**
 * A link for each of a job's files.
 * @param {Job} job
 * @param {string} name What their names start with.
 * @param {"job" | "testSheet"} part Where the job is in the state.
 * @param {() => Promise<void>} layOutAgain
 */
export function downloads(job, name, part, layOutAgain) {
  /** @param {string} label @param {string} kind @param {{route: (job: Job) => string, name: string}} file */
  function link(label, kind, file) {
    const element = h(
      "a",
      { class: kind, href: addressOf(file.route(job)), download: file.name },
      icon("download"),
      label,
    );
    element.addEventListener("click", (event) => {
      event.preventDefault();
      if (event.detail <= 1) downloadFrom(part, layOutAgain, file);
    });
    return element;
  }
  const sides = job.documents.length > 1 ? ["fronts", "backs"] : [""];
  const pdfs = sides.map((side, at) => {
    const file = { route: (/** @type {Job} */ { id }) => `pdf/${id}/${at}`, name: `${name}${side && `-${side}`}.pdf` };
    return link(side ? `The ${side}` : "Download PDF", "button primary", file);
  });
  const cuts = job.cutPaths.map(({ first, last }, at) => {
    const file = { route: (/** @type {Job} */ { id }) => `cuts/${id}/${at}`, name: `${name}-cut-${first}.svg` };
    return link(first === last ? `Cuts for sheet ${first}` : `Cuts for sheets ${first} to ${last}`, "button", file);
  });
  return [...pdfs, ...cuts];
}

/** Such as `45 cards on 5 sheets`. @param {Job} job */
export function amount({ cards, sheets, documents, isOneAPage }) {
  const allPages = counted(
    documents.reduce((sum, document) => sum + document.pages, 0),
    "page",
  );
  if (sheets === 0) return allPages;
  return `${counted(cards, "card")} on ${isOneAPage ? allPages : counted(sheets, "sheet")}`;
}

/** The paper, or the page of a card that has one to itself. @param {Job} job */
export function paperOf({ paper }) {
  return title(paper);
}

/** Where to cut, or nothing if this is not sheets of cards. @param {Job} job */
function cutting({ marks, sheets, isOneAPage, cutting: { hasMarks, hasLines, hasOutlines, hasParts, machine } }) {
  if (sheets === 0 || isOneAPage) return [];
  const side = marks === "back" ? "backs" : "fronts";
  const lines = machine ? [`For the cutter, choose ${machine}.`] : [];
  if (marks === "none") return machine ? lines : ["There are no cut marks."];
  if (hasMarks) lines.push(`Cut along the marks in the margins of the ${side}.`);
  if (hasLines) lines.push(`Cut along the grey lines on the ${side}.`);
  if (hasOutlines) lines.push(`Cut just inside the outlines on the ${side}.`);
  if (hasParts) {
    lines.push(
      "To join a large piece, start from part A1. Trim each part's top and left strips, and glue it over the strips of the parts before it.",
    );
  }
  return lines;
}

/** How to print it, a step a line. @param {Job} job */
export function steps(job) {
  const { duplex, flip, reversed } = job;
  if (job.isOneAPage)
    return [`Each page is one side of a card, with ${job.bleed} of bleed all round, for a print shop.`];
  if (duplex === "none") return [`Print ${TRUE_SIZE}, one-sided.`, ...cutting(job)];
  if (duplex === "fold") {
    return [
      `Print ${TRUE_SIZE}, one-sided.`,
      "Fold each sheet on the dashed line with the cards outside, and glue it.",
      ...cutting(job),
    ];
  }
  if (duplex !== "manual")
    return [`Print ${TRUE_SIZE}, two-sided, flipped on the ${flip.replace("-", " ")}.`, ...cutting(job)];
  const end = flip === "long-edge" ? "the same end" : "the other end";
  return [
    `Print the fronts ${TRUE_SIZE}, one-sided.`,
    `Without sorting the stack, put it back to print on the blank side, with ${end} going in first.`,
    `Print the backs the same way. They start with the back of the ${reversed ? "last" : "first"} sheet.`,
    ...cutting(job),
  ];
}
