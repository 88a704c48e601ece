//! The host that is the user's own computer.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::{Duration, Instant, SystemTime};

use tempfile::TempPath;

use super::{Entry, Fill, Host, Lock, Staged, Stamp};
use crate::progress::Task;

/// How long to wait for another coverstock to finish saving. It holds the lock only to compare and rename.
const LOCK_PATIENCE: Duration = Duration::from_secs(20);
const LOCK_INTERVAL: Duration = Duration::from_millis(2);
/// How much of a large file is written before it is sent on to the disk.
const FLUSH_BYTES: usize = 16 << 20;
/// Paths that stand for an open stream, even when that has been sent to a file.
const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

pub struct Disk;

impl Host for Disk {
    fn read(&self, file: &Path, most: u64) -> io::Result<Vec<u8>> {
        let file = File::open(file)?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let mut bytes = Vec::with_capacity(size.min(most) as usize);
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.file_name()).collect())
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let metadata = fs::symlink_metadata(path).ok()?;
        let kind = if metadata.is_dir() {
            Entry::Folder
        } else if STREAMS.iter().any(|stream| path.starts_with(stream)) {
            Entry::Stream
        } else if metadata.is_file() {
            Entry::File
        } else if metadata.is_symlink() {
            Entry::Link
        } else {
            Entry::Stream
        };
        let modified = metadata.modified().map(since_1970).unwrap_or_default();
        Some(Stamp { kind, bytes: metadata.len(), version: modified.as_nanos(), is_read_only: is_read_only(&metadata) })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn stage(&self, file: &Path, fill: Fill<'_>) -> io::Result<Box<dyn Staged + '_>> {
        let kind = self.stamp(file).map(|stamp| stamp.kind);
        // Opening a folder fails, with the system's own word for that.
        if matches!(kind, Some(Entry::Stream | Entry::Folder)) {
            write_into(&File::options().append(true).open(file)?, fill)?;
            return Ok(Box::new(Streamed));
        }
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let temporary = tempfile::Builder::new()
            .prefix(".coverstock-")
            .suffix(".tmp")
            .make_in(folder, |path| File::create_new(path))?;
        write_durably(temporary.as_file(), fill)?;
        if kind == Some(Entry::File) {
            temporary.as_file().set_permissions(fs::metadata(file)?.permissions())?;
        }
        let _task = Task::uncounted("Saving");
        temporary.as_file().sync_all()?;
        Ok(Box::new(Beside { temporary: temporary.into_temp_path(), target: file.to_owned() }))
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        fs::remove_file(file)
    }

    fn lock(&self, folders: &[PathBuf]) -> io::Result<Box<dyn Lock + '_>> {
        let mut folders = folders.iter().map(fs::canonicalize).collect::<io::Result<Vec<PathBuf>>>()?;
        // Everyone takes locks in the same order, so no two can wait for each other.
        folders.sort();
        folders.dedup();
        let held = folders.iter().map(|folder| lock_folder(folder)).collect::<io::Result<Vec<File>>>()?;
        Ok(Box::new(Held { _files: held }))
    }

    fn working_folder(&self) -> PathBuf {
        std::env::current_dir().unwrap_or_default()
    }

    fn fonts(&self) -> fontdb::Database {
        let mut database = fontdb::Database::new();
        match std::env::var_os("COVERSTOCK_SYSTEM_FONTS") {
            Some(folder) => database.load_fonts_dir(folder),
            None => database.load_system_fonts(),
        }
        database
    }

    fn home_folder(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn settings_folder(&self) -> Option<PathBuf> {
        if let Some(chosen) = variable("COVERSTOCK_CONFIG") {
            return Some(chosen.into());
        }
        let for_all_programs = match std::env::consts::OS {
            "windows" => variable("APPDATA")?.into(),
            "macos" => std::env::home_dir()?.join("Library").join("Application Support"),
            _ => match variable("XDG_CONFIG_HOME") {
                Some(folder) => folder.into(),
                None => std::env::home_dir()?.join(".config"),
            },
        };
        Some(for_all_programs.join("coverstock"))
    }

    fn locale(&self) -> Option<String> {
        let chosen = ["LC_ALL", "LC_PAPER", "LANG"].into_iter().find_map(|name| variable(name)?.into_string().ok());
        chosen.or_else(sys_locale::get_locale)
    }

    fn now(&self) -> Duration {
        since_1970(SystemTime::now())
    }

    fn web_build(&self) -> Option<PathBuf> {
        // The binary may have been started through a link.
        let folder = fs::canonicalize(std::env::current_exe().ok()?).ok()?.with_file_name("web");
        folder.join("app.json").is_file().then_some(folder)
    }
}

