//! A format and a decklist give violations.
