//! What a state of a table stands for: its move, the games that reach it, and what sets it apart.

mod distinction;
mod located;
mod pictures;
mod sharing;

pub use distinction::{Distinction, Versus};
pub use located::Located;
pub use pictures::{Undrawable, draw};
pub use sharing::{Sharing, board_text};

use super::{Blunder, Hint, Mistake, Reason};
use crate::automaton::proof::ProofTable;
use crate::automaton::{Ending, StateId, Strategy, Walk};
use crate::check::proof::{Claim, Square, patterns};
use crate::check::{Unchecked, proof};
use crate::export::proof::clauses;
use crate::game::{Cell, Lines, Mark, Position, comma_separated};
use crate::solve::Solution;

pub struct Explanation {
    pub first: Mark,
    pub state: StateId,
    /// A game that reaches it, with its move.
    pub game: Option<Position>,
    /// In a proof table the move belongs to the way in, and this is that of `game`.
    pub reply: Option<Cell>,
    pub ending: Option<Ending>,
    /// What a proof's state needs of each cell: `o` its own, `.` free, `?` nothing.
    pub pattern: Option<String>,
    /// Its move, and why that is right.
    pub why: String,
    /// Where each input leads, and the same in words.
    pub next: Vec<(Cell, Walk)>,
    pub rules: Vec<String>,
    pub sharing: Sharing,
    pub why_shared: Option<String>,
    pub versus: Option<Versus>,
}

impl Explanation {
    /// Fails on a proof table that breaks a rule, since its states then stand for nothing.
    pub fn of(
        table: &Strategy,
        located: &Located,
        other: Option<&Located>,
    ) -> Result<Explanation, Unchecked> {
        let (first, state, grid) = (located.first, located.walk.state, table.rules().grid());
        let proof = table.as_proof();
        let square = proof.map(patterns).transpose()?;
        let sharing = Sharing::of(table, located);
        let game = located.game.clone().or_else(|| sharing.boards.first().cloned());
        let walk = game.as_ref().and_then(|game| Walk::along(table, game, Mark::O));
        let walk = walk.map_or_else(|| located.walk.clone(), |(walk, _)| walk);
        let next = next(table, &walk, game.as_ref());
        let versus = other.and_then(|other| {
            let states = [state, other.walk.state];
            let is_own =
                |cell| square.iter().any(|of| states.iter().any(|&id| of(id, cell) == Square::Own));
            let walks = [Walk::at(table, first, state)?, Walk::at(table, first, states[1])?];
            let distinction = distinction::distinguish(table, walks, &|cell| !is_own(cell));
            Some(Versus { state: states[1], distinction })
        });
        let mut why = match game.as_ref().and_then(why_move) {
            Some(why) if walk.reply.is_some() => {
                format!("It {}, which {why}.", walk.output(table))
            }
            _ if proof.is_some() && game.is_none() => "Its move depends on the way in.".to_owned(),
            _ => format!("It {}.", walk.output(table)),
        };
        why.extend(proof.and_then(|proof| promise(proof, first)));
        let rule = |(input, to): &(Cell, Walk)| {
            format!("{input}: state {}, which {}", to.state, to.output(table))
        };
        let letter = |square| ['o', '.', '?'][square as usize];
        Ok(Explanation {
            first,
            state,
            game,
            reply: walk.reply,
            ending: walk.ending(table),
            pattern: square.map(|of| grid.cells().map(|cell| letter(of(state, cell))).collect()),
            why,
            rules: match proof {
                Some(proof) => match proof.shown_state(state) {
                    Some(shown) => clauses(&shown, &Lines::of(proof.rules()), proof.symmetries()),
                    None => {
                        clauses(proof.state(state), &Lines::of(*proof.frame()), proof.symmetries())
                    }
                },
                None => next.iter().map(rule).collect(),
            },
            next,
            why_shared: if proof.is_some() {
                Some(BY_PATTERN.to_owned())
            } else {
                why_shared(&sharing)
            },
            sharing,
            versus,
        })
    }
}

const BY_PATTERN: &str = "\
Boards share it because its answers rest only on the pattern, turned or mirrored, and on the
lines that X still has open; no other mark can change them.";

fn next(table: &Strategy, walk: &Walk, game: Option<&Position>) -> Vec<(Cell, Walk)> {
    let empty = Position::new(table.rules(), Mark::X);
    let board = game.unwrap_or(&empty);
    let step = |input| {
        let mut board = board.clone();
        board.put(input, Mark::X);
        Some((input, walk.step(table, input, &board)?))
    };
    board.free_cells().filter(|_| walk.ending(table).is_none()).filter_map(step).collect()
}

fn promise(table: &ProofTable, first: Mark) -> Option<String> {
    let (_, verdict) = proof::check(table).ok()?.into_iter().find(|found| found.0 == first)?;
    Some(match verdict {
        Ok(Claim::NeverLoses) => "\nThe checker proves that these answers never lose.".to_owned(),
        Ok(Claim::AlwaysWins { plies }) => {
            format!(
                "\nThe checker proves that these answers win within {plies} plies of the start."
            )
        }
        Err(flaw) => format!("\nThis table proves nothing: {flaw}."),
    })
}

fn why_shared(sharing: &Sharing) -> Option<String> {
    let (cells, are_dead) = sharing.differences();
    let cells = comma_separated(&cells);
    Some(match sharing.boards.len() {
        _ if sharing.histories <= 1 => return None,
        1 => "They are one board in different orders, and the order changes no answer.".to_owned(),
        _ if are_dead => format!(
            "They differ only in cells {cells}, and no line through those can still be made."
        ),
        _ => format!(
            "They differ in cells {cells}, but the same move and the same answer to every\n\
             later input serve them all, so the automaton need not remember which it is."
        ),
    })
}

/// Why the last move of a game, which is O's, is right or wrong; `None` if nothing shows that.
fn why_move(game: &Position) -> Option<String> {
    let (grid, mut before) = (game.grid(), game.clone());
    let cell = before.undo().filter(|_| game.to_move() == Mark::X)?;
    let reason = Reason::of(&before, cell);
    let Some(values) = Solution::of_small(game.rules()).and_then(|s| s.values(&before)) else {
        return reason.clause(grid.into(), cell);
    };
    if let Some(Mistake { better, got, .. }) =
        Mistake::among(before.to_move(), before.history(), cell, &values)
    {
        let blunder = Blunder::of(&before, cell, &better, got).clause(grid);
        return Some(format!("is a mistake: it {blunder}; better is {}", comma_separated(&better)));
    }
    let value = values.iter().find(|found| found.0 == cell)?.1;
    let is_as_good = |found: &&(Cell, _)| found.0 != cell && found.1 == value;
    let equals: Vec<Cell> = values.iter().filter(is_as_good).map(|found| found.0).collect();
    let why = Hint { cell, reason, value: Some(value) }.why(grid);
    Some(match equals[..] {
        _ if values.iter().any(|found| found.1.rank() > value.rank()) => why,
        [] => format!("{why}; no other move is as good"),
        _ => format!("{why}; as good: {}", comma_separated(&equals)),
    })
}
