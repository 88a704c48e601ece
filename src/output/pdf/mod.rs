//! Frames to PDF. Art that is drawn more than once, pictures and fonts are each stored once.
//!
//! Streams are encoded on every core and written in a fixed order, so the bytes do not depend on how many there are.

mod content;
mod file;
mod fonts;
mod gradients;
mod images;
mod numbers;
mod resources;
mod space;
mod standard;
mod survey;
mod text;

use std::io::{self, Write};
use std::sync::Arc;

use pdf_writer::{Dict, Name, Ref, TextStr};
use rayon::prelude::*;

use crate::frame::{Digest, Frame, Transform};
use crate::geom::{Length, Rect, Size};
use crate::memo::Memo;
use crate::press::{Prepress, Press, Standard};
use crate::progress::Task;
use crate::sheet::Flip;
use file::{File, Queued};
use resources::Prepared;
use space::Space;
use standard::Declaration;
use survey::Survey;

/// How many pages are held encoded at a time.
const PAGE_BATCH: usize = 128;
const PRODUCER: &str = "coverstock";

pub struct Page {
    pub size: Size,
    /// In points from the top left corner.
    pub frame: Frame,
    /// The TrimBox, for a page that is one card. The whole page is then its BleedBox.
    pub trim: Option<Rect>,
}

pub struct Document {
    pub title: String,
    pub pages: Vec<Page>,
    /// What the print dialog should start from; `None` is one-sided.
    pub flip: Option<Flip>,
    /// Whether each back comes before its front.
    pub is_back_first: bool,
    pub encoding: Encoding,
}

/// How what is on the pages is stored.
#[derive(Clone, Default)]
pub struct Encoding {
    /// The quality at which photographs and paintings are stored as JPEG, if they are.
    pub jpeg: Option<u8>,
    /// With none, the PDF is RGB.
    pub press: Option<Arc<Press>>,
}

impl Document {
    pub fn new(title: String, pages: Vec<Page>, flip: Option<Flip>) -> Self {
        Self { title, pages, flip, is_back_first: false, encoding: Encoding::default() }
    }

    pub fn has_pictures(&self) -> bool {
        !Survey::of(self.pages.iter().map(|page| &page.frame)).pictures.is_empty()
    }
}

impl Encoding {
    fn space(&self) -> Space<'_> {
        self.press.as_ref().map_or(Space::Rgb, |press| Space::Inks(&press.separation))
    }
}

pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let encoding = &document.encoding;
    let press = encoding.press.as_deref();
    let pages = match press {
        Some(press) => &for_press(&document.pages, press),
        None => &document.pages,
    };
    let survey = Survey::of(pages.iter().map(|page| &page.frame));
    let task = Task::start("Writing the PDF", pages.len() + survey.pictures.len());
    let mut file = File::start(out, standard::version(press))?;
    let catalog = file.reserve();
    let tree = file.reserve();
    let info = file.reserve();
    let mut kids = Vec::with_capacity(pages.len());
    for pages in pages.chunks(PAGE_BATCH) {
        // PDF's `y` runs up.
        let upright = |page: &Page| Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, page.size.height.to_f32());
        // Most decks' pages of backs are all the same.
        let encoded = Memo::default();
        let encode = |page: &Page| {
            let key = Digest::default().id(Digest::of(&page.frame)).transform(upright(page)).finish();
            encoded.get(&key, || content::encode(&page.frame, upright(page), &survey, encoding.space()))
        };
        let streams: Vec<content::Stream> = pages.par_iter().map(encode).collect();
        for (page, stream) in pages.iter().zip(streams) {
            kids.push(write_page(&mut file, page, stream, tree, press)?);
        }
        task.advance(pages.len());
        write_waiting(&mut file, &survey, encoding, &task)?;
    }
    let declaration = press.map(|press| Declaration::new(press, document, &mut file)).transpose()?;
    write_waiting(&mut file, &survey, encoding, &task)?;
    file.object(tree, |chunk| {
        chunk.pages(tree).count(kids.len() as i32).kids(kids.iter().copied());
    })?;
    file.object(info, |chunk| {
        let mut dict = chunk.indirect(info).dict();
        dict.pair(Name(b"Title"), TextStr(&standard::title(document))).pair(Name(b"Producer"), TextStr(PRODUCER));
        if let Some(declaration) = &declaration {
            declaration.write_info(&mut dict);
        }
    })?;
    file.object(catalog, |chunk| {
        let mut dict = chunk.indirect(catalog).dict();
        dict.pair(Name(b"Type"), Name(b"Catalog")).pair(Name(b"Pages"), tree);
        match &declaration {
            Some(declaration) => declaration.write_catalog(&mut dict),
            // These are newer than either standard, and a press has no print dialog.
            None => write_preferences(dict.insert(Name(b"ViewerPreferences")).dict(), document.flip),
        }
    })?;
    file.finish(catalog, info)
}

