//! The last few of something that the page may still ask for.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

pub struct Recent<T, const KEPT: usize>(Mutex<VecDeque<Arc<T>>>);

impl<T, const KEPT: usize> Default for Recent<T, KEPT> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T, const KEPT: usize> Recent<T, KEPT> {
    pub fn keep(&self, item: Arc<T>) {
        let mut items = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        items.push_front(item);
        items.truncate(KEPT);
    }

    /// What `pick` gives for the newest item that it takes.
    pub fn find<U>(&self, pick: impl FnMut(&Arc<T>) -> Option<U>) -> Option<U> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().find_map(pick)
    }
}
