//! The columns of a placement, either stored in a slice or computed on demand by the construction.

use crate::board::construction::Formula;

#[derive(Clone, Copy)]
pub(crate) enum Columns<'a> {
    Stored(&'a [u32]),
    Constructed(Formula),
}

impl<'a> Columns<'a> {
    pub(crate) fn len(self) -> usize {
        match self {
            Columns::Stored(columns) => columns.len(),
            Columns::Constructed(formula) => formula.n as usize,
        }
    }

    #[inline]
    pub(crate) fn get(self, row: u32) -> u32 {
        match self {
            Columns::Stored(columns) => columns[row as usize],
            Columns::Constructed(formula) => formula.column(row),
        }
    }

    /// The columns of up to `most` rows from `first`. Computed ones are put in `scratch`.
    pub(crate) fn block(self, first: u32, most: usize, scratch: &'a mut Vec<u32>) -> &'a [u32] {
        let len = most.min(self.len() - first as usize);
        match self {
            Columns::Stored(columns) => &columns[first as usize..][..len],
            Columns::Constructed(formula) => {
                scratch.resize(len.max(scratch.len()), 0);
                formula.fill(first, &mut scratch[..len]);
                &scratch[..len]
            }
        }
    }
}
