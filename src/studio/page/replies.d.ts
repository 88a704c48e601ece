// What the studio's routes give. This is made from the Rust types by src/studio/declarations.rs.

export type AddedFont = { family: string, };

export type AddedProfile = { path: string, };

export type Address = { url: string, };

export type ArtPlace = {
/**
 * The field that holds a card's picture, or would.
 */
field: string,
/**
 * The field that holds its name, which in a spreadsheet may have any heading.
 */
name: string,
/**
 * Bytes in all the pictures of one drop.
 */
most: number, };

export type ArtWindow = {
/**
 * Left, top, width and height.
 */
room: [number, number, number, number],
/**
 * Those of the whole picture.
 */
placed: [number, number, number, number], toCard: [number, number, number, number, number, number], };

export type BookFile = {
/**
 * With plain line breaks, as a browser's box of text has them.
 */
text: string,
/**
 * `None` if there is no file yet.
 */
version: string | null,
/**
 * Why it cannot be changed here, if so.
 */
locked: Problem | null,
/**
 * What the text can have between braces.
 */
icons: Array<string>, };

export type BookPage = { svg: string,
/**
 * Its width over its height.
 */
ratio: number, };

export type BookPages = {
/**
 * None if it cannot be set.
 */
pages: Array<BookPage>,
/**
 * How many are not shown.
 */
morePages: number, problems: Array<Problem>, };

export type BookSaved = {
/**
 * If not, someone else has changed the file, and nothing was written.
 */
isSaved: boolean,
/**
 * As it is now.
 */
file: BookFile, };

export type BoxPictures = {
/**
 * From the deck's folder.
 */
paths: Array<string>, };

export type Brought = { folder: string, cards: number,
/**
 * What the import guessed or left out.
 */
problems: Array<Problem>, };

export type Calibrated = { name: string, shift: [number, number], skew: number, } | { exists: boolean, } | { objections: Array<string | null>, };

export type Card = {
/**
 * Stays with the card wherever it moves and whatever is written on it.
 */
id: string,
/**
 * Its place in this view, and no other.
 */
index: number,
/**
 * Changes when what is written on the card does.
 */
stamp: string, label: string, count: number, values: Values,
/**
 * What is typed in a field, where that is not its value.
 */
typed: { [key in string]: string }, front: string, back: string | null, size: Size, outline: string, problems: Array<Problem>,
/**
 * For each problem, the field that it points at.
 */
blamed: Array<string | null>, };

/**
 * Cards that follow one another, and are written in the same place.
 */
export type CardSource = {
/**
 * The index after that of its last card.
 */
end: number, name: string,
/**
 * The whole path of its file, by which a request names it.
 */
file: string,
/**
 * Why its cards cannot be changed here, if so.
 */
locked: Problem | null,
/**
 * Whether it is a spreadsheet that is changed in another program, and can be refreshed or converted.
 */
isElsewhere: boolean, link: string | null, };

export type Change = { card: string, zone: string, delta: number, };

export type Changes = {
/**
 * Whether the deck has ever been marked as printed.
 */
isMarked: boolean, changes: Array<PrintChange>,
/**
 * How many changed cards are not listed.
 */
more: number,
/**
 * The copies to print, and the printed copies to take out.
 */
print: number, takeOut: number, };

export type Choices = { starters: Array<string>, builtIn: Array<string>, own: Array<string>, spreadsheets: Array<string>,
/**
 * Whether this studio can download a sheet.
 */
takesLinks: boolean,
/**
 * Where a new deck's folder would be made.
 */
folder: string, uploadBytes: number, };

export type Column = {
/**
 * Its key under `fields`, as that is or would be written.
 */
key: string, label: string, role: string, example: string,
/**
 * The type, if the declaration is no more than that, as in `cost: integer`.
 */
shortFor: string | null,
/**
 * Whether another deck declares it, all of which a declaration here would replace.
 */
isInherited: boolean, mayBeCopies: boolean, };

/**
 * Another program changed the card first, and nothing was saved.
 */
