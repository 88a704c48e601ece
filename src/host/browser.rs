//! The host that is a browser's worker.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Entry, Fill, Host, Lock, Staged, Stamp, staged_in_memory};

/// Where the worker shows the web build's own files.
const APP: &str = "/app";

/// What the worker's script provides. Paths start with `/`, and a folder is there for as long as it holds a file.
///
/// Writing cannot fail or wait. The script stores all that a request wrote, in one step, before it passes the reply on.
pub trait Surroundings: Send + Sync {
    /// The first `most` bytes of a file.
    fn read(&self, file: &str, most: u64) -> Option<Vec<u8>>;
    fn list(&self, folder: &str) -> Option<Vec<String>>;
    fn find(&self, path: &str) -> Option<Found>;
    fn write(&self, file: &str, bytes: &[u8]);
    fn remove(&self, file: &str);
    fn locale(&self) -> String;
    /// The time since the start of 1970.
    fn now(&self) -> Duration;
    fn download(&self, url: &str) -> Option<Downloaded>;
}

pub struct Downloaded {
    pub status: u16,
    pub media_type: String,
    pub bytes: Vec<u8>,
}

pub enum Found {
    Folder,
    File { bytes: u64, version: u64 },
}

pub struct Browser<S>(pub S);

impl<S: Surroundings> Browser<S> {
    fn name(&self, path: &Path) -> String {
        self.absolute(path).to_string_lossy().into_owned()
    }
}

impl<S: Surroundings> Host for Browser<S> {
    fn read(&self, file: &Path, most: u64) -> io::Result<Vec<u8>> {
        match self.0.find(&self.name(file)).ok_or(ErrorKind::NotFound)? {
            Found::Folder => Err(ErrorKind::IsADirectory.into()),
            Found::File { .. } => {
                self.0.read(&self.name(file), most).ok_or_else(|| io::Error::other("the browser would not give it"))
            }
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let names = self.0.list(&self.name(folder)).ok_or(ErrorKind::NotFound)?;
        Ok(names.into_iter().map(OsString::from).collect())
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let folder = Stamp { kind: Entry::Folder, bytes: 0, version: 0, is_read_only: false };
        Some(match self.0.find(&self.name(path))? {
            Found::Folder => folder,
            Found::File { bytes, version } => Stamp { kind: Entry::File, bytes, version: version.into(), ..folder },
        })
    }

    fn stage(&self, file: &Path, fill: Fill<'_>) -> io::Result<Box<dyn Staged + '_>> {
        let bytes = staged_in_memory(self, file, fill)?;
        Ok(Box::new(Waiting { surroundings: &self.0, file: self.name(file), bytes }))
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        self.stamp(file).ok_or(ErrorKind::NotFound)?;
        self.0.remove(&self.name(file));
        Ok(())
    }

    fn lock(&self, _folders: &[PathBuf]) -> io::Result<Box<dyn Lock + '_>> {
        Ok(Box::new(Unlocked))
    }

    fn working_folder(&self) -> PathBuf {
        PathBuf::from("/decks")
    }

    fn fonts(&self) -> fontdb::Database {
        fontdb::Database::new()
    }

    fn home_folder(&self) -> Option<PathBuf> {
        None
    }

    fn settings_folder(&self) -> Option<PathBuf> {
        Some(PathBuf::from("/settings"))
    }

    fn locale(&self) -> Option<String> {
        Some(self.0.locale())
    }

    fn now(&self) -> Duration {
        self.0.now()
    }

    fn web_build(&self) -> Option<PathBuf> {
        Some(PathBuf::from(APP))
    }

    #[cfg(not(feature = "pull"))]
    fn download(&self, url: &str) -> Option<Downloaded> {
        self.0.download(url)
    }
}

/// Nothing else runs during a request, and the script checks that no other tab has saved first.
struct Unlocked;

impl Lock for Unlocked {}

struct Waiting<'a> {
    surroundings: &'a dyn Surroundings,
    file: String,
    bytes: Vec<u8>,
}

impl Staged for Waiting<'_> {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.surroundings.write(&self.file, &self.bytes);
        Ok(())
    }
}
