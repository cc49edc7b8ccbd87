//! The proof of a board's value, where that is built in or takes a fraction of a second.

use std::sync::Arc;

use super::lines::MAX_LIVE_CELLS;
use super::{Goal, Searches, Wanted, known};
use crate::automaton::proof::{ProofTable, Start};
use crate::automaton::{Stored, Strategy};
use crate::check::Checked;
use crate::game::{Mark, Position, Rules, Value};
use crate::system::cache::Cache;
use crate::system::limits::{Limits, Meter};

/// Far more than any of these proofs takes.
const NODES: u64 = 1 << 20;

/// It is made on first use, and kept for the rest of the run.
pub fn proof(rules: Rules) -> Option<Arc<Checked>> {
    static KEPT: Cache<Rules, Checked> = Cache::new();
    KEPT.get_or_make(rules, || {
        let found = match rules {
            Rules::GOMOKU => Checked::gomoku(),
            Rules::QUBIC => checked(Stored::Qubic).next(),
            _ if rules.has_gomoku_proof() => proof(Rules::GOMOKU)?.on_board(rules.grid()),
            _ if rules.has_strip_proof() => {
                checked(Stored::Strips).find_map(|strip| strip.on_board(rules.grid()))
            }
            _ => Checked::new(make(rules)?).ok(),
        };
        found.map(Arc::new)
    })
}

/// The same, unless a glance shows that it has no way to this position.
pub(super) fn proof_for(position: &Position) -> Option<Arc<Checked>> {
    let rules = position.rules();
    let is_off_centre = rules.has_gomoku_proof() && position.sides_in_gomoku_proof().is_empty();
    if is_off_centre { None } else { proof(rules) }
}

fn checked(stored: Stored) -> impl Iterator<Item = Checked> {
    stored
        .files()
        .into_iter()
        .filter_map(|file| Checked::new(Strategy::from_bytes(file).ok()?).ok())
}

fn make(rules: Rules) -> Option<ProofTable> {
    let (empty, limits) = (Position::new(rules, Mark::O), Limits::default().nodes(NODES));
    let is_known = known::is_quick_win(rules) || known::is_quick_draw(rules);
    let start = empty.monotone().filter(|_| is_known || !rules.is_plain())?;
    let mut searches = Searches::new(start, Wanted::Strategies, &limits);
    let meter = &mut Meter::start(&limits);
    let is_small = rules.grid().area() <= MAX_LIVE_CELLS;
    let value = if known::is_quick_draw(rules) {
        Value::Draw
    } else if is_known {
        // On a small board, a moment's search shows how short the win can be.
        let verdict = meter
            .capped(if is_small { NODES / 16 } else { 0 }, |meter| searches.verdict(&empty, meter));
        Value::Win { plies: verdict.and_then(|verdict| verdict.value.plies()) }
    } else {
        let nodes = if is_small { NODES / 16 } else { NODES / 256 };
        meter.capped(nodes, |meter| searches.verdict(&empty, meter))?.value
    };
    let entries = match value {
        Value::Win { plies } => [None, searches.strategy(&empty, Mark::O, Goal::Win(plies), meter)],
        Value::Draw => [searches.strategy(&empty, Mark::X, Goal::NotLose, meter); 2],
        Value::Loss { .. } => [searches.strategy(&empty, Mark::X, Goal::NotLose, meter), None],
    };
    searches.library.finish(Start::default(), entries)
}