export type Conflict = {
/**
 * What it has become, unless it is gone.
 */
theirs: Card | null,
/**
 * What is typed in its fields now.
 */
typed: { [key in string]: string }, };

export type Cover = { name: string, outline: string,
/**
 * Fronts, as SVG.
 */
cards: Array<string>, };

/**
 * The numbers of the sheets that one file of cut paths is for.
 */
export type CutSheets = { first: number, last: number, };

export type Cutting = {
/**
 * Whether any cuts have marks in the margin, or lines across the sheet.
 */
hasMarks: boolean, hasLines: boolean,
/**
 * Whether any piece is cut along an outline of its own.
 */
hasOutlines: boolean,
/**
 * Whether any piece is in parts to join.
 */
hasParts: boolean,
/**
 * What to tell a cutting machine, if the sheets have its marks.
 */
machine: string | null, };

export type Deck = { id: string, name: string, file: string, builtIn: boolean,
/**
 * That of a card that names none.
 */
outline: string, bleed: number, uploadBytes: number,
/**
 * Whether it has a deck file that can be changed.
 */
hasSettings: boolean,
/**
 * The fields that have few values, the most useful first.
 */
kinds: Array<string>, vars: Array<Var>, languages: Array<string>, keys: Array<string>, table: TableLayout, formats: Array<string>, lists: Array<string>, problems: Array<Problem>,
/**
 * How many cards had to be drawn again for this view.
 */
redrawn: number, cards: Array<Card>, };

export type Design = {
/**
 * `None` while the deck has no cards.
 */
card: Known | null, size: Size, outline: string,
/**
 * `None` if nothing draws this side.
 */
drawing: DesignDrawing | null,
/**
 * Why it cannot be changed, if so.
 */
locked: Problem | null,
/**
 * The cards that this design finds hardest, worst first.
 */
others: Array<OtherCard>,
/**
 * How many cards it draws.
 */
sharedBy: number, fields: Array<DesignField>, fonts: Array<string>, };

export type DesignDrawing = { name: string,
/**
 * Whether it is a file already. If not, the first change makes one.
 */
isSaved: boolean, version: string,
/**
 * With its bleed.
 */
svg: string,
/**
 * From the root's units to the card.
 */
toCard: [number, number, number, number, number, number], layers: Array<Layer>, art: ArtWindow | null, problems: Array<Problem>, };

export type DesignField = { name: string, label: string, role: string, };

export type DesignIcon = { name: string,
/**
 * What an `<image>` names it by.
 */
path: string, svg: string, };

export type DesignIcons = { icons: Array<DesignIcon>, };

export type Document = { pages: number,
/**
 * The width over the height of each of the first pages.
 */
ratios: Array<number>, twoSided: boolean, };

export type Download = {
/**
 * What it is fetched by.
 */
id: string, name: string, summary: string, advice: string, problems: Array<Problem>, };

export type Drawing = { size: Size, strokes: Array<Stroke>, };

export type Field = { name: string,
/**
 * Such as `integer`, if it is declared.
 */
kind: string | null, choices: Array<string>, required: boolean, fallback: string,
/**
 * The expression that gives it.
 */
computed: string | null,
/**
 * Whether the deck has it yet.
 */
used: boolean,
/**
 * Whether it holds sentences.
 */
prose: boolean, };

/**
 * What a field holds, which decides what can be said of it.
 */
export type FieldHolds = "text" | "number" | "list" | "answer";

export type Filed = ListFile | { conflict: ListFile, };

export type Form = {
/**
 * The card as it is now, unless it is new or gone.
 */
card: Known | null,
/**
 * What is typed in its fields, before anything is worked out.
 */
typed: { [key in string]: string }, fields: Array<Field>,
/**
 * The field that holds the card's picture.
 */
picture: string | null,
/**
 * Where the card is kept, unless it is `locked`.
 */
file: string | null, locked: Problem | null,
/**
 * What card text can have between braces.
 */
keywords: Array<string>, icons: Array<string>, styles: Array<string>, };

