//! A frame redrawn to use little ink.
