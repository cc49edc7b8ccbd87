//! The moves that a proof has to try, and their order. Every move left out provably is no better.

use super::line_sets::LineSets;
use crate::game::bits;

pub enum Urgency {
    /// The side to move wins with this bit, at once or by a fork.
    Wins(usize),
    /// Any move outside this set loses within two turns.
    Among(u64),
}

/// What one side could do with its next move.
struct Threats {
    completing: u64,
    /// The cells that leave a line one short.
    forcing: u64,
    /// The cells that leave two lines one short.
    forking: u64,
}

fn threats(lines: &[u64]) -> Threats {
    let mut threats = Threats { completing: 0, forcing: 0, forking: 0 };
    for &line in lines {
        let rest = line & line.wrapping_sub(1);
        let pair = if rest & rest.wrapping_sub(1) == 0 && rest != 0 { line } else { 0 };
        threats.completing |= if rest == 0 { line } else { 0 };
        threats.forking |= threats.forcing & pair;
        threats.forcing |= pair;
    }
    threats
}

pub fn urgent(sets: &LineSets) -> Urgency {
    let (own_lines, enemy_lines) = sets.by_turn();
    let (own, enemy) = (threats(own_lines), threats(enemy_lines));
    if own.completing != 0 {
        return Urgency::Wins(own.completing.trailing_zeros() as usize);
    }
    if enemy.completing != 0 {
        return Urgency::Among(if enemy.completing.is_power_of_two() {
            enemy.completing
        } else {
            0
        });
    }
    if own.forking != 0 {
        return Urgency::Wins(own.forking.trailing_zeros() as usize);
    }
    let spoilers = |fork: usize| {
        let prongs =
            enemy_lines.iter().filter(|&line| line >> fork & 1 == 1 && line.count_ones() == 2);
        let cells = prongs.fold(0, |cells, line| cells | line);
        // With a third prong, taking one still leaves a fork.
        if cells.count_ones() == 3 { cells } else { 1 << fork }
    };
    Urgency::Among(
        bits(enemy.forking).map(spoilers).fold(sets.live(), |all, cells| all & cells) | own.forcing,
    )
}

/// The candidates that no other cell dominates, most promising first.
/// A cell is dominated by one that lies on every line that it lies on.
pub fn ordered(sets: &LineSets, candidates: u64) -> impl Iterator<Item = usize> + use<> {
    let (mut weights, mut shared) = ([0u32; 64], [u64::MAX; 64]);
    if !candidates.is_power_of_two() {
        for (lines, scale) in [(&sets.attacker, 1 << 14), (&sets.defender, 1 << 13)] {
            for &line in lines {
                let weight = scale >> line.count_ones().min(13);
                for bit in bits(line) {
                    weights[bit] += weight;
                    shared[bit] &= line;
                }
            }
        }
    }
    // Twins lie on the same lines, so each dominates the other; the lowest must be kept.
    let are_twins = |other: usize, bit: usize| shared[other] >> bit & 1 == 1;
    let dominates = |other: usize, bit: usize| !are_twins(other, bit) || other < bit;
    let is_kept = |&bit: &usize| !bits(shared[bit] & candidates).any(|other| dominates(other, bit));
    let mut left: u64 = bits(candidates).filter(is_kept).map(|bit| 1 << bit).sum();
    std::iter::from_fn(move || {
        let best = bits(left).max_by_key(|&bit| weights[bit])?;
        left ^= 1 << best;
        Some(best)
    })
}
