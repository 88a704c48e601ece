//! Frames to files. There is no layout here.

pub mod pdf;
