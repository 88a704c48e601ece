//! Strips into columns.

use std::ops::Range;

use super::strips::Strip;
use crate::frame::{Frame, Transform};

/// In points. Rounding must not push out a strip that fits exactly.
const TOLERANCE: f32 = 0.01;
/// Text that fills less than one part in this many of a column reads better left in one.
const SHORT_TEXT_PARTS: f32 = 5.0;
/// In points: how closely the height of balanced columns is sought.
const BALANCE_PRECISION: f32 = 1.0;

/// Which strips go in each column. `room` gives a column's height by its number.
fn columns(strips: &[Strip], room: impl Fn(usize) -> f32) -> Vec<Range<usize>> {
    let mut columns = Vec::new();
    let mut start = 0;
    while start < strips.len() {
        let end = start + first_column(&strips[start..], room(columns.len()));
        columns.push(start..end);
        start = end;
    }
    columns
}

/// How many of `strips` go in a column of that height: always at least one.
fn first_column(strips: &[Strip], height: f32) -> usize {
    let mut stack = Stack::default();
    let fitting = strips.iter().take_while(|strip| stack.place(strip) + strip.height <= height + TOLERANCE).count();
    let fitting = fitting.max(1);
    if fitting == strips.len() {
        return fitting;
    }
    // Strips that belong together are parted only when they are more than a column.
    match strips[..fitting].iter().rposition(|strip| !strip.keep_with_next) {
        Some(last) => last + 1,
        None => fitting,
    }
}

/// As [`columns`], with the last page's `per_page` columns as even as they can be.
pub fn balanced(strips: &[Strip], per_page: usize, room: impl Fn(usize) -> f32) -> Vec<Range<usize>> {
    let mut best = columns(strips, &room);
    // The number of the last page's first column.
    let last_page = best.len().saturating_sub(1) / per_page * per_page;
    let Some(first) = best.get(last_page) else { return best };
    let text_height: f32 = strips[first.start..].iter().map(|strip| strip.height).sum();
    let is_worth_balancing = per_page > 1 && text_height > room(last_page) / SHORT_TEXT_PARTS;
    if !is_worth_balancing {
        return best;
    }
    // A binary search for the shortest columns that need no further page, and part nothing more that belongs together.
    let mut too_short = 0.0;
    let mut enough = room(last_page);
    while enough - too_short > BALANCE_PRECISION {
        let middle = f32::midpoint(too_short, enough);
        let trial = columns(strips, |column| if column < last_page { room(column) } else { middle });
        if trial.len() <= last_page + per_page && forced_breaks(strips, &trial) <= forced_breaks(strips, &best) {
            best = trial;
            enough = middle;
        } else {
            too_short = middle;
        }
    }
    best
}

/// How many of the columns end between strips that belong together.
fn forced_breaks(strips: &[Strip], columns: &[Range<usize>]) -> usize {
    columns.iter().filter(|column| column.end < strips.len() && strips[column.end - 1].keep_with_next).count()
}

/// A column that is being filled from the top.
#[derive(Default)]
struct Stack {
    /// That of the last strip, once there is one.
    bottom: Option<f32>,
}

impl Stack {
    /// Adds a strip, and gives how far down it starts.
    fn place(&mut self, strip: &Strip) -> f32 {
        let top = match self.bottom {
            Some(bottom) => bottom + strip.space_before,
            None => strip.table_head.as_ref().map_or(0.0, |head| head.height),
        };
        self.bottom = Some(top + strip.height);
        top
    }
}

/// A column, from its top left corner.
pub fn draw(strips: &[Strip]) -> Frame {
    let mut frame = Frame::default();
    if let Some(first) = strips.first()
        && let Some(head) = &first.table_head
    {
        frame.append(head.frame.clone());
    }
    let mut stack = Stack::default();
    for strip in strips {
        let top = stack.place(strip);
        frame.append(strip.frame.clone().transformed(Transform::from_translate(0.0, top)));
    }
    frame
}
