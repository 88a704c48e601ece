//! Tools for building decklists: statistics, odds, deals and the nearest legal list.
