//! The verbs for the rest of a game: its box and its rulebook.
