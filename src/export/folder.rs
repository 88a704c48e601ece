//! Writes an export to a folder, replacing only what an export wrote there before and nobody has changed since.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::record::{Entry, Record, digest};
use super::{Export, File};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result, counted};
use crate::files::{self, Outputs};
use crate::host::{self, Host, Stamp};

/// Files wait in memory until the record has their digests. It is written once for so many files or bytes.
const BATCH_FILES: usize = 32;
const BATCH_BYTES: usize = 32 << 20;
/// In a large export the batches grow, since each writes the whole record again.
const MOST_BATCHES: usize = 50;

/// What is at a path now.
enum Found {
    Nothing,
    File {
        digest: String,
        stamp: Stamp,
    },
    /// A link, which may lead out of the folder, or a folder where a file should be, or the reverse.
    Obstacle,
}

/// The place of `path` in `folder`, unless it could mean somewhere else.
fn within(folder: &Path, path: &str) -> Option<PathBuf> {
    let is_name = |part: &str| !part.trim_matches(['.', ' ']).is_empty() && !part.contains(['\\', ':', '\0']);
    path.split('/').all(is_name).then(|| folder.join(path.split('/').collect::<PathBuf>()))
}

fn look(host: &dyn Host, folder: &Path, path: &str) -> Found {
    let Some(file) = within(folder, path) else { return Found::Obstacle };
    let mut folders = file.ancestors().skip(1).take(path.matches('/').count());
    if folders.any(|folder| host.stamp(folder).is_some_and(|stamp| stamp.kind != host::Entry::Folder)) {
        return Found::Obstacle;
    }
    match host.stamp(&file) {
        None => Found::Nothing,
        Some(stamp) if stamp.kind == host::Entry::File => match files::named_bytes(host, &file) {
            Ok(bytes) => Found::File { digest: digest(&bytes), stamp },
            Err(_) => Found::Obstacle,
        },
        Some(_) => Found::Obstacle,
    }
}

impl Export {
    /// Writes the files in `folder`, and gives how many it removed that an earlier run had left there.
    /// If anything else is in their way, nothing is written.
    pub fn write(&self, outputs: &Outputs, folder: &Path, report: &mut Report) -> Outcome<usize> {
        let host = &**outputs.host();
        let record = report.require(Record::read(host, folder))?;
        let found = self.files.par_iter().map(|file| (file.path.as_str(), look(host, folder, &file.path))).collect();
        let run = Run { export: self, outputs, folder, found, record: Mutex::new(record), batch: Mutex::default() };
        report.require(run.check())?;
        let removed = run.clear_stale(report);
        let delivered = self.deliver(&|path, bytes| run.take(path, bytes)).and_then(|()| run.flush());
        let recorded = run.record().write(outputs, folder);
        report.require(delivered.and(recorded))?;
        Ok(removed)
    }
}

struct Run<'a> {
    export: &'a Export,
    outputs: &'a Outputs,
    folder: &'a Path,
    /// What was at each of the export's paths when it began.
    found: FxHashMap<&'a str, Found>,
    record: Mutex<Record>,
    batch: Mutex<Vec<Made>>,
}

/// A file that is waiting to be written.
struct Made {
    path: String,
    bytes: Vec<u8>,
    digest: String,
}

