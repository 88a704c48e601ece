//! `site`: a gallery that needs no server, with the rules and the PDF, and a deck builder for when it has one.

mod app;
mod flat;
mod gallery;
mod game;
mod prose;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::cards::{self, Backs};
use super::{Export, ExportOptions, File, Scope};
use crate::deck::{Card, Copies, FieldRole, Role};
use crate::diag::{Code, Diagnostic, Outcome, Report, Result, counted};
use crate::exchange::file_stem;
use crate::files::Loc;
use crate::frame::Bounds;
use crate::geom::Point;
use crate::print::{self, BuildOptions, Chosen, PdfKind};
use crate::project::Project;
use crate::rulebook;
use crate::rulebook::book::{Picture, Rulebook};
use crate::sheet::Layout;
use crate::svg;
use crate::text::{Align, Fonts};
use crate::theme::{DeckLook, Theme};
use crate::xml::escape;

/// Files beside a deck that state its terms, and so go wherever it goes.
const NOTICES: [&str; 4] = ["notice", "license", "licence", "copying"];
const UNSAFE_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_');
/// The room for the deck's name at the head of a page, and the size of its letters, in CSS pixels.
const HEADING_WIDTH: f32 = 600.0;
const HEADING_HEIGHT: f32 = 56.0;
const HEADING_SIZE: f32 = 42.0;
/// How the pictures of the PDF are stored unless the deck says, so that it is quick to download.
const DOWNLOAD_DPI: f32 = 300.0;
const DOWNLOAD_QUALITY: u8 = 90;

struct Page {
    file: &'static str,
    /// Its name in the menu.
    name: &'static str,
    content: String,
}

pub fn plan(project: &Project, scope: &Scope, options: &ExportOptions, report: &mut Report) -> Outcome<Export> {
    let deck = &project.deck;
    let cards = if options.selection.decklists.is_empty() {
        cards::draw_pool(project, &scope.pool, options, report)?
    } else {
        cards::draw_listed(project, &scope.lists, options, report)?
    };
    let painter = options.painter(project, report);
    let book =
        if rulebook::file_of(project).is_some() { Some(rulebook::read(project, &painter, report)?) } else { None };
    let shown: Vec<&Card> = cards.iter().map(|drawn| drawn.card).collect();
    let theme = DeckLook::of(&painter, &shown, report).theme;

    let backs = Backs::of(deck, &cards);
    let faces = cards.iter().map(|drawn| drawn.front(deck)).chain(backs.iter().cloned());
    let mut files: Vec<File> = faces.map(|named| File::for_screen(picture_path(&named.stem), named.face)).collect();
    // The last picture is a back, if the cards have any.
    let icon = files.last().map(|file| url(&file.path)).unwrap_or_default();

    let gallery = gallery::cards(deck, &cards, &backs);
    let slots = [("id", &*escape(&deck.id)), ("cards", &gallery)];
    let content = filled(&report.require(template(project, "gallery.html"))?, &slots);
    let mut pages = vec![Page { file: "index.html", name: "Cards", content }];
    if let Some(book) = &book {
        pages.push(Page { file: "rules.html", name: "Rules", content: rules(book, &mut files) });
    }
    let builder = builder(project, scope, options, report)?;
    let has_builder = !builder.is_empty();
    let to_builder = if has_builder { format!("<a href=\"{}\">Deck builder</a>", app::PAGE) } else { String::new() };
    let downloads = pdfs(project, &scope.to_print, options, &mut files, report)?;
    let notices = notices(project, &mut files, report)?;
    let heading = heading(&deck.name, &theme, painter.fonts(), &mut files);

    let shell = report.require(template(project, "page.html"))?;
    let blurb = book.as_ref().and_then(Rulebook::blurb).map(|blurb| blurb.text).unwrap_or_default();
    let lang = project.lang.as_ref().map(|lang| format!(" lang=\"{}\"", escape(lang))).unwrap_or_default();
    for page in &pages {
        let slots = [
            ("lang", lang.as_str()),
            ("title", &format!("{}: {}", escape(&deck.name), page.name)),
            ("blurb", &escape(&blurb)),
            ("colour", &theme.colour.to_string()),
            ("icon", &icon),
            ("heading", &heading),
            ("links", &(menu(&pages, page) + &to_builder + &downloads)),
            ("main", &page.content),
            ("notices", &notices),
        ];
        files.push(File::ready(page.file, filled(&shell, &slots)));
    }
    let style = report.require(template(project, "site.css"))?;
    files.push(File::ready("site.css", format!(":root {{ --accent: {}; }}\n\n{style}", theme.colour)));
    files.push(File::ready("site.js", report.require(template(project, "site.js"))?));

    files.extend(builder);

    let extras = match (book.is_some(), has_builder) {
        (true, true) => ", with the rules and a deck builder",
        (true, false) => ", with the rules",
        (false, true) => ", with a deck builder",
        (false, false) => "",
    };
    let mut advice = vec!["Open index.html in a browser, or put the whole folder on any web host.".into()];
    if has_builder {
        advice.push(
            "The deck builder works once it is on a host. It hands out the deck's templates, pictures and fonts."
                .into(),
        );
    }
    let is_only_guessed = |field: &&FieldRole| field.is_used && !deck.is_private(&field.field);
    for field in deck.roles().with(Role::Private).filter(is_only_guessed) {
        let label = &field.label;
        advice.push(
            format!("`{label}` is published with the cards. To keep it to yourself, give it the role `private`.")
                .into(),
        );
    }
    Ok(Export {
        files,
        label: options.label(project),
        summary: format!("a gallery of {}{extras}", counted(cards.len(), "card")),
        advice,
    })
}

