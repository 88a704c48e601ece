//! Changes to a user's deck file or spreadsheet that keep its comments, order and layout.
