//! The sheet that measures a printer.
