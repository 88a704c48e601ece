//! Tests that run the binary as a user would. They are one program, because each further one is linked on its own.

mod author;
mod auto;
mod build;
mod common;
mod deck;
mod docs;
mod export;
mod frames;
mod game;
mod layout;
mod misprints;
mod press;
mod printing;
mod references;
mod rules;
mod safety;
mod stored;
mod studio;