/// An environment variable, unless it is empty.
fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

fn since_1970(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

/// Whether the owner has taken away their own right to write. Renaming over a file takes no notice of that.
#[cfg(unix)]
fn is_read_only(metadata: &fs::Metadata) -> bool {
    use std::os::unix::fs::PermissionsExt;
    const OWNER_MAY_WRITE: u32 = 0o200;
    metadata.permissions().mode() & OWNER_MAY_WRITE == 0
}

#[cfg(not(unix))]
fn is_read_only(metadata: &fs::Metadata) -> bool {
    metadata.permissions().readonly()
}

fn write_into(file: impl Write, fill: Fill<'_>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    fill(&mut out)?;
    out.flush()
}

/// Fills a file that will be flushed to the disk. A large one is sent on its way as it grows, so that the disk works
/// while the processor does, and little is left to wait for at the end.
fn write_durably(file: &File, fill: Fill<'_>) -> io::Result<()> {
    std::thread::scope(|scope| {
        let mut out = Flushing { file, scope, unflushed: 0, flush: None };
        write_into(&mut out, fill)?;
        out.wait()
    })
}

struct Flushing<'scope, 'file> {
    file: &'file File,
    scope: &'scope Scope<'scope, 'file>,
    /// The bytes written since the last flush began.
    unflushed: usize,
    flush: Option<ScopedJoinHandle<'scope, io::Result<()>>>,
}

impl Flushing<'_, '_> {
    /// The system reports a failure to only one flush, so no result may be dropped.
    fn wait(&mut self) -> io::Result<()> {
        let Some(flush) = self.flush.take() else { return Ok(()) };
        flush.join().unwrap_or_else(|_| Err(io::Error::other("the file could not be flushed")))
    }
}

impl Write for Flushing<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unflushed >= FLUSH_BYTES && self.flush.as_ref().is_none_or(ScopedJoinHandle::is_finished) {
            self.wait()?;
            let file = self.file;
            // Without a thread, the last flush does it all.
            self.flush = std::thread::Builder::new().spawn_scoped(self.scope, move || file.sync_data()).ok();
            self.unflushed = 0;
        }
        let written = self.file.write(bytes)?;
        self.unflushed += written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A file that waits under another name in the folder of its target.
struct Beside {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged for Beside {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.temporary.persist(self.target).map_err(|failure| failure.error)
    }
}

struct Streamed;

impl Staged for Streamed {
    fn commit(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}

/// The system lets go of these locks when the files close, even if the process is killed.
struct Held {
    _files: Vec<File>,
}

impl Lock for Held {}

/// Locks the folder itself, which leaves nothing in it. A file that is replaced by renaming could not carry a lock.
/// Windows and some network drives cannot lock a folder, so there a file in the temporary folder stands for it.
fn lock_folder(folder: &Path) -> io::Result<File> {
    match File::open(folder).and_then(wait_for_lock) {
        Err(error) if error.kind() != io::ErrorKind::TimedOut => {
            let digest = xxhash_rust::xxh3::xxh3_64(folder.as_os_str().as_encoded_bytes());
            let stand_in = std::env::temp_dir().join(format!("coverstock-{digest:016x}.lock"));
            wait_for_lock(File::options().write(true).create(true).truncate(false).open(stand_in)?)
        }
        result => result,
    }
}

fn wait_for_lock(file: File) -> io::Result<File> {
    let deadline = Instant::now() + LOCK_PATIENCE;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if Instant::now() < deadline => std::thread::sleep(LOCK_INTERVAL),
            Err(TryLockError::WouldBlock) => {
                return Err(io::Error::new(io::ErrorKind::TimedOut, "another program is saving in its folder"));
            }
        }
    }
}
