//! Names for files, on disk or built in.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use super::BuiltIn;
use crate::host::tidy;

/// Characters in a name that is made from typed words.
const SLUG_LENGTH: usize = 60;
/// What a built-in place is shown with.
const BUILT_IN: &str = "<built in>/";

/// Where a file or folder is. `.` and `..` are already worked out, so equal places compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Loc {
    built_in: bool,
    path: PathBuf,
}

impl Loc {
    pub fn disk(path: impl AsRef<Path>) -> Self {
        Self { built_in: false, path: tidy(path.as_ref()) }
    }

    /// A place under the embedded `decks/` or `templates/`.
    pub fn built_in(path: &str) -> Self {
        Self { built_in: true, path: tidy(Path::new(path)) }
    }

    /// The place that is shown as `text`.
    #[cfg(feature = "browser")]
    pub fn from_shown(text: &str) -> Self {
        text.strip_prefix(BUILT_IN).map_or_else(|| Self::disk(text), Self::built_in)
    }

    /// The built-in file that is here, if one is.
    pub fn as_built_in(&self) -> Option<BuiltIn> {
        BuiltIn::at(self.built_in_path()?)
    }

    /// The way here from `folder`, with `/` between its parts, if this is within it.
    pub fn path_from(&self, folder: &Self) -> Option<String> {
        let within = self.path.strip_prefix(&folder.path).ok().filter(|_| self.built_in == folder.built_in)?;
        Some(within.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
    }

    pub fn is_yaml(&self) -> bool {
        matches!(self.extension().as_str(), "yaml" | "yml")
    }

    pub fn on_disk(&self) -> Option<&Path> {
        let path = if self.path.as_os_str().is_empty() { Path::new(".") } else { &self.path };
        (!self.built_in).then_some(path)
    }

    pub(super) fn built_in_path(&self) -> Option<&Path> {
        self.built_in.then_some(&self.path)
    }

    /// The place that a user's relative path means from this folder. Either slash separates.
    pub fn join(&self, typed: &str) -> Self {
        self.child(typed.trim().replace('\\', "/"))
    }

    pub(super) fn child(&self, path: impl AsRef<Path>) -> Self {
        Self { built_in: self.built_in, path: tidy(&self.path.join(path)) }
    }

    /// The folder that holds this.
    pub fn folder(&self) -> Self {
        self.child("..")
    }

    /// The last part of the path; empty for `.`, `..` and `/`.
    pub fn name(&self) -> Cow<'_, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }

    /// The name without its extension.
    pub fn stem(&self) -> Cow<'_, str> {
        self.path.file_stem().unwrap_or_default().to_string_lossy()
    }

    /// The extension in lower case, without its dot.
    pub fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }
}

impl fmt::Display for Loc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.on_disk() {
            Some(path) => path.display().fmt(f),
            None => write!(f, "{BUILT_IN}{}", self.path.display()),
        }
    }
}

/// Whether Windows keeps this name for a device.
pub fn is_device_name(stem: &str) -> bool {
    let stem = stem.split('.').next().unwrap_or_default().trim().to_lowercase();
    matches!(
        stem.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

/// Typed words as one part of a path that every system takes: `Big Cat!` gives `big-cat`.
pub fn slug(typed: &str) -> Option<String> {
    let lower = typed.to_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(SLUG_LENGTH).collect();
    if slug.is_empty() {
        return None;
    }
    Some(if is_device_name(&slug) { slug + "-1" } else { slug })
}

/// Whether a value ends as the path of a picture that can be printed does.
pub fn names_picture(text: &str) -> bool {
    const ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "svg"];
    text.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)))
}
