//! What may be read and replaced, on any host: reads confined to a deck's folders, the embedded defaults, and the one
//! door for writes.

mod archive;
mod built_in;
mod decode;
mod detect;
mod loc;
mod named;
mod outputs;
mod reads;
mod save;
pub mod zipped;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use unicode_normalization::UnicodeNormalization;

use crate::diag::{Code, Diagnostic, Hint, Result, Source};
use crate::host::{self, Entry, Memory, Stamp};
use crate::limits;
pub use archive::Archive;
use archive::Inside;
pub use built_in::BuiltIn;
#[cfg(feature = "browser")]
pub use built_in::{Supplier, supply_built_in};
pub use decode::{Decoded, decode, decode_as, encode, with_mark};
pub use loc::{Loc, is_device_name, names_picture, slug};
pub use named::{named_bytes, named_text, source};
pub use outputs::{Output, OutputKind, Outputs};
pub use reads::Reads;
pub use save::{Rewrite, check_writable, contents, save};

/// A file's contents. Embedded files are not copied.
pub type Bytes = Cow<'static, [u8]>;

/// What one deck may read, and a record of what it did read.
pub struct Files {
    host: host::Shared,
    /// Each allowed folder, both as it was named and with its links followed.
    roots: RwLock<Vec<PathBuf>>,
    unsaved: BTreeMap<Loc, Vec<u8>>,
    /// Each path that was read, listed or looked for, if someone is watching for changes.
    reads: Reads,
    /// The files whose contents were read, which no output may replace.
    opened: Mutex<BTreeSet<PathBuf>>,
    /// The workbooks whose pictures were asked for, so that each is read once and not once for every card.
    workbooks: Mutex<BTreeMap<Loc, OpenWorkbook>>,
}

struct OpenWorkbook {
    stamp: Option<Stamp>,
    archive: Archive<Bytes>,
}

impl Files {
    /// A reader that reaches only what is built in, until it is allowed more.
    pub fn new(host: &host::Shared) -> Self {
        Self {
            host: host.clone(),
            roots: RwLock::default(),
            unsaved: BTreeMap::new(),
            reads: Reads::default(),
            opened: Mutex::default(),
            workbooks: Mutex::default(),
        }
    }

    /// A reader that reaches `folder`.
    pub fn within(host: &host::Shared, folder: &Loc) -> Self {
        let files = Self::new(host);
        files.allow(folder);
        files
    }

    /// A reader of what is built in, and of nothing that is the user's.
    pub fn built_in() -> Self {
        let host: host::Shared = Arc::new(Memory::default());
        Self::new(&host)
    }

    /// A reader of these files, which are on no disk.
    #[cfg(any(test, feature = "fuzz"))]
    pub fn holding<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Self {
        let host: host::Shared = Arc::new(Memory::holding(files));
        Self::within(&host, &Loc::disk("."))
    }

    /// A reader that reaches what this one does, and has read nothing.
    pub fn afresh(&self) -> Self {
        let roots = self.roots.read().unwrap_or_else(PoisonError::into_inner).clone();
        Self { roots: RwLock::new(roots), ..Self::new(&self.host) }
    }

    /// This reader, noting in `reads` each path that it reads, lists or looks for.
    pub fn noting(self, reads: &Reads) -> Self {
        Self { reads: reads.clone(), ..self }
    }

    pub fn host(&self) -> &host::Shared {
        &self.host
    }

    /// Lets reads reach `folder` and all that is below it.
    pub fn allow(&self, folder: &Loc) {
        let Some(path) = folder.on_disk() else { return };
        let mut roots = self.roots.write().unwrap_or_else(PoisonError::into_inner);
        roots.push(self.host.absolute(path));
        roots.extend(self.host.real_path(path));
    }

    /// Makes `file` read as `contents`, whatever the host holds, so that an edit can be tried before it is saved.
    pub fn add_unsaved(&mut self, file: Loc, contents: Vec<u8>) {
        self.workbooks = Mutex::default();
        self.unsaved.insert(file, contents);
    }

