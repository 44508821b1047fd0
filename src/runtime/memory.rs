//! Large arrays, and the checks that they fit. Running out of memory is an error here, never an abort.
//!
//! | function | when to call it |
//! | --- | --- |
//! | [`require`] | before the work starts, with a forecast of all its memory, so that a refusal comes at once |
//! | [`probe`] | before a step whose own allocations cannot report a failure, such as filling a `BTreeSet` |
//! | [`reserve`], [`push`], [`collect`], [`Buffer`] | for every array that grows with N, as a forecast can be wrong |

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::atomic::AtomicU64;

use bytemuck::Pod;
use memmap2::MmapMut;
use sysinfo::System;

use super::cgroup;
use crate::error::{Error, ErrorKind, Result};

/// For fewer bytes than this, it is not worth asking the system how much memory is free.
const SMALL_NEED: u64 = 64 << 20;
/// Arrays of this many bytes get their own mapping, with huge pages: one fault then brings in 2 MiB, not 4 KiB.
const MAPPED: usize = 2 << 20;
/// The bytes that must stay free after a large array is made. The small allocations around it abort if they fail.
const HEADROOM: u64 = 8 << 20;
const MB: u64 = 1_000_000;

/// Refuses work that needs more bytes than the machine, a control group or a limit on the address space allows.
pub(crate) fn require(needed: u64) -> Result<()> {
    let free = (needed > SMALL_NEED).then(available).flatten().filter(|&free| free < needed);
    let mappable = || (needed > HEADROOM / 2 && !can_map(needed)).then(|| most_mappable(needed));
    let Some(free) = free.or_else(mappable) else { return Ok(()) };
    let message = format!("too little memory: this needs {} MB, and {} MB are free", needed.div_ceil(MB), free / MB);
    Err(Error::new(ErrorKind::Memory, message))
}

/// Checks the address space for one step of the work, whose allocations would abort if they failed.
#[inline]
pub(crate) fn probe(bytes: u64) -> Result<()> {
    if bytes < MAPPED as u64 || can_map(bytes) { Ok(()) } else { Err(Error::out_of_memory()) }
}

/// The bytes that the process can still take, where the system tells.
fn available() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let on_machine = Some(system.available_memory()).filter(|_| system.total_memory() > 0);
    on_machine.into_iter().chain(cgroup::available(Path::new("/"))).min()
}

/// Whether the address space has room for `bytes` and the headroom. No page is touched.
fn can_map(bytes: u64) -> bool {
    usize::try_from(bytes.saturating_add(HEADROOM)).is_ok_and(|len| MmapMut::map_anon(len).is_ok())
}

/// The most bytes that can be mapped, to the nearest MiB below, by binary search. `refused` bytes are too many.
fn most_mappable(refused: u64) -> u64 {
    (20..=refused.ilog2()).rev().fold(0, |most, bit| if can_map(most | 1 << bit) { most | 1 << bit } else { most })
}

/// Whether an array of `bytes`, which has just been made, has left the headroom.
fn leaves_headroom(bytes: usize) -> bool {
    bytes < MAPPED / 4 || can_map(0)
}

/// Makes room for `more` items.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    if more <= items.capacity() - items.len() { Ok(()) } else { enlarge(items, more) }
}

#[cold]
fn enlarge<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    // Doubling may be refused where a smaller step still fits.
    let reserved = items.try_reserve(more).or_else(|_| items.try_reserve_exact(more.max(items.len() / 16)));
    let fits = reserved.is_ok() && leaves_headroom(items.capacity() * size_of::<T>());
    fits.then_some(()).ok_or_else(Error::out_of_memory)
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

pub(crate) fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut items = items.into_iter();
    let mut list = Vec::new();
    let known = items.size_hint().0;
    reserve(&mut list, known)?;
    list.extend(items.by_ref().take(known));
    items.try_for_each(|item| push(&mut list, item))?;
    Ok(list)
}

/// Lengthens `items` with zeros to at least `len`.
#[inline]
pub(crate) fn lengthen<T: Pod>(items: &mut Vec<T>, len: usize) -> Result<()> {
    if len > items.len() {
        reserve(items, len - items.len())?;
        items.resize(len, T::zeroed());
    }
    Ok(())
}

/// Like [`lengthen`], but grows `items` by at least half, so that growing in small steps stays cheap.
pub(crate) fn grow<T: Pod>(items: &mut Vec<T>, len: usize) -> Result<()> {
    if len > items.len() { lengthen(items, len.max(items.len() + items.len() / 2)) } else { Ok(()) }
}

/// Zeros that cost nothing until their pages are touched, for an array that has to be a `Vec`.
pub(crate) fn zeroed_vec<T: Pod>(len: usize) -> Result<Vec<T>> {
    let items = bytemuck::try_zeroed_vec::<T>(len).ok().filter(|items| leaves_headroom(size_of_val(&items[..])));
    let items = items.ok_or_else(Error::out_of_memory)?;
    #[cfg(target_os = "linux")]
    {
        let bytes: &[u8] = bytemuck::cast_slice(&items);
        let pages = bytes.get(bytes.as_ptr().align_offset(MAPPED)..).unwrap_or_default();
        // SAFETY: the range lies within the vector, and this advice changes neither its contents nor its rights.
        unsafe { libc::madvise(pages.as_ptr().cast_mut().cast(), pages.len() / MAPPED * MAPPED, libc::MADV_HUGEPAGE) };
    }
    Ok(items)
}

/// An array of fixed length. A large one has its own memory mapping, of which it uses the given number of bytes.
pub(crate) enum Buffer<T> {
    Heap(Vec<T>),
    Mapped(MmapMut, usize),
}

impl<T: Pod> Buffer<T> {
    /// A buffer of zeros. A large one takes no time until its pages are touched, so making it never delays a
    /// cancellation.
    pub(crate) fn zeroed(len: usize) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes < MAPPED {
            return Ok(Buffer::Heap(vec![T::zeroed(); len]));
        }
        // Linux aligns a mapping to huge pages when its length is a multiple of one.
        let whole_pages = bytes.checked_next_multiple_of(MAPPED).unwrap_or(bytes);
        let map = MmapMut::map_anon(whole_pages).ok().filter(|_| leaves_headroom(bytes));
        let map = map.ok_or_else(Error::out_of_memory)?;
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
        // SAFETY: an atomic has the size and the valid values of its integer, the alignment is checked above, and the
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
