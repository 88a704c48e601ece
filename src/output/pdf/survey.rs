//! A look over all pages before any is written: which art repeats, and which glyphs and pictures are used.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fonts::Subset;
use crate::frame::{Art, Effect, Frame, Id, Item, Paint, Style};

#[derive(Default)]
pub struct Survey {
    uses: FxHashMap<Id, u32>,
    pub fonts: FxHashMap<Id, Subset>,
    pub pictures: FxHashSet<Id>,
}

impl Survey {
    pub fn of<'a>(pages: impl Iterator<Item = &'a Frame>) -> Self {
        let mut survey = Self::default();
        for page in pages {
            survey.frame(page);
        }
        survey
    }

    /// Whether the art is worth an object of its own.
    pub fn repeats(&self, art: &Art) -> bool {
        self.uses.get(&art.id).is_some_and(|uses| *uses > 1)
    }

    fn frame(&mut self, frame: &Frame) {
        for item in &frame.items {
            match item {
                Item::Shape(shape) => self.style(&shape.style),
                Item::Text(run) => {
                    self.style(&run.style);
                    self.fonts.entry(run.font.id).or_insert_with(|| Subset::new(run.font.clone())).add(run);
                }
                Item::Image(image) => {
                    self.pictures.insert(image.id);
                }
                Item::Art(art) => self.art(art),
                Item::Group(effect, inner) => {
                    if let Effect::Mask { art, .. } = effect {
                        self.art(art);
                    }
                    self.frame(inner);
                }
            }
        }
    }

    fn art(&mut self, art: &Art) {
        let uses = self.uses.entry(art.id).or_default();
        *uses += 1;
        if *uses == 1 {
            self.frame(&art.frame);
        }
    }

    fn style(&mut self, style: &Style) {
        for ink in style.inks() {
            if let Paint::Pattern(pattern) = &ink.paint {
                self.art(&pattern.art);
            }
        }
    }
}
