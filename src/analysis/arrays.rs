//! Exact values for many boards at once, as flat arrays.

use std::sync::Arc;

use rayon::prelude::*;

use crate::game::{Diagram, InputError, LineMasks, Mark, Position, Rules, Value, refusal};
use crate::prove::{Prover, Wanted};
use crate::solve::{Filling, Reachable, Solution, reachable};
use crate::system::limits::{Limits, Meter};

/// For so many boards it pays to solve a board of up to `Solution::CELLS_FOR_MANY` cells whole.
const MANY: usize = 2000;
/// The boards that one thread takes at a time from a solved board.
const CHUNK: usize = 1 << 14;

/// Boards and the value of each of their cells, a byte a cell, row by row and board after board.
///
/// On a board, 1 is the side to move, -1 the other and 0 a free cell. Among the values, +p wins in
/// p plies, -p loses in p, and 0 draws.
///
/// ```
/// use tictactoe_dfa::{Limits, Rules, Values};
///
/// let board = [-1, 0, 0, 0, 0, 0, 0, 0, 0];
/// let values = Values::of(Rules::CLASSIC, &board, &Limits::default())?;
/// assert_eq!(values, [Values::NO_MOVE, -6, -6, -6, 0, -6, -6, -6, -6]);
/// # Ok::<(), tictactoe_dfa::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Values {
    pub boards: Vec<i8>,
    pub values: Vec<i8>,
}

impl Values {
    /// A cell that is taken, or any cell once the game is won.
    pub const NO_MOVE: i8 = i8::MIN;
    /// As a number of plies: proven, but not in how many, or in more than a byte holds.
    pub const UNCOUNTED: i8 = i8::MAX;

    /// A move that is not proven. No value that is proven has this number.
    pub const UNPROVEN: i8 = -125;

    /// The values of `boards`: from the solver on small boards, else from the prover, a board a
    /// thread. The limits hold for each move. The first board that is impossible, or has a move
    /// that is not proven, is refused by its row, counted from 0.
    pub fn of(rules: Rules, boards: &[i8], limits: &Limits) -> Result<Vec<i8>, InputError> {
        Values::with(None, rules, boards, limits)
    }

    /// The same, but a move that is not proven is [`Values::UNPROVEN`].
    pub fn where_proven(
        rules: Rules,
        boards: &[i8],
        limits: &Limits,
    ) -> Result<Vec<i8>, InputError> {
        Values::with(Some(Values::UNPROVEN), rules, boards, limits)
    }

    /// The position that one such board shows. `first` began the game.
    pub fn position(rules: Rules, board: &[i8], first: Mark) -> Result<Position, InputError> {
        let marks = position(rules, board)?;
        let mover = first.after_turns(marks.mark_count());
        let own = |cell| {
            marks.mark_at(cell).map(|mark| if mark == Mark::X { mover } else { mover.other() })
        };
        Diagram::of_marks(rules.grid(), &Vec::from_iter(rules.grid().cells().map(own)))?
            .position(rules, first)
    }

    fn with(
        unproven: Option<i8>,
        rules: Rules,
        boards: &[i8],
        limits: &Limits,
    ) -> Result<Vec<i8>, InputError> {
        let cells = without_ages(rules)?.grid().area();
        if !boards.len().is_multiple_of(cells) {
            return Err(refusal!("{} numbers are not boards of {cells} cells", boards.len()));
        }
        let is_many = cells <= Solution::CELLS_FOR_MANY && boards.len() / cells >= MANY;
        let solution =
            if is_many { Solution::shared(rules).ok() } else { Solution::of_small(rules) };
        let solved = solution.as_deref().and_then(Solution::filling);
        let each = limits.shared_by(limits.threads).threads(1);
        let (mut values, rows) =
            (vec![Values::NO_MOVE; boards.len()], if solved.is_some() { CHUNK } else { 1 });
        let fill = |prover: &mut Option<Prover>,
                    (chunk, (boards, values)): (usize, (&[i8], &mut [i8]))| {
            let mut both = boards.chunks(cells).zip(values.chunks_mut(cells)).zip(chunk * rows..);
            both.find_map(|((board, values), row)| {
                let filled = match solved {
                    Some(solution) => look_up(solution, board, values),
                    None => prove_each(rules, board, values, prover, unproven, &each),
                };
                filled.err().map(|cause| cause.within(format_args!("row {row}")))
            })
        };
        let failure = if limits.threads == 1 {
            let (chunks, mut prover) =
                (boards.chunks(rows * cells).zip(values.chunks_mut(rows * cells)), None);
            chunks.enumerate().find_map(|chunk| fill(&mut prover, chunk))
        } else {
            let chunks = boards.par_chunks(rows * cells).zip(values.par_chunks_mut(rows * cells));
            chunks.enumerate().map_init(|| None, fill).find_map_first(|failure| failure)
        };
        failure.map_or(Ok(values), Err)
    }
}

fn without_ages(rules: Rules) -> Result<Rules, InputError> {
    let refused = || {
        refusal!("a board does not show which mark vanishes next; ask about a game, with its moves")
    };
    Some(rules).filter(|rules| !rules.loops()).ok_or_else(refused)
}

fn code(value: Value) -> i8 {
    let plies = value.plies().and_then(|plies| i8::try_from(plies).ok());
    let code = value.rank().signum() as i8 * plies.unwrap_or(Values::UNCOUNTED);
    if code == Values::UNPROVEN { -Values::UNCOUNTED } else { code }
}

