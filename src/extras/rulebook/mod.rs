//! A rulebook set from Markdown.
