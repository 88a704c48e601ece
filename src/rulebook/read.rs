//! Reads a deck's `rules.md` and the pictures that it shows.

use std::cell::LazyCell;

use percent_encoding::percent_decode_str;

use super::book::markdown::{self, BlockKind};
use super::book::{Picture, Rulebook};
use super::cards;
use crate::diag::{Code, Diagnostic, Hint, Outcome, Report, Result};
use crate::expr::Scope;
use crate::face::Painter;
use crate::files::Loc;
use crate::frame::Bounds;
use crate::project::Project;
use crate::template::{Library, Request};
use crate::text::Fonts;

pub const FILE: &str = "rules.md";
/// A bitmap is shown no larger than this resolution makes it.
const PICTURE_DPI: f32 = 150.0;

/// The deck's `rules.md`, if it has one.
pub fn file_of(project: &Project) -> Option<Loc> {
    project.files.find(&project.folder().join(FILE))
}

/// Where the deck's `rules.md` is, or would be.
pub fn place_of(project: &Project) -> Loc {
    file_of(project).unwrap_or_else(|| project.folder().join(FILE))
}

/// The rules with their pictures, and the cards that they show as `painter` draws them.
pub fn read(project: &Project, painter: &Painter, report: &mut Report) -> Outcome<Rulebook> {
    let mut book = read_words(project, report)?;
    read_pictures(&mut book, project, report);
    cards::draw(&mut book, project, painter, report);
    Ok(book)
}

/// The rules with their keywords written out, and nothing drawn.
pub fn read_words(project: &Project, report: &mut Report) -> Outcome<Rulebook> {
    let Project { deck, files, .. } = project;
    let Some(file) = file_of(project) else {
        let mut problem = files.missing(&project.folder().join(FILE), Code::MissingFile, "rulebook");
        // None of the folder's other files could be it.
        problem.hints.retain(|hint| !matches!(hint, Hint::ChooseFrom(_)));
        return Err(report.fail(problem.hint(Hint::WriteRulebook)));
    };
    let source = report.require(files.text(&file))?;
    let mut book = report.require(Rulebook::read(&source, &deck.name))?;
    report.require(book.write_out_keywords(deck))?;
    Ok(book)
}

fn read_pictures(book: &mut Rulebook, project: &Project, report: &mut Report) {
    let Project { deck, files, .. } = project;
    // Most rules have no pictures, and so no need to load fonts for them.
    let library = LazyCell::new(|| {
        let fonts = Fonts::new(files, &deck.folders, None, &mut Report::default());
        Library::new(files.clone(), fonts, deck.vars.clone(), Default::default(), None)
    });
    for block in markdown::walk(&book.blocks) {
        let BlockKind::Picture { path, .. } = &block.kind else { continue };
        if book.pictures.contains_key(path) {
            continue;
        }
        match picture(project, &library, path, report) {
            Ok(picture) => {
                book.pictures.insert(path.clone(), picture);
            }
            Err(problem) => report.push(problem.or_at(&block.span.narrowed(path))),
        }
    }
}

fn picture(project: &Project, library: &Library, path: &str, report: &mut Report) -> Result<Picture> {
    if path.contains("://") {
        let message = format!("`{path}` is a web address, and pictures are never fetched");
        return Err(
            Diagnostic::error(Code::MissingPicture, message).hint("save it in the deck's folder and give that path")
        );
    }
    let files = &project.files;
    let place = project.folder().join(&percent_decode_str(path).decode_utf8_lossy());
    let file = files.find(&place).ok_or_else(|| files.missing(&place, Code::MissingPicture, "picture"))?;
    if !library.is_bitmap(&file) {
        return drawing(project, library, &file, report);
    }
    let bitmap = library.bitmap_in(&file)?;
    let (width, height) = bitmap.size();
    let bounds = Bounds::new(0.0, 0.0, width * 72.0 / PICTURE_DPI, height * 72.0 / PICTURE_DPI);
    Ok(Picture { frame: bitmap.frame(bounds.unit()), bounds })
}

fn drawing(project: &Project, library: &Library, file: &Loc, report: &mut Report) -> Result<Picture> {
    let (template, problems) = library.template(file);
    report.extend(problems);
    let unusable = || {
        Diagnostic::error(
            Code::BadPicture,
            format!("`{file}` is not a PNG, JPEG or WebP picture, or an SVG with a size"),
        )
    };
    let template = template.ok_or_else(unusable)?;
    let size = template.size().ok_or_else(unusable)?;
    let request = Request::new(Scope { vars: Some(&project.deck.vars), ..Scope::default() });
    let mut problems = Vec::new();
    let frame = template.draw(library, size, &request, &mut problems);
    report.extend(problems.into_iter().map(|problem| problem.diagnostic));
    Ok(Picture { frame: frame.clipped(size.into()), bounds: size.into() })
}
