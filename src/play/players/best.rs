//! The level `best` of k-in-a-row: a proof or a table while it has one, then the solver or the
//! search.

use std::sync::Arc;

use super::improviser::Improviser;
use super::trail::follow;
use super::{Forfeit, Move, Player, Proofs, Source, Standing, Step, Tracer, first_in_table};
use crate::analysis::solved;
use crate::automaton::Ending;
use crate::check::{Findings, Judged, JudgedTable};
use crate::game::{Cell, Game, Mark, Position, Rules, Value};
use crate::play::{Guarantee, Settings};
use crate::prove::known::is_first_player_win;
use crate::prove::prove;
use crate::prove::shield::Shield;
use crate::prove::strategy::Goal;
use crate::search::Searcher;
use crate::system::budget::{Budget, Meter};

/// The nodes for the value of a position that it is handed, and for the proof that keeps it.
const VALUE_NODES: u64 = 300_000;

pub struct Best {
    table: Option<Arc<JudgedTable>>,
    is_table_given: bool,
    improviser: Improviser,
    /// The game up to its last move, for callers that hand over boards without their order.
    last_game: Option<Position>,
    pub budget: Budget,
}

impl Best {
    pub fn new(rules: Rules, settings: &Settings) -> Best {
        let (table, proof) = match settings.table.clone().or_else(|| solved::own_table(rules)) {
            Some(Judged::Plain(table)) => (Some(table), None),
            Some(Judged::Proof(proof)) => (None, Some(proof)),
            None => (None, None),
        };
        let (searcher, is_table_given) = (Searcher::new(settings.seed), settings.table.is_some());
        let improviser =
            Improviser { searcher, proofs: Proofs::new(proof), is_loyal: is_table_given };
        Best { table, is_table_given, improviser, last_game: None, budget: settings.budget.clone() }
    }

    /// The position as the game that led to it, if it is the last game with one more move.
    fn as_sequel(&self, position: &Position) -> Option<Position> {
        one_move_on(self.last_game.clone()?, position)
    }

    /// Where it stands in a game that it joins late, on a board that it is known to hold.
    fn rejoin(&self, game: &Position, mark: Mark, budget: &Budget) -> Option<Standing> {
        let proofs = &self.improviser.proofs;
        let given = proofs.given().filter(|given| given.table().rules() == game.rules())?;
        given.claim(Mark::X)?;
        let budget = Budget { nodes: Some(VALUE_NODES), threads: 1, ..budget.with_time_share(0.5) };
        self.improviser
            .secure(game, mark, Goal::NotLose, &budget)
            .then(|| proofs.standing(game, mark))?
    }

    fn choose_in(&mut self, game: &Position, is_new: bool) -> Result<Move, Forfeit> {
        let (mark, meter) = (game.to_move(), Meter::start(&self.budget));
        let standing = self.improviser.proofs.standing(game, mark);
        let standing =
            standing.or_else(|| is_new.then(|| self.rejoin(game, mark, &self.budget))?);
        let budget = meter.rest_of(&self.budget);
        if let Some(standing) = standing {
            let found = self.improviser.within_proof(game, standing, &budget);
            return found.map_or_else(|| Source::Search.plays(None), Ok);
        }
        match self.table_move(game) {
            Ok(cell) => Source::Table.plays(Some(cell)),
            Err(source) => {
                let exact =
                    solved::solution(game.rules()).and_then(|s| solved::best_move(&s, game));
                let search = || self.improviser.beyond_proof(game, &budget);
                source.plays(exact.map(|(cell, _)| cell).or_else(search))
            }
        }
    }

    /// The value of a position for `mark`, but a win or a draw only if it can be kept.
    fn kept_value(&self, position: &Position, mark: Mark) -> Option<Value> {
        let value = prove(position, &super::limited(&self.budget, VALUE_NODES)).value?;
        let value = if position.to_move() == mark { value } else { value.before_move() };
        let goal = match value {
            Value::Win { .. } => Goal::Win,
            Value::Draw => Goal::NotLose,
            Value::Loss { .. } => return Some(value),
        };
        let is_solved = position.grid().area() <= solved::MAX_CELLS && !self.is_table_given;
        let budget = Budget { nodes: Some(VALUE_NODES), threads: 1, ..self.budget.clone() };
        (is_solved || self.improviser.secure(position, mark, goal, &budget)).then_some(value)
    }

    /// The table and the verifier's findings on it, if it has an automaton for this game.
    fn automaton(&self, position: &Position, mark: Mark) -> Option<(&JudgedTable, &Findings)> {
        let table =
            self.table.as_deref().filter(|table| table.table().rules() == position.rules())?;
        let is_whole_game =
            position.history().len() + position.empty_count() == position.grid().area();
        let first = first_in_table(mark, position);
        Some((table, table.findings(first).filter(|_| is_whole_game)?))
    }

