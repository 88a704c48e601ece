//! The verbs for authors: starting, extending and importing decks.
