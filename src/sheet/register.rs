//! The three marks by which a Silhouette cutter finds the page: its "Type 1", at the size that its drivers ask for.

use crate::geom::{Length, Point, Rect, Size};

/// From the paper's edges to the marks' outer corners.
pub const INSET: Length = Length::mm(10.0);
const SQUARE: Length = Length::mm(5.0);
/// The length of each line of a bracket. The square that they span at each corner is kept free of other ink.
pub const ARM: Length = Length::mm(20.0);
pub const LINE_WIDTH: Length = Length::mm(0.5);

pub struct Registration {
    /// Filled, at the top left.
    pub square: Rect,
    /// Each is two lines, which meet at its middle point.
    pub top_right: [Point; 3],
    pub bottom_left: [Point; 3],
}

fn frame(page: Size) -> Rect {
    Rect::new(Length::ZERO, Length::ZERO, page).grown(-INSET)
}

impl Registration {
    pub fn on(page: Size) -> Self {
        let frame = frame(page);
        let Rect { x: left, y: top, .. } = frame;
        let right = frame.right();
        let bottom = frame.bottom();
        Self {
            square: Rect::new(left, top, Size { width: SQUARE, height: SQUARE }),
            top_right: [Point { x: right - ARM, y: top }, Point { x: right, y: top }, Point { x: right, y: top + ARM }],
            bottom_left: [
                Point { x: left + ARM, y: bottom },
                Point { x: left, y: bottom },
                Point { x: left, y: bottom - ARM },
            ],
        }
    }
}

/// Where cuts may go so that their `bleed` keeps out of the marks' corners: between the upper and lower marks, or
/// between the left and right ones.
pub fn rooms(page: Size, bleed: Length) -> [Rect; 2] {
    let frame = frame(page);
    let clear = frame.grown(-ARM - bleed);
    [Rect { y: clear.y, height: clear.height, ..frame }, Rect { x: clear.x, width: clear.width, ..frame }]
}

/// The marks as a cutter's software has to be told of them.
pub fn settings() -> String {
    format!("Type 1 registration marks, {ARM} long and {LINE_WIDTH} thick, with an inset of {INSET} on every side")
}
