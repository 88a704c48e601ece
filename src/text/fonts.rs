//! Finds fonts: in the deck's `fonts/` folder, then among the built-in ones, then on the system.

use std::sync::{Arc, OnceLock};

use fontdb::{Database, FaceInfo, Source};

use super::system::SystemFonts;
use crate::diag::{Code, Diagnostic, Report};
use crate::files::{Files, Loc};
use crate::frame::{Art, Font, FontData};
use crate::memo::Memo;
use crate::{host, svg};

/// A font as CSS asks for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FontSpec {
    /// Names separated by commas, the preferred first.
    pub families: Arc<str>,
    pub weight: u16,
    pub italic: bool,
    /// From 1, the narrowest, to 9; 5 is normal.
    pub stretch: u16,
}

impl FontSpec {
    pub fn new(families: &str, weight: u16, italic: bool) -> Self {
        Self { families: families.into(), weight, italic, stretch: 5 }
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.families
            .split(',')
            .map(|name| name.trim().trim_matches(['"', '\'']).trim())
            .filter(|name| !name.is_empty())
    }

    /// How badly `face` matches; the lowest is best.
    pub(super) fn distance(&self, face: &FaceInfo) -> (u16, bool, u16) {
        let wrong_way = (face.weight.0 > self.weight) == (self.weight <= 500);
        (
            face.stretch.to_number().abs_diff(self.stretch),
            (face.style != fontdb::Style::Normal) != self.italic,
            face.weight.0.abs_diff(self.weight) * 2 + u16::from(wrong_way),
        )
    }
}

/// A font, and what has to be faked because it lacks it.
#[derive(Clone)]
pub struct Chosen {
    pub font: Arc<Font>,
    pub fake_bold: bool,
    pub fake_italic: bool,
}

pub struct Fonts {
    /// The deck's fonts, then the built-in ones.
    local: [Database; 2],
    host: host::Shared,
    system: OnceLock<SystemFonts>,
    lang: Option<String>,
    opened: Memo<(usize, fontdb::ID, u16), Option<Arc<Font>>>,
    primary: Memo<FontSpec, Chosen>,
    fallbacks: Memo<(FontSpec, String, bool), Option<Chosen>>,
    colour_glyphs: Memo<(u128, String), Option<Arc<Art>>>,
}

/// The tier of the system's fonts, after the two local ones.
const SYSTEM: usize = 2;
const SANS: &str = "Open Sans";
const SERIF: &str = "Vollkorn";
const SYMBOLS: &str = "DejaVu Sans";

/// The families that serve for a generic name.
fn generic(name: &str) -> Option<&'static [&'static str]> {
    match name.to_ascii_lowercase().as_str() {
        "sans-serif" | "sans" | "system-ui" | "ui-sans-serif" => Some(&[SANS]),
        "serif" | "ui-serif" | "cursive" | "fantasy" => Some(&[SERIF]),
        "monospace" | "ui-monospace" => {
            Some(&["DejaVu Sans Mono", "Consolas", "Menlo", "Liberation Mono", "Courier New", SANS])
        }
        _ => None,
    }
}

impl Fonts {
    /// Loads the fonts in the `fonts/` folder of each of `folders`. The system's are read only when needed.
    /// `lang` chooses among the regional forms of Chinese characters.
    pub fn new(files: &Files, folders: &[Loc], lang: Option<&str>, report: &mut Report) -> Self {
        let mut local = [Database::new(), Database::new()];
        let fonts_folders = folders
            .iter()
            .flat_map(|folder| files.list(folder))
            .filter(|entry| entry.name().eq_ignore_ascii_case("fonts"));
        for folder in fonts_folders {
            load(&mut local[0], files, &folder, 2, report);
        }
        load(&mut local[1], files, &Loc::built_in("templates/fonts"), 0, report);

        Self {
            local,
            host: files.host().clone(),
            system: OnceLock::new(),
            lang: lang.map(str::to_lowercase),
            opened: Memo::default(),
            primary: Memo::default(),
            fallbacks: Memo::default(),
            colour_glyphs: Memo::default(),
        }
    }

    /// The deck's own families and then the built-in ones, which are the same on every computer.
    pub fn local_families(&self) -> Vec<String> {
        let faces = self.local.iter().flat_map(Database::faces);
        let names: indexmap::IndexSet<&String> = faces.filter_map(|face| Some(&face.families.first()?.0)).collect();
        names.into_iter().cloned().collect()
    }

    /// The family of the font in a file, if it is one.
    pub fn family_in(bytes: &[u8]) -> Option<String> {
        let mut database = Database::new();
        database.load_font_data(bytes.to_vec());
        let face = database.faces().next()?;
        Some(face.families.first()?.0.clone())
    }

    fn system(&self) -> &SystemFonts {
        self.system.get_or_init(|| SystemFonts::scan(&self.host))
    }

    fn tier(&self, tier: usize) -> &Database {
        self.local.get(tier).unwrap_or_else(|| &self.system().database)
    }

    fn open(&self, tier: usize, face: &FaceInfo, spec: &FontSpec) -> Option<Chosen> {
        let font = self.opened.get(&(tier, face.id, spec.weight), || {
            let data = match &face.source {
                Source::Binary(data) => data.clone(),
                _ => self.system().data(face)?,
            };
            Font::new(data, face.index, &face.post_script_name, spec.weight.into()).map(Arc::new)
        })?;
        let weight = font.variable_weight.unwrap_or(face.weight.0.into());
        Some(Chosen {
            font,
            fake_bold: spec.weight >= 600 && weight <= 500.0,
            fake_italic: spec.italic && face.style == fontdb::Style::Normal,
        })
    }

