//! The sizes past which input is refused. Each is set well above real use; `docs/limits.md` lists them.

/// Bytes in a deck file, table, template or decklist.
pub const TEXT_FILE_BYTES: u64 = 64 << 20;
/// Bytes in a picture, font or workbook.
pub const BINARY_FILE_BYTES: u64 = 256 << 20;
/// Bytes in a picture that is kept in a workbook, once it is unzipped.
pub const WORKBOOK_PICTURE_BYTES: u64 = 64 << 20;
/// The pictures that are dropped on the studio's table at one time, and the bytes in them all.
pub const DROPPED_PICTURES: usize = 2_000;
pub const DROPPED_PICTURE_BYTES: usize = 250 << 20;
/// Bytes in all the files of a deck's zip, once they are unzipped.
pub const ZIP_UNPACKED_BYTES: u64 = 512 << 20;
/// Files in a deck's zip, and the parts of the path of one.
pub const ZIP_FILES: usize = 20_000;
pub const ZIP_DEPTH: usize = 32;
/// Card definitions in a deck, and so combinations in an `each`.
pub const CARDS: usize = 200_000;
/// Copies of one card.
pub const COPIES: u32 = 10_000;
/// Copies of all cards in a deck or a print run.
pub const TOTAL_COPIES: u64 = 1_000_000;
/// Sheets of the pieces that are printed in parts, in one print run.
pub const TILED_SHEETS: usize = 2_000;
/// Different field names in a deck.
pub const FIELDS: usize = 1_000;
/// Cards times fields in a deck.
pub const CELLS: usize = 10_000_000;
/// Decks that one deck names, directly or through others.
pub const NAMED_DECKS: usize = 64;
/// Levels of nesting in YAML.
pub const YAML_DEPTH: usize = 64;
/// Values in a YAML file, counting what each alias stands for.
pub const YAML_VALUES: usize = 3_000_000;
/// The parts of a YAML file that one edit changes, times the bytes of the file.
pub const EDIT_WORK: usize = 100_000_000;
/// Words and signs in one expression.
pub const EXPR_TOKENS: usize = 20_000;
/// Levels of nesting in one expression, counting each operator of a chain.
pub const EXPR_DEPTH: usize = 100;
/// Steps in one evaluation. A step is an operation, a list item or 16 bytes of text.
pub const EXPR_STEPS: u64 = 3_000_000;
/// Steps in all the costly evaluations of one task together.
pub const TASK_STEPS: u64 = 30_000_000;
/// Levels of nesting in an SVG, with each `<use>` followed.
pub const SVG_DEPTH: usize = 128;
/// Elements in an SVG, with each `<use>` and `data-for` written out.
pub const SVG_ELEMENTS: usize = 200_000;
/// Pixel operations in all the filters of one SVG: about two hundred blurs over a whole poker card.
pub const FILTER_WORK: f32 = 3e8;
/// Pictures within pictures.
pub const PICTURE_DEPTH: usize = 8;
/// Parts from other files within parts.
pub const PART_DEPTH: usize = 8;
/// Stacks within stacks, and the children of one stack.
pub const STACK_DEPTH: usize = 16;
pub const STACK_CHILDREN: usize = 1_000;
/// Elements that text avoids on one face.
pub const OBSTACLES: usize = 100;
/// Texts with values on one face that are checked for words that cannot be seen.
pub const CHECKED_TEXTS: usize = 1_000;
/// Changes to a design that are made as one step.
pub const DESIGN_CHANGES: usize = 500;
/// Layers of one design that the studio lists.
pub const LAYERS: usize = 3_000;
/// Names in one `data-let`.
pub const LOCAL_NAMES: usize = 100;
/// Bytes in a QR code.
pub const QR_BYTES: usize = 2_000;
/// Shadows of one text, and blurred shadows of all the texts of a template.
pub const TEXT_SHADOWS: usize = 8;
pub const BLURRED_SHADOWS: usize = 100;
/// Named styles in a deck.
pub const STYLES: usize = 200;
/// Copies in one print run that are each drawn with their own number.
pub const NUMBERED_COPIES: usize = 20_000;
/// Pixels in one picture.
pub const PICTURE_PIXELS: u64 = 120_000_000;
/// Bytes of text on one face.
pub const TEXT_BYTES: usize = 100_000;
/// The elements that loops make, or the bytes of text, past which a face is heavy.
pub const HEAVY_FACE: usize = 5_000;
/// What the different heavy faces of one task have beyond that: in elements that loops make, and in bytes of text.
pub const QUOTA_ELEMENTS: usize = 200_000;
pub const QUOTA_TEXT_BYTES: usize = 10_000_000;

/// The stack of every thread: room for the deepest nesting that the limits allow, which Windows' default is not.
pub const STACK_BYTES: usize = 16 << 20;
