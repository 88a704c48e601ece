//! Rebuilds the binary when a file that it embeds is added, changed or removed.

/// The folders that are given to `include_dir!`.
const EMBEDDED: [&str; 3] = ["decks", "templates", "src/studio/page"];

fn main() {
    // A browser downloads these as it needs them.
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rerun-if-changed=build.rs");
        return;
    }
    for folder in EMBEDDED {
        // Cargo takes a missing path as always changed, and would rebuild every time without saying why.
        assert!(std::path::Path::new(folder).is_dir(), "{folder} has moved: change it in build.rs too");
        println!("cargo::rerun-if-changed={folder}");
    }
}