/// The deck builder's files, if the site is to have one.
fn builder(project: &Project, scope: &Scope, options: &ExportOptions, report: &mut Report) -> Outcome<Vec<File>> {
    let Some(app) = &options.app else { return Ok(Vec::new()) };
    let selection = &options.selection;
    if scope.pool.len() < project.deck.cards.len() || !selection.decklists.is_empty() || selection.picked.is_some() {
        let message = "the site has no deck builder, because that would show the cards that were not chosen";
        report.push(Diagnostic::warning(Code::NoBuilder, message));
        return Ok(Vec::new());
    }
    app::plan(project, app, report)
}

fn template(project: &Project, name: &str) -> Result<String> {
    Ok(project.files.text(&Loc::built_in("templates/site").join(name))?.text.clone())
}

/// `template` with each `{{name}}` replaced. What is put in is never searched for more.
fn filled(template: &str, slots: &[(&str, &str)]) -> String {
    let mut page = String::new();
    for part in template.split("{{") {
        let Some((name, rest)) = part.split_once("}}") else {
            page += part;
            continue;
        };
        if let Some((_, html)) = slots.iter().find(|(slot, _)| *slot == name) {
            page += html;
        }
        page += rest;
    }
    page
}

fn menu(pages: &[Page], current: &Page) -> String {
    let link = |page: &Page| {
        let mark = if page.file == current.file { " aria-current=\"page\"" } else { "" };
        format!("<a href=\"{}\"{mark}>{}</a>", page.file, page.name)
    };
    pages.iter().map(link).collect()
}

fn url(path: &str) -> String {
    utf8_percent_encode(path, UNSAFE_IN_URL).to_string()
}

fn picture_path(stem: &str) -> String {
    format!("cards/{stem}.jpg")
}

/// The deck's name in its own lettering, as outlines, so that no font has to be handed out.
fn heading(name: &str, theme: &Theme, fonts: &Fonts, files: &mut Vec<File>) -> String {
    // The room is far wider than the page, so that a long name is measured and not wrapped or shrunk.
    let room = Bounds::new(0.0, 0.0, 2000.0, HEADING_HEIGHT);
    let set = theme.title(fonts, name, HEADING_SIZE, room, Align::Start);
    if set.overflow.is_some() || !set.missing.is_empty() || set.bounds.is_empty() || set.bounds.width() > HEADING_WIDTH
    {
        return escape(name);
    }
    let view = Bounds { left: set.bounds.left - 2.0, right: set.bounds.right + 8.0, ..room };
    files.push(File::ready("title.svg", svg::document(&set.frame, view)));
    format!("<img src=\"title.svg\" alt=\"{}\">", escape(name))
}

