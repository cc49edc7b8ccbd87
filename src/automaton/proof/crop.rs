//! A win that has a frame, in the cells of the board that it is played on.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Answer, ProofDraft, ProofState, ProofTable};
use crate::automaton::StateId;
use crate::game::{Cell, Lines, Symmetry};

struct Crop<'a> {
    table: &'a ProofTable,
    /// Those of the table's frame, and of its board.
    lines: [Arc<Lines>; 2],
    /// The states that are in the draft, each with the symmetry that was applied to it.
    copies: FxHashMap<(StateId, Symmetry), StateId>,
}

impl ProofTable {
    /// The table as people are shown it: the same states, without the inputs that fall off its
    /// board. Its symmetries are still those of the frame, so it is not for playing.
    pub(crate) fn shown(&self) -> Cow<'_, ProofTable> {
        let cropped = |crop: Crop| {
            let states = self.ids().map(|id| crop.state(id, Symmetry::IDENTITY));
            Some(ProofTable {
                frame: self.rules.monotone().ok()?,
                entries: self.entries.map(|entry| Some(crop.answer(entry?))),
                states: states.collect::<Option<Vec<_>>>()?.into(),
                ..self.clone()
            })
        };
        match self.is_framed() {
            true => Cow::Owned(cropped(Crop::new(self)).unwrap_or_else(|| self.in_frame())),
            false => Cow::Borrowed(self),
        }
    }

    /// One of its states, as it is [shown](ProofTable::shown).
    pub(crate) fn shown_state(&self, id: StateId) -> Option<ProofState> {
        self.is_framed().then(|| Crop::new(self).state(id, Symmetry::IDENTITY))?
    }

    fn in_frame(&self) -> ProofTable {
        ProofTable { rules: *self.frame, ..self.clone() }
    }

    /// Adds the states that `entry` leads to, and gives it as it is in the draft. `None` unless
    /// they are those of a win on this board.
    pub(crate) fn crop(&self, entry: Answer, draft: &mut ProofDraft) -> Option<Answer> {
        let mut crop = Crop::new(self);
        crop.copy(crop.answer(entry), draft)
    }
}

impl Crop<'_> {
    fn new(table: &ProofTable) -> Crop<'_> {
        Crop {
            table,
            lines: [*table.frame, table.rules].map(Lines::of),
            copies: FxHashMap::default(),
        }
    }

    fn answer(&self, answer: Answer) -> Answer {
        Answer {
            reply: answer.reply.and_then(|cell| self.table.overlay().to_board(cell)),
            ..answer
        }
    }

    /// Its targets are still the table's.
    fn state(&self, id: StateId, symmetry: Symmetry) -> Option<ProofState> {
        let (symmetries, overlay) = (&self.table.symmetries, self.table.overlay());
        let on_board = |cell| overlay.to_board(symmetries.apply(symmetry, cell));
        let seen = |answer: Answer| self.answer(answer.seen_through(symmetries, symmetry));
        match *self.table.state(id) {
            ProofState::Won(line) => {
                let cells = self.lines[0].get(usize::from(line)).iter().copied().map(on_board);
                let cells: Vec<Cell> = cells.collect::<Option<_>>()?;
                let is_whole = |&id: &usize| self.lines[1].get(id).len() == cells.len();
                Some(ProofState::Won(self.lines[1].containing(&cells).find(is_whole)? as u16))
            }
            ProofState::Choice { ref cases, otherwise } => {
                let kept =
                    cases.iter().filter_map(|&(input, to)| Some((on_board(input)?, seen(to))));
                Some(ProofState::Choice { cases: kept.collect(), otherwise: seen(otherwise) })
            }
            ProofState::Distant(rest) => Some(ProofState::Distant(rest)),
            _ => None,
        }
    }

    /// Unless the frame and the board have the same symmetries, a state is copied for each that it is met in.
    fn copy(&mut self, answer: Answer, draft: &mut ProofDraft) -> Option<Answer> {
        let ([width, height], board) =
            (self.table.frame.grid().sides(), self.table.rules.grid().sides());
        let are_squares = width == height && board[0] == board[1];
        if are_squares && self.table.overlay().is_concentric() || [width, height] == board {
            return Some(Answer {
                target: self.copy_state(answer.target, Symmetry::IDENTITY, draft)?,
                ..answer
            });
        }
        Some(Answer::plain(answer.reply, self.copy_state(answer.target, answer.symmetry, draft)?))
    }

    fn copy_state(
        &mut self,
        id: StateId,
        symmetry: Symmetry,
        draft: &mut ProofDraft,
    ) -> Option<StateId> {
        if let Some(&copy) = self.copies.get(&(id, symmetry)) {
            return Some(copy);
        }
        let mut state = self.state(id, symmetry)?;
        match &mut state {
            ProofState::Choice { cases, otherwise } => {
                for answer in cases.iter_mut().map(|case| &mut case.1).chain([otherwise]) {
                    *answer = self.copy(*answer, draft)?;
                }
            }
            ProofState::Distant(rest) => *rest = self.copy_state(*rest, symmetry, draft)?,
            _ => {}
        }
        let copy = draft.add(state);
        self.copies.insert((id, symmetry), copy);
        Some(copy)
    }
}
