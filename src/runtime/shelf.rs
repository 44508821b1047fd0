//! A reorder buffer: results arrive in any order, and leave in the order in which their places were reserved.

use std::collections::VecDeque;

pub(crate) struct Shelf<T> {
    /// For each place from number `first` on: its bytes, and its result once that has come.
    places: VecDeque<(usize, Option<T>)>,
    first: u64,
    /// Of all places together.
    pub(crate) bytes: usize,
}

impl<T> Shelf<T> {
    pub(crate) fn new() -> Self {
        Shelf { places: VecDeque::new(), first: 0, bytes: 0 }
    }

    /// The places that are reserved or filled.
    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    /// Adds a place at the end, which counts for so many bytes until it is taken. Returns its number.
    pub(crate) fn reserve(&mut self, bytes: usize) -> u64 {
        self.bytes += bytes;
        self.places.push_back((bytes, None));
        self.first + self.places.len() as u64 - 1
    }

    /// Fills a place, which then counts for so many bytes more.
    pub(crate) fn put(&mut self, number: u64, bytes: usize, result: T) {
        let place = &mut self.places[(number - self.first) as usize];
        *place = (place.0 + bytes, Some(result));
        self.bytes += bytes;
    }

    /// Whether the first place is reserved, and its result has not come.
    pub(crate) fn is_waiting(&self) -> bool {
        self.places.front().is_some_and(|(_, result)| result.is_none())
    }

    /// The result in the first place, if it has come.
    pub(crate) fn take(&mut self) -> Option<T> {
        let (bytes, result) = self.places.pop_front_if(|(_, result)| result.is_some())?;
        self.first += 1;
        self.bytes -= bytes;
        result
    }
}
