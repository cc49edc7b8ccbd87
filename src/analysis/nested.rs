//! Answers about the nested games, from their tree search.

use super::line::OPEN_PLIES;
use super::{Analysis, Analyst, Hint, Reason};
use crate::game::nested::{Move, NestedPosition};
use crate::game::{Cell, Game, Outcome, Value};
use crate::prove::Proof;
use crate::search::Assessment;
use crate::search::mcts::{Mcts, Survey};
use crate::system::budget::Budget;

/// The most simulations for each move of a line that is not proven.
const LINE_NODES: u64 = 20_000;

pub struct NestedAnalyst;

fn survey(position: &NestedPosition, budget: &Budget) -> Survey {
    Mcts::new(0).survey(position, budget)
}

impl Analyst<NestedPosition> for NestedAnalyst {
    fn analyze(&mut self, position: &NestedPosition, budget: &Budget) -> Analysis {
        Analysis::new(survey(position, budget).moves)
    }

    fn line(
        &mut self,
        position: &NestedPosition,
        first: Cell,
        value: Option<Value>,
        budget: &Budget,
    ) -> Vec<Cell> {
        let is_won = value.is_some_and(|value| value != Value::Draw);
        let each = match is_won {
            // The search ends by itself as soon as it has the proof again.
            true => Budget { time: None, nodes: None, ..budget.clone() },
            false => Budget {
                nodes: Some(budget.nodes.map_or(LINE_NODES, |all| all / OPEN_PLIES as u64 + 1)),
                ..budget.with_time_share(1.0 / OPEN_PLIES as f64)
            },
        };
        let (mut game, mut search, mut line) = (position.clone(), Mcts::new(0), Vec::new());
        let mut next = Some(first);
        while let Some(cell) = next.filter(|&cell| game.play(cell).is_ok()) {
            line.push(cell);
            let survey = (is_won || line.len() < OPEN_PLIES).then(|| search.survey(&game, &each));
            let survey = survey.filter(|survey| !is_won || survey.value().is_some());
            next = survey.and_then(|survey| Some(survey.moves.first()?.0));
        }
        line
    }

    fn solve(&mut self, position: &NestedPosition, budget: &Budget) -> Proof {
        let (survey, plies) = (survey(position, budget), Some(0));
        let value = match position.outcome() {
            Some(Outcome::Win(winner)) if winner == position.to_move() => {
                Some(Value::Win { plies })
            }
            Some(Outcome::Win(_)) => Some(Value::Loss { plies }),
            Some(Outcome::Draw) => Some(Value::Draw),
            None => survey.value(),
        };
        Proof::new(
            value,
            value.and(survey.moves.first()).map(|&(cell, _)| cell),
            survey.simulations,
        )
    }

    fn hint(&mut self, position: &NestedPosition, budget: &Budget) -> Option<Hint> {
        let (survey, board) = (survey(position, budget), position.board());
        let &(cell, _) = survey.moves.first()?;
        let takes_board = board.wins_small_board(Move::at(board.rules(), cell));
        Some(Hint {
            cell,
            reason: if takes_board { Reason::TakesBoard } else { Reason::Strongest },
            value: survey.value(),
        })
    }

    fn balance(&mut self, position: &NestedPosition, budget: &Budget) -> f64 {
        survey(position, budget).moves.first().map_or(0.0, |(_, assessment)| match assessment {
            Assessment::Proven(value) => value.rank().signum().into(),
            Assessment::Estimated(estimate) => estimate.expected(),
        })
    }
}
