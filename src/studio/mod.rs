//! The studio: a front end to `project` in the browser.
