//! The guides: the search of lines on small boards, the threat search on any plain one, and forcing
//! sequences on any other.

use rustc_hash::FxHashMap;

use super::builder::{Advice, Depth, Goal, Guide};
use super::library::Library;
use crate::automaton::proof::ProofState;
use crate::game::{Cell, Mark, Monotone, Position};
use crate::prove::hold::Breaker;
use crate::prove::lines::{LineSearch, Question};
use crate::prove::{ProofNumbers, Sequences, Threats, hold};
use crate::system::limits::{Meter, Spent};
use crate::system::sort::{by_falling_score, by_rising_key};
use crate::tactics::{Board, Threat, heaviest, line_weights};

/// The nodes spent on making a win shorter than it has to be, which makes its proof smaller.
const SHORTENING: u64 = 20_000;
/// The cells that are tried as a quiet move.
const GUESSES: usize = 12;
/// For one search for a forcing sequence: more than the long search gives it.
const SEQUENCE_NODES: u64 = 5000;
/// More than any urgency.
const DELAYED: i32 = 1 << 20;

/// Knows the value of every position.
pub struct ByLines<'a> {
    pub goal: Goal,
    pub lines: &'a LineSearch,
    pub breaker: Option<&'a mut dyn Breaker>,
    /// Whether blocks go through the builder too, which is slower but shares more states.
    pub shares_blocks: bool,
}

impl Guide for ByLines<'_> {
    fn advise(
        &mut self,
        position: &Position,
        depth: Depth,
        library: &Library,
        meter: &mut Meter,
    ) -> Result<Advice, Spent> {
        let (own, draft) = (position.to_move(), &mut library.states().draft);
        if let Some(breaker) = &mut self.breaker
            && let Some(answer) =
                breaker.strategy(hold::Question::of(position, own), draft, meter)?
        {
            let state = draft.state(answer.target);
            let is_pairing = matches!(state, ProofState::Pairing { rest: None, .. });
            let is_shared = !is_pairing && self.shares_blocks;
            return Ok(answer
                .reply
                .filter(|_| is_shared)
                .map_or(Advice::Answer(answer), Advice::Sure));
        }
        let given_up = Advice::Guesses(Vec::new());
        let (Some(mut win), Some(mut loss)) =
            (Question::new(position, own), Question::new(position, own.other()))
        else {
            return Ok(given_up);
        };
        let effort = if self.goal == Goal::NotLose { SHORTENING / 100 } else { SHORTENING };
        let choice = match meter.capped(effort, |meter| self.lines.shortest(&mut win, meter)) {
            Ok((fastest, moves)) if fastest.attacker_wins => {
                fastest.choice.filter(|_| 2 * u32::from(moves) - 1 <= depth.plies)
            }
            _ if self.goal == Goal::NotLose => match self.lines.answer(&mut loss, meter)? {
                lost if lost.attacker_wins => None,
                held => held.choice.or_else(|| position.free_cells().next()),
            },
            _ => match u8::try_from(depth.plies.div_ceil(2)) {
                Ok(moves) => self.lines.within(&win, moves, meter)?.choice,
                Err(_) => self.lines.answer(&mut win, meter)?.choice,
            },
        };
        Ok(choice.map_or(given_up, Advice::Sure))
    }

    fn sort(&self, position: &Position, moves: &mut [Cell]) {
        sort_by_weight(position, moves, |_| false);
    }
}

/// Knows the wins by threats, and guesses the quiet moves before them.
pub struct ByThreats<'a> {
    pub board: Board,
    pub threats: &'a mut Threats,
    /// The nodes for one search for threats.
    pub effort: u64,
}

impl<'a> ByThreats<'a> {
    pub fn new(
        position: &Position,
        own: Mark,
        goal: Goal,
        threats: &'a mut Threats,
        effort: u64,
    ) -> Self {
        let mut board = Board::new(position);
        if let Goal::WinFrom { .. } = goal {
            board = board.fenced(own.index(), |cell| goal.admits(position.grid(), cell));
        }
        ByThreats { board, threats, effort }
    }
}

