//! The files that were last made from images, up to a total size. An image is known by its contents, so none goes stale.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Portable;
use crate::diag::Result;
use crate::frame::Id;

/// Enough for the pictures on a screenful of cards, and few enough to search one by one.
const MOST_FILES: usize = 256;

pub struct Recent {
    most_bytes: usize,
    /// The last to be used is at the back.
    files: Mutex<VecDeque<(Id, Portable)>>,
}

impl Recent {
    pub const fn holding(most_bytes: usize) -> Self {
        Self { most_bytes, files: Mutex::new(VecDeque::new()) }
    }

    fn files(&self) -> MutexGuard<'_, VecDeque<(Id, Portable)>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Two threads that want the same new file both make it, which is better than one waiting.
    pub fn get(&self, id: Id, make: impl FnOnce() -> Result<Portable>) -> Result<Portable> {
        let known = self.files().iter().find(|(other, _)| *other == id).map(|(_, file)| file.clone());
        let file = known.map_or_else(make, Ok)?;
        let mut files = self.files();
        files.retain(|(other, _)| *other != id);
        files.push_back((id, file.clone()));
        let mut total: usize = files.iter().map(|(_, file)| file.bytes.len()).sum();
        while (total > self.most_bytes || files.len() > MOST_FILES)
            && let Some((_, oldest)) = files.pop_front()
        {
            total -= oldest.bytes.len();
        }
        Ok(file)
    }
}
