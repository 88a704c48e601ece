//! A record of what was read from disk, for noticing when it changes.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

/// Clones share one record. The default keeps none, which costs nothing.
#[derive(Clone, Debug, Default)]
pub struct Reads(Option<Arc<Mutex<BTreeMap<PathBuf, Stamp>>>>);

#[derive(Debug, PartialEq)]
enum Stamp {
    Absent,
    File(u64, Option<SystemTime>),
    /// The names in a folder, less those that a build leaves there.
    Folder(Vec<OsString>),
}

impl Stamp {
    fn of(path: &Path) -> Self {
        match fs::metadata(path) {
            Err(_) => Self::Absent,
            Ok(metadata) if metadata.is_dir() => {
                let is_output = |name: &str| name == "out" || name.starts_with('.') || name.ends_with(".pdf");
                let mut names: Vec<OsString> =
                    fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect();
                names.retain(|name| !is_output(&name.to_string_lossy()));
                names.sort();
                Self::Folder(names)
            }
            Ok(metadata) => Self::File(metadata.len(), metadata.modified().ok()),
        }
    }
}

impl Reads {
    pub fn recording() -> Self {
        Self(Some(Arc::default()))
    }

    /// Notes how `path` stands, unless it has been noted before. Call it before reading.
    pub fn note(&self, path: &Path) {
        if let Some(record) = &self.0 {
            record
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(path.to_owned())
                .or_insert_with(|| Stamp::of(path));
        }
    }

    /// The paths that are no longer as they were noted.
    pub fn changed(&self) -> Vec<PathBuf> {
        let Some(record) = &self.0 else { return Vec::new() };
        let record = record.lock().unwrap_or_else(PoisonError::into_inner);
        record.iter().filter(|(path, stamp)| Stamp::of(path) != **stamp).map(|(path, _)| path.clone()).collect()
    }
}
