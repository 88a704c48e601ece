//! Blanks in a deck's own frame.

use std::sync::Arc;

use super::{Design, Faces, Numbering, Occasion, Painter};
use crate::deck::Card;
use crate::diag::Report;

impl Painter {
    /// Draws `blank`, a card with little or nothing on it, with the frame and back of the deck's first card that
    /// has the same values. What its missing values cause is no problem.
    pub fn paint_blank(&self, blank: &Card, report: &mut Report) -> Faces {
        let is_like =
            |card: &&Card| blank.values.iter().all(|(field, value)| value.is_none() || card.get(field) == value);
        let model = self.deck.cards.iter().find(is_like).or(self.deck.cards.first()).unwrap_or(blank);
        let look = self.deck.look_of(model, &self.files);
        let mut problems = Vec::new();
        let design = self.front_design(look.template.as_ref(), &mut problems);
        let mut blank = blank.clone();
        let mut unprinted = Vec::new();
        // A template that knows nothing of blanks may draw no frame at all for a card of no kind.
        if !matches!(design, Some(Design::Template(template)) if template.mentions("is_blank")) {
            let values = Arc::make_mut(&mut blank.values).values.iter_mut().zip(model.values.iter());
            for (value, (field, models)) in values {
                if value.is_none() && self.deck.is_kind(field) {
                    *value = models.clone();
                    unprinted.push(models.to_string().to_lowercase());
                }
            }
        }
        let occasion = Occasion {
            blank: Some(&unprinted),
            is_back: false,
            numbering: Numbering { number: 0, count: 0 },
            outline: self.deck.outline_of(model),
        };
        let front = self.front(&blank, &look, occasion, &mut problems);
        // The back of a double-faced card has its words on it, so a blank's back is another blank.
        let back = if self.reverse(model, &look, &mut Vec::new()).is_some() {
            Some(self.front(&blank, &look, Occasion { is_back: true, ..occasion }, &mut problems))
        } else {
            self.back(model, &look, front.size, Occasion { blank: None, is_back: true, ..occasion }, &mut problems)
        };
        report.extend(problems.into_iter().filter(|problem| problem.card.is_none() && problem.is_error()));
        Faces { front, back }
    }
}
