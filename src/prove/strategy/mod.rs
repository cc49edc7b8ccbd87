//! Strategies as proof tables: by blocking alone where that holds, else from a guide's moves.

mod blocking;
mod builder;
mod cover;
mod guides;
mod library;

use super::hold::{self, Holder, Wanted};
use super::lines::{Prover, Question};
use super::shield::tiling;
use super::threats::{self, Threats};
use crate::automaton::proof::{Answer, ProofTable, Start};
use crate::check::proof::Kind;
use crate::game::{Cell, Mark, Position, Value};
use crate::system::budget::{Budget, Meter, Spent};
use crate::tactics::Board;
pub use builder::{Builder, Goal, Guide, Room};
pub use cover::Cover;
use guides::ByLines;
pub use guides::ByThreats;
pub use library::Library;

/// The most quiet moves that are guessed before a win by threats.
const QUIET_MOVES: u8 = 3;
const BEFORE_TILES: u64 = 64;

/// Finds strategies for one position. What it learns in an attempt serves the next.
pub struct Strategist {
    position: Position,
    budget: Budget,
    pub library: Library,
    threats: Threats,
    prover: Option<Prover>,
    /// By defender.
    holders: [Option<Option<Box<dyn Holder>>>; 2],
}

impl Strategist {
    pub fn new(position: &Position, budget: &Budget) -> Strategist {
        Strategist {
            position: position.clone(),
            budget: budget.clone(),
            library: Library::new(position.rules()),
            threats: Threats::thorough(),
            prover: None,
            holders: [None, None],
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Goes on to another position of the same board.
    pub fn move_to(&mut self, position: &Position) {
        (self.position, self.holders) = (position.clone(), [None, None]);
    }

    /// A draw for `own` that makes no threat. `None` is final.
    pub fn block(&mut self, own: Mark, meter: &mut Meter) -> Result<Option<Answer>, Spent> {
        let (position, draft) = (&self.position, &mut self.library.draft);
        if let Some(answer) = blocking::by_shield(position, own, draft) {
            return Ok(Some(answer));
        }
        let is_own_turn = position.to_move() == own;
        if let Some(holder) = holder(&mut self.holders, position, own, &self.budget) {
            let turn = if is_own_turn { hold::Turn::Defender } else { hold::Turn::Attacker };
            let question = hold::Question { mark_at: &|_| None, defender: own, turn };
            // Where tiles will do, a short search may still find a far smaller strategy.
            let nodes =
                if position.rules().win() < tiling::LEAST_WIN { u64::MAX } else { BEFORE_TILES };
            match meter.capped(nodes, |meter| holder.strategy(question, draft, meter)) {
                Err(Spent) if !meter.is_spent() => {}
                found => return found,
            }
        }
        if let Some(answer) = blocking::by_tiles(position, own, draft) {
            return Ok(Some(answer));
        }
        let Some(sets) = blocking::open_sets(position, own, blocking::whole) else {
            return Ok(None);
        };
        blocking::by_groups(position, own, sets, &self.budget, draft, meter)
    }

    /// A strategy from the prover of lines, where few enough cells matter. `None` is final.
    pub fn by_lines(
        &mut self,
        own: Mark,
        goal: Goal,
        plies: u32,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Spent> {
        let position = &self.position;
        if Question::new(position, own).is_none() {
            return Ok(None);
        }
        let prover =
            self.prover.get_or_insert_with(|| Prover::for_position(position, &self.budget));
        let holder = match goal {
            Goal::NotLose => holder(&mut self.holders, position, own, &self.budget),
            Goal::Win => None,
        };
        let (guide, library) = (ByLines { goal, prover, holder }, &mut self.library);
        Builder { position: position.clone(), own, goal, guide, library }
            .entry(Room { plies, ..Room::ANY }, meter)
    }

    /// A win by threats after a few quiet moves, with `effort` nodes for each search for threats.
    pub fn by_threats(
        &mut self,
        own: Mark,
        plies: u32,
        effort: u64,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Spent> {
        let guide =
            ByThreats { board: Board::new(&self.position), threats: &mut self.threats, effort };
        let (position, library) = (self.position.clone(), &mut self.library);
        let mut builder = Builder { position, own, goal: Goal::Win, guide, library };
        let mut tries =
            (0..=QUIET_MOVES).map(|quiet_moves| builder.entry(Room { plies, quiet_moves }, meter));
        tries.find_map(Result::transpose).transpose()
    }

    /// The most plies that a winning entry takes, from the position.
    pub fn plies(&mut self, entry: Answer) -> Option<u32> {
        let Kind::Wins(plies) = self.library.needs(entry)?.kind else { return None };
        Some(plies - u32::from(entry.reply.is_none()))
    }

    /// What a winning entry of either side means for the side to move, and that side's best move.
    pub(super) fn value_of_win(&mut self, entry: Answer) -> (Value, Option<Cell>) {
        let plies = self.plies(entry).and_then(|plies| threats::exactly(plies.try_into().ok()?));
        if entry.reply.is_some() {
            return (Value::Win { plies }, entry.reply);
        }
        let state = self.library.draft.state(entry.target).clone();
        let lasting = state
            .answers()
            .filter_map(|(cases, answer)| Some((self.plies(answer), cases.first()?.0)));
        (Value::Loss { plies }, lasting.max().map(|(_, cell)| cell))
    }

    /// The table with these entries for the side to move and for the other.
    pub fn table(&self, mover: Option<Answer>, waiter: Option<Answer>) -> Option<ProofTable> {
        let (rules, start) = (self.position.rules(), Start::of(&self.position));
        self.library.draft.finish(rules, start, [waiter, mover]).ok()
    }
}

fn holder<'a>(
    holders: &'a mut [Option<Option<Box<dyn Holder>>>; 2],
    position: &Position,
    own: Mark,
    budget: &Budget,
) -> Option<&'a mut dyn Holder> {
    let make = || hold::for_position(position, own, Wanted::Strategies, budget);
    Some(holders[own.index()].get_or_insert_with(make).as_mut()?.as_mut())
}
