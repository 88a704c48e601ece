//! Tuck boxes: how many a stack needs, and their pages.

mod art;
mod net;
mod page;
mod shapes;
mod steps;
#[cfg(test)]
mod tests;

use crate::frame::Bounds;
use crate::geom::{Length, Size};
use crate::sheet;
pub use art::{Artwork, Cover};
pub use net::Inside;
use net::Net;

/// How much larger than the stack a box is, each way.
const EASE: Length = Length::mm(2.5);
/// A shallower box cannot be folded.
const LEAST_DEPTH: Length = Length::mm(6.0);
/// The limit on boxes for one stack.
pub const MOST_BOXES: usize = 50;

/// Identical boxes that share a stack between them.
#[derive(Clone, Copy, Debug)]
pub struct BoxPlan {
    pub inside: Inside,
    pub boxes: usize,
    /// How many parts each box is cut in: 1 or 2. Each part has a page.
    pub parts: usize,
    /// The paper, turned whichever way they fit.
    pub page: Size,
    margin: Length,
}

impl BoxPlan {
    /// The fewest boxes, then the fewest parts, that fit the paper. `stack` is the height of all `count` cards.
    pub fn new(card: Size, count: usize, stack: Length, paper: Size, margin: Length) -> Option<Self> {
        let upright = sheet::upright(paper);
        for boxes in 1..=count.min(MOST_BOXES) {
            let fullest_stack = stack * (count.div_ceil(boxes) as f64 / count as f64);
            let inside = Inside {
                width: card.width + EASE,
                height: card.height + EASE,
                depth: (fullest_stack + EASE).max(LEAST_DEPTH),
            };
            for parts in [1, 2] {
                for page in [upright, upright.turned()] {
                    let plan = Self { inside, boxes, parts, page, margin };
                    if plan.fits() {
                        return Some(plan);
                    }
                }
            }
        }
        None
    }

    fn printable(&self) -> Bounds {
        Bounds::from(self.page).grown(-self.margin.to_f32())
    }

    fn fits(&self) -> bool {
        let room = self.printable();
        Net::of(self.inside, self.parts)
            .iter()
            .map(Net::bounds)
            .all(|net| net.width() <= room.width() && net.height() <= room.height())
    }
}

impl std::fmt::Display for Inside {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let width = rounded_mm(self.width);
        let height = rounded_mm(self.height);
        let depth = rounded_mm(self.depth);
        write!(f, "{width} × {height} × {depth} mm")
    }
}

/// In millimetres to one decimal place, which is as fine as a ruler reads.
fn rounded_mm(length: Length) -> f64 {
    (length.to_mm() * 10.0).round() / 10.0
}
