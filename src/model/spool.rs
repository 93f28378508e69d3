//! A store for frames or pictures, to be read any number of times. They are kept in compressed blocks, which
//! move from memory to a nameless temporary file as they grow.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::SpooledTempFile;

use super::error::{Error, ErrorKind, Result};

const BYTES_IN_MEMORY: usize = 8 << 20;

#[derive(Debug)]
struct Block {
    /// Where it is in the file.
    bytes: Range<u64>,
    /// How many items it and the blocks before it have.
    end: usize,
}

pub(crate) struct SpoolWriter<T> {
    file: SpooledTempFile,
    blocks: Vec<Block>,
    block_bytes: usize,
    /// The items of the next block.
    pending: Vec<u8>,
    count: usize,
    item: PhantomData<fn(T)>,
}

#[derive(Debug)]
pub(crate) struct Spool<T> {
    file: Mutex<SpooledTempFile>,
    blocks: Vec<Block>,
    item: PhantomData<fn() -> T>,
}

fn failure(cause: impl std::fmt::Display) -> Error {
    let folder = std::env::temp_dir();
    Error::of(ErrorKind::Io, format!("cannot keep the frames in {}: {cause}", folder.display()))
}

impl<T: Serialize> SpoolWriter<T> {
    /// For items that will be read in order.
    pub(crate) fn for_streaming() -> Self {
        Self { block_bytes: 1 << 18, ..Self::for_picking() }
    }

    /// For items that will be read one at a time, so each is a block by itself.
    pub(crate) fn for_picking() -> Self {
        let file = SpooledTempFile::new(BYTES_IN_MEMORY);
        Self {
            file,
            blocks: Vec::new(),
            block_bytes: 0,
            pending: Vec::new(),
            count: 0,
            item: PhantomData,
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn add(&mut self, item: &T) -> Result<()> {
        postcard::to_io(item, &mut self.pending).map_err(failure)?;
        self.count += 1;
        if self.pending.len() >= self.block_bytes {
            self.end_block().map_err(failure)?;
        }
        Ok(())
    }

    fn end_block(&mut self) -> io::Result<()> {
        let start = self.file.stream_position()?;
        self.file.write_all(&lz4_flex::compress_prepend_size(&self.pending))?;
        let bytes = start..self.file.stream_position()?;
        self.blocks.push(Block { bytes, end: self.count });
        self.pending.clear();
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Arc<Spool<T>>> {
        self.end_block().map_err(failure)?;
        Ok(Arc::new(Spool { file: Mutex::new(self.file), blocks: self.blocks, item: PhantomData }))
    }
}

impl<T: DeserializeOwned> Spool<T> {
    /// The items from the one at `index` on.
    pub(crate) fn items_from(
        self: &Arc<Self>,
        index: usize,
    ) -> impl Iterator<Item = Result<T>> + use<T> {
        let first = self.blocks.partition_point(|block| block.end <= index);
        let before = first.checked_sub(1).map_or(0, |block| self.blocks[block].end);
        let spool = Arc::clone(self);
        (first..self.blocks.len()).flat_map(move |block| match spool.read_block(block) {
            Ok(items) => items
                .into_iter()
                .skip(if block == first { index - before } else { 0 })
                .map(Ok)
                .collect(),
            Err(error) => vec![Err(error)],
        })
    }

    pub(crate) fn get(self: &Arc<Self>, index: usize) -> Result<T> {
        self.items_from(index).next().unwrap_or_else(|| Err(failure("one of them is gone")))
    }

    fn read_block(&self, index: usize) -> Result<Vec<T>> {
        let packed = self.read_bytes(&self.blocks[index].bytes).map_err(failure)?;
        let unpacked = lz4_flex::decompress_size_prepended(&packed).map_err(failure)?;
        let (mut items, mut rest) = (Vec::new(), &unpacked[..]);
        while !rest.is_empty() {
            let (item, after) = postcard::take_from_bytes(rest).map_err(failure)?;
            items.push(item);
            rest = after;
        }
        Ok(items)
    }

    fn read_bytes(&self, range: &Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(range.start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::rng::Rng;

    #[test]
    fn items_come_back_from_any_index_on_also_once_they_are_on_disk() {
        let mut rng = Rng::new(1);
        let noise: Vec<u8> = (0..100_000).map(|_| rng.below(256) as u8).collect();
        let item = |index: usize| (index, serde_bytes::ByteBuf::from(noise.clone()));
        for mut writer in [SpoolWriter::for_streaming(), SpoolWriter::for_picking()] {
            (0..100).for_each(|index| writer.add(&item(index)).unwrap());
            assert!(writer.file.is_rolled());
            let spool = writer.finish().unwrap();
            for first in [0, 50, 99, 100] {
                assert!(spool.items_from(first).eq((first..100).map(item).map(Ok)), "{first}");
            }
        }
    }
}
