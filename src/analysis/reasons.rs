//! What a move threatens, stops or overlooks, as a person would see it on the board.

use crate::game::{Cell, Labels, Mark, Position, Value};
use crate::system::sort::by_rising_key;

/// What a move does at a glance. A fork is a move that threatens to complete a line in two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Completes,
    /// The other side would complete a line there.
    Blocks,
    /// Breaker's last move.
    BlocksAll,
    Forks(Cell, Cell),
    Threatens(Cell),
    /// The other side had a fork at this cell, and now has none.
    StopsFork(Cell),
    PreparesFork(Cell),
    /// It wins a small board of a nested game.
    TakesBoard,
    Strongest,
}

impl Reason {
    /// `cell` is free.
    pub fn of(position: &Position, cell: Cell) -> Reason {
        let (mover, after) = (position.to_move(), position.after(cell));
        let stopped = forks(position, mover.other()).first().copied();
        let stopped = stopped.filter(|_| forks(&after, mover.other()).is_empty());
        let is_only_block = position.completing_cells(mover.other()).contains(&cell)
            && !position.rules().five_rule().is_caro();
        match after.completing_cells(mover)[..] {
            _ if after.winner().is_some() && position.breaker() == Some(mover) => Reason::BlocksAll,
            _ if after.winner().is_some() => Reason::Completes,
            _ if is_only_block => Reason::Blocks,
            [one, other, ..] => Reason::Forks(one, other),
            [only] => Reason::Threatens(only),
            [] => {
                let prepared = forks(&after, mover).first().copied();
                let found = stopped.map(Reason::StopsFork).or(prepared.map(Reason::PreparesFork));
                found.unwrap_or(Reason::Strongest)
            }
        }
    }

    /// Such as "threatens to complete a line at C1"; `None` if there is nothing to see.
    pub fn clause(self, labels: Labels, played: Cell) -> Option<String> {
        let name = |cell| labels.name(cell);
        Some(match self {
            Reason::Completes => "completes a line".to_owned(),
            Reason::Blocks => "blocks a line, which was about to be completed".to_owned(),
            Reason::BlocksAll => "blocks the last line".to_owned(),
            Reason::Forks(one, other) => {
                format!("makes a fork, threatening both {} and {}", name(one), name(other))
            }
            Reason::Threatens(cell) => format!("threatens to complete a line at {}", name(cell)),
            Reason::StopsFork(cell) if cell == played => "stops a fork there".to_owned(),
            Reason::StopsFork(cell) => format!("stops a fork at {}", name(cell)),
            Reason::PreparesFork(cell) => format!("threatens a fork at {}", name(cell)),
            Reason::TakesBoard => "wins its small board".to_owned(),
            Reason::Strongest => return None,
        })
    }
}

/// What is wrong with a move that throws a result away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blunder {
    MissedWin(Cell),
    DidNotBlock(Cell),
    MissedFork(Cell),
    AllowedFork(Cell),
    MissedForcedWin,
    AllowedForcedWin,
    /// In misère.
    EndedGame,
}

impl Blunder {
    /// `better` are the moves that keep the result, and `got` is what `played` is worth.
    pub fn of(position: &Position, played: Cell, better: &[Cell], got: Value) -> Blunder {
        let (mover, after) = (position.to_move(), position.after(played));
        if after.winner() == Some(mover.other()) {
            return Blunder::EndedGame;
        } else if let Some(&cell) = position.completing_cells(mover).first() {
            return Blunder::MissedWin(cell);
        } else if let Some(&cell) = after.completing_cells(mover.other()).first() {
            return Blunder::DidNotBlock(cell);
        } else if got == Value::Draw {
            let fork = forks(position, mover).into_iter().find(|cell| better.contains(cell));
            return fork.map_or(Blunder::MissedForcedWin, Blunder::MissedFork);
        }
        // A fork is of no use to a side that has to block elsewhere.
        let forced = after.completing_cells(mover);
        let is_playable = |fork: &Cell| forced.iter().all(|block| block == fork);
        let fork = forks(&after, mover.other()).into_iter().find(is_playable);
        fork.map_or(Blunder::AllowedForcedWin, Blunder::AllowedFork)
    }

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Blunder::MissedWin(_) | Blunder::MissedFork(_) | Blunder::MissedForcedWin => {
                "missed_win"
            }
            Blunder::DidNotBlock(_) => "did_not_block",
            Blunder::AllowedFork(_) => "allowed_fork",
            Blunder::AllowedForcedWin => "allowed_forced_win",
            Blunder::EndedGame => "ended_game",
        }
    }

    pub fn clause(self, board: impl Into<Labels>) -> String {
        let labels = board.into();
        self.naming(|cell| format!("{} ({cell})", labels.name(cell)))
    }

    /// The same with other names for the cells.
    pub(crate) fn naming(self, name: impl Fn(Cell) -> String) -> String {
        match self {
            Blunder::MissedWin(cell) => format!("missed a win at {}", name(cell)),
            Blunder::DidNotBlock(cell) => format!("did not block {}", name(cell)),
            Blunder::MissedFork(cell) => format!("missed a win by a fork at {}", name(cell)),
            Blunder::AllowedFork(cell) => format!("allowed a fork at {}", name(cell)),
            Blunder::MissedForcedWin => "missed a win by force".to_owned(),
            Blunder::AllowedForcedWin => "allowed a win by force".to_owned(),
            Blunder::EndedGame => "ended the game, and so lost it".to_owned(),
        }
    }
}

/// The cells at which a side would make a fork, ascending.
fn forks(position: &Position, mark: Mark) -> Vec<Cell> {
    let pairs = position.lacking_two(mark, 0..position.lines().count());
    let mut threats: Vec<[Cell; 2]> = pairs.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
    // A mark that vanishes may break a line up, and in misère nobody wants one.
    threats.retain(|_| position.rules().is_monotone());
    by_rising_key(&mut threats, |[one, other]| (one.index() << 16 | other.index()) as i32);
    threats.dedup();
    let by_move = threats.chunk_by(|a, b| a[0] == b[0]);
    by_move.filter(|made| made.len() > 1).map(|made| made[0][0]).collect()
}
