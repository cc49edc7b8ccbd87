//! The first player's win on every board from some size up, and on the endless plane.
//!
//! It is searched for on a frame so wide that the opponent's moves near its edge are all distant.

use super::{BestFirst, Goal, Library};
use crate::automaton::proof::{Answer, ProofState, ProofTable, Start, distant};
use crate::check::{Checked, Unchecked};
use crate::game::{Cell, Grid, Mark, Position, Rules};
use crate::system::limits::{Limits, Meter};

/// From the least board to the frame's edge: room for the opponent's threats, and then for
/// lines that touch none of them.
const MARGIN: usize = 30;
/// A win from three marks takes far fewer nodes, if there is one.
const TRIPLE_NODES: u64 = 100_000;

impl Rules {
    /// Whether [`Checked::prove_endless`] stands a chance.
    pub fn may_be_won_endlessly(self) -> bool {
        let is_unknown =
            self.win() == distant::WIN && self.grid().sides().iter().all(|&side| side > 8);
        self.is_plain() && (self.is_first_player_win() || is_unknown)
    }
}

impl Checked {
    /// A win whose lines keep to this board, so that it holds on every larger one. For
    /// four in a row on four rows, those are the longer strips. `None` unless the limits allow it.
    pub fn prove_endless(board: Rules, limits: &Limits) -> Result<Option<Checked>, Unchecked> {
        table(board, &limits.for_long_proofs()).map(Checked::new).transpose()
    }
}

fn table(board: Rules, limits: &Limits) -> Option<ProofTable> {
    let board = Some(board).filter(|board| board.is_plain())?;
    let [width, height] = board.grid().sides().map(|side| side.min(Grid::MAX_SIDE - 2 * MARGIN));
    let least = Rules::new(Grid::new(width, height).ok()?, board.win()).ok()?;
    let widened = |side| if (side, least.win()) == (4, 4) { side } else { side + 2 * MARGIN };
    let [width, height] = least.grid().sides().map(widened);
    let frame = Rules::new(Grid::new(width, height).ok()?, least.win()).ok()?;
    let (library, centre, meter) =
        (Library::new(frame.monotone().ok()?), frame.grid().centre(), &mut Meter::start(limits));
    let win = |position: &Position, head_start, meter: &mut Meter| {
        let goal = Goal::WinFrom { least: least.grid(), head_start };
        BestFirst::new(limits).win(position, Mark::O, goal, &library, meter).ok().flatten()
    };
    let opened = Position::new(frame, Mark::O).after(centre);
    // Against two distant moves, three marks close together win. The search finds that in the library.
    for [second, third] in triples(frame) {
        let mut three = opened.clone();
        [second, third].into_iter().for_each(|cell| three.put(cell, Mark::O));
        if let Some(rest) = meter.capped(TRIPLE_NODES, |meter| win(&three, 1, meter)) {
            library
                .shelve(Answer::plain(Some(third), library.add(ProofState::Distant(rest.target))));
        }
    }
    let entry = Answer { reply: Some(centre), ..win(&opened, 0, meter)? };
    library.finish(Start::default(), [None, Some(entry)])?.on_board(board.grid()).ok()
}

/// The computer's second and third marks around the centre, where distant states are needed.
fn triples(frame: Rules) -> impl Iterator<Item = [Cell; 2]> {
    let cell = move |step| frame.grid().offset(frame.grid().centre(), step);
    let around = (-1..=2).flat_map(|right| (-1..=2).map(move |down| (right, down)));
    let steps = around.flat_map(|third| [[(1, 0), third], [(1, 1), third]]);
    let steps = steps.filter(move |&[second, third]| {
        frame.win() == distant::WIN && ![(0, 0), second].contains(&third)
    });
    steps.filter_map(move |[second, third]| Some([cell(second)?, cell(third)?]))
}
