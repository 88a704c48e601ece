//! Frames to files. There is no layout here.

pub mod pdf;
pub mod pixels;
