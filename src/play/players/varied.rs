//! The level `best` with variety: the seed chooses among moves that are equally good.
//!
//! On a solved board those are the moves of the same value. On any other it plays as ever, but
//! on a board that is turned or mirrored for the whole game, which no guarantee can tell apart.

use std::sync::Arc;

use super::{Best, Forfeit, Move, Player, Source};
use crate::analysis::solved;
use crate::check::Judged;
use crate::check::proof::Claim;
use crate::game::{Game, Mark, Position, Rules, Symmetry, Value};
use crate::play::{Guarantee, Settings};
use crate::solve::Solution;

pub struct Varied {
    best: Best,
    symmetry: Symmetry,
    random: fastrand::Rng,
    /// `None` too if it was given a table, which it then keeps to.
    solution: Option<Arc<Solution>>,
}

impl Varied {
    pub fn new(rules: Rules, settings: &Settings) -> Varied {
        let mut random = fastrand::Rng::with_seed(settings.seed);
        // The proof of one position holds only the way up that it was made.
        let is_of_position = matches!(&settings.table,
            Some(Judged::Proof(proof)) if !proof.table().start().is_empty());
        let symmetry = random.choice(Symmetry::all(rules.grid())).filter(|_| !is_of_position);
        Varied {
            best: Best::new(rules, settings),
            symmetry: symmetry.unwrap_or(Symmetry::IDENTITY),
            random,
            solution: settings.table.is_none().then(|| solved::solution(rules)).flatten(),
        }
    }

    fn turned(&self, game: &Position) -> Position {
        let (grid, mut start) = (game.grid(), game.clone());
        while start.undo().is_some() {}
        let mut turned = game.restarted(start.to_move(), game.dead_draw());
        for mark in Mark::BOTH {
            let cells = start.cells_of(mark).into_iter();
            cells.for_each(|cell| turned.put(self.symmetry.apply(grid, cell), mark));
        }
        game.history().iter().for_each(|&cell| turned.advance(self.symmetry.apply(grid, cell)));
        turned
    }
}

impl Player<Position> for Varied {
    fn choose(&mut self, game: &Position) -> Result<Move, Forfeit> {
        if let Some(mut values) = self.solution.as_ref().and_then(|solution| solution.values(game))
        {
            let most = values.iter().map(|(_, value)| value.rank()).max();
            values.retain(|(_, value)| Some(value.rank()) == most);
            return Source::Search.plays(self.random.choice(values).map(|(cell, _)| cell));
        }
        let found = self.best.choose(&self.turned(game))?;
        Ok(Move { cell: self.symmetry.inverse().apply(game.grid(), found.cell), ..found })
    }

    fn guarantee(&mut self, game: &Position, mark: Mark) -> Option<Guarantee> {
        Some(match self.best.guarantee(&self.turned(game), mark)? {
            promise if self.solution.is_none() => promise,
            Guarantee::Table(Claim::NeverLoses) => Guarantee::Solved,
            Guarantee::Table(_) => Guarantee::FromPosition(Some(Value::Win { plies: None })),
            promise => promise,
        })
    }
}
