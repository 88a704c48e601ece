//! The commands for authors.

mod add;
mod docs;
mod here;
mod import;
mod import_cockatrice;
mod import_lackey;
mod import_zip;
mod new;
mod pull;
