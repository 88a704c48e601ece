//! The PDF file: objects streamed out as they are made, each distinct one once.

use std::collections::VecDeque;
use std::io::{self, Write};

use pdf_writer::{Chunk, Dict, Filter, Name, Ref, Settings};
use rustc_hash::FxHashMap;

use super::resources::{Category, Resource};
use crate::frame::{Digest, Id};

/// How many resources are prepared at a time. There are fewer once their pictures have this many pixels.
const BATCH_RESOURCES: usize = 8;
const BATCH_PIXELS: u64 = 48_000_000;
/// What comes before a resource's number in its name.
pub const NAME_PREFIX: &str = "R";

pub struct File<'a> {
    out: &'a mut dyn Write,
    position: u64,
    /// Where each object starts, by its number less one.
    offsets: Vec<u64>,
    known: FxHashMap<Id, Ref>,
    /// Resources that have a number and are not yet written.
    waiting: VecDeque<Queued>,
    /// Hashes what is written, to give the file an ID.
    hasher: xxhash_rust::xxh3::Xxh3,
}

/// A resource that has its object number.
pub struct Queued {
    pub id: Ref,
    pub resource: Resource,
}

/// An object number, and whether it was given out just now.
struct Numbered {
    id: Ref,
    is_new: bool,
}

/// An entry of a resource dictionary.
struct Entry {
    category: Category,
    id: Ref,
}

/// The name by which a stream calls its resource number `index`.
fn local_name(index: usize) -> String {
    format!("{NAME_PREFIX}{index}")
}

impl<'a> File<'a> {
    pub fn start(out: &'a mut dyn Write, version: &str) -> io::Result<Self> {
        let mut file = Self {
            out,
            position: 0,
            offsets: Vec::new(),
            known: FxHashMap::default(),
            waiting: VecDeque::new(),
            hasher: Default::default(),
        };
        file.put(format!("%PDF-{version}\n").as_bytes())?;
        // The comment of high bytes tells programs that the file is binary.
        file.put(b"%\xe2\xe3\xcf\xd3\n")?;
        Ok(file)
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.position += bytes.len() as u64;
        self.hasher.update(bytes);
        self.out.write_all(bytes)
    }

    pub fn reserve(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    /// Writes the one object, numbered `id`, that `fill` makes.
    pub fn object(&mut self, id: Ref, fill: impl FnOnce(&mut Chunk)) -> io::Result<()> {
        let mut chunk = Chunk::with_settings(Settings { pretty: false });
        fill(&mut chunk);
        self.offsets[id.get() as usize - 1] = self.position;
        self.put(chunk.as_bytes())
    }

    fn number(&mut self, key: Id) -> Numbered {
        match self.known.get(&key) {
            Some(id) => Numbered { id: *id, is_new: false },
            None => {
                let id = self.reserve();
                self.known.insert(key, id);
                Numbered { id, is_new: true }
            }
        }
    }

    /// The number of a resource, which is queued for writing if it is new.
    pub fn refer(&mut self, resource: Resource) -> Ref {
        let Numbered { id, is_new } = self.number(resource.key());
        if is_new {
            self.waiting.push_back(Queued { id, resource });
        }
        id
    }

    /// The next few resources that are to be written.
    pub fn take_waiting(&mut self) -> Vec<Queued> {
        let mut batch = Vec::new();
        let mut pixels = 0;
        while batch.len() < BATCH_RESOURCES
            && pixels < BATCH_PIXELS
            && let Some(queued) = self.waiting.pop_front()
        {
            pixels += queued.resource.pixel_count();
            batch.push(queued);
        }
        batch
    }

    /// A stream of compressed bytes.
    pub fn shared_stream(&mut self, bytes: &[u8]) -> io::Result<Ref> {
        let Numbered { id, is_new } = self.number(Digest::of_bytes(bytes));
        if is_new {
            self.object(id, |chunk| {
                chunk.stream(id, bytes).filter(Filter::FlateDecode);
            })?;
        }
        Ok(id)
    }

    /// The dictionary that names a stream's resources.
    pub fn resources(&mut self, resources: Vec<Resource>) -> io::Result<Ref> {
        let mut entries = Vec::with_capacity(resources.len());
        for resource in resources {
            entries.push(Entry { category: resource.category(), id: self.refer(resource) });
        }
        let numbers: Vec<u8> = entries.iter().flat_map(|entry| entry.id.get().to_le_bytes()).collect();
        let Numbered { id, is_new } = self.number(Digest::default().bytes(b"resources").bytes(&numbers).finish());
        if is_new {
            self.object(id, |chunk| write_entries(chunk.indirect(id).dict(), &entries))?;
        }
        Ok(id)
    }

    /// A hash of all that has been written.
    pub fn digest(&self) -> u128 {
        self.hasher.digest128()
    }

    pub fn finish(self, catalog: Ref, info: Ref) -> io::Result<()> {
        // Object 0 is in the table too.
        let size = self.offsets.len() + 1;
        write!(self.out, "xref\n0 {size}\n0000000000 65535 f \n")?;
        for offset in &self.offsets {
            writeln!(self.out, "{offset:010} 00000 n ")?;
        }
        let root = catalog.get();
        let info = info.get();
        let id = self.digest();
        writeln!(self.out, "trailer\n<</Size {size}/Root {root} 0 R/Info {info} 0 R/ID[<{id:032x}><{id:032x}>]>>")?;
        writeln!(self.out, "startxref\n{}\n%%EOF", self.position)
    }
}

fn write_entries(mut dict: Dict<'_>, entries: &[Entry]) {
    for category in Category::ALL {
        if !entries.iter().any(|entry| entry.category == category) {
            continue;
        }
        let mut names = dict.insert(category.name()).dict();
        for (index, entry) in entries.iter().enumerate() {
            if entry.category == category {
                names.pair(Name(local_name(index).as_bytes()), entry.id);
            }
        }
    }
}