impl Run<'_> {
    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn batch(&self) -> MutexGuard<'_, Vec<Made>> {
        self.batch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn in_the_way(&self, path: &str, why: &str) -> Diagnostic {
        Diagnostic::error(Code::FileExists, format!("`{}` {why}", self.folder.join(path).display()))
    }

    /// Fails if any of the paths holds something that an export did not leave there.
    fn check(&self) -> Result<()> {
        let record = self.record();
        // Where letter case makes no difference, a card renamed by case alone meets its own old file.
        let mut ours = FxHashSet::default();
        for (path, entry) in &record.files {
            ours.extend(entry.digests().map(|digest| (path.to_lowercase(), digest)));
        }
        let mut taken = Vec::new();
        for file in &self.export.files {
            let path = file.path.as_str();
            let why = match (&self.found[path], record.files.get(path)) {
                (Found::Nothing, _) => continue,
                (Found::Obstacle, _) => "is, or is behind, a link or something else that an export did not make",
                (Found::File { digest, .. }, _) if ours.contains(&(path.to_lowercase(), digest)) => {
                    self.outputs.check_replaceable(&self.folder.join(path))?;
                    continue;
                }
                (Found::File { .. }, None) => "is already there, and no export wrote it",
                (Found::File { .. }, Some(Entry { digest: Some(_), .. })) => "has been changed since it was exported",
                (Found::File { digest, .. }, Some(_)) if would_give(file, digest) => continue,
                (Found::File { .. }, Some(_)) => "may have been changed since an export was stopped",
            };
            taken.push((path, why));
        }
        let Some((first, why)) = taken.iter().min() else { return Ok(()) };
        let others = match taken.len() - 1 {
            0 => String::new(),
            others => format!(" and {} in the way", counted(others, "other file")),
        };
        let problem = self.in_the_way(first, &format!("{why}; nothing was written"));
        Err(problem.hint(format!("move or delete it{others}, or choose another folder")))
    }

    /// Removes the files that an earlier run of this export wrote and this one does not, unless they were changed.
    fn clear_stale(&self, report: &mut Report) -> usize {
        let mut removed = 0;
        self.record().files.retain(|path, entry| {
            if entry.export != self.export.label || self.found.contains_key(path.as_str()) {
                return true;
            }
            let Found::File { digest, .. } = look(&**self.outputs.host(), self.folder, path) else { return false };
            let file = self.folder.join(path);
            if entry.digests().any(|known| known == digest) && self.outputs.remove(&file) {
                removed += 1;
                return false;
            }
            let message =
                format!("`{}` is no longer part of this export, but was left in case you need it", file.display());
            report.push(Diagnostic::warning(Code::FileExists, message).hint("delete it before you use the folder"));
            true
        });
        removed
    }

    /// Takes a file that has been made, and writes the batch if that is full.
    fn take(&self, path: &str, bytes: Vec<u8>) -> Result<()> {
        let made = Made { path: path.to_owned(), digest: digest(&bytes), bytes };
        let mut batch = self.batch();
        batch.push(made);
        let is_full = batch.len() >= BATCH_FILES.max(self.export.files.len() / MOST_BATCHES)
            || batch.iter().map(|made| made.bytes.len()).sum::<usize>() >= BATCH_BYTES;
        drop(batch);
        if is_full { self.flush() } else { Ok(()) }
    }

    /// Records the waiting files, and only then writes them. Whenever it stops, each has one of its recorded digests.
    fn flush(&self) -> Result<()> {
        let batch = std::mem::take(&mut *self.batch());
        let mut record = self.record();
        for made in &batch {
            let previous = match &self.found[made.path.as_str()] {
                Found::File { digest, .. } => Some(digest.clone()),
                _ => None,
            };
            let entry = Entry { export: self.export.label.clone(), digest: Some(made.digest.clone()), previous };
            record.files.insert(made.path.clone(), entry);
        }
        record.write(self.outputs, self.folder)?;
        drop(record);
        for made in &batch {
            self.save(made)?;
            if let Some(entry) = self.record().files.get_mut(&made.path) {
                entry.previous = None;
            }
        }
        Ok(())
    }

    fn save(&self, made: &Made) -> Result<()> {
        let file = self.folder.join(&made.path);
        match (self.outputs.host().stamp(&file), &self.found[made.path.as_str()]) {
            (None, _) => {}
            (Some(now), Found::File { digest, stamp }) if now == *stamp => {
                if *digest == made.digest {
                    return Ok(());
                }
            }
            // A long export leaves time for a file to be changed after it was checked.
            (Some(_), _) => {
                let problem = self.in_the_way(&made.path, "was changed while the export ran, and is left as it is");
                return Err(problem.hint("move or delete it, and export again"));
            }
        }
        self.outputs.replace(&file, &|out| out.write_all(&made.bytes))
    }
}

/// Whether making `file` gives the bytes that have this digest, so that nothing is lost by writing it.
fn would_give(file: &File, found: &str) -> bool {
    (file.make)(&|| ()).is_ok_and(|bytes| digest(&bytes) == found)
}
