//! Proof tables, for a board or a position: which way of proving is tried when.

mod parts;
mod siege;

use crate::automaton::proof::{Answer, ProofTable};
use crate::game::{Mark, Position, Rules, Value};
use crate::prove::lines::Question;
use crate::prove::strategy::{Goal, Strategist};
use crate::prove::{known, prove};
use crate::system::budget::{Budget, Meter, Spent, growing_allowances};
pub use parts::{PartError, Plan, Work};
use siege::Siege;

/// The nodes that are spent on threats alone, before a win is left to the longer searches.
const QUICK_NODES: u64 = 1 << 16;
/// Past so many, a search for threats that has ended by itself will find no more.
const EXHAUSTING_NODES: u64 = 1 << 24;

/// The table for a board: a draw for both starting orders, or the first player's win.
/// `None` if the budget does not decide it.
pub fn of_board(rules: Rules, budget: &Budget) -> Option<ProofTable> {
    let (empty, mut meter) = (Position::new(rules, Mark::O), Meter::start(budget));
    let mut strategist = Strategist::new(&empty, budget);
    let mut holding = None;
    if !known::is_first_player_win(rules) && known::is_thin(&empty) {
        holding = strategist.block(Mark::X, &mut meter).ok()?;
    }
    if holding.is_none() {
        match prove(&empty, &meter.rest_of(budget)).value {
            Some(Value::Draw) => holding = hold(&mut strategist, Mark::X, &mut meter).ok()?,
            value => {
                let plies = value.and_then(Value::plies).map_or(u32::MAX, u32::from);
                let entry = win(&mut strategist, Mark::O, plies, &mut meter).ok()??;
                let entry = if plies == u32::MAX {
                    shortened(&mut strategist, entry, &mut meter)
                } else {
                    entry
                };
                return strategist.table(Some(entry), None);
            }
        }
    }
    // An extra mark never hurts, so the first player may open anywhere and hold in the same way.
    strategist.table(holding, holding)
}

/// The table that proves a position's value: the winner's strategy, or both sides' for a draw.
pub fn of_value(position: &Position, value: Value, budget: &Budget) -> Option<ProofTable> {
    let (mut strategist, meter) = (Strategist::new(position, budget), &mut Meter::start(budget));
    let (mover, plies) = (position.to_move(), value.plies().map_or(u32::MAX, u32::from));
    let (for_mover, for_waiter) = match value {
        Value::Win { .. } => (Some(win(&mut strategist, mover, plies, meter).ok()??), None),
        Value::Loss { .. } => {
            (None, Some(win(&mut strategist, mover.other(), plies, meter).ok()??))
        }
        Value::Draw => {
            let waiting = hold(&mut strategist, mover.other(), meter).ok()??;
            let moving = if position.is_blank() {
                waiting
            } else {
                hold(&mut strategist, mover, meter).ok()??
            };
            (Some(moving), Some(waiting))
        }
    };
    strategist.table(for_mover, for_waiter)
}

/// A table for one side alone.
pub fn of_side(position: &Position, own: Mark, goal: Goal, budget: &Budget) -> Option<ProofTable> {
    let (mut strategist, meter) = (Strategist::new(position, budget), &mut Meter::start(budget));
    let entry = match goal {
        Goal::Win => win(&mut strategist, own, u32::MAX, meter),
        Goal::NotLose => hold(&mut strategist, own, meter),
    };
    let (entry, moves) = (entry.ok()??, position.to_move() == own);
    strategist.table(moves.then_some(entry), (!moves).then_some(entry))
}

fn hold(
    strategist: &mut Strategist,
    own: Mark,
    meter: &mut Meter,
) -> Result<Option<Answer>, Spent> {
    match strategist.block(own, meter)? {
        None => strategist.by_lines(own, Goal::NotLose, u32::MAX, meter),
        blocked => Ok(blocked),
    }
}

fn win(
    strategist: &mut Strategist,
    own: Mark,
    plies: u32,
    meter: &mut Meter,
) -> Result<Option<Answer>, Spent> {
    let is_small = Question::new(strategist.position(), own).is_some();
    let mut siege = None;
    for nodes in growing_allowances() {
        let by_threats =
            meter.capped(nodes, |meter| strategist.by_threats(own, plies, nodes / 4, meter));
        let is_exhausted = by_threats.is_ok() && nodes > EXHAUSTING_NODES;
        match by_threats {
            Ok(Some(entry)) => return Ok(Some(entry)),
            _ if meter.is_spent() => return Err(Spent),
            _ if nodes < QUICK_NODES => {}
            _ if is_small => return strategist.by_lines(own, Goal::Win, plies, meter),
            // A siege may take a longer way than the shortest.
            _ if plies < u32::MAX && !is_exhausted => {}
            _ => {
                let siege = siege.get_or_insert_with(|| Siege::new(strategist.budget()));
                match meter
                    .capped(nodes.saturating_mul(4), |meter| siege.win(strategist, own, meter))
                {
                    Ok(Some(entry)) => return Ok(Some(entry)),
                    Ok(None) if is_exhausted => return Ok(None),
                    _ => {}
                }
            }
        }
    }
    Err(Spent)
}

/// The quickest win that a short search finds, where the fewest plies are not known.
fn shortened(strategist: &mut Strategist, mut entry: Answer, meter: &mut Meter) -> Answer {
    while let Some(plies) = strategist.plies(entry).and_then(|plies| plies.checked_sub(2)) {
        let search = |meter: &mut Meter| strategist.by_threats(Mark::O, plies, QUICK_NODES, meter);
        let Ok(Some(shorter)) = meter.capped(QUICK_NODES, search) else { break };
        entry = shorter;
    }
    entry
}
