//! Every back end against the portable one of the same width.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::portable::Portable;
use super::*;

fn results<S: Simd>(simd: S, x: &[u64], y: &[u64], lanes: u32, by: u32) -> Vec<u64> {
    let (a, b) = (simd.load64(x), simd.load64(y));
    let halves: Vec<u32> = x.iter().map(|&word| word as u32).collect();
    let vectors = [
        simd.splat32(lanes),
        simd.splat64(x[0]),
        simd.load32(&halves),
        simd.and(a, b),
        simd.or(a, b),
        simd.xor(a, b),
        simd.without(a, b),
        simd.sub32(a, b),
        simd.sub64(a, b),
        simd.mul32(a, b),
        simd.shl32(a, by % 32),
        simd.shr32(a, by % 32),
        simd.shl64(a, by),
        simd.shr64(a, by),
    ];
    let mut all = vec![];
    let mut words = [0; 8];
    let mut halves = [0; 16];
    for vector in vectors {
        simd.store64(&mut words, vector);
        all.extend(words);
    }
    let (lanes32, lanes64) = (lanes & first_lanes(99, 2 * S::WORDS), lanes & first_lanes(99, S::WORDS));
    simd.pack32(&mut halves, a, lanes32);
    simd.pack64(&mut words, a, lanes64);
    all.extend(halves[..lanes32.count_ones() as usize].iter().map(|&half| u64::from(half)));
    all.extend(&words[..lanes64.count_ones() as usize]);
    all.extend([simd.meet32(a, b), simd.meet64(a, b)].map(u64::from));
    all
}

fn results16<S: Sixteen>(simd: S, x: &[u64], y: &[u64], by: u32, counted: u16) -> Vec<Lanes> {
    let [x, y]: [&[u16]; 2] = [x, y].map(bytemuck::cast_slice);
    let (a, b) = (simd.load16(x), simd.load16(y));
    let under = |lanes, mask| simd.and16(lanes, simd.splat16(mask));
    let vectors = [
        simd.and16(a, b),
        simd.or16(a, b),
        simd.xor16(a, b),
        simd.without16(a, b),
        simd.shl16(a, by % 16),
        simd.shr16(a, by % 16),
        simd.saturating_add16(a, b),
        simd.pick16(a, simd.order16(&Lanes(std::array::from_fn(|lane| y[lane] % 16)))),
        simd.count8(under(a, counted)),
        simd.add8(under(a, 0x7f7f), under(b, 0x7f7f)),
        simd.dot8(a, under(b, 0x0101)),
    ];
    let stored = |vector| {
        let mut lanes = Lanes::default();
        simd.store16(&mut lanes.0, vector);
        lanes
    };
    vectors.into_iter().chain(simd.swap_eights(a, b)).chain(simd.swap_fours(a, b)).map(stored).collect()
}

/// Transposing and counting crosswise, against the same done bit by bit.
fn counts_crosswise<S: Simd>(simd: S, words: &[u64; 16], sources: &[u64; 16]) {
    let transposed = simd.transpose(words);
    let parts = 8 / S::COUNTED_BITS as usize;
    let orders = [0, 4].map(|shift| Lanes(sources.map(|source| (source >> shift) as u16 % 16)));
    let mut picks = [[0; 64]; 2];
    for (picks, lanes) in picks.iter_mut().zip([&transposed[3..], &transposed[40..]]) {
        simd.store_picks(picks, simd.load16(lanes), orders.map(|order| simd.order16(&order)), parts);
    }
    for (part, words) in words.chunks(16 / parts).enumerate() {
        let [straight, crossed] = simd.count_crosswise([simd.splat16(0); 2], &picks[0], &picks[1], part);
        let mut counts = [0; 16];
        simd.store16(&mut counts, simd.dot8(simd.add8(straight, crossed), simd.splat16(0x0101)));
        let with = |a: u16, b: u16| {
            let both = transposed_bit(3 + u32::from(a)) | transposed_bit(40 + u32::from(b));
            words.iter().filter(|&&word| word & both == both).count() as u16
        };
        let [first, second] = orders.map(|order| order.0);
        assert_eq!(counts, std::array::from_fn(|at| with(first[at], second[at]) + with(second[at], first[at])));
    }
}

fn agrees<S: Simd>(simd: S) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..2000 {
        let mut sparse = || (0..round % 4).fold(rng.next_u64(), |word, _| word & rng.next_u64());
        let [x, y] = [(); 2].map(|()| [(); 16].map(|()| sparse()));
        let lanes = rng.next_u32();
        let by = round % 64;
        let expected = match S::WORDS {
            2 => results(Portable::<2>, &x, &y, lanes, by),
            4 => results(Portable::<4>, &x, &y, lanes, by),
            _ => results(Portable::<8>, &x, &y, lanes, by),
        };
        assert_eq!(results(simd, &x, &y, lanes, by), expected);
        assert_eq!(results16(simd, &x, &y, by, S::COUNTED), results16(Portable::<2>, &x, &y, by, S::COUNTED));
        counts_crosswise(simd, &x, &y);

        let gathered: u64 = ones(x[0]).enumerate().map(|(rank, bit)| (y[0] >> bit & 1) << rank).sum();
        assert_eq!(simd.gather(y[0], &Gather::new(x[0])), gathered);
        let counted = simd.total(simd.tally(simd.splat64(0), simd.load64(&x)));
        assert_eq!(counted, x[..S::WORDS].iter().map(|word| u64::from(word.count_ones())).sum::<u64>());
    }
    let most = S::TALLIES.min(1000);
    let full = (0..most).fold(simd.splat64(0), |counters, _| simd.tally(counters, simd.splat64(u64::MAX)));
    assert_eq!(simd.total(full), (most * 64 * S::WORDS) as u64);
}

#[test]
fn every_back_end_agrees_with_plain_integers() {
    for backend in Backend::all() {
        with_simd!(backend, |simd| agrees(simd));
    }
}
