//! What the files for real instruction sets share.

/// Defines methods of `Simd` or `Sixteen` whose bodies are intrinsics.
macro_rules! intrinsics {
    ($($name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $kind),*) $(-> $result)? {
            // SAFETY: `self` exists only where the processor has these instructions, and every pointer comes from a
            // slice that is cut to the length of the access.
            unsafe { $body }
        }
    )*};
}

pub(super) use intrinsics;

/// For each lane mask, the shuffle that moves the chosen lanes to the front (left-packing). The shuffle moves `PARTS`
/// elements, of which each lane has an equal number.
pub(super) const fn packing<const MASKS: usize, const PARTS: usize>() -> [[u8; PARTS]; MASKS] {
    let width = PARTS / MASKS.ilog2() as usize;
    let mut table = [[0; PARTS]; MASKS];
    let mut mask = 0;
    while mask < MASKS {
        let mut part = 0;
        let mut kept = 0;
        while part < PARTS {
            table[mask][kept] = part as u8;
            kept += mask >> (part / width) & 1;
            part += 1;
        }
        mask += 1;
    }
    table
}
