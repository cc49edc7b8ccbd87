//! Why a proof holds in a position, as something to draw on the board.

use super::{Cursor, ProofState, ProofTable};
use crate::automaton::StateId;
use crate::game::{Cell, Mark, Position, Symmetry};

/// What all the states that a game is in rely on, laid on the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grounds {
    /// That of the current state, as a table's JSON names it.
    pub kind: &'static str,
    /// How the current state lies on the board, in words; `None` if it is not turned.
    pub symmetry: Option<String>,
    /// The free cells that have an answer of their own in the current state.
    pub cells: Vec<Cell>,
    /// Those that are still free.
    pub pairs: Vec<[Cell; 2]>,
    /// The opponent's open lines that a pair or a potential blocks.
    pub lines: Vec<Vec<Cell>>,
    pub regions: Vec<Vec<Cell>>,
}

impl Grounds {
    /// `current` is the state of `outermost`, or of one of its parts.
    pub(crate) fn of(
        table: &ProofTable,
        outermost: &Cursor,
        current: StateId,
        board: &Position,
        own: Mark,
    ) -> Grounds {
        let (mut grounds, mut pending) = (Grounds::default(), vec![outermost.clone()]);
        while let Some(cursor) = pending.pop() {
            if cursor.state() == current {
                let is_turned = cursor.symmetry != Symmetry::IDENTITY;
                grounds.kind = table.state(current).kind();
                grounds.symmetry = is_turned.then(|| table.symmetries().name(cursor.symmetry));
            }
            grounds.add(table, &cursor, cursor.state() == current, board, own);
            pending.extend(cursor.parts(table));
        }
        let lines = board.lines();
        grounds.cells.retain(|&cell| board.is_free(cell));
        grounds.pairs.retain(|pair| pair.iter().all(|&cell| board.is_free(cell)));
        let blocked = grounds.pairs.iter().flat_map(|pair| lines.containing(pair));
        grounds.lines.extend(blocked.map(|line| lines.get(line).to_vec()));
        grounds.lines.retain(|line| line.iter().all(|&cell| board.mark_at(cell) != Some(own)));
        grounds
    }

    fn add(
        &mut self,
        table: &ProofTable,
        cursor: &Cursor,
        is_current: bool,
        board: &Position,
        own: Mark,
    ) {
        let laid = |cell| table.overlay().to_board(table.symmetries().apply(cursor.symmetry, cell));
        let all_laid = |cells: &[Cell]| Vec::from_iter(cells.iter().filter_map(|&cell| laid(cell)));
        let whole = |[a, b]: [Option<Cell>; 2]| Some([a?, b?]);
        match table.state(cursor.state()) {
            ProofState::Choice { cases, .. } if is_current => {
                self.cells.extend(cases.iter().filter_map(|case| laid(case.0)))
            }
            ProofState::Won(_) | ProofState::Choice { .. } => {}
            ProofState::Pairing { pairs, .. } => {
                self.pairs.extend(pairs.iter().filter_map(|pair| whole(pair.map(laid))))
            }
            ProofState::Distant(_) => self
                .pairs
                .extend(cursor.distant_pairs(board, own, None).into_iter().filter_map(whole)),
            ProofState::Regions(regions) => {
                self.regions.extend(regions.iter().map(|region| all_laid(&region.0)))
            }
            ProofState::Potential(sets) => self.lines.extend(sets.iter().map(|set| all_laid(set))),
        }
    }
}
