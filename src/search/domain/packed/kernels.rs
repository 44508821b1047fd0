//! The two steps of a node, on vectors: placing what is forced, and choosing a line to branch on.

use super::layout::{ATTACKS, GUARDS, LOWEST, Layout, MOST_WORDS, words};
use crate::simd::{Simd, ones};

/// The most lines that are scored at a node.
const MOST_RIVALS: usize = 32;
/// A square in one of the shortest lines counts this much more: closing it forces a queen.
const TIGHT_WEIGHT: u64 = 6;

/// Places every queen that is the last square of her line. False at a dead end.
#[inline(always)]
pub(super) fn settle<S: Simd>(simd: S, layout: &Layout, len: usize, state: &mut [u64]) -> bool {
    let masks = words(&layout.masks);
    let mask = |index: usize| &masks[index * len..][..len];
    let guards = mask(GUARDS);
    let lowest = mask(LOWEST);
    let state = &mut state[..len];
    let mut forced = [0; MOST_WORDS];
    loop {
        let mut empty = simd.splat64(0);
        let mut forced_words = 0;
        for at in (0..len).step_by(S::WORDS) {
            let open = simd.load64(&state[at..]);
            let guards = simd.load64(&guards[at..]);
            let lowest = simd.load64(&lowest[at..]);
            let less_one = simd.sub64(simd.or(open, guards), lowest);
            let less_two = simd.sub64(simd.or(simd.and(open, less_one), guards), lowest);
            let single = simd.without(simd.and(open, guards), less_two);
            empty = simd.or(empty, simd.without(guards, less_one));
            simd.store64(&mut forced[at..], single);
            forced_words |= u64::from(simd.meet64(single, single)) << at;
        }
        if simd.meet64(empty, empty) != 0 {
            return false;
        }
        if forced_words == 0 {
            return true;
        }
        // A queen keeps her own square open. So two forced queens that attack each other empty each other's lines.
        let mut squares = [0; MOST_WORDS];
        let mut found = 0;
        for word in ones(forced_words).map(|word| word as usize) {
            let below_guard = (forced[word] & forced[word].wrapping_neg()) - 1;
            squares[found] = layout.owner[64 * word + (state[word] & below_guard | 1).ilog2() as usize];
            found += 1;
        }
        for &square in &squares[..found] {
            for at in (0..len).step_by(S::WORDS) {
                let open = simd.without(simd.load64(&state[at..]), simd.load64(&mask(ATTACKS + square as usize)[at..]));
                simd.store64(&mut state[at..], open);
            }
        }
    }
}

/// The guard of the line to branch on: among those with the fewest squares, the one whose every square attacks the
/// most. That makes the tree about a third of the size that the first such line gives.
#[inline(always)]
pub(super) fn choose<S: Simd>(simd: S, layout: &Layout, len: usize, state: &[u64]) -> Option<usize> {
    let masks = words(&layout.masks);
    let mask = |index: usize| &masks[index * len..][..len];
    let guards = mask(GUARDS);
    let lowest = mask(LOWEST);
    let state = &state[..len];
    let mut rest = [0; MOST_WORDS];
    let mut shortest = [0; MOST_WORDS];
    let mut shortest_words = 0;
    rest[..len].copy_from_slice(state);
    if state.iter().zip(guards).fold(0, |waiting, (open, guards)| waiting | open & guards) == 0 {
        return None;
    }
    // Each round takes one square from every line, until some line has none to give.
    while shortest_words == 0 {
        for at in (0..len).step_by(S::WORDS) {
            let open = simd.load64(&rest[at..]);
            let guards = simd.load64(&guards[at..]);
            let less_one = simd.sub64(simd.or(open, guards), simd.load64(&lowest[at..]));
            let ran_out = simd.without(simd.and(open, guards), less_one);
            simd.store64(&mut rest[at..], simd.and(open, less_one));
            simd.store64(&mut shortest[at..], ran_out);
            shortest_words |= u64::from(simd.meet64(ran_out, ran_out)) << at;
        }
    }
    let mut lines = [0; MOST_RIVALS];
    let mut found = 0;
    let mut tight = [0; MOST_WORDS];
    for word in ones(shortest_words).map(|word| word as usize) {
        for guard in ones(shortest[word]).map(|bit| 64 * word + bit as usize) {
            tight[word] |= layout.field(state, guard);
            lines[found % MOST_RIVALS] = guard as u16;
            found += 1;
        }
    }
    let mut best = (-1.0, 0);
    for guard in lines[..found.min(MOST_RIVALS)].iter().map(|&guard| usize::from(guard)) {
        let mut score = 1.0;
        for bit in ones(layout.field(state, guard)) {
            let attacks = mask(ATTACKS + usize::from(layout.owner[guard / 64 * 64 + bit as usize]));
            let (mut closed, mut closed_tight) = (0, 0);
            for part in (0..len).step_by(8 * 4) {
                let (mut all, mut of_tight) = (simd.splat64(0), simd.splat64(0));
                for at in (part..len.min(part + 8 * 4)).step_by(S::WORDS) {
                    let attacks = simd.load64(&attacks[at..]);
                    all = simd.tally(all, simd.and(attacks, simd.load64(&state[at..])));
                    of_tight = simd.tally(of_tight, simd.and(attacks, simd.load64(&tight[at..])));
                }
                (closed, closed_tight) = (closed + simd.total(all), closed_tight + simd.total(of_tight));
            }
            score *= f64::from((closed + TIGHT_WEIGHT * closed_tight) as u32);
        }
        best = if score > best.0 { (score, guard) } else { best };
    }
    Some(best.1)
}
