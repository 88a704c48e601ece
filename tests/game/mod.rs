//! `box` and `rules`, read back from their PDFs.

mod booklet;
mod covers;
mod rules;
mod tuckbox;

/// The built-in games, and their numbers of cards.
const GAMES: [(&str, u32); 3] = [("yukk", 45), ("meow", 104), ("curmudgeon", 41)];