    /// The same place, named from the top.
    pub fn absolute(&self, place: &Loc) -> Loc {
        match place.on_disk() {
            Some(path) => Loc::disk(self.host.absolute(path)),
            None => place.clone(),
        }
    }

    /// Reads a picture, font or workbook.
    pub fn bytes(&self, file: &Loc) -> Result<Bytes> {
        self.read(file, limits::BINARY_FILE_BYTES)
    }

    /// At least the first `most` bytes of a picture, or all of a shorter one.
    pub fn start(&self, file: &Loc, most: u64) -> Result<Bytes> {
        let is_plain = !self.unsaved.contains_key(file) && self.is_whole_file(file);
        let Some(path) = file.on_disk().filter(|_| is_plain) else { return self.bytes(file) };
        let real = self.confine(path)?;
        self.opened.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
        self.host.read(&real, most).map(Cow::Owned).map_err(|error| named::unreadable(path, &error))
    }

    /// Reads text in whichever usual encoding it has.
    pub fn text(&self, file: &Loc) -> Result<Arc<Source>> {
        source(file.to_string(), &self.read(file, limits::TEXT_FILE_BYTES)?)
    }

    /// Reads text that has yet to be decoded.
    pub fn text_bytes(&self, file: &Loc) -> Result<Bytes> {
        self.read(file, limits::TEXT_FILE_BYTES)
    }

    /// Whether there is such a file, or such a part of a workbook.
    pub fn is_file(&self, file: &Loc) -> bool {
        match self.inside(file) {
            Some(Inside { workbook, part }) => {
                self.in_workbook(&workbook, |archive| Ok(archive.has(&part))).unwrap_or(false)
            }
            None => self.is_whole_file(file),
        }
    }

    /// The workbook that a path leads into, if it does.
    fn inside(&self, file: &Loc) -> Option<Inside> {
        Inside::of(file).filter(|inside| self.is_whole_file(&inside.workbook))
    }

    fn in_workbook<T>(&self, workbook: &Loc, read: impl FnOnce(&mut Archive<Bytes>) -> io::Result<T>) -> Result<T> {
        let unreadable = |error| named::unreadable(Path::new(&workbook.to_string()), &error);
        let stamp = workbook.on_disk().and_then(|path| self.host.stamp_behind(path));
        let mut workbooks = self.workbooks.lock().unwrap_or_else(PoisonError::into_inner);
        let mut open = match workbooks.remove(workbook) {
            Some(open) if open.stamp == stamp => open,
            _ => {
                let bytes = self.read_whole(workbook, limits::BINARY_FILE_BYTES)?;
                OpenWorkbook { stamp, archive: Archive::open(bytes).map_err(unreadable)? }
            }
        };
        let result = read(&mut open.archive).map_err(unreadable);
        workbooks.insert(workbook.clone(), open);
        result
    }

    fn is_whole_file(&self, file: &Loc) -> bool {
        if self.unsaved.contains_key(file) {
            return true;
        }
        match file.on_disk() {
            Some(path) => {
                let stamp = self.confine(path).ok().and_then(|real| self.host.stamp(&real));
                stamp.is_some_and(|stamp| stamp.kind == Entry::File)
            }
            None => file.as_built_in().is_some(),
        }
    }

    /// The file that `file` means. Windows and macOS ignore letter case, so a deck made there may rely on that.
    pub fn find(&self, file: &Loc) -> Option<Loc> {
        if self.is_file(file) {
            return Some(file.clone());
        }
        self.respelt(file).filter(|found| self.is_file(found))
    }

    /// The one place whose path differs from that of `place` in letter case alone, or in how its accents are stored.
    fn respelt(&self, place: &Loc) -> Option<Loc> {
        // A Mac stores an accent apart from its letter.
        let folded =
            |name: &str| if name.is_ascii() { name.to_lowercase() } else { name.to_lowercase().nfc().collect() };
        let name = folded(&place.name());
        if name.is_empty() {
            return None;
        }
        let only_one_in = |folder: &Loc| {
            let mut alike = self.list(folder);
            alike.retain(|entry| folded(&entry.name()) == name);
            if alike.len() == 1 { alike.pop() } else { None }
        };
        let folder = place.folder();
        only_one_in(&folder).or_else(|| only_one_in(&self.respelt(&folder)?))
    }

