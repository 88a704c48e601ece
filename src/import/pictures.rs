//! Imports whose cards are pictures: a folder of them, and scanned sheets.

use super::art::{Picture, TEMPLATE};
use super::{ImportOptions, Incoming};
use crate::diag::{Code, Diagnostic, Hint, Report, Result};
use crate::exchange::pictures::Fit;
use crate::exchange::scan;
use crate::files::{self, Files, Loc, names_picture};
use crate::starter::title;

/// What a folder holds, with `2` before `10`.
fn in_order(files: &Files, folder: &Loc) -> Vec<Loc> {
    let mut all = files.list(folder);
    all.retain(|file| !file.name().starts_with('.'));
    all.sort_by_cached_key(|file| {
        let name = file.name().to_lowercase();
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect::<Vec<_>>()
    });
    all
}

impl Incoming {
    /// Makes a card of each picture. One that is called `back` is the back of them all.
    fn cards_of(&mut self, mut pictures: Vec<Picture>, options: &ImportOptions, report: &mut Report) {
        let names: Vec<String> = pictures.iter().map(|picture| title(&Loc::disk(&picture.name).stem())).collect();
        let back =
            names.iter().position(|name| matches!(name.to_lowercase().as_str(), "back" | "cardback" | "card back"));
        if let Some(back) = back {
            pictures[back].is_back = true;
        }
        self.settings.insert("template", TEMPLATE.into());
        let adopted = self.adopt(pictures, Fit::Crop, options, report);
        for (index, (name, art)) in names.into_iter().zip(adopted).enumerate() {
            if back == Some(index) {
                self.settings.insert("back", art.path);
            } else {
                let mut card = vec![("name".into(), name), ("art".into(), art.path)];
                card.extend(art.own_look);
                self.imported.cards.push(card);
            }
        }
    }

    pub(super) fn pictures(
        &mut self,
        files: &Files,
        folder: &Loc,
        options: &ImportOptions,
        report: &mut Report,
    ) -> Result<()> {
        self.kind = "a folder of pictures";
        let mut pictures = Vec::new();
        for file in in_order(files, folder) {
            if names_picture(&file.name()) {
                pictures.push(Picture::read(files, &file)?);
            } else if !matches!(&*file.name(), "Thumbs.db" | "desktop.ini") {
                let message = format!("`{file}` is not a PNG, JPEG, WebP or SVG, so it is left out");
                report.push(Diagnostic::warning(Code::Import, message));
            }
        }
        self.cards_of(pictures, options, report);
        Ok(())
    }

    /// One scanned sheet, or a folder of them.
    pub(super) fn scans(
        &mut self,
        files: &Files,
        place: &Loc,
        options: &ImportOptions,
        report: &mut Report,
    ) -> Result<()> {
        self.kind = "a scan";
        let grid = options.grid.ok_or_else(|| {
            Diagnostic::error(Code::Usage, format!("how many cards are on `{place}`?")).hint(Hint::GiveGrid)
        })?;
        let mut sheets = in_order(files, place);
        sheets.retain(|file| names_picture(&file.name()));
        if sheets.is_empty() {
            sheets.push(place.clone());
        }
        let mut pictures = Vec::new();
        for sheet in sheets {
            let Some(path) = sheet.on_disk() else { continue };
            let cut = scan::cut(&sheet.to_string(), &files::named_bytes(&**files.host(), path)?, grid, report)?;
            for bytes in cut.cards {
                let mut picture = Picture::new(format!("card-{}.{}", pictures.len() + 1, cut.extension), bytes)?;
                picture.is_scanned = true;
                pictures.push(picture);
            }
        }
        self.cards_of(pictures, options, report);
        Ok(())
    }
}
