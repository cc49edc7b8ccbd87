//! Boards so small that they are solved on first use, and kept for the rest of the run.

use std::sync::{Arc, Mutex, PoisonError};

use crate::automaton::Table;
use crate::check::JudgedTable;
use crate::game::{Cell, Position, Rules, Value};
use crate::solve::Solution;
use crate::tabulate;

/// Solving so many cells takes milliseconds.
pub const MAX_CELLS: usize = 16;

pub fn solution(rules: Rules) -> Option<Arc<Solution>> {
    static KEPT: Kept<Solution> = Mutex::new(Vec::new());
    keep(&KEPT, rules, || Solution::new(rules, &|_| ()).ok())
}

/// The built-in table, or else one made now.
pub fn table(rules: Rules) -> Option<Arc<JudgedTable>> {
    static KEPT: Kept<JudgedTable> = Mutex::new(Vec::new());
    let build = || Some(tabulate::complete(&*solution(rules)?, None));
    keep(&KEPT, rules, || JudgedTable::new(Table::built_in(rules).or_else(build)?).ok())
}

/// An optimal move and its value. Among equals, the one to which the most replies lose.
pub fn best_move(solution: &Solution, position: &Position) -> Option<(Cell, Value)> {
    let mut after = position.clone();
    let merit = |&(cell, value): &(Cell, Value)| {
        after.advance(cell);
        let replies = solution.values(&after).unwrap_or_default();
        after.undo();
        (
            value.rank(),
            replies.iter().filter(|(_, reply)| matches!(reply, Value::Loss { .. })).count(),
        )
    };
    solution.values(position)?.into_iter().rev().max_by_key(merit)
}

type Kept<T> = Mutex<Vec<(Rules, Arc<T>)>>;

fn keep<T>(kept: &Kept<T>, rules: Rules, make: impl FnOnce() -> Option<T>) -> Option<Arc<T>> {
    if rules.grid().area() > MAX_CELLS {
        return None;
    }
    let lock = || kept.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, found)) = lock().iter().find(|(made_for, _)| *made_for == rules) {
        return Some(found.clone());
    }
    // Made without the lock: rayon may run another caller on this thread in the meantime.
    let made = Arc::new(make()?);
    lock().push((rules, made.clone()));
    Some(made)
}
