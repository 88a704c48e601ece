//! The PDF file: objects streamed out as they are made, each distinct one once.

use std::collections::VecDeque;
use std::io::{self, Write};

use pdf_writer::{Chunk, Filter, Name, Ref, Settings};
use rustc_hash::FxHashMap;

use super::resources::Resource;
use crate::frame::{Digest, Id};

pub struct File<'a> {
    out: &'a mut dyn Write,
    position: u64,
    /// Where each object starts, by its number less one.
    offsets: Vec<u64>,
    known: FxHashMap<Id, Ref>,
    /// Resources that have a number and are not yet written.
    waiting: VecDeque<(Ref, Resource)>,
    /// Hashes what is written, to give the file an ID.
    hasher: xxhash_rust::xxh3::Xxh3,
}

/// The name by which a stream calls its resource number `index`.
pub fn local_name(index: usize) -> String {
    format!("R{index}")
}

impl<'a> File<'a> {
    pub fn start(out: &'a mut dyn Write) -> io::Result<Self> {
        let mut file = Self {
            out,
            position: 0,
            offsets: Vec::new(),
            known: FxHashMap::default(),
            waiting: VecDeque::new(),
            hasher: Default::default(),
        };
        file.put(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n").map(|()| file)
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

    /// The number for `key`, and whether it is new.
    fn number(&mut self, key: Id) -> (Ref, bool) {
        match self.known.get(&key) {
            Some(id) => (*id, false),
            None => {
                let id = self.reserve();
                self.known.insert(key, id);
                (id, true)
            }
        }
    }

    /// The number of a resource, which is queued for writing if it is new.
    pub fn refer(&mut self, resource: Resource) -> Ref {
        let (id, is_new) = self.number(resource.key());
        self.waiting.extend(is_new.then_some((id, resource)));
        id
    }

    pub fn take_waiting(&mut self, most: usize) -> Vec<(Ref, Resource)> {
        self.waiting.drain(..most.min(self.waiting.len())).collect()
    }

    /// A stream of compressed bytes.
    pub fn shared_stream(&mut self, bytes: &[u8]) -> io::Result<Ref> {
        let (id, is_new) = self.number(Digest::of_bytes(bytes));
        if is_new {
            self.object(id, |chunk| {
                chunk.stream(id, bytes).filter(Filter::FlateDecode);
            })?;
        }
        Ok(id)
    }

    /// The dictionary that names a stream's resources.
    pub fn resources(&mut self, resources: Vec<Resource>) -> io::Result<Ref> {
        let entries: Vec<(&[u8], Ref)> =
            resources.into_iter().map(|resource| (resource.category(), self.refer(resource))).collect();
        let numbers: Vec<u8> = entries.iter().flat_map(|(_, id)| id.get().to_le_bytes()).collect();
        let (id, is_new) = self.number(Digest::default().bytes(b"resources").bytes(&numbers).finish());
        if is_new {
            self.object(id, |chunk| {
                let mut dict = chunk.indirect(id).dict();
                for category in
                    Resource::CATEGORIES.into_iter().filter(|category| entries.iter().any(|(own, _)| own == category))
                {
                    let mut names = dict.insert(Name(category)).dict();
                    for (index, (_, id)) in entries.iter().enumerate().filter(|(_, (own, _))| *own == category) {
                        names.pair(Name(local_name(index).as_bytes()), *id);
                    }
                }
            })?;
        }
        Ok(id)
    }

    pub fn finish(self, catalog: Ref, info: Ref) -> io::Result<()> {
        let (size, id) = (self.offsets.len() + 1, self.hasher.digest128());
        write!(self.out, "xref\n0 {size}\n0000000000 65535 f \n")?;
        self.offsets.iter().try_for_each(|offset| writeln!(self.out, "{offset:010} 00000 n "))?;
        let (root, info, start) = (catalog.get(), info.get(), self.position);
        write!(
            self.out,
            "trailer\n<</Size {size}/Root {root} 0 R/Info {info} 0 R/ID[<{id:032x}><{id:032x}>]>>\nstartxref\n{start}\n%%EOF\n"
        )
    }
}
