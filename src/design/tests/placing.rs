//! Layers are drawn where they are put, as the renderer reports it.

use std::sync::Arc;

use crate::deck;
use crate::design::layers::Spot;
use crate::design::{Change, Layer, edited, layers};
use crate::diag::{Report, Source};
use crate::face::{self, Painter, Side, Surface};
use crate::files::{Files, Loc};
use crate::frame::{Bounds, Transform};

const CARD: &str = r#"<svg width="60mm" height="90mm" viewBox="10 20 120 180" font-size="8">
<rect x="20" y="30" width="40" height="20" fill="tan"/>
<g transform="translate(20 60) scale(2)">
  <path d="M0 0h10v5z" transform="rotate(30)"/>
  <text data-box="0 10 40 10">{{ name }}</text>
  <circle cx="5" cy="25" r="2" data-set-transform="'translate(' ~ cost ~ ')'"/>
</g>
<g data-stack="column" data-box="20 130 80 60" data-valign="bottom">
  <text>{{ name }}</text>
  <g><circle data-for="i in range(cost)" r="2" data-set-cx="i * 5"/></g>
</g>
<image x="80" y="30" width="20" height="20" data-set-href="art" data-set-focus="focus"/>
</svg>"#;
const ART: &str = r#"<svg viewBox="0 0 20 10"><rect width="20" height="10"/></svg>"#;

struct Easel {
    painter: Painter,
    surface: Surface,
}

impl Easel {
    fn new(focus: &str) -> Self {
        let deck = format!("template: card.svg\ncards: [{{name: Hat, cost: 2, art: a.svg, focus: {focus}}}]");
        let files = Arc::new(Files::holding(&[("deck.yaml", deck.as_str()), ("card.svg", CARD), ("a.svg", ART)]));
        let mut report = Report::default();
        let deck = deck::load(&files, &Loc::disk("deck.yaml"), &deck::Options::default(), &mut report).unwrap();
        let card = deck.cards[0].clone();
        let painter = Painter::new(Arc::new(deck), files, &face::Options::default(), &mut report);
        Self { surface: painter.surface(&card, Side::Front), painter }
    }

    fn layers(&self, changes: &[Change]) -> Vec<Layer> {
        let source = edited(&Source::new("card.svg", CARD), changes).unwrap().source;
        let sketch = self.painter.sketch(&self.surface, &source, Loc::disk(""));
        assert!(sketch.problems.iter().all(|problem| !problem.is_error()), "{:?}", sketch.problems);
        layers(&source, &sketch.trace.drawn).unwrap()
    }
}

fn transform([a, b, c, d, e, f]: [f32; 6]) -> Transform {
    Transform::from_row(a, b, c, d, e, f)
}

fn on_card(spot: &Spot) -> Bounds {
    let [left, top, width, height] = spot.room;
    Bounds::new(left, top, width, height).transformed(transform(spot.own))
}

fn assert_near(found: Bounds, wanted: Bounds, layer: &Layer) {
    let is_near = found.grown(0.01).contains(wanted) && wanted.grown(0.01).contains(found);
    assert!(is_near, "{} {}: {found:?} is not {wanted:?}", layer.tag, layer.id);
}

#[test]
fn each_layer_says_where_it_is_drawn() {
    let all = Easel::new("top").layers(&[]);
    let counts: Vec<String> = all.iter().map(|layer| format!("{} {}", layer.tag, layer.spots.len())).collect();
    let wanted = "svg 0, rect 1, g 1, path 1, text 1, circle 1, g 1, text 1, g 1, circle 2, image 1";
    assert_eq!(counts.join(", "), wanted);
    assert_near(on_card(&all[1].spots[0]), Bounds::new(5.0, 5.0, 20.0, 10.0), &all[1]);
    assert_near(on_card(&all[4].spots[0]), Bounds::new(5.0, 30.0, 40.0, 10.0), &all[4]);
    assert_eq!(all[3].spots[0].room, [0.0, 0.0, 10.0, 5.0], "a turned shape has its own box");
    assert_eq!(all[4].words.as_deref(), Some("{{ name }}"));
}

