//! The games, templates and fonts that come with the program, by paths such as `templates/auto.svg`.
//!
//! The binary embeds them. A browser is given their paths at the start, and downloads each when it is first read.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Gets the files that are not embedded.
#[derive(Clone, Copy)]
pub struct Supplier {
    pub whole: fn(&str) -> Vec<u8>,
    /// A font with only the tables that say what it is called and how heavy it is.
    pub font_label: fn(&str) -> Vec<u8>,
}

enum Contents {
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    Embedded(&'static [u8]),
    #[cfg_attr(not(feature = "browser"), allow(dead_code))]
    Supplied { path: String, supplier: Supplier, bytes: OnceLock<Vec<u8>> },
}

/// A file that costs nothing until its bytes are asked for.
#[derive(Clone, Copy)]
pub struct BuiltIn(&'static Contents);

static FILES: OnceLock<BTreeMap<PathBuf, Contents>> = OnceLock::new();

#[cfg(not(target_family = "wasm"))]
fn embedded() -> BTreeMap<PathBuf, Contents> {
    use include_dir::{Dir, include_dir};

    static DECKS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/decks");
    static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

    let mut files = BTreeMap::new();
    let mut waiting = vec![("decks", &DECKS), ("templates", &TEMPLATES)];
    while let Some((top, folder)) = waiting.pop() {
        for file in folder.files() {
            files.insert(Path::new(top).join(file.path()), Contents::Embedded(file.contents()));
        }
        waiting.extend(folder.dirs().map(|within| (top, within)));
    }
    files
}

#[cfg(target_family = "wasm")]
fn embedded() -> BTreeMap<PathBuf, Contents> {
    BTreeMap::new()
}

/// Says what is built in. It has no effect once any such file has been looked for.
#[cfg(feature = "browser")]
pub fn supply_built_in(paths: Vec<String>, supplier: Supplier) {
    let entry = |path: String| (PathBuf::from(&path), Contents::Supplied { path, supplier, bytes: OnceLock::new() });
    FILES.get_or_init(|| paths.into_iter().map(entry).collect());
}

impl BuiltIn {
    pub(super) fn at(path: &Path) -> Option<Self> {
        FILES.get_or_init(embedded).get(path).map(Self)
    }

    pub(super) fn names_in(folder: &Path) -> Vec<OsString> {
        // Paths sort part by part, so all that is in a folder follows it.
        let after = FILES.get_or_init(embedded).range(folder.to_owned()..);
        let within = after.map_while(|(path, _)| path.strip_prefix(folder).ok());
        let mut names: Vec<OsString> = within.filter_map(|path| Some(path.iter().next()?.to_owned())).collect();
        names.dedup();
        names
    }

    pub fn bytes(self) -> &'static [u8] {
        match self.0 {
            Contents::Embedded(bytes) => bytes,
            Contents::Supplied { path, supplier, bytes } => bytes.get_or_init(|| (supplier.whole)(path)),
        }
    }

    /// Enough of a font to choose it by, if the whole would have to be downloaded.
    pub fn font_label(self) -> Option<Vec<u8>> {
        match self.0 {
            Contents::Embedded(_) => None,
            Contents::Supplied { path, supplier, .. } => Some((supplier.font_label)(path)),
        }
    }
}

impl AsRef<[u8]> for BuiltIn {
    fn as_ref(&self) -> &[u8] {
        self.bytes()
    }
}
