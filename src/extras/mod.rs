//! Frames that are not cards. All are in points.

pub mod calibration;
pub mod furniture;
pub mod low_ink;
pub mod rulebook;
pub mod tuckbox;
