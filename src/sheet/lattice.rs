//! Where the pieces of one size lie beside one another: in rows and columns, or staggered like a honeycomb.

use crate::geom::{HEX_RATIO, Length, Outline, Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Straight,
    /// Every second row is moved right by half a piece, and sinks into the hollows of the row above.
    StaggeredRows,
    StaggeredColumns,
}

impl Packing {
    /// The ways that pieces can lie, the easiest to cut first. `cell` is the box round one, as it lies on the page.
    pub fn all_for(outline: Outline, cell: Size) -> &'static [Self] {
        match outline {
            Outline::Card | Outline::Square => &[Self::Straight],
            Outline::Round => &[Self::Straight, Self::StaggeredRows, Self::StaggeredColumns],
            // Hexes meet along their sides.
            Outline::Hex if cell.width < cell.height => &[Self::Straight, Self::StaggeredRows],
            Outline::Hex => &[Self::Straight, Self::StaggeredColumns],
        }
    }
}

/// Pieces in lines. A line is a row, or a column if the columns are staggered.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub packing: Packing,
    /// A piece's length along its line, and across it.
    length: Length,
    breadth: Length,
    /// From one piece to the next along a line, and from one line to the next.
    step: Length,
    line_step: Length,
    lines: usize,
    /// The pieces in the first line.
    pub per_line: usize,
    /// The pieces in every second line, which may have room for one fewer.
    per_second_line: usize,
}

/// How many things that are each `length` long, and start `step` apart, fit in `room`.
fn how_many(room: Length, length: Length, step: Length) -> usize {
    // Rounding may lose a card that fits exactly, so one more is tried.
    let most = ((room - length) / step + 1.0).max(0.0) as usize + 1;
    if room.fits(extent(most, length, step)) { most } else { most - 1 }
}

fn extent(count: usize, length: Length, step: Length) -> Length {
    length + step * (count as f64 - 1.0)
}

impl Lattice {
    /// As many pieces as fit in `room`, at least `gap` apart.
    pub fn filling(room: Size, cell: Size, outline: Outline, gap: Length, packing: Packing) -> Self {
        let by_lines = |size: Size| if packing == Packing::StaggeredColumns { size.turned() } else { size };
        let room = by_lines(room);
        let Size { width: length, height: breadth } = by_lines(cell);
        let step = length + gap;
        let line_step = match (packing, outline) {
            (Packing::Straight, _) => breadth + gap,
            (_, Outline::Hex) => step * HEX_RATIO,
            _ => (breadth + gap) * HEX_RATIO,
        };
        let per_line = how_many(room.width, length, step);
        let per_second_line =
            if packing == Packing::Straight { per_line } else { how_many(room.width - step / 2.0, length, step) };
        let most_lines = how_many(room.height, breadth, line_step);
        // With every second line empty, the others are simply too far apart.
        let lines = if per_second_line == 0 { most_lines.min(1) } else { most_lines };
        Self { packing, length, breadth, step, line_step, lines, per_line, per_second_line }
    }

    pub fn capacity(&self) -> usize {
        self.lines.div_ceil(2) * self.per_line + self.lines / 2 * self.per_second_line
    }

    /// The fewest lines of this lattice that hold `count` pieces, and then the shortest, if it holds so many.
    pub fn holding(mut self, count: usize) -> Option<Self> {
        if self.capacity() < count {
            return None;
        }
        while self.lines > 1 && (Self { lines: self.lines - 1, ..self }).capacity() >= count {
            self.lines -= 1;
        }
        let shortened = |lattice: Self| Self {
            per_line: lattice.per_line.saturating_sub(1),
            per_second_line: lattice.per_second_line.saturating_sub(1),
            ..lattice
        };
        while self.per_line > 1 && shortened(self).capacity() >= count {
            self = shortened(self);
        }
        Some(self)
    }

    /// What all its pieces cover.
    pub fn size(&self) -> Size {
        let mut along = extent(self.per_line, self.length, self.step);
        if self.lines > 1 {
            along = along.max(self.indent(1) + extent(self.per_second_line, self.length, self.step));
        }
        let Point { x, y } = self.on_page(along, extent(self.lines, self.breadth, self.line_step));
        Size { width: x, height: y }
    }

    /// The top left corner of the box round a piece, from that of the whole.
    pub fn corner(&self, slot: usize) -> Point {
        let per_pair = self.per_line + self.per_second_line;
        let mut line = slot / per_pair * 2;
        let mut place = slot % per_pair;
        if place >= self.per_line {
            line += 1;
            place -= self.per_line;
        }
        self.on_page(self.indent(line) + self.step * place as f64, self.line_step * line as f64)
    }

    fn indent(&self, line: usize) -> Length {
        if self.packing == Packing::Straight || line.is_multiple_of(2) { Length::ZERO } else { self.step / 2.0 }
    }

    fn on_page(&self, along: Length, across: Length) -> Point {
        match self.packing {
            Packing::StaggeredColumns => Point { x: across, y: along },
            Packing::Straight | Packing::StaggeredRows => Point { x: along, y: across },
        }
    }
}
