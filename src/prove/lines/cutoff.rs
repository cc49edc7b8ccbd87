//! Proofs without search that the defender can block every one of the attacker's lines.
//! Each gives the cells that it uses.

use crate::game::bits;

/// Positions with more lines than this are left to the search.
const MAX_LINES: usize = 64;
/// The weight of a completed line.
const ONE: u64 = 1 << 32;

/// 2^-(empty cells), rounded up.
fn weight(line: u64) -> u64 {
    ONE >> line.count_ones().min(32)
}

/// The potential of Erdős and Selfridge, after setting aside the lines that have two cells to
/// themselves: the defender pairs those, at no cost elsewhere.
#[inline(always)]
pub fn potential_holds(lines: &[u64], attacker_to_move: bool) -> Option<u64> {
    if lines.len() > MAX_LINES {
        return None;
    }
    let mut buffer = [0; MAX_LINES];
    let (lines, paired) = without_private_pairs(lines, &mut buffer);
    let zone = || lines.iter().fold(paired, |all, line| all | line);
    let total: u64 = lines.iter().copied().map(weight).sum();
    if total >= ONE || !attacker_to_move || 2 * total < ONE {
        return (total < ONE).then(zone);
    }
    let mut through = [0; 64];
    for &line in lines.iter() {
        bits(line).for_each(|bit| through[bit] += weight(line));
    }
    through.iter().all(|weight| total + weight < ONE).then(zone)
}

#[inline(always)]
fn without_private_pairs<'a>(lines: &[u64], buffer: &'a mut [u64; MAX_LINES]) -> (&'a [u64], u64) {
    let (mut count, mut paired) = (lines.len(), 0);
    buffer[..count].copy_from_slice(lines);
    loop {
        let shared = buffer[..count]
            .iter()
            .fold((0, 0), |(once, twice), line| (once | line, twice | once & line))
            .1;
        let before = std::mem::take(&mut count);
        for i in 0..before {
            let private = buffer[i] & !shared;
            buffer[count] = buffer[i];
            let others = private & private.wrapping_sub(1);
            count += usize::from(others == 0);
            paired |= if others == 0 { 0 } else { private ^ (others & (others - 1)) };
        }
        if count == before {
            return (&buffer[..count], paired);
        }
    }
}

/// Looks greedily for disjoint pairs of cells such that every line holds one.
#[inline(always)]
pub fn pairing_holds(lines: &[u64]) -> Option<u64> {
    if lines.len() > MAX_LINES {
        return None;
    }
    let mut buffer = [0; MAX_LINES];
    let (lines, mut paired) = without_private_pairs(lines, &mut buffer);
    let mut free = lines.iter().fold(0, |all, line| all | line);
    // A pair seldom serves more than two lines.
    if lines.len() > free.count_ones() as usize {
        return None;
    }
    let mut through = [0u64; 64];
    for (i, &line) in lines.iter().enumerate() {
        bits(line).for_each(|bit| through[bit] |= 1 << i);
    }
    let mut unpaired: u64 = (0..lines.len()).map(|i| 1 << i).sum();
    while let Some(tightest) = bits(unpaired).min_by_key(|&i| (lines[i] & free).count_ones()) {
        let cells = lines[tightest] & free;
        let pairs = bits(cells).flat_map(|a| bits(cells & ((1 << a) - 1)).map(move |b| (a, b)));
        let merit = |&(a, b): &(usize, usize)| {
            let (served, robbed) = (through[a] & through[b], through[a] ^ through[b]);
            3 * (served & unpaired).count_ones() as i32 - (robbed & unpaired).count_ones() as i32
        };
        let (a, b) = pairs.max_by_key(merit)?;
        unpaired &= !(through[a] & through[b]);
        free &= !(1 << a | 1 << b);
        paired |= 1 << a | 1 << b;
    }
    Some(paired)
}
