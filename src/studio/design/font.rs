//! Adding a font file to the deck.

use serde::Serialize;

use crate::diag::{Code, Diagnostic, Outcome, Report};
use crate::files::{self, Loc};
use crate::studio::state::Studio;
use crate::text::Fonts;
use crate::workbench::Edit;

const EXTENSIONS: [&str; 4] = ["ttf", "otf", "ttc", "otc"];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AddedFont {
    family: String,
}

pub fn add(studio: &Studio, name: &str, bytes: Vec<u8>, report: &mut Report) -> Outcome<AddedFont> {
    let named = Loc::disk(name.replace('\\', "/"));
    let extension = named.extension();
    let Some(family) = Fonts::family_in(&bytes).filter(|_| EXTENSIONS.contains(&extension.as_str())) else {
        let problem = Diagnostic::error(Code::BadFont, format!("`{}` is not a font that can be read", named.name()));
        return Err(report.fail(problem.hint("use the font's .ttf or .otf file")));
    };
    let stem = files::slug(&named.stem()).unwrap_or_else(|| "font".into());
    let edit = Edit::AddFile { path: format!("fonts/{stem}.{extension}"), bytes };
    studio.with_bench(report, |bench, report| bench.apply(&edit, report))?;
    Ok(AddedFont { family })
}
