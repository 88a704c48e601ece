use super::*;
use crate::geom::{CARD_SIZES, PAPER_SIZES, Point, hex_corners};

fn cards(size: Size, count: usize) -> Vec<Piece> {
    vec![Piece { size, outline: Outline::Card }; count]
}

#[test]
fn the_page_turns_only_when_that_takes_more() {
    for (paper, card, capacity, is_landscape) in [
        (Size::LETTER, "poker", 9, false),
        (Size::A4, "poker", 9, false),
        (Size::A4, "tcg", 9, false),
        (Size::LETTER, "mini", 18, true),
        (Size::LETTER, "poker landscape", 9, true),
        (Size::A4, "tarot", 4, false),
        (Size::LETTER, "jumbo", 3, true),
    ] {
        let sheets = impose(&cards(Size::card(card).unwrap(), 30), &Setup { paper, ..Setup::default() }).unwrap();
        assert_eq!(
            (sheets[0].capacity, sheets[0].size.width > sheets[0].size.height),
            (capacity, is_landscape),
            "{card}"
        );
        assert!(sheets[0].fronts.iter().all(|place| place.turns == 0), "{card}");
    }
}

#[test]
fn three_cards_fill_exactly_their_width() {
    let setup = Setup { paper: Size::mm(189.0, 264.0), margin: Length::ZERO, ..Setup::default() };
    assert_eq!(impose(&cards(Size::mm(63.0, 88.0), 9), &setup).unwrap()[0].capacity, 9);
}

#[test]
fn a_card_too_large_is_named() {
    let pieces = [cards(Size::POKER, 2), cards(Size::mm(210.0, 280.0), 2)].concat();
    assert_eq!(impose(&pieces, &Setup::default()).unwrap_err(), Misfit::TooLarge(vec![2]));
}

#[test]
fn sizes_share_a_sheet_only_when_that_saves_one() {
    let sheets = |poker: usize, mini: usize| {
        let pieces = [cards(Size::POKER, poker), cards(Size::card("mini").unwrap(), mini)].concat();
        let sheets = impose(&pieces, &Setup::default()).unwrap();
        sheets.iter().map(|sheet| (sheet.fronts.len(), sheet.is_shared())).collect::<Vec<_>>()
    };
    assert_eq!(sheets(12, 8), [(9, false), (11, true)]);
    assert_eq!(sheets(9, 1), [(9, false), (1, false)]);
}

fn overlap(a: Rect, b: Rect) -> bool {
    let apart = |end: Length, start: Length| start.fits(end);
    !(apart(a.right(), b.x) || apart(b.right(), a.x) || apart(a.bottom(), b.y) || apart(b.bottom(), a.y))
}

/// The corners of a placed face, in millimetres, from its own top left and clockwise.
fn corners(place: &Place) -> [(f64, f64); 4] {
    let Rect { x, y, .. } = place.trim;
    let mut corners =
        [(x, y), (place.trim.right(), y), (place.trim.right(), place.trim.bottom()), (x, place.trim.bottom())];
    corners.rotate_left(place.turns.into());
    corners.map(|(x, y)| (x.to_mm(), y.to_mm()))
}