fn rules(book: &Rulebook, files: &mut Vec<File>) -> String {
    let mut add = |address: String, picture: &Picture| {
        // Drawn afresh, so that no script in a user's SVG comes along.
        files.push(File::ready(&address, svg::document(&picture.frame, picture.bounds)));
        address
    };
    let mut addresses = prose::Addresses::default();
    let mut pictures: Vec<_> = book.pictures.iter().collect();
    pictures.sort_by_key(|(path, _)| *path);
    for (number, (path, picture)) in (1..).zip(pictures) {
        addresses.pictures.insert(path, add(format!("rules/picture-{number}.svg"), picture));
    }
    let mut cards: Vec<_> = book.cards.iter().collect();
    cards.sort_by_key(|(card, _)| (&card.name, card.is_back));
    for (number, (card, picture)) in (1..).zip(cards) {
        addresses.cards.insert(card, add(format!("rules/card-{number}.svg"), picture));
    }
    // The opening paragraph is at the head of every page already.
    let opening = book.blurb().map_or(0..0, |blurb| blurb.block..blurb.block + 1);
    let html =
        prose::html(&book.blocks[..opening.start], &addresses) + &prose::html(&book.blocks[opening.end..], &addresses);
    format!("<main id=\"main\" class=\"prose\" tabindex=\"-1\">\n{html}</main>")
}

/// Adds the cards as `build` prints them, and gives the links.
fn pdfs(
    project: &Project,
    cards: &[Copies],
    options: &ExportOptions,
    files: &mut Vec<File>,
    report: &mut Report,
) -> Outcome<String> {
    if cards.is_empty() {
        return Ok(String::new());
    }
    let mut build = BuildOptions { draft: options.draft, ..BuildOptions::default() };
    let is_left_open = |key: &str| !project.deck.print.contains_key(key);
    build.sheet.max_dpi = is_left_open("max_dpi").then_some(DOWNLOAD_DPI);
    // Players print at home, and have neither the designer's printer nor their cutter.
    build.sheet.finish.pdf = Some(PdfKind::Rgb);
    build.sheet.layout = Some(Layout::Grid);
    build.sheet.back_offset = Some(Point::default());
    build.sheet.register = Some(false);
    build.sheet.tile = Some(true);
    build.sheet.finish.jpeg = is_left_open("jpeg").then_some(DOWNLOAD_QUALITY);
    let documents = print::build(&[Chosen { project, cards: cards.to_vec() }], &build, report)?.documents;
    let names: &[_] =
        if documents.len() == 1 { &[("", "Print and play")] } else { &[("-fronts", "Fronts"), ("-backs", "Backs")] };
    let mut links = String::new();
    for (document, (ending, name)) in documents.into_iter().zip(names) {
        let path = format!("{}{ending}.pdf", file_stem(&project.deck.id));
        links += &format!("<a href=\"{}\">{name} (PDF)</a>", url(&path));
        files.push(File::new(path, move || print::pdf_bytes(&document)));
    }
    Ok(links)
}

/// Adds the deck's notice and licence, and gives the links.
fn notices(project: &Project, files: &mut Vec<File>, report: &mut Report) -> Outcome<String> {
    let beside = project.files.list(&project.deck.file.folder());
    let mut links = String::new();
    for name in NOTICES {
        let is_it = |file: &&Loc| {
            file.stem().eq_ignore_ascii_case(name)
                && matches!(&*file.extension(), "" | "txt" | "md")
                && project.files.is_file(file)
        };
        if let Some(file) = beside.iter().find(is_it) {
            let source = report.require(project.files.text(file))?;
            // The mark tells a browser that this is UTF-8.
            files.push(File::ready(format!("{name}.txt"), format!("\u{feff}{}", source.text)));
            links += &format!("<a href=\"{name}.txt\">{}</a>", gallery::label(name));
        }
    }
    Ok(links)
}
