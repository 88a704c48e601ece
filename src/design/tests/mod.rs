//! Changes to small templates, held against the text that a person would have written.

mod placing;

use serde_json::{Value as Json, json};

use super::{Change, edited};
use crate::diag::Source;

const START: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 90">"#;

/// What is within the root after `change`, or why that was refused.
fn after(inside: &str, change: Json) -> String {
    let change: Change = serde_json::from_value(change).unwrap();
    match edited(&Source::new("card.svg", format!("{START}{inside}</svg>")), &[change]) {
        Ok(done) => done.source.text.strip_prefix(START).unwrap().strip_suffix("</svg>").unwrap().to_owned(),
        Err(problem) => problem.message.clone(),
    }
}

#[test]
fn a_property_is_set_where_it_has_effect() {
    let red = json!({"do": "set", "layer": "0", "values": [["fill", "red"]]});
    for (before, wanted) in [
        ("<rect fill='tan'  x='1'/>", "<rect fill='red'  x='1'/>"),
        ("<rect />", r#"<rect fill="red" />"#),
        ("<rect\n   x=\"1\"\n   y=\"2\" />", "<rect\n   x=\"1\"\n   y=\"2\"\n   fill=\"red\" />"),
        (
            r#"<rect style="fill-rule:x; fill: tan;stroke:none"/>"#,
            r#"<rect style="fill-rule:x; fill: red;stroke:none"/>"#,
        ),
        (
            r#"<rect class="a"/><style>.a{fill:tan}</style>"#,
            r#"<rect class="a" style="fill:red"/><style>.a{fill:tan}</style>"#,
        ),
        (
            r#"<text><tspan style="fill:tan" x="1">A</tspan></text>"#,
            r#"<text fill="red"><tspan x="1">A</tspan></text>"#,
        ),
    ] {
        assert_eq!(after(before, red.clone()), wanted);
    }
    let plain =
        json!({"do": "set", "layer": "0", "values": [["fill", null], ["data-if", "cost < 2 and name != \"A\""]]});
    assert_eq!(
        after(r#"<rect xmlns:a="b" fill="x" style="stroke:none;fill:tan"/>"#, plain),
        r#"<rect xmlns:a="b" style="stroke:none" data-if="cost &lt; 2 and name != &quot;A&quot;"/>"#
    );
}

#[test]
fn nothing_that_is_typed_becomes_markup_or_a_script() {
    let set = |name: &str| json!({"do": "set", "layer": "0", "values": [[name, "1"]]});
    assert_eq!(after("<rect/>", set("onload")), "a layer cannot be given `onload`");
    assert_eq!(after("<rect/>", set("a=\"\" b")), "a layer cannot be given `a=\"\" b`");
    assert_eq!(
        after("", json!({"do": "add", "within": "", "element": {"tag": "script"}})),
        "a `script` cannot be added"
    );
    let words = |words: &str| json!({"do": "words", "layer": "0", "words": words});
    assert_eq!(after("<text>A</text>", words("</text><b> & c")), "<text>&lt;/text>&lt;b> &amp; c</text>");
    assert!(after("<text>A</text>", words("\u{1}")).starts_with("cannot read this SVG"));
}

#[test]
fn lines_that_stay_keep_their_spans() {
    let words = |words: &str| json!({"do": "words", "layer": "0", "words": words});
    let two = r#"<text><tspan x="1">A &amp; B</tspan> <tspan x="1" dy="2">C</tspan></text>"#;
    assert_eq!(after(two, words("A & B\nD")), two.replace(">C<", ">D<"));
    assert_eq!(after(two, words("E")), r#"<text><tspan x="1">E</tspan> </text>"#);
    let heading = r#"<tspan x="1" font-weight="700">A</tspan>"#;
    let body = r#"<tspan x="1" dy="2" data-if="b">B</tspan>"#;
    let boxed = |inside: &str| format!(r#"<text data-box="0 0 9 9">{inside}</text>"#);
    let both = boxed(&format!("{heading}{body}"));
    assert_eq!(after(&both, words("A\nB\nC")), boxed(&format!(r#"{heading}{body}<tspan x="1">C</tspan>"#)));
    assert_eq!(after(&both, words("A\nC\nB")), boxed(&format!("{heading}{}{body}", heading.replace('A', "C"))));
    assert_eq!(after(&both, words("B")), boxed(body));
    let dear = r#"<tspan x="1" data-if="cost > 5">Dear</tspan>"#;
    let rules = r#"<tspan x="1">{{ text }}</tspan>"#;
    assert_eq!(after(&boxed(&format!("{dear}{rules}")), words("{{ text }}!")), boxed(&rules.replace("}}", "}}!")));
    let unplaced = after(&boxed("<tspan>Name</tspan>"), words("Spell\nName"));
    assert_eq!(unplaced, boxed(r#"<tspan>Spell</tspan><tspan x="0">Name</tspan>"#));
    let mixed = r#"<text>Cost: <tspan fill="red">{{ cost }}</tspan> é</text>"#;
    for (old, new) in [("Cost", "Price"), ("cost", "price"), ("é", "è!")] {
        assert_eq!(after(mixed, words(&"Cost: {{ cost }} é".replace(old, new))), mixed.replace(old, new));
    }
    let unwrapped = r#"<text style="inline-size:0"><tspan x="5">One</tspan><tspan x="5">Two</tspan></text>"#;
    assert_eq!(after(unwrapped, words("One\nToo")), unwrapped.replace("Two", "Too"));
    assert_eq!(
        after(r#"<text x="4"/>"#, words("A\nB")),
        r#"<text x="4"><tspan x="4">A</tspan><tspan x="4" dy="1.2em">B</tspan></text>"#
    );
}

#[test]
fn a_layers_own_numbers_change_where_they_can() {
    let shift = json!({"do": "move", "layer": "0", "by": [1.5, -2]});
    for (before, wanted) in [
        (r#"<rect y="5" width="10.00" height="4"/>"#, r#"<rect y="3" width="10.00" height="4" x="1.5"/>"#),
        (r#"<text data-box="1 2 3 4">A</text>"#, r#"<text data-box="2.5 0 3 4">A</text>"#),
        (r#"<path d="M0 0h1"/>"#, r#"<path d="M0 0h1" transform="translate(1.5 -2)"/>"#),
        (r#"<g transform="translate(-1.5,2)"/>"#, "<g/>"),
        (r#"<g transform="rotate({{ f(a) }})"/>"#, r#"<g transform="translate(1.5 -2) rotate({{ f(a) }})"/>"#),
        (r#"<g transform="translate(-1.5 2) {{ turn }}"/>"#, r#"<g transform="{{ turn }}"/>"#),
        (r#"<rect x="10%"/>"#, r#"<rect x="10%" transform="translate(1.5 -2)"/>"#),
    ] {
        assert_eq!(after(before, shift.clone()), wanted);
    }
    let resize = json!({"do": "resize", "layer": "0", "from": [0, 0, 10, 10], "to": [5, 0, 5, 20]});
    assert_eq!(
        after(r#"<ellipse cx="5" cy="5" rx="5" ry="5"/>"#, resize.clone()),
        r#"<ellipse cx="7.5" cy="10" rx="2.5" ry="10"/>"#
    );
    assert_eq!(after("<text>A</text>", resize), r#"<text data-box="5 0 5 20">A</text>"#);
    let turn = json!({"do": "turn", "layer": "0", "degrees": 15, "about": [5, 6]});
    assert_eq!(after("<rect/>", turn), r#"<rect transform="rotate(15 5 6)"/>"#);
    let stacked = json!({"do": "move", "layer": "0.0", "by": [1, 2]});
    assert_eq!(
        after(r#"<g data-stack="row"><rect/></g>"#, stacked),
        r#"<g data-stack="row"><rect data-nudge="1 2"/></g>"#
    );
}

#[test]
fn layers_are_added_moved_and_grouped_line_by_line() {
    let three = "\n  <rect id=\"a\"/>\n  <!-- b -->\n  <circle/>\n  <line/>\n";
    let add = json!({"do": "add", "within": "", "element": {"tag": "g", "children": [{"tag": "text", "words": "A"}]}});
    assert_eq!(after(three, add), format!("{three}  <g>\n    <text>A</text>\n  </g>\n"));
    assert_eq!(after(three, json!({"do": "remove", "layers": ["2", "0"]})), "\n  <!-- b -->\n  <circle/>\n");
    assert_eq!(after(three, json!({"do": "duplicate", "layers": ["0"]})), three.replace("<!--", "<rect/>\n  <!--"));
    let lowest = json!({"do": "reorder", "layer": "2", "within": "", "below": "0"});
    assert_eq!(after(three, lowest), "\n  <line/>\n  <rect id=\"a\"/>\n  <!-- b -->\n  <circle/>\n");
    let grouped = after(three, json!({"do": "group", "layers": ["1", "2"], "values": []}));
    assert_eq!(grouped, "\n  <rect id=\"a\"/>\n  <!-- b -->\n  <g>\n    <circle/>\n    <line/>\n  </g>\n");
}

#[test]
fn a_layer_that_leaves_a_group_looks_the_same() {
    let ungroup = json!({"do": "ungroup", "layer": "0"});
    assert_eq!(
        after(r#"<g fill="red" transform="scale(2)"><rect/><line fill="tan"/></g>"#, ungroup.clone()),
        r#"<rect fill="red" transform="scale(2)"/><line fill="tan" transform="scale(2)"/>"#
    );
    assert!(after(r#"<g data-if="a"><rect/></g>"#, ungroup).contains("because of its `data-if`"));
    let out = json!({"do": "reorder", "layer": "0.0", "within": "", "below": null});
    assert_eq!(
        after(r#"<g transform="scale(2)"><rect/></g>"#, out),
        r#"<g transform="scale(2)"></g><rect transform="scale(2)"/>"#
    );
    assert_eq!(
        after(
            r#"<g fill="red" data-let="a = 1" data-set-fill="a"><g color="tan"><rect/></g></g>"#,
            json!({"do": "reorder", "layer": "0.0.0", "within": ""})
        ),
        r#"<g fill="red" data-let="a = 1" data-set-fill="a"><g color="tan"></g></g><rect color="tan" fill="red"/>"#
    );
    let turned = r#"<g transform="rotate({{ a }})"><rect/></g>"#;
    assert!(after(turned, json!({"do": "ungroup", "layer": "0"})).contains("because of its `transform`"));
    let inside = json!({"do": "reorder", "layer": "0", "within": "0.0", "below": null});
    assert_eq!(after("<g><g/></g>", inside), "a group cannot go inside itself");
}

#[test]
fn the_copies_of_a_repeated_picture_stay_apart() {
    let pips = r#"<image data-for="i in range(cost)" data-set-x="5 + i * 5" y="5" width="4" height="4"/>"#;
    let resize = |to: [u8; 4]| json!({"do": "resize", "layer": "0", "from": [5, 5, 4, 4], "to": to});
    assert_eq!(after(pips, resize([5, 5, 4, 6])), pips.replace(r#"height="4""#, r#"height="6""#));
    assert_eq!(after(pips, resize([3, 5, 6, 4])), "an expression places each copy of this layer");
    let only = pips.replace("range(cost)", "[max(cost, 1)]");
    assert!(after(&only, resize([3, 5, 6, 4])).contains(r#" y="5" width="6" height="4" x="3""#));
}

#[test]
fn an_entity_is_never_changed_for_all_its_uses() {
    let edit = |entity: &str, inside: &str| {
        let source = Source::new("card.svg", format!("<!DOCTYPE svg [<!ENTITY t '{entity}'>]>{START}{inside}</svg>"));
        let change = serde_json::from_value(json!({"do": "words", "layer": "0", "words": "New"})).unwrap();
        edited(&source, &[change]).map(|done| done.source.text.to_string())
    };
    let reworded = edit("Old", "<text>&t;<tspan>&t;</tspan></text><text>&t;</text>").unwrap();
    assert!(reworded.contains("t 'Old'") && reworded.ends_with("<text>New</text><text>&t;</text></svg>"), "{reworded}");
    assert!(edit("<text>Old</text>", "&t;&t;").is_err());
}
