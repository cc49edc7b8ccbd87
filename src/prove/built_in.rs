//! The proof of a board's value, where that is built in or takes a fraction of a second.

use std::sync::Arc;

use super::lines::MAX_LIVE_CELLS;
use super::{Goal, Searches, Wanted, known};
use crate::automaton::proof::{ProofTable, Start};
use crate::automaton::{Strategy, stored};
use crate::check::Checked;
use crate::game::{Mark, Position, Rules};
use crate::system::cache::Cache;
use crate::system::limits::{Limits, Meter};

/// Far more than any of these proofs takes.
const NODES: u64 = 1 << 20;

/// It is made on first use, and kept for the rest of the run.
pub fn proof(rules: Rules) -> Option<Arc<Checked>> {
    static KEPT: Cache<Rules, Checked> = Cache::new();
    KEPT.get_or_make(rules, || {
        let checked = match rules {
            Rules::GOMOKU => Checked::gomoku(),
            _ if rules.has_gomoku_proof() => proof(Rules::GOMOKU)?.on_board(rules.grid()),
            _ if rules.has_strip_proof() => stored::strips()?.iter().find_map(|bytes| {
                Checked::new(Strategy::from_bytes(bytes).ok()?).ok()?.on_board(rules.grid())
            }),
            _ => Checked::new(make(rules)?).ok(),
        };
        checked.map(Arc::new)
    })
}

/// The same, unless a glance shows that it has no way to this position.
pub(super) fn proof_for(position: &Position) -> Option<Arc<Checked>> {
    let rules = position.rules();
    let is_off_centre = rules.has_gomoku_proof() && position.sides_in_gomoku_proof().is_empty();
    if is_off_centre { None } else { proof(rules) }
}

fn make(rules: Rules) -> Option<ProofTable> {
    let is_won = known::is_quick_win(rules);
    if !is_won && !known::is_quick_draw(rules) {
        return None;
    }
    let (empty, limits) = (Position::new(rules, Mark::O), Limits::default().nodes(NODES));
    let mut searches = Searches::new(&empty, Wanted::Strategies, &limits);
    let meter = &mut Meter::start(&limits);
    let entries = if is_won {
        // On a small board, a moment's search shows how short the win can be.
        let nodes = if rules.grid().area() <= MAX_LIVE_CELLS { NODES / 16 } else { 0 };
        let verdict = meter.capped(nodes, |meter| searches.verdict(&empty, meter));
        let goal = Goal::Win(verdict.and_then(|verdict| verdict.value.plies()));
        [None, searches.strategy(&empty, Mark::O, goal, meter)]
    } else {
        [searches.strategy(&empty, Mark::X, Goal::NotLose, meter); 2]
    };
    searches.library.states().draft.finish(rules, Start::default(), entries).ok()
}
