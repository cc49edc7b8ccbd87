//! Answers about the nested games, from their tree search.

use super::{Analysis, Analyst, Hint, Reason};
use crate::game::nested::{Move, NestedPosition};
use crate::game::{Game, Outcome, Value};
use crate::prove::Proof;
use crate::search::Assessment;
use crate::search::mcts::{Mcts, Survey};
use crate::system::budget::Budget;

pub struct NestedAnalyst;

fn survey(position: &NestedPosition, budget: &Budget) -> Survey {
    Mcts::new(0).survey(position, budget)
}

impl Analyst<NestedPosition> for NestedAnalyst {
    fn analyze(&mut self, position: &NestedPosition, budget: &Budget) -> Analysis {
        let moves = survey(position, budget).moves;
        Analysis::new(moves.first().map(|&(cell, _)| cell), moves)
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
