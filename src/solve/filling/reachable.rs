//! Listing the positions that games reach, when they are played out.

use std::sync::Arc;

use super::index::subsets;
use crate::game::{Cell, LineMasks, Rules, Symmetries, bits};
use crate::system::cpu::Cpu;

/// Each as the cells of the side to move and of the other, by ply.
pub type Reachable = Box<dyn Iterator<Item = (u32, u32)> + Send + Sync>;

/// With `by_class`, only the least of each position's rotations and reflections.
pub fn reachable(rules: Rules, lines: LineMasks, by_class: bool) -> Reachable {
    let (cells, lines, turns) =
        (rules.grid().area(), Arc::new(lines), Symmetries::of_grid(rules.grid()));
    let mirrors = turns.keeping(rules).into_iter().skip(1).filter(|_| by_class);
    let mirrors: Vec<Arc<[Cell]>> = mirrors.map(|mirror| turns.images(mirror).into()).collect();
    let image =
        |images: &[Cell], set: u32| -> u32 { bits(set).map(|bit| 1 << images[bit].index()).sum() };
    let all = mirrors.clone();
    let waiting =
        (0..=cells).flat_map(move |ply| subsets(cells, ply.div_ceil(2)).map(move |set| (ply, set)));
    let waiting = waiting.filter(move |&(_, set)| all.iter().all(|s| image(s, set) >= set));
    Box::new(waiting.flat_map(move |(ply, waiter)| {
        let keeping: Vec<_> =
            mirrors.iter().filter(|s| image(s, waiter) == waiter).cloned().collect();
        let lines = lines.clone();
        subsets(cells - ply.div_ceil(2), ply / 2)
            .map(move |ranked| (Cpu::PORTABLE.deposit(ranked, !waiter), waiter))
            .filter(move |&(mover, waiter)| {
                lines.is_reachable(mover, waiter)
                    && keeping.iter().all(|s| image(s, mover) >= mover)
            })
    }))
}