/// The board as a position with X to move, if a game can reach it.
fn position(rules: Rules, board: &[i8]) -> Result<Position, InputError> {
    if let Some(odd) = board.iter().find(|mark| !(-1..=1).contains(*mark)) {
        return Err(refusal!(
            "{odd} is no mark; use 1 for the side to move, -1 for the other and 0 for a free cell"
        ));
    }
    let count = |mark: i8| board.iter().filter(|&&held| held == mark).count();
    let (mover, waiter) = (count(1), count(-1));
    if waiter != mover && waiter != mover + 1 {
        return Err(refusal!(
            "the side to move (1) has {mover} marks and the other (-1) has {waiter}, but the other has as many or one more"
        ));
    }
    let marks: Vec<_> = board
        .iter()
        .map(|&mark| [Some(Mark::O), None, Some(Mark::X)][(mark + 1) as usize])
        .collect();
    let position = Diagram::of_marks(rules.grid(), &marks)?.position(rules, Mark::X);
    position.map_err(|cause| refusal!("{cause}, where X is 1 and O is -1"))
}

fn look_up(solution: &Filling, board: &[i8], values: &mut [i8]) -> Result<(), InputError> {
    let lines = solution.lines();
    let mask = |mark: i8| {
        board.iter().rev().fold(0, |mask: u32, &held| mask << 1 | u32::from(held == mark))
    };
    let (mover, waiter) = (mask(1), mask(-1));
    let is_possible = mover | waiter | mask(0) == lines.board()
        && matches!(waiter.count_ones().checked_sub(mover.count_ones()), Some(0 | 1))
        && lines.is_reachable(mover, waiter);
    if !is_possible {
        return position(solution.rules(), board).map(drop);
    }
    write_values(solution, (mover, waiter), values);
    Ok(())
}

fn write_values(solution: &Filling, (mover, waiter): (u32, u32), values: &mut [i8]) {
    let ply = (mover | waiter).count_ones() as usize;
    if !solution.lines().is_finished(mover, waiter) {
        solution
            .moves(mover, waiter)
            .for_each(|(cell, score)| values[cell.index()] = code(score.value(ply)));
    }
}

fn prove_each(
    rules: Rules,
    board: &[i8],
    values: &mut [i8],
    prover: &mut Option<Prover>,
    unproven: Option<i8>,
    limits: &Limits,
) -> Result<(), InputError> {
    let mut position = position(rules, board)?;
    let prover = prover.get_or_insert_with(|| {
        Prover::new(&Position::new(rules, Mark::X), Wanted::Verdicts, limits)
    });
    for cell in position.legal_moves() {
        position.advance(cell);
        let proven = prover.prove(&position, &mut Meter::start(limits));
        position.undo();
        let refuse = || {
            refusal!(
                "the move to {} is not proven; analyze gives estimates",
                rules.grid().name(cell)
            )
        };
        values[cell.index()] = proven
            .map(|verdict| code(verdict.value.before_move()))
            .or(unproven)
            .ok_or_else(refuse)?;
    }
    Ok(())
}

/// Every position that a game reaches when it is played out, from the empty board to the full ones.
///
/// ```
/// use tictactoe_dfa::{Dataset, Rules};
///
/// let mut classes = Dataset::new(Rules::CLASSIC, true)?;
/// assert_eq!(classes.remaining(), 765);
/// assert_eq!(classes.next_batch(1).values, [0; 9]);
/// # Ok::<(), tictactoe_dfa::InputError>(())
/// ```
pub struct Dataset {
    solution: Arc<Solution>,
    positions: Reachable,
    remaining: u64,
}

impl Dataset {
    /// With `by_class`, one position of each class under rotation and reflection.
    /// A board that cannot be solved in memory is refused.
    pub fn new(rules: Rules, by_class: bool) -> Result<Dataset, InputError> {
        let solution = Solution::shared(without_ages(rules)?).map_err(InputError::of)?;
        let lines = LineMasks::new(rules).ok_or_else(|| refusal!("the board is too large"))?;
        let (census, positions) = (solution.census(), reachable(rules, lines, by_class));
        let remaining = if by_class { census.classes } else { census.positions };
        Ok(Dataset { solution, positions, remaining })
    }

    pub fn remaining(&self) -> u64 {
        self.remaining
    }

    /// The next so many positions with their values; fewer at the end.
    pub fn next_batch(&mut self, size: usize) -> Values {
        let (cells, size) =
            (self.solution.rules().grid().area(), self.remaining.min(size as u64) as usize);
        let mut batch =
            Values { boards: vec![0; size * cells], values: vec![Values::NO_MOVE; size * cells] };
        let rows = batch.boards.chunks_mut(cells).zip(batch.values.chunks_mut(cells));
        for ((board, values), (mover, waiter)) in rows.zip(&mut self.positions) {
            let mark = |bit: usize| (mover >> bit & 1) as i8 - (waiter >> bit & 1) as i8;
            board.iter_mut().enumerate().for_each(|(bit, held)| *held = mark(bit));
            self.solution
                .filling()
                .into_iter()
                .for_each(|solution| write_values(solution, (mover, waiter), values));
        }
        self.remaining -= size as u64;
        batch
    }
}
