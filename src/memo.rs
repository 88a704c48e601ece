//! A cache that threads share, in which each value is made once.

use std::hash::Hash;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

pub struct Memo<K, V>(RwLock<FxHashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Hash + Eq + Clone, V: Clone> Memo<K, V> {
    /// The value for `key`. Other threads that want it wait while `make` runs, so `make` must not ask for the same
    /// key or start parallel work.
    pub fn get(&self, key: &K, make: impl FnOnce() -> V) -> V {
        if let Some(value) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(key).and_then(|cell| cell.get())
        {
            return value.clone();
        }
        let cell = self.0.write().unwrap_or_else(PoisonError::into_inner).entry(key.clone()).or_default().clone();
        cell.get_or_init(make).clone()
    }
}

impl<K: Hash + Eq + Clone, V: Clone, E: Clone> Memo<K, Result<V, E>> {
    /// As [`Self::get`], but a failure is not kept.
    pub fn try_get(&self, key: &K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        self.get(key, make).inspect_err(|_| drop(self.0.write().unwrap_or_else(PoisonError::into_inner).remove(key)))
    }
}
