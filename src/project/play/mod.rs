//! The verbs for players: legality, statistics and decklists.
