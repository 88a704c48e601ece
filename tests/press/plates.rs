//! The inks of a PDF for a press, as Ghostscript separates them.

use super::{FRONTS, WHOLE_CARD, assert_close, cmyk_jpeg, coated, deck, lcms, painting, png, with};
use crate::common::Folder;

const STANDARDS: [&str; 2] = ["x-1a", "x-4"];
/// To a point.
const PIXELS: usize = 2;

/// The first page, with each ink in per cent.
struct Plates {
    width: usize,
    pixels: Vec<[f64; 4]>,
}

impl Plates {
    fn of(folder: &Folder, flags: &[&str]) -> Self {
        folder.run(&with(&FRONTS, flags)).ok();
        let resolution = format!("-r{}", 72 * PIXELS);
        let file = folder.tool(
            "gs",
            &["-q", "-dPDFSTOPONERROR", "-sDEVICE=pamcmyk32", "-dLastPage=1", &resolution, "-o", "-", "a.pdf"],
        );
        let end = file.windows(7).position(|line| line == b"ENDHDR\n").unwrap() + 7;
        let head = String::from_utf8_lossy(&file[..end]);
        let width = head.lines().find_map(|line| line.strip_prefix("WIDTH ")).unwrap().parse().unwrap();
        Self {
            width,
            pixels: file[end..].as_chunks::<4>().0.iter().map(|inks| inks.map(|ink| f64::from(ink) / 2.55)).collect(),
        }
    }

    fn at(&self, x: usize, y: usize) -> [f64; 4] {
        self.pixels[y * PIXELS * self.width + x * PIXELS]
    }

    fn band(&self, top: usize, bottom: usize) -> &[[f64; 4]] {
        &self.pixels[top * PIXELS * self.width..bottom * PIXELS * self.width]
    }

    fn most(&self) -> f64 {
        self.pixels.iter().map(|inks| inks.iter().sum()).fold(0.0, f64::max)
    }
}

/// Every kind of transparency, each in a band of its own, over dark colours.
pub const VEILED: &str = r##"<linearGradient id="fade"><stop stop-color="#003"/><stop offset="1" stop-color="#400" stop-opacity="0"/></linearGradient>
<linearGradient id="grey"><stop stop-color="#fff"/><stop offset="1" stop-color="#222"/></linearGradient>
<mask id="mask"><rect width="60" height="252" fill="url(#grey)"/><image y="62" width="9" height="9" href="veil.png"/></mask>
<pattern id="dots" width="6" height="6" patternUnits="userSpaceOnUse"><rect width="3" height="3" fill="#020" opacity=".5"/></pattern>
<rect width="60" height="140" fill="#102040"/>
<rect y="0" width="60" height="18" fill="#300" fill-opacity=".6"/>
<rect y="20" width="60" height="18" fill="url(#fade)"/>
<g opacity=".5"><rect y="40" width="40" height="18" fill="#f00"/><rect x="20" y="40" width="40" height="18" fill="#0f0"/></g>
<rect y="60" width="60" height="18" fill="#fc0" mask="url(#mask)"/>
<rect y="80" width="60" height="18" fill="url(#dots)"/>
<rect y="100" width="60" height="18" fill="#802010" style="mix-blend-mode: multiply"/>
<image y="120" width="18" height="18" href="veil.png"/>
<text x="4" y="160" font-size="9" style="text-shadow: 1px 1px 2px #c00">{{ name }}</text>
<text x="4" y="180" font-size="9" opacity=".6">Faint</text>"##;

pub fn veiled() -> Folder {
    let folder = deck(VEILED, "cards: [{name: Shadowed}]");
    folder.write("veil.png", png(image::RgbaImage::from_fn(48, 48, |x, _| [10, 0, 30, x as u8 * 5].into())));
    folder
}

