//! Solving a board once, for all who ask about it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::{Solution, Unsolvable};
use crate::game::Rules;
use crate::system::cache::Cache;
use crate::system::limits::Limits;

/// The solver's work on a board is taken as 3 to the power of its cells.
const WORK_A_SECOND: f64 = 5e8;
const WORK_A_NODE: f64 = 100.0;

/// Every solution that someone may still hold.
static IN_USE: Mutex<Vec<Weak<Solution>>> = Mutex::new(Vec::new());

fn in_use() -> MutexGuard<'static, Vec<Weak<Solution>>> {
    let mut solutions = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    solutions.retain(|solution| solution.strong_count() > 0);
    solutions
}

impl Solution {
    /// Solving so many cells takes milliseconds.
    pub(crate) const SMALL_CELLS: usize = 16;
    /// For many positions it pays to solve so many cells, in seconds and 200 MiB.
    pub(crate) const CELLS_FOR_MANY: usize = 20;

    /// Whether solving a game takes no more than these limits allow.
    pub(crate) fn is_within(rules: Rules, limits: &Limits) -> bool {
        let work = 3f64.powi(Solution::effort(rules) as i32);
        Solution::effort(rules) <= Solution::SMALL_CELLS
            || limits.time.is_none_or(|time| work <= time.as_secs_f64() * WORK_A_SECOND)
                && limits.nodes.is_none_or(|nodes| work <= nodes as f64 * WORK_A_NODE)
    }

    /// The solution of a small board, which is made on first use and kept for the rest of the run.
    pub(crate) fn of_small(rules: Rules) -> Option<Arc<Solution>> {
        static KEPT: Cache<Rules, Solution> = Cache::new();
        if Solution::effort(rules) > Solution::SMALL_CELLS {
            return None;
        }
        KEPT.get_or_make(rules, || Solution::found_or_made(rules).ok())
    }

    /// The solution of any board that fits in memory. It is shared for as long as anyone holds it.
    pub(crate) fn shared(rules: Rules) -> Result<Arc<Solution>, Unsolvable> {
        Solution::of_small(rules).map_or_else(|| Solution::found_or_made(rules), Ok)
    }

    /// A solution that has been made already.
    pub(crate) fn at_hand(rules: Rules) -> Option<Arc<Solution>> {
        in_use().iter().filter_map(Weak::upgrade).find(|solution| solution.rules() == rules)
    }

    fn found_or_made(rules: Rules) -> Result<Arc<Solution>, Unsolvable> {
        if let Some(solution) = Solution::at_hand(rules) {
            return Ok(solution);
        }
        let solution = Arc::new(Solution::new(rules, &|_| ())?);
        in_use().push(Arc::downgrade(&solution));
        Ok(solution)
    }
}
