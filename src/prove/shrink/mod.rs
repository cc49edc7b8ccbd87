//! Making a proof table smaller, by local search. Nothing here is trusted: the result is checked.
//!
//! Each `sweep` drops the states whose boards others can serve, and makes states anew so that they
//! share more. `boards` says what can arrive in a state, `pool` finds the states that serve it, and
//! `maker` puts new ones together.

mod boards;
mod maker;
mod pool;
mod sweep;

use boards::Moves;
use maker::Maker;
use pool::Pool;
use sweep::Sweep;

use super::{Searches, Wanted};
use crate::automaton::proof::{ProofState, ProofTable};
use crate::check::Checked;
use crate::check::proof::Judge;
use crate::game::{InputError, Mark, refusal};
use crate::system::limits::{Limits, Meter};

/// Each state is compared with all the others, so larger tables would gain little in the time.
const MAX_STATES: usize = 100_000;
/// Unless the limits say otherwise: a minute or two.
const NODES: u64 = 12_000_000;
/// It ends sooner after so many sweeps in a row that gain nothing.
const PATIENCE: usize = 40;

impl Checked {
    /// A proof table with the same claims and as few states as a local search finds. It reports
    /// each size on the way. Without a limit of time, the same table gives the same result.
    pub fn shrunk(&self, limits: &Limits, on_size: &dyn Fn(usize)) -> Result<Checked, InputError> {
        let out_of_reach = || {
            refusal!(
                "a proof is made smaller only with up to 256 cells, 512 lines and 100,000 states, \
                 and with no frame or regions"
            )
        };
        let table = self.strategy().as_proof().filter(|table| is_in_reach(table));
        let limits = &limits.at_most(NODES).threads(1);
        let smallest = table.and_then(|table| {
            smallest::<1, 1>(table, limits, on_size)
                .or_else(|| smallest::<2, 4>(table, limits, on_size))
                .or_else(|| smallest::<4, 8>(table, limits, on_size))
        });
        Checked::new(smallest.ok_or_else(out_of_reach)?).map_err(InputError::of)
    }
}

fn is_in_reach(table: &ProofTable) -> bool {
    let is_beyond = |state| matches!(state, &ProofState::Regions(_) | &ProofState::Distant(_));
    table.states().len() <= MAX_STATES
        && !table.is_framed()
        && !table.states().iter().any(is_beyond)
}

/// `None` if the game has more cells or lines than fit in `C` and `S` words.
fn smallest<const C: usize, const S: usize>(
    table: &ProofTable,
    limits: &Limits,
    on_size: &dyn Fn(usize),
) -> Option<ProofTable> {
    let moves = Moves::<C, S>::new(&table.start_position(Mark::X))?;
    let judge = Judge::new(table.frame(), &moves.symmetries);
    let (random, meter) = (&mut fastrand::Rng::with_seed(limits.seed), &mut Meter::start(limits));
    let size = |table: &ProofTable| table.states().len();
    let start = meter.share(0.25, |meter| move_by_move(table, limits, meter));
    let (mut latest, mut idle) = (start.unwrap_or_else(|| table.clone()), 0);
    while idle < PATIENCE && !meter.is_spent() {
        let maker = Maker { pool: Pool::new(&moves, &judge), offered: Vec::new(), random, meter };
        let Some(swept) = Sweep::run(&latest, maker) else { break };
        idle = if size(&swept) < size(&latest) { 0 } else { idle + 1 };
        latest = swept;
        on_size(size(&latest).min(size(table)));
    }
    Some(if size(&latest) < size(table) { latest } else { table.clone() })
}

/// The same draw without states inside pairings, if it has many. Those may only block, while a
/// small proof relies on the computer's threats.
fn move_by_move(table: &ProofTable, limits: &Limits, meter: &mut Meter) -> Option<ProofTable> {
    let has_part = |state: &&ProofState| matches!(state, ProofState::Pairing { rest: Some(_), .. });
    let parts = table.states().iter().filter(has_part).count();
    if 20 * parts < table.states().len() || table.rules().is_maker_breaker() {
        return None;
    }
    let mut entries = [None; 2];
    let mut searches =
        Searches::new(table.start_position(Mark::X).monotone()?, Wanted::Strategies, limits);
    for (first, _) in table.entries() {
        entries[first.index()] = Some(searches.shared_draw(&table.start_position(first), meter)?);
    }
    let found = searches.library.finish(table.start().clone(), entries)?;
    Some(found).filter(is_in_reach)
}
