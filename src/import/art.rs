//! Pictures of whole cards are copied into the deck, with a template for each shape that they come in.

use indexmap::IndexMap;
use rayon::prelude::*;

use super::{ImportOptions, Incoming};
use crate::diag::{Hint, Report, Result};
use crate::exchange::pictures::{Dimensions, Fit, Shape, dimensions};
use crate::exchange::{Fields, corners, distinct, file_stem, note, some_of};
use crate::files::{Files, Loc};

/// The template for pictures of the deck's own shape.
pub const TEMPLATE: &str = "picture.svg";
/// The most that a picture is stretched, as a share of its proportions. Past it, a card has a size of its own.
const MOST_STRETCH: f64 = 0.1;

/// A picture of a whole card.
pub struct Picture {
    pub name: String,
    pub bytes: Vec<u8>,
    dimensions: Dimensions,
    /// A back is cut to the size of its card, and has no say in that size.
    pub is_back: bool,
    /// One that was cut from a scan has no bleed, whatever its proportions.
    pub is_scanned: bool,
}

impl Picture {
    pub fn new(name: String, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self { dimensions: dimensions(&name, &bytes)?, name, bytes, is_back: false, is_scanned: false })
    }

    pub fn read(files: &Files, file: &Loc) -> Result<Self> {
        Self::new(file.name().into_owned(), files.bytes(file)?.into_owned())
    }

    /// Fills its corners if they are clear, and then gives the name that it came with.
    fn fill_corners(&mut self) -> Option<String> {
        self.bytes = corners::filled(&self.bytes)?;
        let as_png = format!("{}.png", Loc::disk(&self.name).stem());
        Some(std::mem::replace(&mut self.name, as_png))
    }
}

/// A picture that is now the deck's.
pub struct Art {
    pub path: String,
    /// The fields that a card needs, besides `art`, if its picture is not of the deck's own shape.
    pub own_look: Fields,
}

/// The shape that most fronts have, and the way that most of them lie.
fn usual_shape(pictures: &[Picture], options: &ImportOptions) -> Option<Shape> {
    let has_fronts = pictures.iter().any(|picture| !picture.is_back);
    let counted = pictures.iter().filter(|picture| !picture.is_back || !has_fronts).map(|picture| picture.dimensions);
    let (wide, tall): (Vec<Dimensions>, Vec<Dimensions>) = counted.partition(|sides| sides.aspect() > 1.0);
    let mut most = if wide.len() > tall.len() { wide } else { tall };
    most.sort_by(|a, b| a.aspect().total_cmp(&b.aspect()));
    let shape = Shape::of(*most.get(most.len() / 2)?);
    match &options.size {
        Some(typed) if !typed.size.same(shape.size) => Some(Shape::sized(&typed.text, typed.size)),
        _ => Some(shape),
    }
}

/// The card that one picture shows, in a deck of the `usual` shape.
fn shape_of(whole: &Picture, usual: &Shape, fit: Fit, options: &ImportOptions) -> Shape {
    let picture = whole.dimensions;
    // A virtual table shows all of a picture, so its pictures have no bleed either.
    let by_shape = fit == Fit::Crop && !whole.is_scanned && (options.size.is_some() || !picture.has_common_aspect());
    let upright = usual.as_in(picture, by_shape);
    let turned = usual.turned().as_in(picture, by_shape);
    let tolerates =
        |shape: &Shape| shape.suits(picture) || (fit == Fit::Stretch && shape.misfit(picture) < MOST_STRETCH);
    if tolerates(&upright) {
        upright
    } else if tolerates(&turned) {
        turned
    } else if fit == Fit::Stretch && options.size.is_none() {
        Shape::of(picture)
    } else if turned.misfit(picture) < MOST_STRETCH {
        turned
    } else {
        upright
    }
}

impl Incoming {
    /// Copies pictures into `art`, and sizes the deck by them.
    pub(super) fn adopt(
        &mut self,
        mut pictures: Vec<Picture>,
        fit: Fit,
        options: &ImportOptions,
        report: &mut Report,
    ) -> Vec<Art> {
        let Some(usual) = usual_shape(&pictures, options) else { return Vec::new() };
        let filled: Vec<String> = pictures.par_iter_mut().filter_map(Picture::fill_corners).collect();
        self.settings.insert("size", usual.name.clone());
        let mut templates = IndexMap::from([(usual.template(fit), TEMPLATE.to_owned())]);
        let stems = pictures.iter().map(|picture| file_stem(&Loc::disk(&picture.name).stem())).collect();
        let stems = distinct(stems, str::to_lowercase, |stem, n| format!("{stem}-{n}"));
        let mut adopted = Vec::new();
        let mut other_sizes: IndexMap<String, Vec<String>> = IndexMap::new();
        let mut stretched = Vec::new();
        let mut bled = Vec::new();
        for (picture, stem) in pictures.into_iter().zip(stems) {
            let shape = shape_of(&picture, &usual, fit, options);
            if !picture.is_back && shape.is_bleed_guessed(picture.dimensions) {
                bled.push(picture.name.clone());
            }
            if fit == Fit::Crop && !shape.suits(picture.dimensions) {
                let message =
                    format!("`{}` is not the shape of a {} card, so its edges are cut off", picture.name, shape.name);
                report.push(note(message).hint(Hint::ChooseSize));
            }
            let mut own_look = Fields::new();
            if !picture.is_back {
                let number = templates.len() + 1;
                let template = templates.entry(shape.template(fit)).or_insert_with(|| format!("picture-{number}.svg"));
                if template != TEMPLATE {
                    own_look.push(("template".into(), template.clone()));
                }
                if !shape.size.same(usual.size) {
                    own_look.push(("size".into(), shape.name.clone()));
                }
                if !shape.size.same(usual.size) && !shape.size.same(usual.size.turned()) {
                    other_sizes.entry(shape.name).or_default().push(picture.name.clone());
                } else if fit == Fit::Stretch && !shape.suits(picture.dimensions) {
                    stretched.push(picture.name.clone());
                }
            }
            let path = format!("art/{stem}.{}", Loc::disk(&picture.name).extension());
            self.new.add(&path, picture.bytes);
            adopted.push(Art { path, own_look });
        }
        for (text, file) in templates {
            self.new.add(file, text);
        }
        for (size, names) in other_sizes {
            report.push(
                note(format!("pictures of another shape make {size} cards: {}", some_of(&names)))
                    .hint(Hint::ChooseSize),
            );
        }
        if !stretched.is_empty() {
            let message =
                format!("pictures are stretched to the shape of a {} card: {}", usual.name, some_of(&stretched));
            report.push(note(message).hint(Hint::ChooseSize));
        }
        if !bled.is_empty() {
            let message =
                format!("pictures of this shape have bleed, which is put outside the cut: {}", some_of(&bled));
            report.push(note(message).hint(Hint::ChooseSize));
        }
        if !filled.is_empty() {
            report.push(note(format!("clear corners are filled in the deck's copy of: {}", some_of(&filled))));
        }
        adopted
    }
}
