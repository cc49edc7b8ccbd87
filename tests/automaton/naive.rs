//! Plain recursions that share nothing with the solver, the builder or the verifier.

use std::collections::HashMap;

use tictactoe_dfa::{Automaton, Cell, Mark, Outcome, Position, StateId, Table};

pub fn after(position: &Position, cell: Cell) -> Position {
    let mut next = position.clone();
    next.play(cell).unwrap();
    next
}

#[derive(Default)]
pub struct Minimax(HashMap<(Vec<Option<Mark>>, Mark), i32>);

impl Minimax {
    /// For O: above zero is a win, and the further from zero the sooner the end.
    pub fn score(&mut self, position: &Position) -> i32 {
        let marks = position.rules().grid().cells().map(|cell| position.mark_at(cell));
        let key = (marks.collect(), position.to_move());
        if let Some(&score) = self.0.get(&key) {
            return score;
        }
        let urgency = 100 - position.history().len() as i32;
        let scores =
            position.legal_moves().into_iter().map(|cell| self.score(&after(position, cell)));
        let score = match (position.outcome(), position.to_move()) {
            (Some(Outcome::Win(Mark::O)), _) => urgency,
            (Some(Outcome::Win(Mark::X)), _) => -urgency,
            (Some(Outcome::Draw), _) => 0,
            (None, Mark::O) => scores.max().unwrap(),
            (None, Mark::X) => scores.min().unwrap(),
        };
        *self.0.entry(key).or_insert(score)
    }

    /// The best chance of beating a random X that optimal moves allow.
    pub fn best_chance(&mut self, position: &Position) -> f64 {
        let mut next: Vec<_> =
            position.legal_moves().into_iter().map(|cell| after(position, cell)).collect();
        if position.to_move() == Mark::O {
            next.retain(|next| self.score(next) == self.score(position));
        }
        let chances = next.iter().map(|next| self.best_chance(next));
        match (position.outcome(), position.to_move()) {
            (Some(outcome), _) => f64::from(outcome == Outcome::Win(Mark::O)),
            (None, Mark::O) => chances.fold(0.0, f64::max),
            (None, Mark::X) => chances.sum::<f64>() / next.len() as f64,
        }
    }
}

/// Visits every history of a sound table: the position before a state's move, and that move.
pub fn every_history(table: &Table, visit: &mut dyn FnMut(&Position, Option<Cell>)) {
    for (first, automaton) in table.automata() {
        walk(automaton, automaton.start(), Position::new(table.rules(), first), visit);
    }
}

fn walk(
    automaton: &Automaton,
    id: StateId,
    mut position: Position,
    visit: &mut dyn FnMut(&Position, Option<Cell>),
) {
    let reply = automaton.state(id).reply;
    visit(&position, reply);
    reply.into_iter().for_each(|cell| position.play(cell).unwrap());
    for input in position.legal_moves() {
        walk(automaton, automaton.step(id, input).unwrap(), after(&position, input), visit);
    }
}

/// Everything that can be observed from a state on, spelled out.
pub fn behaviour(automaton: &Automaton, id: StateId) -> String {
    let next =
        automaton.transitions(id).map(|(input, to)| format!("{input}{}", behaviour(automaton, to)));
    format!("({:?}{})", automaton.state(id), next.collect::<String>())
}