impl Guide for ByThreats<'_> {
    fn follow(&mut self, cell: Option<Cell>) {
        self.board.follow(cell);
    }

    fn back(&mut self, _: Option<Cell>) {
        self.board.undo();
    }

    fn is_delay(&self, cell: Cell) -> bool {
        self.board.threat(self.board.spot(cell), self.board.sides().0) >= Threat::Four
    }

    fn is_obvious(&mut self, _: &mut Meter) -> bool {
        let (own, enemy) = self.board.sides();
        let has = |side, threat| self.board.count(side, threat) > 0;
        has(own, Threat::Five) || has(own, Threat::Unstoppable) && !has(enemy, Threat::Five)
    }

    fn completing_cell(&self, _: &Position) -> Option<Cell> {
        self.board.find(self.board.sides().0, Threat::Five).map(|spot| self.board.cell(spot))
    }

    fn advise(
        &mut self,
        position: &Position,
        depth: Depth,
        _: &Library,
        meter: &mut Meter,
    ) -> Result<Advice, Spent> {
        let (board, threats) = (&mut self.board, &mut *self.threats);
        let search = |meter: &mut Meter| match depth.only_fours {
            true => threats.advise_fours(board, meter),
            false => threats.advise(board, depth.plies, meter),
        };
        match meter.capped(self.effort, search) {
            Ok(Some(spot)) => return Ok(Advice::Sure(board.cell(spot))),
            Err(Spent) if meter.is_spent() => return Err(Spent),
            _ => {}
        }
        let guesses = match board.find(board.sides().1, Threat::Five) {
            _ if depth.quiet_moves == 0 => Vec::new(),
            Some(block) => vec![board.cell(block)],
            None => heaviest(position, GUESSES, 0),
        };
        Ok(Advice::Guesses(guesses))
    }

    fn sort(&self, _: &Position, moves: &mut [Cell]) {
        let urgency = self.board.urgency();
        let delay = |cell| if self.is_delay(cell) { DELAYED } else { 0 };
        by_rising_key(moves, |&cell| delay(cell) - urgency(self.board.spot(cell)));
    }
}

/// Knows the forcing sequences. The quiet moves before them come from the long search, or are guessed.
pub struct BySequences<'a> {
    sequences: Sequences,
    long_search: Option<&'a mut ProofNumbers>,
    /// The next move on each board of the sequence that is being advised, and the plies from there.
    planned: FxHashMap<u64, (Cell, u32)>,
}

impl<'a> BySequences<'a> {
    pub fn new(position: Monotone<&Position>, long_search: Option<&'a mut ProofNumbers>) -> Self {
        BySequences {
            sequences: Sequences::new(position),
            long_search,
            planned: FxHashMap::default(),
        }
    }

    /// `moves` run from the last to the first.
    fn plan(sequences: &mut Sequences, moves: &[Cell], planned: &mut FxHashMap<u64, (Cell, u32)>) {
        if let Some((&next, rest)) = moves.split_last() {
            planned.extend(
                (moves.len() % 2 == 1).then(|| (sequences.hash(), (next, moves.len() as u32))),
            );
            sequences.after(Some(next), |after| BySequences::plan(after, rest, planned));
        }
    }
}

impl Guide for BySequences<'_> {
    fn follow(&mut self, cell: Option<Cell>) {
        self.sequences.follow(cell);
    }

    fn back(&mut self, cell: Option<Cell>) {
        self.sequences.back(cell);
    }

    /// A lookup tries every symmetry, and there may be hundreds.
    fn is_obvious(&mut self, meter: &mut Meter) -> bool {
        let position = self.sequences.position();
        if position.fewest_needed(position.to_move()) == Some(1) {
            return true;
        }
        if !self.planned.contains_key(&self.sequences.hash())
            && let Ok(Some(moves)) =
                meter.capped(SEQUENCE_NODES, |meter| self.sequences.shortest(meter))
        {
            self.planned.clear();
            BySequences::plan(&mut self.sequences, &moves, &mut self.planned);
        }
        self.planned.contains_key(&self.sequences.hash())
    }

    fn is_pass_of_use(&mut self, meter: &mut Meter) -> bool {
        let search = |meter: &mut Meter| self.sequences.after(None, |passed| passed.any(meter));
        matches!(meter.capped(SEQUENCE_NODES, search), Ok(Some(_)))
    }

    fn is_delay(&self, cell: Cell) -> bool {
        let position = self.sequences.position();
        position.lacking_two(position.to_move(), position.lines().through(cell)).next().is_some()
    }

    fn advise(
        &mut self,
        position: &Position,
        depth: Depth,
        _: &Library,
        meter: &mut Meter,
    ) -> Result<Advice, Spent> {
        meter.tick()?;
        let is_due = |&(cell, plies): &(Cell, u32)| plies <= depth.plies && position.is_free(cell);
        if let Some((cell, _)) = self.planned.remove(&self.sequences.hash()).filter(is_due) {
            return Ok(Advice::Sure(cell));
        }
        if let Some(search) = &mut self.long_search {
            let found = search.winning_move(&mut self.sequences, meter)?;
            return Ok(found.map_or(Advice::Guesses(Vec::new()), Advice::Sure));
        }
        let blocks = position.completing_cells(position.to_move().other());
        Ok(Advice::Guesses(match depth.quiet_moves {
            0 => Vec::new(),
            _ if blocks.is_empty() => heaviest(position, GUESSES, 0),
            _ => blocks,
        }))
    }

    fn sort(&self, position: &Position, moves: &mut [Cell]) {
        sort_by_weight(position, moves, |cell| self.is_delay(cell));
    }
}

/// The heaviest first, and delays last.
fn sort_by_weight(position: &Position, moves: &mut [Cell], is_delay: impl Fn(Cell) -> bool) {
    if moves.len() > 1 {
        let mut weights = vec![0.0; position.grid().area()];
        for (cell, weight) in line_weights(position) {
            weights[cell.index()] = weight;
        }
        by_falling_score(moves, |&cell| if is_delay(cell) { -1.0 } else { weights[cell.index()] });
    }
}