    fn family(&self, name: &str, spec: &FontSpec) -> Option<Chosen> {
        if let Some(stand_ins) = generic(name) {
            return stand_ins.iter().find_map(|name| self.family(name, spec));
        }
        let is_named = |face: &&FaceInfo| {
            face.post_script_name.eq_ignore_ascii_case(name)
                || face.families.iter().any(|(family, _)| family.eq_ignore_ascii_case(name))
        };
        (0..=SYSTEM).find_map(|tier| {
            self.open(tier, self.tier(tier).faces().filter(is_named).min_by_key(|face| spec.distance(face))?, spec)
        })
    }

    /// The first of the spec's families that exists, else the default.
    pub fn primary(&self, spec: &FontSpec) -> Chosen {
        self.primary.get(spec, || {
            let found = spec.names().chain([SANS, SYMBOLS]).find_map(|name| self.family(name, spec));
            found
                .or_else(|| self.local[1].faces().find_map(|face| self.open(1, face, spec)))
                .expect("the built-in fonts are readable")
        })
    }

    /// An error if none of the spec's families exists, or a warning if only a later one does.
    pub fn check(&self, spec: &FontSpec) -> Option<Diagnostic> {
        let wanted = spec.names().next().filter(|name| self.family(name, spec).is_none())?;
        let problem = match spec.names().find(|name| self.family(name, spec).is_some()) {
            Some(other) => {
                Diagnostic::warning(Code::MissingFont, format!("there is no font `{wanted}`, so `{other}` is used"))
            }
            None => Diagnostic::error(Code::MissingFont, format!("there is no font `{wanted}`")),
        };
        let families = (0..=SYSTEM).flat_map(|tier| self.tier(tier).faces()).filter_map(|face| face.families.first());
        let near = crate::diag::nearest(wanted, families.map(|(name, _)| name.as_str()));
        let problem = near.first().map_or(problem.clone(), |near| problem.hint(format!("did you mean `{near}`?")));
        Some(problem.hint(format!(
            "put its .ttf or .otf file in the deck's fonts/ folder, or use a built-in font: {SANS}, {SERIF}, {SYMBOLS}"
        )))
    }

    /// The font for characters that the primary one lacks. With `colour`, only a colour font will do.
    pub fn fallback(&self, spec: &FontSpec, characters: &str, colour: bool) -> Option<Chosen> {
        self.fallbacks.get(&(spec.clone(), characters.to_owned(), colour), || {
            let serves =
                |chosen: &Chosen| (chosen.font.is_colour || !colour) && characters.chars().all(|c| chosen.font.has(c));
            let named = |name| self.family(name, spec).filter(serves);
            let of_deck = || {
                let mut faces: Vec<&FaceInfo> = self.local[0].faces().collect();
                faces.sort_by_key(|face| spec.distance(face));
                faces.into_iter().find_map(|face| self.open(0, face, spec).filter(serves))
            };
            let upright = || self.family(SYMBOLS, &FontSpec { weight: 400, ..spec.clone() }).filter(serves);
            let of_system = || {
                self.system()
                    .covering(characters, spec, colour, self.lang.as_deref())
                    .find_map(|face| self.open(SYSTEM, face, spec).filter(serves))
            };
            spec.names()
                .find_map(named)
                .or_else(of_deck)
                .or_else(|| named(SANS))
                .or_else(|| named(SYMBOLS))
                .or_else(upright)
                .or_else(of_system)
        })
    }

    pub(super) fn colour_glyph(&self, font: &Arc<Font>, cluster: &str) -> Option<Arc<Art>> {
        self.colour_glyphs.get(&(font.id, cluster.to_owned()), || svg::colour_glyph(font, cluster))
    }
}

/// Loads a folder's fonts, and those up to `depth` folders below it, as font downloads often unpack.
fn load(database: &mut Database, files: &Files, folder: &Loc, depth: usize, report: &mut Report) {
    for file in files.list(folder).into_iter().filter(|file| !file.name().starts_with('.')) {
        match file.extension().as_str() {
            "ttf" | "otf" | "ttc" | "otc" => {
                if load_by_label(database, &file) {
                    continue;
                }
                let data = report.take(files.bytes(&file)).map(|bytes| Arc::new(bytes) as FontData);
                if data.is_some_and(|data| database.load_font_source(Source::Binary(data)).is_empty()) {
                    report.push(
                        Diagnostic::warning(Code::BadFont, format!("the font `{file}` cannot be read"))
                            .hint("replace it with a fresh copy"),
                    );
                }
            }
            "woff" | "woff2" => report.push(
                Diagnostic::warning(Code::BadFont, format!("`{file}` is a web font, which is not read"))
                    .hint("use the font's .ttf or .otf file"),
            ),
            _ if depth > 0 => load(database, files, &file, depth - 1, report),
            _ => {}
        }
    }
}

/// Lists a font that has yet to be downloaded, which it then is only if it is used. Gives whether `file` is such a one.
fn load_by_label(database: &mut Database, file: &Loc) -> bool {
    let Some(font) = file.as_built_in() else { return false };
    let Some(label) = font.font_label() else { return false };
    let mut labelled = Database::new();
    labelled.load_font_data(label);
    for face in labelled.faces() {
        database.push_face_info(FaceInfo { source: Source::Binary(Arc::new(font)), ..face.clone() });
    }
    !labelled.is_empty()
}
