//! Large arrays, and the check that they fit. Running out of memory is an error here, never an abort.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU64;

use bytemuck::Pod;
use memmap2::MmapMut;
use sysinfo::System;

use crate::error::{Error, Result};

/// Needs below this are not worth asking the system about.
const TRIFLE: u64 = 64 << 20;
/// Arrays of this many bytes get their own mapping, with huge pages: one fault then brings in 2 MiB, not 4 KiB.
const MAPPED: usize = 2 << 20;

/// Refuses work that needs more bytes than the machine, or the process's control group, has free.
pub(crate) fn require(needed: u64) -> Result<()> {
    match (needed > TRIFLE).then(available).flatten() {
        Some(available) if needed > available => Err(Error::Memory { needed, available: Some(available) }),
        _ => Ok(()),
    }
}

/// The bytes that the process can still take, where the system tells.
pub(crate) fn available() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    // A control group's own "free" figure counts the page cache as used, though it is given up on demand.
    let in_group = system.cgroup_limits().map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss));
    Some(system.available_memory().min(in_group)).filter(|_| system.total_memory() > 0)
}

/// Lengthens `items` with zeros to at least `len`, and by half at least, so that growing in small steps stays cheap.
pub(crate) fn grow<T: Pod>(items: &mut Vec<T>, len: usize) -> Result<()> {
    if len > items.len() {
        let len = len.max(items.len() + items.len() / 2);
        let refused = |_| Error::Memory { needed: (len * size_of::<T>()) as u64, available: None };
        items.try_reserve_exact(len - items.len()).map_err(refused)?;
        items.resize(len, T::zeroed());
    }
    Ok(())
}

/// An array of fixed length.
pub(crate) enum Buffer<T> {
    Heap(Vec<T>),
    Mapped(MmapMut, usize),
}

impl<T: Pod> Buffer<T> {
    /// Zeros. A large buffer costs nothing until its pages are touched, so its users can be cancelled as they go.
    pub(crate) fn zeroed(len: usize) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes < MAPPED {
            return Ok(Buffer::Heap(vec![T::zeroed(); len]));
        }
        // Linux aligns a mapping to huge pages when its length is a multiple of one.
        let whole_pages = bytes.checked_next_multiple_of(MAPPED).unwrap_or(bytes);
        let map =
            MmapMut::map_anon(whole_pages).map_err(|_| Error::Memory { needed: bytes as u64, available: None })?;
        // Only advice: without huge pages the buffer works the same.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Buffer::Mapped(map, bytes))
    }
}

impl Buffer<u64> {
    /// The words, for several threads at once.
    pub(crate) fn as_atomic(&mut self) -> &[AtomicU64] {
        let words = self.as_mut_ptr().cast::<AtomicU64>();
        assert!(words.is_aligned());
        // SAFETY: `AtomicU64` has the size and the valid values of `u64`, the alignment is checked above, and the
        // exclusive borrow of `self` keeps every other access away for as long as the result lives.
        unsafe { std::slice::from_raw_parts(words, self.len()) }
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Buffer::Heap(Vec::new())
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Buffer::Heap(items) => items,
            Buffer::Mapped(map, bytes) => bytemuck::cast_slice(&map[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Buffer::Heap(items) => items,
            Buffer::Mapped(map, bytes) => bytemuck::cast_slice_mut(&mut map[..*bytes]),
        }
    }
}
