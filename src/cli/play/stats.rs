//! `stats`

use serde_json::json;

use super::PileArgs;
use super::draw::{self, STRONG, styled};
use crate::builder::stats::Tally;
use crate::cli::term;
use crate::diag::{Report, counted};
use crate::expr::Value;

/// Count cards by their fields, and draw the cost curve
#[derive(clap::Args)]
pub struct Args {
    /// Count by this field or expression; may repeat. By default, `cost` and each field that has a few values
    #[arg(long, value_name = "FIELD")]
    by: Vec<String>,
    /// Only the cards for which this holds, such as 'cost > 2'
    #[arg(long = "where", value_name = "EXPR")]
    condition: Option<String>,
    #[command(flatten)]
    cards: PileArgs,
}

pub fn run(args: &Args, report: &mut Report) -> Option<()> {
    let mut pile = args.cards.pile(report)?;
    if let Some(condition) = &args.condition {
        pile = pile.only(condition, report)?;
    }
    let (tallies, size) = (pile.stats(&args.by, report)?, pile.size());
    if args.cards.json {
        let count = |(value, count): &(Value, u64)| json!({"value": value.to_json(), "count": count});
        let tally = |tally: &Tally| json!({"counts": tally.counts.iter().map(count).collect::<Vec<_>>(), "average": tally.average});
        let by: serde_json::Value = tallies.iter().map(|each| (each.by.clone(), tally(each))).collect();
        term::json(&json!({"cards": size, "different": pile.cards.len(), "by": by}));
        return Some(());
    }
    let title = styled(STRONG, &format!("{}, {} different", counted(size, "card"), pile.cards.len()));
    term::out(
        std::iter::once(title).chain(tallies.iter().map(|tally| chart(tally, size))).collect::<Vec<_>>().join("\n\n"),
    );
    Some(())
}

fn chart(tally: &Tally, size: usize) -> String {
    let average =
        tally.average.map(|average| format!(", average {}", Value::Number((average * 100.0).round() / 100.0)));
    let title = styled(STRONG, &term::inline(&tally.by)) + &average.unwrap_or_default();
    let labels: Vec<String> = tally
        .counts
        .iter()
        .map(|(value, _)| if value.is_none() { "(none)".into() } else { value.to_string() })
        .collect();
    let most = tally.counts.iter().map(|(_, count)| *count).max().unwrap_or(1);
    let digits = size.to_string().len();
    let row = |((_, count), label): (&(Value, u64), String)| {
        let bar = if *count > 0 { format!("  {}", draw::bar(*count as f64 / most as f64)) } else { String::new() };
        format!("  {label}  {count:>digits$}  {:>3.0}%{bar}", *count as f64 * 100.0 / size as f64)
    };
    let rows = tally.counts.iter().zip(draw::column(labels.iter().map(String::as_str))).map(row);
    std::iter::once(title).chain(rows).collect::<Vec<_>>().join("\n")
}