export type Format = { name: string,
/**
 * Whether the deck's own file has it, and not only a deck that this one extends.
 */
isOwn: boolean, extends: string | null,
/**
 * The zone for cards that no other takes.
 */
main: string,
/**
 * Each sentence has the zone's name and its conditions.
 */
zones: Array<Rule>,
/**
 * Those that it inherits, then its own.
 */
rules: Array<Rule>, verdicts: Verdicts, };

export type Formats = {
/**
 * A rule is removed by its place, which holds for this revision only.
 */
revision: number, shapes: Array<PhraseShape>, vocabulary: Vocabulary,
/**
 * The formats that the deck's own cards are held to.
 */
legalIn: Array<string>,
/**
 * `None` if the deck has no formats.
 */
format: Format | null, };

export type FrameSample = { name: string, svg: string, size: Size, };

export type Frames = { frames: Array<FrameSample>, };

export type Glimpse = { svg: string, };

export type Hand = { cards: Array<string>, };

export type IconSample = { name: string,
/**
 * Its file, for one of the deck's own.
 */
path: string,
/**
 * `None` if it cannot be drawn alone.
 */
svg: string | null, };

export type Job = {
/**
 * What its sheets and files are fetched by.
 */
id: string, documents: Array<Document>, cutPaths: Array<CutSheets>, cards: number, sheets: number,
/**
 * The size of a page, in words.
 */
paper: string, isOneAPage: boolean,
/**
 * Round a card that has a page to itself.
 */
bleed: string, marks: string, cutting: Cutting, duplex: string, flip: string,
/**
 * Whether the backs start with the last sheet's.
 */
reversed: boolean, isBackFirst: boolean,
/**
 * The standard, profile and limit on ink, if it is for a press.
 */
press: string | null, problems: Array<Problem>, };

export type Kept = { isKept: boolean, };

export type Known = { id: string, stamp: string, label: string, };

export type Layer = { id: string,
/**
 * The id of the group that it is in. The root has none.
 */
parent: string | null, tag: string,
/**
 * The name that it has been given, or nothing.
 */
name: string, isLocked: boolean,
/**
 * Whether it is one of Inkscape's layers, which is not picked by a click as a group is.
 */
isSheet: boolean,
/**
 * Its own attributes, with those that styles give it.
 */
values: { [key in string]: string }, words: string | null,
/**
 * One for each time that it is drawn on this card.
 */
spots: Array<Spot>, };

export type Lifted = {
/**
 * From the lowest up. There are none if there would be too many.
 */
bands: Array<LiftedBand>, };

export type LiftedBand = { svg: string, moves: boolean, };

export type Line = { id: string, count: number, };

export type ListFile = { name: string, text: string, version: string, };

export type ListVerdict = {
/**
 * Empty if the deck has no formats.
 */
format: string, legal: boolean, copies: number,
/**
 * The list as it was read.
 */
text: string, problems: Array<Problem>, };

export type Marked = { copies: number, };

export type Meter = { rule: string, ok: boolean,
/**
 * Whether breaking it makes the list illegal.
 */
binding: boolean, found: number | null, min: number | null, max: number | null, explanation: string,
/**
 * Each way in which it is broken.
 */
reasons: Array<string>, };

export type Named = { name: string,
/**
 * A list has an item on each line, and a table a `name: value`.
 */
text: string, form: NamedForm, };

export type NamedForm = "single" | "list" | "table";

export type NamedStyle = { name: string, properties: { [key in string]: string }, };

/**
 * A request or a reply that says nothing.
 */
export type Nothing = Record<symbol, never>;

export type Odds = {
/**
 * Those that fit the condition.
 */
copies: number,
/**
 * Each number of cards drawn, and the chance by then.
 */
chances: Array<[number, number]>, };

export type OtherCard = { id: string,
/**
 * Such as `Longest text`.
 */
why: string, };

/**
 * What the Print screen can send cards to.
 */
export type Outputs = {
/**
 * The ICC profiles in the deck's folder.
 */
profiles: Array<string>, printers: Array<string>,
/**
 * Each kind's name, and what it is for.
 */
exports: Array<[string, string]>, };

