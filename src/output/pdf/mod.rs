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
mod survey;
mod text;

use std::io::{self, Write};

use pdf_writer::{Name, Ref, TextStr};
use rayon::prelude::*;

use crate::frame::{Frame, Transform};
use crate::geom::{Rect, Size};
use crate::progress::Task;
use crate::sheet::Flip;
use file::{File, Queued};
use resources::Prepared;
use survey::Survey;

/// How many pages are held encoded at a time.
const PAGE_BATCH: usize = 128;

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
    pub encoding: Encoding,
}

/// How what is on the pages is stored.
#[derive(Clone, Default)]
pub struct Encoding {
    /// The quality at which photographs and paintings are stored as JPEG, if they are.
    pub jpeg: Option<u8>,
}

impl Document {
    pub fn new(title: String, pages: Vec<Page>, flip: Option<Flip>) -> Self {
        Self { title, pages, flip, encoding: Encoding::default() }
    }

    pub fn has_pictures(&self) -> bool {
        !Survey::of(self.pages.iter().map(|page| &page.frame)).pictures.is_empty()
    }
}

pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let survey = Survey::of(document.pages.iter().map(|page| &page.frame));
    let task = Task::start("Writing the PDF", document.pages.len() + survey.pictures.len());
    let mut file = File::start(out)?;
    let catalog = file.reserve();
    let tree = file.reserve();
    let info = file.reserve();
    let mut kids = Vec::with_capacity(document.pages.len());
    for pages in document.pages.chunks(PAGE_BATCH) {
        // PDF's `y` runs up.
        let upright = |page: &Page| Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, page.size.height.to_f32());
        let streams: Vec<content::Stream> =
            pages.par_iter().map(|page| content::encode(&page.frame, upright(page), &survey)).collect();
        for (page, stream) in pages.iter().zip(streams) {
            kids.push(write_page(&mut file, page, stream, tree)?);
        }
        task.advance(pages.len());
        write_waiting(&mut file, &survey, &document.encoding, &task)?;
    }
    file.object(tree, |chunk| {
        chunk.pages(tree).count(kids.len() as i32).kids(kids.iter().copied());
    })?;
    file.object(info, |chunk| {
        chunk
            .indirect(info)
            .dict()
            .pair(Name(b"Title"), TextStr(&document.title))
            .pair(Name(b"Producer"), TextStr("coverstock"));
    })?;
    file.object(catalog, |chunk| {
        let duplex: &[u8] = match document.flip {
            Some(Flip::LongEdge) => b"DuplexFlipLongEdge",
            Some(Flip::ShortEdge) => b"DuplexFlipShortEdge",
            None => b"Simplex",
        };
        let mut dict = chunk.indirect(catalog).dict();
        dict.pair(Name(b"Type"), Name(b"Catalog")).pair(Name(b"Pages"), tree);
        dict.insert(Name(b"ViewerPreferences"))
            .dict()
            .pair(Name(b"PrintScaling"), Name(b"None"))
            .pair(Name(b"Duplex"), Name(duplex));
    })?;
    file.finish(catalog, info)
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
                prepared = each.map(|queued| queued.resource.prepare(survey, encoding)).collect();
            });
            for (Queued { id, resource }, prepared) in ready {
                resource.write(id, prepared?, survey, file)?;
                task.advance(usize::from(resource.pixel_count() > 0));
            }
            io::Result::Ok(())
        })?;
        ready = batch.into_iter().zip(prepared).collect();
    }
}

fn write_page(file: &mut File<'_>, page: &Page, stream: content::Stream, tree: Ref) -> io::Result<Ref> {
    let id = file.reserve();
    let contents = file.shared_stream(&stream.bytes)?;
    let resources = file.resources(stream.resources)?;
    let whole = pdf_writer::Rect::new(0.0, 0.0, page.size.width.to_f32(), page.size.height.to_f32());
    file.object(id, |chunk| {
        let mut dict = chunk.page(id);
        dict.parent(tree).media_box(whole).contents(contents).pair(Name(b"Resources"), resources);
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
