//! The verb that writes a deck for other tools and services.