#[test]
#[ignore = "needs gs"]
fn black_text_and_fine_lines_are_on_the_black_plate_alone() {
    let body = r##"<text x="9" y="20" font-size="16">{{ name }}</text>
<text x="9" y="40" font-size="16" fill="#231f20">Nearly black</text>
<path d="M9 50h160" stroke="#000" stroke-width="1.5"/>
<text x="9" y="80" font-size="16" fill="#777">Grey</text>
<text x="9" y="100" font-size="16">Under glass</text><rect y="85" width="60" height="20" fill="#fff" opacity=".2"/>
<rect y="200" width="180" height="52"/>"##;
    for standard in STANDARDS {
        let plates = Plates::of(&deck(body, "cards: [{name: Black}]"), &["--pdf", standard]);
        assert!(plates.band(0, 190).iter().all(|inks| inks[..3] == [0.0; 3]), "{standard}");
        let darkest = |top, bottom| plates.band(top, bottom).iter().map(|inks| inks[3]).fold(0.0, f64::max);
        let found = [darkest(0, 24), darkest(26, 46), darkest(47, 54), darkest(60, 84), darkest(88, 104)];
        assert_close(&found, &[100.0, 100.0, 100.0, 66.0, 100.0], 3.0);
        assert!(plates.at(90, 220).iter().all(|ink| *ink > 50.0), "a broad black has every ink");
    }
}