fn for_press(pages: &[Page], press: &Press) -> Vec<Page> {
    let task = Task::start("Preparing for the press", pages.len());
    let prepress = Prepress::new(press);
    let prepared = |page: &Page| {
        let frame = prepress.page(&page.frame, page.size.into());
        task.advance(1);
        // Every page of a PDF/X has a TrimBox.
        let whole = Rect { x: Length::ZERO, y: Length::ZERO, width: page.size.width, height: page.size.height };
        Page { size: page.size, frame, trim: page.trim.or(Some(whole)) }
    };
    pages.par_iter().map(prepared).collect()
}

fn write_preferences(mut dict: Dict<'_>, flip: Option<Flip>) {
    let duplex: &[u8] = match flip {
        Some(Flip::LongEdge) => b"DuplexFlipLongEdge",
        Some(Flip::ShortEdge) => b"DuplexFlipShortEdge",
        None => b"Simplex",
    };
    dict.pair(Name(b"PrintScaling"), Name(b"None")).pair(Name(b"Duplex"), Name(duplex));
}

/// Writes the resources that have been referred to, and those that they refer to in turn. While one batch is written,
/// the other cores prepare the next.
fn write_waiting(file: &mut File<'_>, survey: &Survey, encoding: &Encoding, task: &Task) -> io::Result<()> {
    let mut ready: Vec<(Queued, io::Result<Prepared>)> = Vec::new();
    loop {
        let batch = file.take_waiting();
        if batch.is_empty() && ready.is_empty() {
            return Ok(());
        }
        let mut prepared = Vec::new();
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| {
                let each = batch.par_iter().with_max_len(1);
                prepared =
                    each.map(|queued| queued.resource.prepare(survey, encoding.space(), encoding.jpeg)).collect();
            });
            for (Queued { id, resource }, prepared) in ready {
                resource.write(id, prepared?, survey, encoding.space(), file)?;
                task.advance(usize::from(resource.pixel_count() > 0));
            }
            io::Result::Ok(())
        })?;
        ready = batch.into_iter().zip(prepared).collect();
    }
}

fn write_page(
    file: &mut File<'_>,
    page: &Page,
    stream: content::Stream,
    tree: Ref,
    press: Option<&Press>,
) -> io::Result<Ref> {
    let id = file.reserve();
    let contents = file.shared_stream(&stream.bytes)?;
    let resources = file.resources(stream.resources)?;
    let whole = pdf_writer::Rect::new(0.0, 0.0, page.size.width.to_f32(), page.size.height.to_f32());
    file.object(id, |chunk| {
        let mut dict = chunk.page(id);
        dict.parent(tree).media_box(whole).contents(contents).pair(Name(b"Resources"), resources);
        // Without this, a viewer would blend transparency in its screen's colours and not as the press does.
        if press.is_some_and(|press| press.standard == Standard::X4) {
            dict.group().transparency().color_space().device_cmyk();
        }
        if let Some(trim) = page.trim {
            let up = |y| (page.size.height - y).to_f32();
            dict.bleed_box(whole).trim_box(pdf_writer::Rect::new(
                trim.x.to_f32(),
                up(trim.bottom()),
                trim.right().to_f32(),
                up(trim.y),
            ));
        }
    })?;
    Ok(id)
}
