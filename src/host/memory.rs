//! A host with no disk: for a browser, for tests, and for files that exist only to be tried.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Entry, Fill, Host, Lock, Staged, Stamp, staged_in_memory};

/// Files by their paths. A folder is there for as long as it holds a file, and there are no links or fonts.
#[derive(Default)]
pub struct Memory {
    files: Mutex<BTreeMap<PathBuf, Stored>>,
    saving: Mutex<()>,
    /// Goes up at each write and each look at the clock, so that runs can be repeated exactly.
    ticks: AtomicU64,
}

struct Stored {
    bytes: Vec<u8>,
    version: u64,
}

impl Memory {
    /// A host that holds these files in its working folder.
    #[cfg(any(test, feature = "fuzz"))]
    pub fn holding<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Self {
        let host = Self::default();
        for (path, bytes) in files {
            host.put(path, bytes.as_ref());
        }
        host
    }

    /// Writes a file as another program would, with no lock and no check.
    pub fn put(&self, file: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        let stored = Stored { bytes: bytes.into(), version: self.tick() };
        self.files().insert(self.absolute(file.as_ref()), stored);
    }

    fn tick(&self) -> u64 {
        self.ticks.fetch_add(1, Ordering::Relaxed)
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Stored>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for Memory {
    fn read(&self, file: &Path, most: u64) -> io::Result<Vec<u8>> {
        if self.is_folder(file) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let files = self.files();
        let bytes = &files.get(&self.absolute(file)).ok_or(ErrorKind::NotFound)?.bytes;
        let length = most.min(bytes.len() as u64);
        Ok(bytes[..length as usize].to_vec())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        if !self.is_folder(folder) {
            return Err(ErrorKind::NotFound.into());
        }
        let folder = self.absolute(folder);
        let files = self.files();
        // Paths sort part by part, so all that is in a folder follows it.
        let within = files.range(folder.clone()..).map_while(|(path, _)| path.strip_prefix(&folder).ok());
        let names: BTreeSet<OsString> = within.filter_map(|path| Some(path.iter().next()?.to_owned())).collect();
        Ok(names.into_iter().collect())
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let path = self.absolute(path);
        let folder = Stamp { kind: Entry::Folder, bytes: 0, version: 0, is_read_only: false };
        match self.files().range(path.clone()..).next() {
            Some((next, file)) if *next == path => Some(Stamp {
                kind: Entry::File,
                bytes: file.bytes.len() as u64,
                version: file.version.into(),
                ..folder
            }),
            Some((next, _)) if next.starts_with(&path) => Some(folder),
            _ => self.working_folder().starts_with(&path).then_some(folder),
        }
    }

    fn stage(&self, file: &Path, fill: Fill<'_>) -> io::Result<Box<dyn Staged + '_>> {
        let bytes = staged_in_memory(self, file, fill)?;
        Ok(Box::new(Waiting { host: self, file: self.absolute(file), bytes }))
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        self.files().remove(&self.absolute(file)).ok_or(ErrorKind::NotFound)?;
        Ok(())
    }

    fn lock(&self, _folders: &[PathBuf]) -> io::Result<Box<dyn Lock + '_>> {
        Ok(Box::new(self.saving.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    fn working_folder(&self) -> PathBuf {
        PathBuf::from("/home")
    }

    fn fonts(&self) -> fontdb::Database {
        fontdb::Database::new()
    }

    fn home_folder(&self) -> Option<PathBuf> {
        Some(PathBuf::from("/home"))
    }

    fn settings_folder(&self) -> Option<PathBuf> {
        Some(PathBuf::from("/settings"))
    }

    fn locale(&self) -> Option<String> {
        None
    }

    fn now(&self) -> Duration {
        Duration::from_millis(self.tick())
    }
}

impl Lock for MutexGuard<'_, ()> {}

struct Waiting<'a> {
    host: &'a Memory,
    file: PathBuf,
    bytes: Vec<u8>,
}

impl Staged for Waiting<'_> {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.host.put(self.file, self.bytes);
        Ok(())
    }
}
