//! The files that drawing a deck takes, as against those that its cards are read from.

use std::sync::Arc;

use crate::deck::Card;
use crate::diag::Report;
use crate::face::Faces;
use crate::files::Loc;
use crate::project::{Drawing, Project};

pub struct Needs {
    /// One for each card.
    pub faces: Vec<Faces>,
    /// The templates, pictures, workbooks of pictures and fonts that were read, apart from built-in ones.
    pub files: Vec<Loc>,
    pub problems: Report,
}

/// Draws every card through a reader that has read nothing else.
pub fn drawn_afresh(project: &Project) -> Needs {
    let fresh = Project { files: Arc::new(project.files.afresh()), ..project.clone() };
    let mut problems = Report::default();
    let cards: Vec<&Card> = project.deck.cards.iter().collect();
    let painter = fresh.painter(Drawing { draft: true, max_dpi: None }, &mut problems);
    let faces = painter.paint_all(&cards, &mut problems);
    Needs { faces, files: fresh.files.opened().iter().map(Loc::disk).collect(), problems }
}
