//! The only door to the disk: reads confined to a deck's folders, the embedded defaults, and staged writes.

mod decode;
mod loc;
mod reads;
mod write;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};
use std::{fs, io};

use include_dir::{Dir, include_dir};

use crate::diag::{Diagnostic, Result, Source};
use crate::limits;
pub use decode::{decode, encode};
pub use loc::{Loc, is_device_name};
pub use reads::Reads;
pub use write::{kind_at, remove_output, write, write_with};

static DECKS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/decks");
static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// A file's contents. Embedded files are not copied.
pub type Bytes = Cow<'static, [u8]>;

/// What one deck may read, and a record of what it did read.
#[derive(Default)]
pub struct Files {
    /// Each allowed folder, both as it was named and with its links followed.
    roots: RwLock<Vec<PathBuf>>,
    unsaved: BTreeMap<Loc, Vec<u8>>,
    reads: Reads,
}

impl Files {
    /// A reader that notes in `reads` each path that it reads, lists or looks for.
    pub fn noting(reads: &Reads) -> Self {
        Self { reads: reads.clone(), ..Self::default() }
    }

    /// Lets reads reach `folder` and all that is below it.
    pub fn allow(&self, folder: &Loc) {
        if let Some(path) = folder.on_disk() {
            let spellings = [loc::absolute(path), fs::canonicalize(path)];
            self.roots.write().unwrap_or_else(PoisonError::into_inner).extend(spellings.into_iter().flatten());
        }
    }

    /// Makes `file` read as `contents`, whatever the disk holds, so that an edit can be tried before it is saved.
    pub fn pretend(&mut self, file: Loc, contents: Vec<u8>) {
        self.unsaved.insert(file, contents);
    }

    /// Reads a picture, font or workbook.
    pub fn bytes(&self, file: &Loc) -> Result<Bytes> {
        self.read(file, limits::BINARY_FILE_BYTES)
    }

    /// Reads text in whichever usual encoding it has.
    pub fn text(&self, file: &Loc) -> Result<Arc<Source>> {
        source(file.to_string(), &self.read(file, limits::TEXT_FILE_BYTES)?)
    }

    pub fn is_file(&self, file: &Loc) -> bool {
        match file.on_disk() {
            _ if self.unsaved.contains_key(file) => true,
            Some(path) => self.confine(path).is_ok_and(|real| real.is_file()),
            None => embedded(file).is_some_and(|(dir, path)| dir.get_file(path).is_some()),
        }
    }

    /// The file that `file` means. Windows and macOS ignore letter case, so a deck made there may rely on that.
    pub fn find(&self, file: &Loc) -> Option<Loc> {
        if self.is_file(file) {
            return Some(file.clone());
        }
        self.respelt(file).filter(|found| self.is_file(found))
    }

    fn respelt(&self, place: &Loc) -> Option<Loc> {
        let name = place.name().to_lowercase();
        let within = |folder: &Loc| {
            let mut same = self.list(folder).into_iter().filter(|entry| entry.name().to_lowercase() == name);
            same.next().filter(|_| same.next().is_none())
        };
        (!name.is_empty()).then(|| within(&place.folder()).or_else(|| within(&self.respelt(&place.folder())?)))?
    }

    /// What a folder holds, in order of name; nothing if it cannot be read.
    pub fn list(&self, folder: &Loc) -> Vec<Loc> {
        let names: Vec<PathBuf> = match folder.on_disk() {
            Some(path) => match self.confine(path).map(fs::read_dir) {
                Ok(Ok(entries)) => entries.flatten().map(|entry| entry.path()).collect(),
                _ => Vec::new(),
            },
            None => embedded(folder)
                .and_then(|(dir, path)| if path.as_os_str().is_empty() { Some(dir) } else { dir.get_dir(path) })
                .map_or_else(Vec::new, |dir| dir.entries().iter().map(|entry| entry.path().to_owned()).collect()),
        };
        let unsaved = self.unsaved.keys().filter(|file| file.folder() == *folder).cloned();
        let entries = names.iter().filter_map(|path| path.file_name()).map(|name| folder.child(name));
        entries.chain(unsaved).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Says why `file` cannot be read: it is out of bounds or it is not there. `what` is such as "picture".
    pub fn missing(&self, file: &Loc, code: &'static str, what: &str) -> Diagnostic {
        match file.on_disk().map(|path| self.confine(path)) {
            Some(Err(outside)) if outside.code == "outside-folder" => outside,
            _ => Diagnostic::error(code, format!("there is no {what} at `{file}`"))
                .suggest(&file.name(), self.list(&file.folder()).iter().map(|entry| entry.name().into_owned())),
        }
    }

    fn read(&self, file: &Loc, limit: u64) -> Result<Bytes> {
        let file = self.find(file).ok_or_else(|| self.missing(file, "missing-file", "file"))?;
        if let Some(contents) = self.unsaved.get(&file) {
            return Ok(Cow::Owned(contents.clone()));
        }
        match (file.on_disk(), embedded(&file).and_then(|(dir, path)| dir.get_file(path))) {
            (Some(path), _) => read_up_to(&self.confine(path)?, path, limit).map(Cow::Owned),
            (None, Some(found)) => Ok(Cow::Borrowed(found.contents())),
            (None, None) => Err(self.missing(&file, "missing-file", "file")),
        }
    }

    /// The real path of `path`, if it lies in an allowed folder both as written and with its links followed.
    fn confine(&self, path: &Path) -> Result<PathBuf> {
        let roots = self.roots.read().unwrap_or_else(PoisonError::into_inner);
        let inside = |candidate: io::Result<PathBuf>| match candidate {
            Ok(candidate) if roots.iter().any(|root| candidate.starts_with(root)) => Ok(candidate),
            Ok(_) => {
                Err(Diagnostic::error("outside-folder", format!("`{}` is outside the deck's folder", path.display()))
                    .hint("copy it into the folder, or allow a wider one with --root DIR"))
            }
            Err(error) => Err(unreadable(path, &error)),
        };
        inside(loc::absolute(path))?;
        self.reads.note(path);
        inside(fs::canonicalize(path))
    }
}

fn embedded(place: &Loc) -> Option<(&'static Dir<'static>, &Path)> {
    let path = place.built_in_path()?;
    [(&DECKS, "decks"), (&TEMPLATES, "templates")]
        .into_iter()
        .find_map(|(dir, top)| Some((dir, path.strip_prefix(top).ok()?)))
}

/// Reads a file that the user named on the command line, wherever it is.
pub fn read_named(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, path, limits::BINARY_FILE_BYTES)
}

/// Reads text that the user named on the command line, wherever it is.
pub fn read_named_text(path: &Path) -> Result<Arc<Source>> {
    source(path.display().to_string(), &read_up_to(path, path, limits::TEXT_FILE_BYTES)?)
}

fn source(name: String, bytes: &[u8]) -> Result<Arc<Source>> {
    match decode(bytes) {
        Some((text, _)) => Ok(Source::new(name, text)),
        None => {
            Err(Diagnostic::error("not-text", format!("`{name}` is not a text file")).hint("save it as UTF-8 text"))
        }
    }
}

fn read_up_to(real: &Path, shown: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large =
        || Diagnostic::limit(format!("`{}` is larger than the limit of {} MiB", shown.display(), limit >> 20));
    let file = fs::File::open(real).map_err(|error| unreadable(shown, &error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    if size > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|error| unreadable(shown, &error))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::NotFound => {
            Diagnostic::error("missing-file", format!("there is no file at `{}`", path.display()))
        }
        _ => Diagnostic::error("unreadable", format!("cannot read `{}`: {error}", path.display())),
    }
}
