//! Changes to a template, as the Design screen makes them. Text in, text out.
//!
//! A change rewrites only the attributes and elements that it is about. Comments, other programs' attributes and the
//! file's layout stay byte for byte, so the file can go back and forth between the studio and a drawing program.

mod adoption;
mod bands;
mod geometry;
mod layers;
mod numbers;
mod properties;
mod structure;
mod subject;
mod tag;
#[cfg(test)]
mod tests;
mod tree;
mod words;

use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;

use crate::diag::{Code, Diagnostic, Result, Source};
use crate::frame::Transform;
use crate::limits;
pub use adoption::{adoption, sharers};
pub use bands::{Band, bands};
pub use layers::{Layer, layers, matrix, sides};
pub use subject::{Start, Subject};
pub use tree::Address;
use tree::Tree;

/// Attributes and their new values. `None` removes one.
pub type Values = Vec<(String, Option<String>)>;
/// The attributes of a new element, in order.
pub type Attributes = Vec<(String, String)>;

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Change {
    /// Sets attributes, or the properties of `style` where the element has them there.
    Set {
        layer: Address,
        values: Values,
    },
    /// Gives a text other words. Each line is a paragraph.
    Words {
        layer: Address,
        words: String,
    },
    Name {
        layer: Address,
        name: String,
    },
    Lock {
        layer: Address,
        locked: bool,
    },
    /// `by` is right and down, in the units of what holds the layer.
    Move {
        layer: Address,
        by: [f64; 2],
    },
    /// From the box that it is drawn in to another. Each is left, top, width and height, in the layer's own units.
    Resize {
        layer: Address,
        from: [f64; 4],
        to: [f64; 4],
    },
    /// Clockwise, about a point in the units of what holds the layer.
    Turn {
        layer: Address,
        degrees: f64,
        about: [f64; 2],
    },
    /// Adds an element above all others in `within`.
    Add {
        within: Address,
        element: NewElement,
    },
    Remove {
        layers: Vec<Address>,
    },
    Duplicate {
        layers: Vec<Address>,
    },
    /// Puts a layer in `within`, just below the layer `below`, or else above all others.
    Reorder {
        layer: Address,
        within: Address,
        below: Option<Address>,
        /// From the units of what holds it to those of `within`, as this card draws them. Expressions may make them
        /// differ from what the file has, which counts for a group that the card does not draw.
        units: Option<[f32; 6]>,
    },
    /// Puts layers in a new group that has these attributes.
    Group {
        layers: Vec<Address>,
        values: Attributes,
    },
    Ungroup {
        layer: Address,
    },
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct NewElement {
    pub tag: String,
    #[serde(default)]
    pub values: Attributes,
    #[serde(default)]
    pub words: String,
    #[serde(default)]
    pub children: Vec<NewElement>,
}

pub struct Edited {
    pub source: Arc<Source>,
    /// Where the layers are that the last change to the order made or moved. `None` if every layer is where it was.
    pub landed: Option<Vec<Address>>,
}

/// New text in the place of old.
struct Splice {
    range: Range<usize>,
    text: String,
    /// Where in `text` an element starts that the change made or moved.
    lands_at: Option<usize>,
}

impl Splice {
    fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into(), lands_at: None }
    }
}

impl Change {
    fn is_about_order(&self) -> bool {
        use Change::{Add, Duplicate, Group, Remove, Reorder, Ungroup};
        matches!(self, Add { .. } | Remove { .. } | Duplicate { .. } | Reorder { .. } | Group { .. } | Ungroup { .. })
    }

    fn splices(&self, tree: &Tree<'_>) -> Result<Vec<Splice>> {
        match self {
            Self::Set { layer, values } => properties::set(tree, tree.find(layer)?, values),
            Self::Words { layer, words } => words::set(tree, tree.layer(layer)?, words),
            Self::Name { layer, name } => properties::rename(tree, tree.layer(layer)?, name),
            Self::Lock { layer, locked } => properties::lock(tree, tree.layer(layer)?, *locked),
            Self::Move { layer, by } => geometry::shift(tree, tree.layer(layer)?, *by),
            Self::Resize { layer, from, to } => geometry::resize(tree, tree.layer(layer)?, *from, *to),
            Self::Turn { layer, degrees, about } => geometry::turn(tree, tree.layer(layer)?, *degrees, *about),
            Self::Add { within, element } => structure::add(tree, tree.holder(within)?, element),
            Self::Remove { layers } => Ok(structure::remove(tree, &tree.layers(layers)?)),
            Self::Duplicate { layers } => Ok(structure::duplicate(tree, &tree.layers(layers)?)),
            Self::Reorder { layer, within, below, units } => {
                let below = below.as_ref().map(|below| tree.layer(below)).transpose()?;
                let units = units.map(|[a, b, c, d, e, f]| Transform::from_row(a, b, c, d, e, f));
                structure::reorder(tree, tree.layer(layer)?, tree.holder(within)?, below, units)
            }
            Self::Group { layers, values } => structure::group(tree, &tree.layers(layers)?, values),
            Self::Ungroup { layer } => structure::ungroup(tree, tree.layer(layer)?),
        }
    }
}

/// The template after `changes`. Each names its layers as they are after those before it.
pub fn edited(source: &Arc<Source>, changes: &[Change]) -> Result<Edited> {
    let is_too_much = changes.len() as u64 * source.text.len() as u64 > limits::TEXT_FILE_BYTES * 4;
    if changes.len() > limits::DESIGN_CHANGES || is_too_much {
        return Err(Diagnostic::limit("that is too many changes to this design at once").hint("select fewer layers"));
    }
    let mut result = Edited { source: source.clone(), landed: None };
    for change in changes {
        let tree = Tree::read(&result.source)?;
        tree.check_is_written_out()?;
        let splices = change.splices(&tree)?;
        let spliced = apply(&result.source.text, splices);
        result.source = Source::new(source.name.clone(), spliced.text);
        if change.is_about_order() {
            result.landed = Some(Tree::read(&result.source)?.addresses_at(&spliced.landings));
        }
    }
    if !changes.is_empty() {
        // What was typed may hold characters that XML cannot.
        Tree::read(&result.source)?;
    }
    Ok(result)
}

struct Spliced {
    text: String,
    landings: Vec<usize>,
}

/// The splices must not overlap.
fn apply(old: &str, mut splices: Vec<Splice>) -> Spliced {
    splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
    let mut new = Spliced { text: String::new(), landings: Vec::new() };
    let mut done = 0;
    for splice in splices {
        new.text.push_str(&old[done..splice.range.start]);
        new.landings.extend(splice.lands_at.map(|offset| new.text.len() + offset));
        new.text.push_str(&splice.text);
        done = splice.range.end;
    }
    new.text.push_str(&old[done..]);
    new
}

fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Edit, message)
}