    /// What a folder holds, in order of name; nothing if it cannot be read.
    pub fn list(&self, folder: &Loc) -> Vec<Loc> {
        let names = match folder.on_disk() {
            Some(path) => self.confine(path).ok().and_then(|real| self.host.list(&real).ok()),
            None => folder.built_in_path().map(BuiltIn::names_in),
        };
        let mut entries: BTreeSet<Loc> = names.into_iter().flatten().map(|name| folder.child(name)).collect();
        entries.extend(self.unsaved.keys().filter(|file| file.folder() == *folder).cloned());
        entries.into_iter().collect()
    }

    /// Says why `file` cannot be read: it is out of bounds or it is not there. `what` is such as "picture".
    pub fn missing(&self, file: &Loc, code: Code, what: &str) -> Diagnostic {
        if let Some(path) = file.on_disk()
            && let Err(problem) = self.confine(path)
            && problem.code == Code::OutsideFolder
        {
            return problem;
        }
        let beside = self.list(&file.folder());
        Diagnostic::error(code, format!("there is no {what} at `{file}`"))
            .suggest(&file.name(), beside.iter().map(Loc::name))
    }

    /// Fails unless `file`, which need not be there yet, would lie in an allowed folder with every link followed.
    pub fn check_reach(&self, file: &Path) -> Result<()> {
        let absolute = self.host.absolute(file);
        let nearest = absolute.ancestors().find(|place| self.host.stamp(place).is_some());
        let real = nearest.and_then(|place| self.host.real_path(place).ok());
        let is_within = self.reaches(&absolute) && real.is_some_and(|real| self.reaches(&real));
        if is_within { Ok(()) } else { Err(outside(file)) }
    }

    /// The paths of the files that have been read.
    pub fn opened(&self) -> Vec<PathBuf> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    fn read(&self, file: &Loc, limit: u64) -> Result<Bytes> {
        let file = self.find(file).ok_or_else(|| self.missing(file, Code::MissingFile, "file"))?;
        let Some(Inside { workbook, part }) = self.inside(&file) else { return self.read_whole(&file, limit) };
        let limit = limit.min(limits::WORKBOOK_PICTURE_BYTES);
        let bytes = self.in_workbook(&workbook, |archive| archive.read(&part, limit))?;
        bytes
            .map(Cow::Owned)
            .ok_or_else(|| Diagnostic::limit(format!("`{file}` is larger than the limit of {} MiB", limit >> 20)))
    }

    fn read_whole(&self, file: &Loc, limit: u64) -> Result<Bytes> {
        let not_there = || self.missing(file, Code::MissingFile, "file");
        if let Some(contents) = self.unsaved.get(file) {
            return Ok(Cow::Owned(contents.clone()));
        }
        let Some(path) = file.on_disk() else {
            return file.as_built_in().map(|file| Cow::Borrowed(file.bytes())).ok_or_else(not_there);
        };
        let real = self.confine(path)?;
        self.opened.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
        named::read_up_to(&*self.host, &real, path, limit).map(Cow::Owned)
    }

    fn reaches(&self, absolute: &Path) -> bool {
        let roots = self.roots.read().unwrap_or_else(PoisonError::into_inner);
        roots.iter().any(|root| absolute.starts_with(root))
    }

    /// The real path of `path`, if it lies in an allowed folder both as written and with its links followed.
    fn confine(&self, path: &Path) -> Result<PathBuf> {
        if !self.reaches(&self.host.absolute(path)) {
            return Err(outside(path));
        }
        self.reads.note(&*self.host, path);
        let real = self.host.real_path(path).map_err(|error| named::unreadable(path, &error))?;
        if self.reaches(&real) { Ok(real) } else { Err(outside(path)) }
    }
}

fn outside(path: &Path) -> Diagnostic {
    Diagnostic::error(Code::OutsideFolder, format!("`{}` is outside the deck's folder", path.display()))
        .hint(Hint::CopyIntoFolder)
}