#[test]
#[ignore = "needs gs and transicc"]
fn colours_and_pictures_have_the_inks_that_lcms2_gives() {
    let mut dice = fastrand::Rng::with_seed(5);
    let mut colours: Vec<[u8; 3]> =
        vec![[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0], [0; 3], [128; 3], [244, 239, 226]];
    colours.resize_with(18, || [dice.u8(..), dice.u8(..), dice.u8(..)]);
    let mut body = r#"<image y="100" width="180" height="50" preserveAspectRatio="none" href="a.png"/>"#.to_owned();
    for (index, [red, green, blue]) in colours.iter().enumerate() {
        body += &format!(r#"<rect x="{}" width="10" height="50" fill="rgb({red},{green},{blue})"/>"#, index * 10);
    }
    let folder = deck(&body, "cards: [{}]");
    folder.write("a.png", png(image::RgbImage::from_fn(180, 4, |x, _| colours[x as usize / 10].into())));
    let wanted = lcms(&folder, "*sRGB", &coated(), &colours.iter().map(|colour| &colour[..]).collect::<Vec<_>>());
    let plates = Plates::of(&folder, &["--pdf", "x-4"]);
    for (index, wanted) in wanted.iter().enumerate() {
        assert_close(&plates.at(index * 10 + 5, 25), wanted, 3.0);
        assert_close(&plates.at(index * 10 + 5, 125), wanted, 3.0);
    }
}

#[test]
#[ignore = "needs gs"]
fn flattening_keeps_the_look_and_no_point_passes_the_ink_limit() {
    let folder = veiled();
    let [flat, live] = STANDARDS.map(|standard| Plates::of(&folder, &["--pdf", standard, "--ink-limit", "240"]));
    // Each ink is rounded to one level in 255 when it is blended.
    assert!(flat.most() <= 241.0 && live.most() <= 241.0 && flat.most() > 235.0, "{} and {}", flat.most(), live.most());
    for y in [9, 29, 49, 75, 109, 129] {
        for x in [12, 30, 52] {
            assert_close(&flat.at(x, y), &live.at(x, y), 4.0);
        }
    }
}

#[test]
#[ignore = "needs gs"]
fn a_jpeg_keeps_to_the_ink_limit_too() {
    let folder = deck(WHOLE_CARD, "cards: [{art: a.png}]");
    let mut night = painting(240, 320);
    image::imageops::colorops::brighten_in_place(&mut night, -70);
    folder.write("a.png", png(night));
    let most = Plates::of(&folder, &["--pdf", "x-1a", "--ink-limit", "240", "--jpeg", "70"]).most();
    assert!((220.0..=240.0).contains(&most), "{most}");
    assert!(folder.pdf("a.pdf").pages[0].pictures[0].bytes.starts_with(b"\xff\xd8"));
}

#[test]
#[ignore = "needs gs"]
fn given_inks_are_kept_unless_they_pass_the_limit() {
    let body = r##"<rect width="20" height="20" fill="device-cmyk(0 100% 100% 0)"/>
<rect x="20" width="20" height="20" style="fill:#009fe3 icc-color(Coated, 1, 0, 0, 0.1)"/>
<rect x="40" width="20" height="20" data-set-fill="tint"/>
<rect x="60" width="20" height="20" fill="device-cmyk(1, 1, 1, 1)"/>
<image y="30" width="20" height="20" href="light.jpg"/><image x="60" y="30" width="20" height="20" href="heavy.jpg"/>
<rect y="45" width="20" height="5" opacity=".01"/>"##;
    let folder = deck(body, "cards: [{tint: 'device-cmyk(0.2 0 0.4 0)'}]");
    folder.write("light.jpg", cmyk_jpeg([10, 20, 30, 40], jpeg_encoder::ColorType::CmykAsYcck));
    folder.write("heavy.jpg", cmyk_jpeg([90, 90, 90, 90], jpeg_encoder::ColorType::Cmyk));
    for standard in STANDARDS {
        let plates = Plates::of(&folder, &["--pdf", standard]);
        assert_close(&plates.at(10, 10), &[0.0, 100.0, 100.0, 0.0], 0.5);
        assert_close(&plates.at(30, 10), &[100.0, 0.0, 0.0, 10.0], 0.5);
        assert_close(&plates.at(50, 10), &[20.0, 0.0, 40.0, 0.0], 0.5);
        assert_close(&plates.at(10, 35), &[10.0, 20.0, 30.0, 40.0], 1.0);
        assert_close(&plates.at(10, 47), &[10.0, 20.0, 30.0, 40.6], 1.5);
        assert_close(&[plates.at(70, 10).iter().sum(), plates.at(70, 40).iter().sum()], &[299.0; 2], 1.1);
    }
}

#[test]
#[ignore = "needs gs"]
fn inks_change_only_where_the_template_asks() {
    let body = r##"<!-- <rect fill="#ffffff icc-color(Coated, 0, 0, 0.1, 0)"/> -->
<rect width="180" height="100" fill="device-cmyk(0 0 0 100%)"/>
<circle cx="20" cy="20" r="10" fill="#888" style="mix-blend-mode: screen"/>
<rect x="100" y="60" width="40" height="20" opacity=".01"/>
<rect y="100" width="180" height="20" fill="#fff"/>
<path d="M10 130h50v50h-50z M70 130v50h50v-50z"/><rect x="10" y="190" width="50" height="50"/>"##;
    for standard in STANDARDS {
        let plates = Plates::of(&deck(body, "cards: [{name: A}]"), &["--pdf", standard]);
        assert!(plates.at(20, 20)[3] < 60.0, "the blend lightens");
        assert_close(&plates.at(11, 11), &[0.0, 0.0, 0.0, 100.0], 0.5);
        assert_close(&plates.at(120, 70), &[0.0, 0.0, 0.0, 100.0], 1.5);
        assert_close(&plates.at(90, 110), &[0.0; 4], 0.5);
        assert_close(&plates.at(90, 150), &plates.at(30, 210), 0.5);
    }
    let worked_out = deck(r#"<rect width="9" height="9" fill="device-cmyk(0 0 0 {{ k }}%)"/>"#, "cards: [{k: 90}]");
    worked_out.run(&with(&FRONTS, &["--pdf", "x-4"])).ok().says("put together by an expression");
}

#[test]
#[ignore = "needs gs"]
fn a_watermark_hides_no_words() {
    let body = r#"<text x="20" y="60" font-size="40">{{ name }}</text><text x="5" y="70" font-size="90" opacity=".15">MMM</text>"#;
    let darkest = |body: &str| {
        let plates = Plates::of(&deck(body, "cards: [{name: Illi}]"), &["--pdf", "x-1a"]);
        plates.band(20, 70).iter().filter(|inks| inks[3] > 70.0).count() as f64
    };
    let alone = darkest(&body[..body.rfind("<text").unwrap()]);
    assert!(alone > 500.0 && darkest(body) > alone * 0.9, "{alone} {}", darkest(body));
}