export type Packed = {
/**
 * What it is fetched by.
 */
id: string, name: string,
/**
 * The deck's file.
 */
file: string, files: number, problems: Array<Problem>, };

/**
 * A shape and what is in its blanks. Those that the shape lacks are ignored, so an editor can keep them.
 */
export type Phrase = { shape: string, field: string,
/**
 * A field of a leader that is a number.
 */
other: string, zone: string, var: string, table: string,
/**
 * A card's name.
 */
card: string,
/**
 * One that `field` may have.
 */
value: string, values: Array<string>, number: string,
/**
 * Words to look for, or the whole of an expression.
 */
text: string, };

export type PhraseShape = { name: string, slot: PhraseSlot,
/**
 * Blanks are in braces. The words in square brackets tell it from the other shapes, and head their menu.
 * Where those have a `/`, the words after it are for a requirement.
 */
words: string,
/**
 * What that menu calls it, if it has no such words.
 */
label: string,
/**
 * What its `{field}` may hold.
 */
holds: Array<FieldHolds>, };

/**
 * The place in a sentence that a phrase can take.
 */
export type PhraseSlot = "card" | "list" | "bound" | "total" | "group";

export type PictureWindow = {
/**
 * The card with an empty picture.
 */
svg: string, size: Size, outline: string,
/**
 * The picture's left, top, width and height.
 */
place: [number, number, number, number],
/**
 * Strokes to go on with.
 */
drawing: Drawing | null,
/**
 * Whether the card has a picture that a drawing would take the place of.
 */
hasOtherPicture: boolean, };

export type Preview = { svg: string, size: Size, outline: string, hasBack: boolean, hasBleed: boolean, values: Values,
/**
 * By field, what keeps the card from being saved.
 */
objections: { [key in string]: Problem },
/**
 * By field, what keeps it from printing right.
 */
remarks: { [key in string]: Problem },
/**
 * By field, the tokens that could be made keywords, icons or styles.
 */
undefined: { [key in string]: Array<UndefinedToken> },
/**
 * Those that are no one field's.
 */
problems: Array<Problem>, };

export type PrintChange = { card: string, kind: string, print: number, takeOut: number, fields: Array<Wording>, };

export type Problem = { severity: Severity, code: string, message: string, hints: Array<string>, file: string | null, line: number | null, card: string | null, rule: string | null,
/**
 * The line that it is on.
 */
excerpt: string | null, };

export type Redesigned = { version: string,
/**
 * The layers that were added or reordered. `None` if every layer is still where it was.
 */
landed: Array<string> | null,
/**
 * Its place among the steps that Undo takes back.
 */
moment: number | null, };

export type Redone = { redone: string, };

export type Refreshed = { isChanged: boolean, };

export type Repair = { text: string, changes: Array<Change>, fewest: boolean,
/**
 * The leaders that were left in place.
 */
kept: Array<string>,
/**
 * The leaders that make way for others.
 */
replaced: Array<string>, };

export type Rule = {
/**
 * Its place among the format's own, unless it is inherited.
 */
place: number | null,
/**
 * For a zone of its own that is not in a plain list, its key in the file.
 */
key: string | null,
/**
 * For a zone, whether the format would still have it without its own entry.
 */
isInBase: boolean, written: WrittenRule, sentence: Sentence, doubts: Array<Problem>, };

export type RuleField = { name: string, holds: FieldHolds,
/**
 * Whether it is about the game, and so worth offering. A rule may still name any other.
 */
isOffered: boolean,
/**
 * In order; none if there are too many.
 */
values: Array<string>, };

export type RuleProblem = {
/**
 * The key of the rule that it is in, or empty.
 */
key: string, problem: Problem, };

/**
 * What saving a draft would come to.
 */
export type RuleTrial = {
/**
 * What the file would have, unless a blank is empty.
 */
written: WrittenRule | null,
/**
 * That, read again, so that expressions which fit a shape can become menus.
 */
reread: Sentence | null, problems: Array<RuleProblem>,
/**
 * Whether what it takes the place of has been changed or removed by someone else.
 */
isOvertaken: boolean,
/**
 * `None` if it could not be saved.
 */
verdicts: Verdicts | null, };