    /// The table's move; else whose move it is to be instead.
    fn table_move(&self, position: &Position) -> Result<Cell, Source> {
        let mark = position.to_move();
        let (table, findings) = self.automaton(position, mark).ok_or(Source::Search)?;
        let Some(step) = follow(table.table(), mark, position) else {
            let mut before = position.clone();
            let last_step = before.undo().and_then(|_| follow(table.table(), mark, &before));
            return Err(if last_step.is_some_and(|step| step.state.ending.is_none()) {
                Source::Gap
            } else {
                Source::Search
            });
        };
        match step.state.reply.filter(|&cell| position.mark_at(cell).is_none()) {
            // No proof covers a bounded table, so its moves are checked to keep the guarantee.
            Some(cell) if findings.never_loses().is_none() && !is_safe(position, cell) => {
                Err(Source::Search)
            }
            Some(cell) => Ok(cell),
            None if matches!(step.state.ending, Some(Ending::Open | Ending::Draw)) => {
                Err(Source::Search)
            }
            None => Err(Source::Gap),
        }
    }
}

/// `game` with the one move that turns it into `position`, if there is such a move.
fn one_move_on(mut game: Position, position: &Position) -> Option<Position> {
    (game.rules() == position.rules() && game.to_move() != position.to_move()).then_some(())?;
    let mut changed = game.grid().cells().filter(|&c| game.mark_at(c) != position.mark_at(c));
    let (Some(cell), None) = (changed.next(), changed.next()) else { return None };
    (game.mark_at(cell).is_none() && position.mark_at(cell) == Some(game.to_move()))
        .then_some(())?;
    game.advance(cell);
    Some(game)
}

/// A board with a single mark, as the game of that one move.
fn as_opening(position: &Position) -> Option<Position> {
    one_move_on(position.restarted(position.to_move().other(), position.dead_draw()), position)
}

fn is_safe(position: &Position, cell: Cell) -> bool {
    let Some(values) =
        solved::solution(position.rules()).and_then(|solution| solution.values(position))
    else {
        return Shield::permits(position, cell);
    };
    let loses = |&(_, value): &(Cell, Value)| matches!(value, Value::Loss { .. });
    values.iter().all(loses) || !values.iter().any(|found| found.0 == cell && loses(found))
}

impl Player<Position> for Best {
    fn choose(&mut self, position: &Position) -> Result<Move, Forfeit> {
        let sequel = self.as_sequel(position);
        let is_new = sequel.is_none();
        let mut game = sequel.or_else(|| as_opening(position)).unwrap_or_else(|| position.clone());
        let chosen = self.choose_in(&game, is_new)?;
        game.advance(chosen.cell);
        self.last_game = Some(game);
        Ok(chosen)
    }

    fn guarantee(&mut self, position: &Position, mark: Mark) -> Option<Guarantee> {
        let game = self.as_sequel(position).or_else(|| as_opening(position));
        let position = game.as_ref().unwrap_or(position);
        if let Some(standing) = self.improviser.proofs.standing(position, mark) {
            return Some(Guarantee::Proof(standing.claim));
        }
        if position.to_move() != mark {
            self.last_game = Some(position.clone());
        }
        let (rules, is_second) = (position.rules(), position.mover_at(0) != mark);
        let followed = self
            .automaton(position, mark)
            .filter(|(table, _)| follow(table.table(), mark, position).is_some());
        let findings = followed.map(|(_, findings)| findings);
        if let Some(claim) = findings.and_then(Findings::claim) {
            return Some(Guarantee::Table(claim));
        }
        Some(match findings.and_then(Findings::never_loses) {
            Some(false) if findings.is_some_and(|f| !f.faults.is_empty()) => {
                Guarantee::UnverifiedTable
            }
            Some(false) if !(is_second && is_first_player_win(rules)) => Guarantee::UnverifiedTable,
            _ if !position.is_blank() => match self.kept_value(position, mark) {
                None => self
                    .rejoin(position, mark, &self.budget)
                    .map_or(Guarantee::FromPosition(None), |held| Guarantee::Proof(held.claim)),
                value => Guarantee::FromPosition(value),
            },
            _ if is_second && is_first_player_win(rules) => {
                let is_own_table = self
                    .table
                    .as_ref()
                    .zip(solved::table(rules))
                    .is_some_and(|(a, b)| a.table() == b.table());
                Guarantee::FirstPlayerWins { solved: is_own_table }
            }
            _ if rules.grid().area() <= solved::MAX_CELLS => Guarantee::Solved,
            _ => match Shield::of(position) {
                Some(Shield::Potential) => Guarantee::Potential,
                Some(Shield::Pairing) => Guarantee::Pairing,
                None => Guarantee::BestEffort,
            },
        })
    }

    fn tracer(&self) -> Option<Box<dyn Tracer<Position>>> {
        let (table, proofs) = (self.table.clone(), self.improviser.proofs.clone());
        (table.is_some() || proofs.given().is_some()).then_some(())?;
        Some(Box::new(Tables { table, proofs, is_given: self.is_table_given }))
    }
}

struct Tables {
    table: Option<Arc<JudgedTable>>,
    proofs: Proofs,
    is_given: bool,
}

impl Tracer<Position> for Tables {
    fn step(&self, game: &Position, mark: Mark) -> Option<Step> {
        let in_proof = self.proofs.standing(game, mark).map(|standing| standing.step);
        in_proof.or_else(|| follow(self.table.as_ref()?.table(), mark, game))
    }

    fn lacks(&self, first: Mark) -> bool {
        let in_table = self.table.as_ref().is_some_and(|table| table.findings(first).is_some());
        self.is_given
            && !in_table
            && self.proofs.given().is_none_or(|proof| proof.claim(first).is_none())
    }
}