#[test]
fn cards_stay_apart_and_printable_and_each_back_meets_its_front() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut laid_out = 0;
    let mut shared = 0;
    for _ in 0..1500 {
        let setup = Setup {
            paper: if random.bool() {
                random.choice(PAPER_SIZES).unwrap().1
            } else {
                Size::mm(random.u32(100..400).into(), random.u32(100..400).into())
            },
            duplex: random.choice(Duplex::ALL).unwrap().1,
            manual_flip: random.choice(Flip::ALL).unwrap().1,
            gap: random.bool().then(|| Length::mm(random.f64() * 8.0)),
            printer: random.bool().then(Correction::default),
            margin: Length::mm(3.0 + random.f64() * 8.0),
            ..Setup::default()
        };
        let setup = Setup { register: setup.duplex != Duplex::Fold && random.u8(..4) == 0, ..setup };
        let mut sizes = vec![
            random.choice(CARD_SIZES).unwrap().1,
            Size::mm(random.u32(20..120).into(), random.u32(20..120).into()),
        ];
        sizes.push(sizes[0].turned());
        sizes.push(Size::mm(25.0, 25.0));
        sizes.truncate(random.usize(1..=4));
        let other_outline = random.choice(Outline::ALL).unwrap();
        let pieces: Vec<Piece> = (0..random.usize(1..40))
            .map(|_| *random.choice(&sizes).unwrap())
            .map(|size| {
                let outline =
                    if size == sizes[0] { other_outline } else { Outline::ALL[size.width.to_mm() as usize % 4] };
                Piece { size: outline.bounds(size).size(), outline }
            })
            .collect();
        let Ok(sheets) = impose(&pieces, &setup) else { continue };
        laid_out += 1;
        shared += usize::from(sheets.iter().any(Sheet::is_shared));
        let mut placed: Vec<usize> = sheets.iter().flat_map(|sheet| &sheet.fronts).map(|place| place.piece).collect();
        placed.sort_unstable();
        assert_eq!(placed, (0..pieces.len()).collect::<Vec<_>>());
        for sheet in &sheets {
            check(sheet, &pieces, &setup);
        }
        assert!(sheets.iter().all(|sheet| sheet.size == sheets[0].size));
    }
    assert!(laid_out > 1000 && shared > 300, "{laid_out} {shared}");
}

/// Whether the bleed of one place reaches inside the cut of another.
fn covers(place: &Place, other: &Place, pieces: &[Piece], setup: &Setup) -> bool {
    let outline = pieces[place.piece].outline;
    if !overlap(place.bleed, other.trim) {
        return false;
    }
    let rim = outline.grown(place.trim, setup.rim(outline));
    let on_ellipse = |step: u8| {
        let (sin, cos) = (f64::from(step) * 5.0).to_radians().sin_cos();
        Point { x: rim.x + rim.width * (0.5 + cos / 2.0), y: rim.y + rim.height * (0.5 + sin / 2.0) }
    };
    let edge: Vec<Point> = match outline {
        Outline::Card | Outline::Square => return true,
        Outline::Round => (0..72).map(on_ellipse).collect(),
        Outline::Hex => hex_corners(rim).into(),
    };
    let depth = |Point { x, y }| {
        pieces[other.piece].outline.depth(other.trim.size(), Point { x: x - other.trim.x, y: y - other.trim.y })
    };
    edge.into_iter().any(|point| depth(point) > Length::mm(1e-3))
}

fn check(sheet: &Sheet, pieces: &[Piece], setup: &Setup) {
    let width = sheet.size.width.to_mm();
    let height = sheet.size.height.to_mm();
    let on_page = [sheet.fronts.clone(), if sheet.is_folded { sheet.backs() } else { Vec::new() }].concat();
    for (index, place) in on_page.iter().enumerate() {
        let margin = setup.margin.to_mm() - 1e-3;
        assert!(
            corners(place)
                .iter()
                .all(|&(x, y)| x >= margin && y >= margin && x <= width - margin && y <= height - margin)
        );
        for (_, them) in on_page.iter().enumerate().filter(|(other, _)| *other != index) {
            assert!(!covers(place, them, pieces, setup), "{setup:?} {place:?} {them:?}");
        }
        let [top_left, top_right, ..] = corners(place);
        assert!(
            ((top_left.0 - top_right.0).hypot(top_left.1 - top_right.1) - pieces[place.piece].size.width.to_mm()).abs()
                < 1e-3
        );
        for [from, to] in sheet.cut_marks(&sheet.fronts).into_iter().chain(sheet.fold_marks()) {
            assert!(!overlap(Rect::from_edges(from.x, from.y, to.x, to.y), place.trim), "{setup:?}");
        }
    }
    // The paper turns about an edge: the long one runs down a page that is taller than wide.
    let sideways = if sheet.is_folded {
        sheet.axis == Axis::Vertical
    } else {
        (setup.flip() == Flip::LongEdge) == (height >= width)
    };
    let through = |(x, y): (f64, f64)| if sideways { (width - x, y) } else { (x, height - y) };
    for front in &sheet.fronts {
        // Turning a card over swaps its left and right, and leaves its top on top.
        let [a, b, c, d] = corners(&sheet.behind(front)).map(through);
        for (front, back) in corners(front).into_iter().zip([b, a, d, c]) {
            assert!((front.0 - back.0).hypot(front.1 - back.1) < 1e-6, "{setup:?}");
        }
    }
}
