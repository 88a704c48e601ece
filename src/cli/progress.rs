//! Shows on a terminal how far a long command has got.

use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::progress::{self, Progress};

const TICK: Duration = Duration::from_millis(100);
/// Work that is over in fewer ticks than this shows nothing.
const PATIENCE: u32 = 8;
/// A pause between tasks of fewer ticks than this does not start the wait again.
const PAUSE: u32 = 5;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Takes the bar off the screen, and keeps it off for as long as the result is held.
pub fn hidden() -> MutexGuard<'static, Option<ProgressBar>> {
    let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(bar) = bar.take() {
        bar.finish_and_clear();
    }
    bar
}

/// Watches the work from now until the program ends, if there is a terminal to show it on.
pub fn watch() {
    if std::io::stderr().is_terminal() {
        // Without the thread, the work is only done in silence.
        let _ = std::thread::Builder::new().spawn(follow);
    }
}

fn follow() {
    let mut busy_ticks = 0_u32;
    let mut idle_ticks = 0_u32;
    loop {
        std::thread::sleep(TICK);
        if progress::current().is_none() {
            drop(hidden());
            idle_ticks = idle_ticks.saturating_add(1);
            continue;
        }
        busy_ticks = if idle_ticks < PAUSE { busy_ticks + idle_ticks + 1 } else { 1 };
        idle_ticks = 0;
        if busy_ticks >= PATIENCE {
            show();
        }
    }
}

fn show() {
    let mut shown = BAR.lock().unwrap_or_else(PoisonError::into_inner);
    // It is asked for under the lock, so that no bar is drawn after the command's last words.
    let Some(Progress { doing, done, total }) = progress::current() else { return };
    if let Some(old) = shown.take_if(|bar| bar.message() != doing || bar.length() != Some(total as u64)) {
        old.finish_and_clear();
    }
    let bar = shown.get_or_insert_with(|| {
        let template = if total == 0 { "{msg} {spinner}" } else { "{msg} {bar:32} {percent}%" };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        ProgressBar::new(total as u64).with_style(style).with_message(doing)
    });
    bar.set_position(done as u64);
    bar.tick();
}
