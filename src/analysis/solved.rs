//! Who answers for a board without a search: its solution, its table or its proof. Each is made
//! on first use, and kept for the rest of the run.

use std::sync::{Arc, Mutex, PoisonError};

use crate::automaton::Table;
use crate::check::{CheckedProof, Judged, JudgedTable};
use crate::game::{Cell, Mark, Position, Rules, Value};
use crate::prove::lines::MAX_LIVE_CELLS;
use crate::prove::shield::Shield;
use crate::prove::{known, prove};
use crate::solve::{Solution, TooLarge};
use crate::system::budget::Budget;
use crate::tabulate;

/// Solving so many cells takes milliseconds.
pub const MAX_CELLS: usize = 16;
/// For a stream of positions it pays to solve so many cells, in seconds and 200 MiB.
pub const MAX_CELLS_FOR_MANY: usize = 20;
/// Far more than any proof takes that is made as a game starts.
const START_NODES: u64 = 1 << 20;
const BOARDS_KEPT: usize = 16;

pub fn solution(rules: Rules) -> Option<Arc<Solution>> {
    static KEPT: Kept<Solution> = Mutex::new(Vec::new());
    (rules.grid().area() <= MAX_CELLS).then_some(())?;
    keep(&KEPT, rules, || Solution::new(rules, &|_| ()).ok())
}

/// The kept solution, or else one made now, of any board that fits in memory.
pub fn any_solution(rules: Rules) -> Result<Arc<Solution>, TooLarge> {
    solution(rules).map_or_else(|| Solution::new(rules, &|_| ()).map(Arc::new), Ok)
}

/// The table that `best` plays from unless it is given one. A board with a shield needs none.
pub fn own_table(rules: Rules) -> Option<Judged> {
    let is_shielded = || Shield::of(&Position::new(rules, Mark::X)).is_some();
    match table(rules) {
        None if is_shielded() => None,
        None => proof(rules).map(Judged::Proof),
        plain => plain.map(Judged::Plain),
    }
}

/// The proof of a board's value, where that takes a fraction of a second.
pub fn proof(rules: Rules) -> Option<Arc<CheckedProof>> {
    static KEPT: Kept<CheckedProof> = Mutex::new(Vec::new());
    keep(&KEPT, rules, || {
        let (empty, budget) = (Position::new(rules, Mark::O), Budget::nodes(START_NODES));
        let value = match rules {
            Rules::GOMOKU => return CheckedProof::gomoku(),
            _ if known::is_quick_win(rules) => {
                // On a small board, a moment's search shows how short the win can be.
                let timed = (rules.grid().area() <= MAX_LIVE_CELLS)
                    .then(|| prove(&empty, &Budget::nodes(START_NODES / 16)));
                timed.and_then(|proof| proof.value).unwrap_or(Value::Win { plies: None })
            }
            _ => known::is_quick_draw(rules).then_some(Value::Draw)?,
        };
        CheckedProof::new(tabulate::proof::of_value(&empty, value, &budget)?).ok()
    })
}

/// The built-in table, or else one made now.
pub fn table(rules: Rules) -> Option<Arc<JudgedTable>> {
    static KEPT: Kept<JudgedTable> = Mutex::new(Vec::new());
    (rules.grid().area() <= MAX_CELLS).then_some(())?;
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
    let lock = || kept.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, found)) = lock().iter().find(|(made_for, _)| *made_for == rules) {
        return Some(found.clone());
    }
    // Made without the lock: rayon may run another caller on this thread in the meantime.
    let made = Arc::new(make()?);
    let mut kept = lock();
    if kept.len() == BOARDS_KEPT {
        kept.remove(0);
    }
    kept.push((rules, made.clone()));
    Some(made)
}