#[test]
fn every_layer_moves_and_turns_by_just_what_was_asked() {
    let easel = Easel::new("top");
    for (index, layer) in easel.layers(&[]).iter().enumerate().skip(1) {
        let address = || layer.id.clone().try_into().unwrap();
        let spot = &layer.spots[0];
        let outer = transform(spot.outer);
        let shift = Change::Move { layer: address(), by: [3.0, -1.0] };
        let moved = easel.layers(&[shift.clone(), shift]);
        let wanted = on_card(spot).transformed(Transform::from_translate(6.0 * outer.sx, -2.0 * outer.sy));
        assert_near(on_card(&moved[index].spots[0]), wanted, layer);

        let room = on_card(spot);
        let middle = [room.left + room.width() / 2.0, room.top + room.height() / 2.0];
        let about = [(middle[0] - outer.tx) / outer.sx, (middle[1] - outer.ty) / outer.sy].map(f64::from);
        let turned = easel.layers(&[Change::Turn { layer: address(), degrees: 90.0, about }]);
        let wanted = room.transformed(Transform::from_rotate_at(90.0, middle[0], middle[1]));
        assert_near(on_card(&turned[index].spots[0]), wanted, layer);
    }
}

#[test]
fn a_layer_outside_a_stack_takes_the_box_that_it_is_given() {
    let easel = Easel::new("top");
    for (index, layer) in easel.layers(&[]).iter().enumerate().skip(1).filter(|(_, layer)| !layer.id.starts_with("2."))
    {
        let spot = &layer.spots[0];
        let [left, top, width, height] = spot.room;
        let to = [left + 1.0, top, width * 0.9, height * 1.2];
        let resize = Change::Resize {
            layer: layer.id.clone().try_into().unwrap(),
            from: spot.room.map(f64::from),
            to: to.map(f64::from),
        };
        let wanted = Bounds::new(to[0], to[1], to[2], to[3]).transformed(transform(spot.own));
        assert_near(on_card(&easel.layers(&[resize])[index].spots[0]), wanted, layer);
    }
}

#[test]
fn the_bands_of_a_face_lie_in_order_and_hold_all_of_it() {
    let easel = Easel::new("top");
    let source = Source::new("card.svg", CARD);
    let sketch = easel.painter.sketch(&easel.surface, &source, Loc::disk(""));
    let bands = crate::design::bands(&source, &sketch.trace.drawn, &["1.2".to_owned().try_into().unwrap()]).unwrap();
    let kinds: Vec<_> = bands.iter().map(|band| (band.moves, band.frame.has_text())).collect();
    assert_eq!(kinds, [(false, true), (true, false), (false, true)]);
    let whole = bands.iter().map(|band| band.frame.bounds()).fold(Bounds::EMPTY, Bounds::union);
    let all = easel.layers(&[]);
    assert_near(whole, sketch.face.art.frame.bounds(), &all[0]);
    let in_mm = bands[1].frame.bounds().transformed(transform(crate::design::matrix(Transform::identity())));
    assert_near(in_mm, on_card(&all[5].spots[0]), &all[5]);
}

#[test]
fn a_zoom_in_the_focus_enlarges_the_picture_about_that_point() {
    let placed = |focus: &str| {
        let easel = Easel::new(focus);
        let trace = easel.painter.trace(&easel.surface, &Source::new("card.svg", CARD), Loc::disk(""));
        crate::design::sides(trace.windows[0].placed)
    };
    assert_eq!(placed("centre"), [80.0, 35.0, 20.0, 10.0]);
    assert_eq!(placed("1x"), [70.0, 30.0, 40.0, 20.0]);
    assert_eq!(placed("25% 50% 2x"), [70.0, 20.0, 80.0, 40.0]);
}
