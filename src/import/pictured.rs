//! Cards from a virtual table, which print as their pictures where those came along.

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::art::{Art, Picture, TEMPLATE};
use super::{ImportOptions, Incoming};
use crate::bitmap::Bitmap;
use crate::diag::{Report, Result};
use crate::exchange::pictures::{Fit, without_ending};
use crate::exchange::{Fields, note};
use crate::files::{Files, Loc, names_picture};

/// How far below a folder of pictures they are looked for.
const FOLDER_DEPTH: usize = 4;

pub struct PicturedCard {
    pub fields: Fields,
    pub front: Option<Loc>,
    pub back: Option<Loc>,
}

/// The pictures in some folders, by name. Names are matched as Windows and macOS do, where these tools mostly run.
#[derive(Default)]
pub struct PictureIndex(FxHashMap<String, Vec<Loc>>);

impl PictureIndex {
    /// Adds the pictures in `folder` itself.
    pub fn add_folder(&mut self, files: &Files, folder: &Loc) {
        self.add_to_depth(files, folder, 0);
    }

    /// Adds the pictures in `folder` and in the folders within it.
    pub fn add_tree(&mut self, files: &Files, folder: &Loc) {
        self.add_to_depth(files, folder, FOLDER_DEPTH);
    }

    fn add_to_depth(&mut self, files: &Files, folder: &Loc, depth: usize) {
        for entry in files.list(folder) {
            if names_picture(&entry.name()) {
                // Magic Set Editor names its pictures `Card.full.jpg`.
                let stem = folded(&entry.stem());
                self.0.entry(stem.strip_suffix(".full").unwrap_or(&stem).to_owned()).or_default().push(entry);
            } else if depth > 0 && !entry.name().starts_with('.') {
                self.add_to_depth(files, &entry, depth - 1);
            }
        }
    }

    /// Every picture with this name, whatever its ending.
    pub fn all(&self, name: &str) -> &[Loc] {
        let stem = folded(without_ending(name));
        self.0.get(stem.strip_suffix(".full").unwrap_or(&stem)).map_or(&[], Vec::as_slice)
    }

    /// The picture with this name in a folder that is called `folder`. The ending that was given wins, and then JPEG.
    pub fn find(&self, folder: &str, name: &str) -> Option<&Loc> {
        let within = self.all(name).iter().filter(|file| folded(&file.folder().name()) == folded(folder));
        within.min_by_key(|file| (folded(&file.name()) != folded(name), file.extension() != "jpg"))
    }
}

/// macOS stores an accent apart from its letter.
fn folded(name: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    name.nfc().collect::<String>().to_lowercase()
}

/// The file or folder in `folder` with this name, in any letter case.
pub fn child(files: &Files, folder: &Loc, name: &str) -> Option<Loc> {
    files.list(folder).into_iter().find(|entry| folded(&entry.name()) == folded(name))
}

/// A picture that will print. One that would not must not cost the whole import.
fn read_sound(files: &Files, file: &Loc) -> Result<Picture> {
    let picture = Picture::read(files, file)?;
    if file.extension() != "svg" {
        Bitmap::read(picture.bytes.clone().into())?;
    }
    Ok(picture)
}

impl Incoming {
    /// Adds the cards and their pictures. A card with no front is drawn from its text.
    pub(super) fn add_pictured(
        &mut self,
        files: &Files,
        cards: Vec<PicturedCard>,
        usual_back: Option<Loc>,
        options: &ImportOptions,
        report: &mut Report,
    ) {
        let fronts: IndexSet<&Loc> = cards.iter().filter_map(|card| card.front.as_ref()).collect();
        let mut wanted = fronts.clone();
        wanted.extend(cards.iter().filter_map(|card| card.back.as_ref()));
        wanted.extend(&usual_back);
        let wanted = Vec::from_iter(wanted);
        let read: Vec<Result<Picture>> = wanted.par_iter().map(|file| read_sound(files, file)).collect();
        let mut sound = Vec::new();
        let mut pictures = Vec::new();
        for (file, picture) in wanted.into_iter().zip(read) {
            match picture {
                Ok(mut picture) => {
                    picture.is_back = !fronts.contains(file);
                    sound.push(file.clone());
                    pictures.push(picture);
                }
                Err(problem) => report.push(note(format!("`{file}` is left out: {}", problem.message))),
            }
        }
        let art: IndexMap<Loc, Art> =
            sound.into_iter().zip(self.adopt(pictures, Fit::Stretch, options, report)).collect();
        let art_of = |file: &Option<Loc>| art.get(file.as_ref()?);

        let is_all_pictures = cards.iter().all(|card| art_of(&card.front).is_some());
        if is_all_pictures {
            self.settings.insert("template", TEMPLATE.into());
        }
        if let Some(back) = art_of(&usual_back) {
            self.settings.insert("back", back.path.clone());
        }
        for PicturedCard { mut fields, front, back } in cards {
            if let Some(front) = art_of(&front) {
                fields.push(("art".into(), front.path.clone()));
                if !is_all_pictures && front.own_look.iter().all(|(field, _)| field != "template") {
                    fields.push(("template".into(), TEMPLATE.into()));
                }
                fields.extend(front.own_look.iter().cloned());
            }
            if back != usual_back
                && let Some(back) = art_of(&back)
            {
                fields.push(("back".into(), back.path.clone()));
            }
            self.imported.cards.push(fields);
        }
    }
}
