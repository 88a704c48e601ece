//! The table's columns, where its rows come from, and what each card has in its cells.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexSet;
use serde::Serialize;

use crate::deck::{Card, Deck, FieldType, OriginKind, table};
use crate::diag::{Diagnostic, Span};
use crate::studio::problems::{MOST_PROBLEMS, Problem};
use crate::studio::state::POLICY;
use crate::workbench::{self, Snapshot};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TableLayout {
    columns: Vec<TableColumn>,
    /// In the order of the cards.
    sources: Vec<CardSource>,
    /// Why no card can be added, if so.
    closed: Option<Problem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableColumn {
    field: String,
    label: String,
    /// Such as `integer`, if it is declared.
    kind: Option<&'static str>,
    choices: Vec<String>,
    /// Each word that counts as a number, and that number.
    #[serde(rename = "standIns")]
    stand_ins: Vec<(String, f64)>,
    /// The expression that gives it.
    computed: Option<String>,
}

/// Cards that follow one another, and are written in the same place.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CardSource {
    /// The index after that of its last card.
    end: usize,
    name: String,
    /// The whole path of its file, by which a request names it.
    file: String,
    /// Why its cards cannot be changed here, if so.
    locked: Option<Problem>,
    /// Whether it is a spreadsheet that is changed in another program, and can be refreshed or converted.
    is_elsewhere: bool,
    link: Option<String>,
}

impl TableLayout {
    pub fn of(snapshot: &Snapshot) -> Self {
        let deck = &snapshot.project.deck;
        let mut sources = Vec::new();
        let mut start = 0;
        for run in deck.cards.chunk_by(|a, b| Arc::ptr_eq(&a.origin, &b.origin)) {
            sources.push(CardSource::of(snapshot, start, run.len()));
            start += run.len();
        }
        // A card that was added beside a workbook would be missed by whoever keeps that.
        let closed = match sources.last() {
            Some(last) if last.is_elsewhere => snapshot.home_of(Some(start - 1), POLICY).err(),
            _ => snapshot.home_of(None, POLICY).err(),
        };
        let columns = fields_in_order(deck).into_iter().map(|field| TableColumn::of(deck, field)).collect();
        Self { columns, sources, closed: closed.as_ref().map(Problem::of) }
    }
}

/// A spreadsheet's fields keep its order. The copies come last unless it has a place for them.
fn fields_in_order(deck: &Deck) -> IndexSet<&str> {
    let in_sheets = deck.spreadsheets.iter().flat_map(|sheet| &sheet.columns).map(|(field, _)| &**field);
    let others = deck.keys.iter().map(|field| &**field).filter(|field| *field != "count");
    in_sheets.chain(others).chain(["count"]).collect()
}

impl TableColumn {
    fn of(deck: &Deck, field: &str) -> Self {
        let declared = deck.fields.get(field);
        let kind = declared.and_then(|field| field.kind).or((field == "count").then_some(FieldType::Integer));
        Self {
            field: field.to_owned(),
            label: deck.label_of(field),
            kind: kind.map(FieldType::name),
            choices: declared.iter().flat_map(|field| &field.one_of).map(ToString::to_string).collect(),
            stand_ins: declared.map(|field| field.counts_as.clone()).unwrap_or_default(),
            computed: declared.and_then(|field| field.from.as_ref()).map(|from| from.text().to_owned()),
        }
    }
}

impl CardSource {
    fn of(snapshot: &Snapshot, start: usize, cards: usize) -> Self {
        let project = &snapshot.project;
        let origin = &project.deck.cards[start].origin;
        let sheet = project.deck.spreadsheets.iter().find(|sheet| sheet.file == origin.file);
        let sheet = sheet.filter(|sheet| origin.kind == OriginKind::Table && sheet.file.on_disk().is_some());
        let link = sheet.and_then(|sheet| sheet.url.as_ref()).map(|url| url.text.clone());
        let is_delimited = table::kind(&origin.file) == Some(table::Kind::Delimited);
        Self {
            end: start + cards,
            name: origin.file.name().into_owned(),
            file: project.files.absolute(&origin.file).to_string(),
            locked: snapshot.home_of(Some(start), POLICY).err().as_ref().map(Problem::of),
            is_elsewhere: sheet.is_some() && (link.is_some() || !is_delimited),
            link,
        }
    }
}

/// What is typed in each field, where that is not what prints. It is empty for a default or a computed value.
pub fn typed_otherwise(card: &Card) -> BTreeMap<String, String> {
    let mut typed: BTreeMap<String, String> = workbench::as_typed(card).into_iter().collect();
    for (field, value) in card.values.iter().filter(|(_, value)| !value.is_none()) {
        match typed.get(&**field) {
            Some(text) if **text == *value.to_text() => typed.remove(&**field),
            Some(_) => None,
            None => typed.insert(field.to_string(), String::new()),
        };
    }
    typed
}

/// For each of a card's problems, the field whose cell it points at.
pub fn blamed_fields(card: &Card, problems: &[Diagnostic]) -> Vec<Option<String>> {
    // A problem may be from an earlier reading of the file, in which the card had the same lines but other bytes.
    let place = |span: &Span, at: usize| {
        let line = span.source.span(at..at).line();
        (line, at.saturating_sub(span.source.line_span(line).range().start))
    };
    let blamed = |span: &Span| {
        let holds_it = |cell: &Span| {
            let range = place(cell, cell.range().start)..=place(cell, cell.range().end);
            cell.source.name == span.source.name
                && range.contains(&place(span, span.range().start))
                && range.contains(&place(span, span.range().end))
        };
        card.values.keys.iter().find(|field| card.cell(field).is_some_and(holds_it)).map(ToString::to_string)
    };
    problems.iter().take(MOST_PROBLEMS).map(|problem| blamed(problem.span.as_ref()?)).collect()
}
