//! A rulebook as HTML. Every tag is written here, and all that the user typed is escaped.

use rustc_hash::FxHashMap;

use crate::rulebook::book::markdown::{Alignment, Block, BlockKind, ShownCard, Words, text_of};
use crate::xml::escape;

/// Links of other kinds could run a script, or lead to files that the site does not have.
const SAFE_LINKS: [&str; 4] = ["https://", "http://", "mailto:", "#"];

/// Where the site has what the rules show.
#[derive(Default)]
pub struct Addresses<'a> {
    /// By their paths as written.
    pub pictures: FxHashMap<&'a str, String>,
    pub cards: FxHashMap<&'a ShownCard, String>,
}

pub fn html(blocks: &[Block], addresses: &Addresses<'_>) -> String {
    let block = |block: &Block| match &block.kind {
        BlockKind::Paragraph(words) => format!("<p dir=\"auto\">{}</p>\n", inline(words)),
        BlockKind::Heading(level, words) => {
            // The page's own title is the only first level.
            let level = level.max(&2);
            format!("<h{level} id=\"{}\" dir=\"auto\">{}</h{level}>\n", anchor(&text_of(words)), inline(words))
        }
        BlockKind::List(start, items) => {
            let items: String = items.iter().map(|item| format!("<li>{}</li>\n", html(item, addresses))).collect();
            match start {
                Some(start) => format!("<ol start=\"{start}\">\n{items}</ol>\n"),
                None => format!("<ul>\n{items}</ul>\n"),
            }
        }
        BlockKind::Quote(blocks) => format!("<blockquote>\n{}</blockquote>\n", html(blocks, addresses)),
        BlockKind::Code(text) => format!("<pre><code>{}</code></pre>\n", escape(text)),
        BlockKind::Table(alignments, rows) => table(alignments, rows),
        BlockKind::Picture { path, description } => addresses
            .pictures
            .get(path.as_str())
            .map(|address| format!("<img src=\"{address}\" alt=\"{}\">\n", escape(description)))
            .unwrap_or_default(),
        BlockKind::Cards(row) => {
            let image = |card: &ShownCard| {
                Some(format!("<img src=\"{}\" alt=\"{}\">", addresses.cards.get(card)?, escape(&card.name)))
            };
            format!("<p class=\"shown\">{}</p>\n", row.iter().filter_map(image).collect::<String>())
        }
        BlockKind::Rule => "<hr>\n".into(),
    };
    blocks.iter().map(block).collect()
}

fn table(alignments: &[Alignment], rows: &[Vec<Vec<Words>>]) -> String {
    let row = |(number, cells): (usize, &Vec<Vec<Words>>)| {
        let tag = if number == 0 { "th" } else { "td" };
        let cell = |(cell, alignment): (&Vec<Words>, &Alignment)| {
            let class = match alignment {
                Alignment::Center => " class=\"centre\"",
                Alignment::Right => " class=\"right\"",
                _ => "",
            };
            format!("<{tag}{class}>{}</{tag}>", inline(cell))
        };
        format!("<tr>{}</tr>\n", cells.iter().zip(alignments).map(cell).collect::<String>())
    };
    format!("<div class=\"table\"><table>\n{}</table></div>\n", rows.iter().enumerate().map(row).collect::<String>())
}

fn inline(words: &[Words]) -> String {
    let styled = |words: &Words| {
        let tags = [(words.code, "code"), (words.strike, "s"), (words.italic, "em"), (words.bold, "strong")];
        let mut html = escape(&words.text).replace('\n', "<br>");
        for (is_on, tag) in tags {
            if is_on {
                html = format!("<{tag}>{html}</{tag}>");
            }
        }
        html
    };
    let linked = |words: &[Words]| {
        let html: String = words.iter().map(styled).collect();
        match &words[0].link {
            Some(link) if SAFE_LINKS.iter().any(|start| link.to_ascii_lowercase().starts_with(start)) => {
                format!("<a href=\"{}\">{html}</a>", escape(link))
            }
            _ => html,
        }
    };
    words.chunk_by(|a, b| a.link == b.link).map(linked).collect()
}

/// What a link to the heading has after its `#`, as Markdown editors spell it.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
}