export type Sample = { template: string, svg: string, size: Size, };

export type Samples = { frames: Array<Sample>, };

export type Saved = { id: string, index: number, } | { conflict: Conflict, };

/**
 * The parts are named for the rule's keys. Those that `asks` has no use for are ignored, so an editor can keep them.
 */
export type Sentence = { name: string, asks: SentenceAsks, zone: Array<string>, when: Array<Phrase>, where: Array<Phrase>, per: Array<Phrase>, require: Array<Phrase>,
/**
 * Each of these has one phrase at most.
 */
sum: Array<Phrase>, distinct: Array<Phrase>, min: Array<Phrase>, max: Array<Phrase>, exactly: Array<Phrase>, isWarning: boolean, message: string, };

/**
 * What a rule asks of its cards.
 */
export type SentenceAsks = "count" | "sum" | "distinct" | "require" | "off";

export type Setup = {
/**
 * Why nothing can be changed here, if so.
 */
locked: Problem | null,
/**
 * These four are as the deck file has them, or empty.
 */
size: string, shape: string, template: string, back: string,
/**
 * Each preset's name and measurements.
 */
sizes: Array<[string, string]>, shapes: Array<string>, ownDesigns: Array<string>, roles: Array<string>, columns: Array<Column>, keywords: Array<Named>, vars: Array<Named>,
/**
 * The vars that have no form, and are changed in the file.
 */
otherVars: Array<string>, styles: Array<NamedStyle>,
/**
 * The families that every computer would draw alike: the deck's own, and the built-in ones.
 */
fonts: Array<string>, icons: Array<IconSample>, builtInIcons: Array<IconSample>, };

export type Severity = "error" | "warning";

/**
 * Width and height.
 */
export type Size = [number, number];

export type Spot = {
/**
 * Left, top, width and height, in its own units.
 */
room: [number, number, number, number],
/**
 * From its own units to the card.
 */
own: [number, number, number, number, number, number],
/**
 * From the units of what holds it to the card.
 */
outer: [number, number, number, number, number, number],
/**
 * Whether it draws nothing.
 */
isEmpty: boolean, };

export type Standing = { text: string,
/**
 * `None` if the deck has no formats.
 */
format: string | null,
/**
 * That of the deck that it was judged by.
 */
revision: number, legal: boolean, zones: Array<Zone>, unread: Array<Unread>, meters: Array<Meter>, problems: Array<Problem>,
/**
 * The copies that hands are drawn from.
 */
size: number, tallies: Array<Tally>, };

export type Started = { folder: string, };

export type Stroke = { d: string, colour: string, width: number, };

export type TableColumn = { field: string, label: string,
/**
 * Such as `integer`, if it is declared.
 */
kind: string | null, choices: Array<string>,
/**
 * Each word that counts as a number, and that number.
 */
standIns: Array<[string, number]>,
/**
 * The expression that gives it.
 */
computed: string | null, };

export type TableLayout = { columns: Array<TableColumn>,
/**
 * In the order of the cards.
 */
sources: Array<CardSource>,
/**
 * Why no card can be added, if so.
 */
closed: Problem | null, };

export type Tally = { by: string, average: number | null,
/**
 * Each value, and the copies that have it.
 */
counts: [string | number | boolean | null, number][], };

/**
 * A token that prints as it was typed.
 */
export type UndefinedToken = { token: string,
/**
 * Whether it follows words in square brackets, as a style does.
 */
isStyle: boolean, };

export type Undone = {
/**
 * What the edit was, such as `deleting Umbrella`.
 */
undone: string, };

export type Unpacked = { folder: string,
/**
 * Whether the zip held a deck, and not cards to make one from.
 */
wasDeck: boolean, problems: Array<Problem>, };

/**
 * A line that cannot be read.
 */
export type Unread = { line: number, text: string, problem: Problem, };

