//! Arrays that are indexed by an enum.

/// Lets an enum with `$len` variants index an array that has an item for each, in the order of the variants.
macro_rules! index_by {
    ($name:ty, $len:literal) => {
        impl<T> std::ops::Index<$name> for [T; $len] {
            type Output = T;

            #[inline(always)]
            fn index(&self, index: $name) -> &T {
                &self[index as usize]
            }
        }
    };
}

pub(super) use index_by;
