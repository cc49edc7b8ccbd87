//! The level `best` of k-in-a-row: the table while there is one, then the solver or the search.

use std::sync::Arc;

use super::{Forfeit, Move, Player, Source, first_in_table, follow};
use crate::analysis::solved;
use crate::automaton::Ending;
use crate::check::{Findings, JudgedTable};
use crate::game::{Cell, Game, Mark, Position, Rules, Value};
use crate::play::guarantee::is_first_player_win;
use crate::play::{Guarantee, Settings};
use crate::prove::shield::Shield;
use crate::search::{self, Searcher};
use crate::system::budget::Budget;

pub struct Best {
    table: Option<Arc<JudgedTable>>,
    searcher: Searcher,
    pub budget: Budget,
}

impl Best {
    pub fn new(rules: Rules, settings: &Settings) -> Best {
        let table = settings.table.clone().or_else(|| solved::table(rules));
        Best { table, searcher: Searcher::new(settings.seed), budget: settings.budget.clone() }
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
        match self.table_move(position) {
            Ok(cell) => Source::Table.plays(Some(cell)),
            Err(source) => {
                let exact = solved::solution(position.rules())
                    .and_then(|s| solved::best_move(&s, position));
                let search = || Some(self.searcher.choose(position, &self.budget)?.cell);
                source.plays(exact.map(|(cell, _)| cell).or_else(search))
            }
        }
    }

    fn guarantee(&mut self, position: &Position, mark: Mark) -> Option<Guarantee> {
        let (rules, is_second) = (position.rules(), position.mover_at(0) != mark);
        let followed = self
            .automaton(position, mark)
            .filter(|(table, _)| follow(table.table(), mark, position).is_some());
        let findings = followed.map(|(_, findings)| findings);
        Some(match findings.and_then(Findings::never_loses) {
            Some(true) => Guarantee::Table,
            Some(false) if findings.is_some_and(|f| !f.faults.is_empty()) => {
                Guarantee::UnverifiedTable
            }
            Some(false) if !(is_second && is_first_player_win(rules)) => Guarantee::UnverifiedTable,
            _ if position.empty_count() < rules.grid().area() => {
                let value = search::prove(position, &super::limited(&self.budget, 300_000)).value;
                Guarantee::FromPosition(
                    value.map(|v| if position.to_move() == mark { v } else { v.before_move() }),
                )
            }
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

    fn table(&self) -> Option<Arc<JudgedTable>> {
        self.table.clone()
    }
}
