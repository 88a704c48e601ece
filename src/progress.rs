//! How far the work in hand has got. The work only counts, and a front end looks when it likes, so no clock is needed here.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// The tasks that are under way, oldest first.
static TASKS: Mutex<Vec<Arc<Counter>>> = Mutex::new(Vec::new());

/// Told what is being done, the steps done and the steps in all.
type Watcher = fn(&str, usize, usize);

static WATCHER: OnceLock<Watcher> = OnceLock::new();

struct Counter {
    doing: &'static str,
    done: AtomicUsize,
    total: usize,
}

/// Work that may take long. It is under way until this is dropped.
pub struct Task(Arc<Counter>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Such as "Drawing cards".
    pub doing: &'static str,
    pub done: usize,
    /// 0 if the steps cannot be counted beforehand.
    pub total: usize,
}

fn tasks() -> MutexGuard<'static, Vec<Arc<Counter>>> {
    TASKS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Task {
    pub fn start(doing: &'static str, total: usize) -> Self {
        let counter = Arc::new(Counter { doing, done: AtomicUsize::new(0), total });
        tasks().push(counter.clone());
        Self(counter)
    }

    pub fn uncounted(doing: &'static str) -> Self {
        Self::start(doing, 0)
    }

    pub fn advance(&self, steps: usize) {
        self.0.done.fetch_add(steps, Ordering::Relaxed);
        if let Some(watcher) = WATCHER.get()
            && let Some(Progress { doing, done, total }) = current()
        {
            watcher(doing, done, total);
        }
    }
}

/// Has `watcher` told of every step, for a front end that has no second thread to look from.
#[cfg(feature = "browser")]
pub fn watch_progress(watcher: Watcher) {
    WATCHER.get_or_init(|| watcher);
}

impl Drop for Task {
    fn drop(&mut self) {
        tasks().retain(|counter| !Arc::ptr_eq(counter, &self.0));
    }
}

/// The oldest task that is under way, which any others are likely to be parts of.
pub fn current() -> Option<Progress> {
    let tasks = tasks();
    let Counter { doing, done, total } = &**tasks.first()?;
    Some(Progress { doing, done: done.load(Ordering::Relaxed).min(*total), total: *total })
}
