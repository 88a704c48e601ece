//! Which of the page's modules have to come before another can run.

use include_dir::Dir;

/// `first`, and all that it imports at its top, directly or not. A module that is imported on demand is left out.
pub fn needed_by(first: &str, page: &Dir<'_>) -> Vec<String> {
    let mut needed = vec![first.to_owned()];
    let mut done = 0;
    while let Some(module) = needed.get(done).cloned() {
        let code = page.get_file(&module).and_then(|file| file.contents_utf8()).unwrap_or_default();
        for imported in code.lines().filter_map(imported_path) {
            let path = resolved(&module, imported);
            if !needed.contains(&path) {
                needed.push(path);
            }
        }
        done += 1;
    }
    needed
}

/// The path in a line that ends an import, as the formatter writes one.
fn imported_path(line: &str) -> Option<&str> {
    let (before, path) = line.strip_suffix("\";")?.rsplit_once('"')?;
    (before.starts_with("import ") || before == "} from ").then_some(path)
}

fn resolved(importer: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = importer.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => {
                parts.pop();
            }
            name => parts.push(name),
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use include_dir::{Dir, DirEntry, File};

    #[test]
    fn only_what_is_imported_at_the_top_is_needed() {
        const MAIN: &[u8] = b"import {\n  a,\n} from \"./lib/a.js\";\nconst late = () => import(\"./late.js\");\n";
        const A: &[u8] = b"/** @import {T} from \"../types.js\" */\nimport { b } from \"../b.js\";\n";
        const FILES: [DirEntry<'_>; 2] =
            [DirEntry::File(File::new("main.js", MAIN)), DirEntry::File(File::new("lib/a.js", A))];
        assert_eq!(super::needed_by("main.js", &Dir::new("", &FILES)), ["main.js", "lib/a.js", "b.js"]);
    }
}
