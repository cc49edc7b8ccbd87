//! The games and boards that share a state.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::located::{Located, play_reply};
use crate::automaton::{Strategy, Walk};
use crate::check::ExactMarks;
use crate::game::{Cell, Mark, Position};

/// The cells of all the boards that a walk may keep: of a plain table, and of a proof table,
/// whose every state stands for more boards than can be listed.
const PLAIN_CELLS: usize = 30_000_000;
const PROOF_CELLS: usize = 1_000_000;

/// The games that reach a state.
pub struct Sharing {
    pub histories: u64,
    /// A game for each board, with the state's own move; shortest first.
    pub boards: Vec<Position>,
    /// Whether these are all, and not just those found before a limit.
    pub is_complete: bool,
}

impl Sharing {
    pub fn of(table: &Strategy, located: &Located) -> Sharing {
        let (first, target) = (located.first, located.walk.state);
        let leads_there = table.ancestors(first, target);
        let cells = if table.is_proof() { PROOF_CELLS } else { PLAIN_CELLS };
        let mut room = cells / table.rules().grid().area();
        let (mut histories, mut boards) = (0u64, BTreeMap::new());
        let mut keep = |game: &Position| {
            boards.entry((game.history().len(), board_text(game))).or_insert_with(|| game.clone());
        };
        located.game.iter().for_each(&mut keep);
        let mut layer = Vec::from_iter(Walk::start(table, first).map(|walk| {
            let mut game = table.start_position(first);
            play_reply(&walk, &mut game);
            (walk, game, 1u64)
        }));
        // Where a position can come back, only the shortest games to it are followed.
        let (loops, mut earlier) = (table.rules().loops(), FxHashSet::default());
        while !layer.is_empty() {
            let (mut next, mut seen) = (Vec::<(Walk, Position, u64)>::new(), FxHashMap::default());
            for (walk, mut game, count) in layer {
                if walk.state == target {
                    histories = histories.saturating_add(count);
                    keep(&game);
                }
                let goes_on = game.to_move() == Mark::X && room > 0;
                for input in if goes_on { game.legal_moves() } else { Vec::new() } {
                    let plies = game.history().len();
                    game.advance(input);
                    let after = walk.step(table, input, &game);
                    if let Some(after) = after.filter(|p| leads_there[p.outermost().index()]) {
                        play_reply(&after, &mut game);
                        let key = (after.clone(), ExactMarks::of(&game));
                        let place = *seen.entry(key).or_insert(next.len());
                        if place == next.len() {
                            next.push((after, game.clone(), 0));
                            room = room.saturating_sub(1);
                        }
                        next[place].2 = next[place].2.saturating_add(count);
                    }
                    while game.history().len() > plies && game.undo().is_some() {}
                }
            }
            next.retain(|(walk, game, _)| {
                !loops || earlier.insert((walk.clone(), ExactMarks::of(game)))
            });
            layer = next;
        }
        let histories = histories.max(boards.len() as u64);
        Sharing {
            histories,
            boards: boards.into_values().collect(),
            is_complete: room > 0 && !loops,
        }
    }

    /// The cells in which the boards differ, and whether no line through them can still be made.
    pub fn differences(&self) -> (Vec<Cell>, bool) {
        let Some(one) = self.boards.first() else { return (Vec::new(), false) };
        let differs =
            |&cell: &Cell| self.boards.iter().any(|b| b.mark_at(cell) != one.mark_at(cell));
        let cells: Vec<Cell> = one.grid().cells().filter(differs).collect();
        let is_blocked = |board: &Position| {
            let mut lines = cells.iter().flat_map(|&cell| board.lines().through(cell));
            lines.all(|line| Mark::BOTH.into_iter().all(|mark| board.held(line, mark).is_none()))
        };
        let are_dead = !one.rules().loops() && self.boards.iter().all(is_blocked);
        (cells, are_dead)
    }
}

/// A board in one word, row by row: `o...o...x`.
pub fn board_text(position: &Position) -> String {
    let letter = |cell| position.mark_at(cell).map_or('.', |mark| ['x', 'o'][mark.index()]);
    position.grid().cells().map(letter).collect()
}
