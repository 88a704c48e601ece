//! Draws the cards that a rulebook shows by name.

use super::book::markdown::{self, BlockKind, ShownCard};
use super::book::{Picture, Rulebook};
use crate::diag::{Code, Diagnostic, Hint, Report, Result};
use crate::face::Painter;
use crate::legality::list::Index;
use crate::project::Project;
use crate::theme::Sample;

/// The limit on the different sides of cards that one rulebook shows.
const MOST_SHOWN: usize = 500;

fn shows_cards(book: &Rulebook) -> bool {
    markdown::walk(&book.blocks).iter().any(|block| matches!(block.kind, BlockKind::Cards(_)))
}

pub fn draw(book: &mut Rulebook, project: &Project, painter: &Painter, report: &mut Report) {
    if !shows_cards(book) {
        return;
    }
    let index = Index::new(project.deck.clone());
    let mut tried = 0;
    for block in markdown::walk(&book.blocks) {
        let BlockKind::Cards(row) = &block.kind else { continue };
        for shown in row {
            if book.cards.contains_key(shown) {
                continue;
            }
            let span = block.span.narrowed(&shown.name);
            tried += 1;
            if tried > MOST_SHOWN {
                let message = format!("a rulebook shows at most {MOST_SHOWN} different cards");
                return report.push(Diagnostic::limit(message).at(&span));
            }
            match picture(shown, &index, painter, report) {
                Ok(picture) => {
                    book.cards.insert(shown.clone(), picture);
                }
                Err(problem) => report.push(problem.at(&span)),
            }
        }
    }
}

/// The card is found as a decklist finds it.
fn picture(shown: &ShownCard, index: &Index, painter: &Painter, report: &mut Report) -> Result<Picture> {
    let name = &shown.name;
    let Some(card) = index.find(name) else {
        let hint = match index.nearest(name).first() {
            Some(near) => Hint::DidYouMean(near.to_string()),
            None => "between the brackets, write a card's name or its `id`".into(),
        };
        return Err(Diagnostic::error(Code::UnknownCard, format!("the deck has no card `{name}`")).hint(hint));
    };
    let (faces, problems) = painter.paint(&index.deck.cards[card]);
    report.extend(problems);
    let face = if shown.is_back { faces.back } else { Some(faces.front) };
    let face = face.ok_or_else(|| Diagnostic::error(Code::NoBack, format!("`{name}` has no back to show")))?;
    let sample = Sample::of(&face);
    Ok(Picture { frame: sample.cut_out(), bounds: sample.cut_out_bounds() })
}
