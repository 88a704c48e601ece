//! Holds the page's declarations to the replies. `UPDATE_DECLARATIONS=1 cargo test --lib declarations` rewrites them.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use super::routes::{self, CallVisitor, Verb};
use super::{bring, pictures, view};
use super::{organiser, zips};

const FILE: &str = "src/studio/page/replies.d.ts";
const HEADING: &str =
    "// What the studio's routes give. This is made from the Rust types by src/studio/declarations.rs.\n";

struct Declarations {
    config: Config,
    /// By name.
    types: BTreeMap<String, String>,
    calls: String,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_ours = T::output_path().is_some();
        if !is_ours {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.types.insert(T::ident(&self.config), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two replies have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

impl CallVisitor for Declarations {
    fn visit<Request, Reply: TS + 'static>(&mut self, route: &str, _: Verb<Request, Reply>) {
        TypeVisitor::visit::<Reply>(self);
        self.calls += &format!("  \"{route}\": {};\n", Reply::name(&self.config));
    }
}

#[test]
fn the_pages_declarations_are_those_of_the_replies() {
    let mut all =
        Declarations { config: Config::new().with_large_int("number"), types: BTreeMap::new(), calls: String::new() };
    TypeVisitor::visit::<view::View>(&mut all);
    TypeVisitor::visit::<super::table::art::Waiting>(&mut all);
    TypeVisitor::visit::<pictures::Uploaded>(&mut all);
    TypeVisitor::visit::<bring::Brought>(&mut all);
    TypeVisitor::visit::<super::design::font::AddedFont>(&mut all);
    TypeVisitor::visit::<super::press_profiles::AddedProfile>(&mut all);
    TypeVisitor::visit::<zips::Unpacked>(&mut all);
    TypeVisitor::visit::<organiser::ListVerdict>(&mut all);
    routes::each_call(&mut all);
    let types: Vec<String> = all.types.into_values().collect();
    let text = format!("{HEADING}\n{}\nexport type Replies = {{\n{}}};\n", types.join("\n"), all.calls);
    let text: String = text.lines().map(|line| format!("{}\n", line.trim_end())).collect();

    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE);
    if std::env::var_os("UPDATE_DECLARATIONS").is_some() {
        std::fs::write(&file, &text).unwrap();
    }
    let stored = std::fs::read_to_string(file).unwrap().replace("\r\n", "\n");
    assert!(stored == text, "{FILE} is out of date; run this test with UPDATE_DECLARATIONS=1");
}