export type Uploaded = {
/**
 * What to write on the card.
 */
path: string, };

/**
 * A list's items stay apart.
 */
export type Value = string | Array<string>;

/**
 * Each value that a card has, as it prints.
 */
export type Values = { [key in string]: Value };

/**
 * One of the deck's `vars` that can be given another value for a print.
 */
export type Var = { name: string, value: string, };

export type Verdict = {
/**
 * The name of its file.
 */
list: string,
/**
 * The format that the list is in when none is asked for.
 */
usualFormat: string, isLegal: boolean,
/**
 * The first of what it breaks, errors before warnings.
 */
reasons: Array<Problem>, moreReasons: number, };

export type Verdicts = {
/**
 * That of the deck's own cards and counts, if `legal_in` holds them to the format.
 */
deck: Verdict | null, lists: Array<Verdict>,
/**
 * How many saved lists were not judged.
 */
moreLists: number, };

export type View = { revision: number,
/**
 * Cards keep their identities for as long as this stays the same.
 */
run: string,
/**
 * Why the files do not load; `deck` is then the last that did.
 */
failure: Array<Problem>,
/**
 * What Undo would take back.
 */
undo: string | null, redo: string | null,
/**
 * Greater for a later edit, so that the page can put its own steps among these.
 */
undoMoment: number | null, redoMoment: number | null, deck: Deck | null, };

export type Vocabulary = { fields: Array<RuleField>,
/**
 * The vars that are numbers.
 */
vars: Array<string>,
/**
 * The vars that are mappings.
 */
tables: Array<string>, };

export type Waiting = { ticket: string, };

export type Wording = { field: string, old: string | null, now: string | null, };

export type Written = {
/**
 * One for each row of the request.
 */
rows: Array<WrittenRow>, };

export type WrittenRow = {
/**
 * The card's identity, unless nothing of the row was saved.
 */
id: string | null,
/**
 * By field, why a cell was not saved, or what a card that was not saved lacks.
 */
objections: { [key in string]: Problem },
/**
 * Why none of it was saved, if no one field is the cause.
 */
problem: Problem | null, };

/**
 * Only `zone` and `per` can have more than one text. A key with none is not here.
 */
export type WrittenRule = Array<[string, Array<string>]>;

export type Zone = { name: string, copies: number, cards: Array<Line>, };

export type Replies = {
  "form": Form;
  "preview": Preview;
  "window": PictureWindow;
  "save": Saved;
  "remove": Saved;
  "cells": Written;
  "rows-delete": Nothing;
  "rows-order": Nothing;
  "field": Nothing;
  "art-place": ArtPlace;
  "art-attach": Nothing;
  "sheet-refresh": Refreshed;
  "sheet-convert": Nothing;
  "from-link": Brought;
  "from-folder": Brought;
  "setup": Setup;
  "formats": Formats;
  "rule-try": RuleTrial;
  "rule-save": Nothing;
  "rulebook": BookFile;
  "rulebook-pages": BookPages;
  "rulebook-picture": Nothing;
  "rulebook-save": BookSaved;
  "samples": Samples;
  "settings": Nothing;
  "rename": Nothing;
  "design": Design;
  "design-glimpse": Glimpse;
  "design-lift": Lifted;
  "design-save": Redesigned;
  "design-frames": Frames;
  "design-icons": DesignIcons;
  "design-start": Nothing;
  "undo": Undone;
  "undo-pass": Nothing;
  "redo": Redone;
  "list": Standing;
  "list-read": ListFile;
  "list-save": Filed;
  "list-rename": ListFile;
  "list-delete": Nothing;
  "fix": Repair;
  "odds": Odds;
  "hand": Hand;
  "print": Job;
  "job": Kept;
  "box-pictures": BoxPictures;
  "changes": Changes;
  "printed": Marked;
  "printer": Calibrated;
  "address": Address;
  "export": Download;
  "outputs": Outputs;
  "choices": Choices;
  "cover": Cover;
  "start": Started;
  "open": Nothing;
  "pack": Packed;
};
