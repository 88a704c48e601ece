//! Words that are clipped, masked, off their path or off the card.

use super::{LINE, RULES, assert_clean, assert_lost, deck, problems};

const CLIPPED: &str = "a clip cuts the text off";
const MASKED: &str = "a mask hides the text";
const OFF_PATH: &str = "the text runs off its path";
const OFF_CARD: &str = "the text runs off the card";

#[test]
fn clips_and_masks_cut_words_off() {
    let left = "<rect width='28' height='60' fill='white'/>";
    for (definition, attribute, cause) in [
        (format!("<clipPath id='c'>{left}</clipPath>"), "clip-path", CLIPPED),
        ("<clipPath id='c'><circle cx='14' cy='18' r='14'/></clipPath>".into(), "clip-path", CLIPPED),
        (format!("<mask id='c' maskUnits='userSpaceOnUse'>{left}</mask>"), "mask", MASKED),
        (
            "<mask id='c' maskUnits='userSpaceOnUse'><rect width='60' height='60' fill='white'/><rect x='28' width='30' height='60'/></mask>".into(),
            "mask",
            MASKED,
        ),
        (
            "<mask id='c' maskUnits='userSpaceOnUse' style='mask-type:alpha'><rect width='28' height='60'/></mask>".into(),
            "mask",
            MASKED,
        ),
        (format!("<mask id='c'>{left}</mask>"), "mask", MASKED),
    ] {
        let body = format!("{definition}\n<g {attribute}='url(#c)'>\n{LINE}</g>");
        assert_lost(&deck(&body, RULES), "card", cause, 3);
    }
    assert_lost(&deck(&format!("\n<svg width='28' height='60'>\n{LINE}</svg>"), RULES), "card", CLIPPED, 3);
    let empty = format!("<clipPath id='c'/>\n<g clip-path='url(#c)'>\n{LINE}</g>");
    assert_lost(&deck(&empty, RULES), "Draw one card", CLIPPED, 3);
}

#[test]
fn a_filter_that_was_sized_for_the_placeholder_cuts_a_longer_value_off() {
    let under = |step: &str| {
        let filter =
            format!("<filter id='f' filterUnits='userSpaceOnUse' x='0' y='10' width='28' height='15'>{step}</filter>");
        deck(&format!("{filter}\n<g filter='url(#f)'>\n{LINE}</g>"), RULES)
    };
    assert_lost(&under("<feGaussianBlur stdDeviation='.05'/>"), "card", "the text runs out of its filter's area", 3);
    // Over a drop shadow, the text itself is drawn whole.
    assert_clean(&under("<feDropShadow dx='.2' dy='.2' stdDeviation='.1'/>"));
}

#[test]
fn of_two_clips_the_one_at_fault_is_shown() {
    let clips = "<clipPath id='a'><rect width='28' height='60'/></clipPath><clipPath id='b'><rect width='55' height='60'/></clipPath>";
    let body = format!("{clips}\n<g clip-path='url(#a)'>\n<g clip-path='url(#b)'>\n{LINE}</g></g>");
    assert_lost(&deck(&body, RULES), "card", CLIPPED, 3);
}

#[test]
fn words_fall_off_either_end_of_a_path() {
    let on_path = |path: &str, attributes: &str| {
        let text = format!("<text>\n<textPath href='#p' {attributes}>{{{{ text }}}}</textPath></text>");
        deck(&format!("<path id='p' d='{path}' fill='none'/>{text}"), RULES)
    };
    assert_clean(&on_path("M5 40Q30 10 55 40", ""));
    assert_lost(&on_path("M5 20h26", ""), "card", OFF_PATH, 3);
    assert_lost(&on_path("M20 20h20", "startOffset='50%' text-anchor='middle'"), "Draw`, `card", OFF_PATH, 3);
    assert_lost(&on_path("M5 20h26", "startOffset='100%' text-anchor='end'"), "Draw", OFF_PATH, 3);
    assert_lost(&on_path("M5 20h26", "startOffset='99'"), "Draw one card", OFF_PATH, 3);
    let no_path = deck("<text>\n<textPath href='#gone'>{{ text }}</textPath></text>", RULES);
    assert_lost(&no_path, "Draw one card", OFF_PATH, 3);
}

#[test]
fn words_leave_the_card_in_many_ways() {
    for text in [
        "<text x='36' y='20' dx='0 .1 .1'>{{ text }}</text>",
        "<text x='36' y='20' rotate='2'>{{ text }}</text>",
        "<text transform='translate(20 36) rotate(90)' dy='0 .1'>{{ text }}</text>",
        "<text x='5' y='20' textLength='76' lengthAdjust='spacingAndGlyphs'>{{ text }}</text>",
        "<text x='20' y='36' writing-mode='tb'>{{ text }}</text>",
        "<path id='p' d='M36 20h90' fill='none'/><text><textPath href='#p'>{{ text }}</textPath></text>",
        "<clipPath id='c'><rect width='99' height='99'/></clipPath><text x='36' y='20' clip-path='url(#c)'>{{ text }}</text>",
    ] {
        assert_lost(&deck(text, RULES), "card", OFF_CARD, 2);
    }
}

#[test]
fn a_round_card_has_no_corners() {
    let body = "<text x='20' y='6'>{{ text }}</text>";
    assert_clean(&deck(body, RULES));
    assert_lost(&deck(body, &format!("shape: round\n{RULES}")), "card", OFF_CARD, 2);
}

#[test]
fn the_bleed_is_off_the_card() {
    let folder = deck("<text x='26' y='20' dx='0 .1'>{{ text }}</text>", RULES);
    assert_clean(&folder);
    folder.write("card.svg", folder.read("card.svg").replace("<svg ", "<svg data-bleed='5mm' "));
    assert_lost(&folder, "card", OFF_CARD, 2);
}

#[test]
fn what_is_an_error_already_is_not_reported_twice() {
    let folder = deck("<text x='36' y='20'>{{ text }}</text>", RULES);
    assert_eq!(problems(&folder), ["overflow: the text runs off the edge of the card"]);
}

#[test]
fn a_qr_code_that_the_cut_goes_through_is_reported() {
    let code = |top: u32| format!(r#"<image x="5" y="{top}" width="20" height="20" data-qr="name"/>"#);
    let stacked = |top: u32| format!(r#"<g data-stack="column" data-box="5 {top} 40 30">{}</g>"#, code(0));
    for place in [&code as &dyn Fn(u32) -> String, &stacked] {
        // Only its white margin is past the edge.
        assert_clean(&deck(&place(41), RULES));
        for top in [50, 90] {
            let found = problems(&deck(&place(top), RULES));
            assert_eq!(found, ["unseen-text: a QR code runs off the card, so it will not scan"], "{}", place(top));
        }
    }
}
