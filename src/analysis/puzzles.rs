//! Positions with one right move, which is proven to be the only one.

use std::str::FromStr;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::line;
use crate::game::{Cell, Diagram, InputError, Mark, Position, Rules, Value, refusal};
use crate::prove::{Prover, Wanted};
use crate::solve::Solution;
use crate::system::limits::{Limits, Meter};
use crate::system::text;
use crate::tactics::{heaviest, line_weights};

/// For each proof. A position that needs more is passed over.
const SMALL_BOARD_NODES: u64 = 10_000;
const LARGE_BOARD_NODES: u64 = 1500;
const SMALL_BOARD_CELLS: usize = 36;
const MOST_PLIES: usize = 120;
/// The games that are played side by side.
const BATCH: u64 = 32;
/// The search ends once so many games in a row have given no new puzzle.
const SMALL_BOARD_PATIENCE: u64 = 10_000;
const LARGE_BOARD_PATIENCE: u64 = 2000;

/// A position of a game that X began, in which exactly one move wins, or exactly one holds the draw.
///
/// ```
/// use tictactoe_dfa::{Limits, Puzzle, PuzzleKind, Rules};
///
/// let puzzles = Puzzle::find(Rules::CLASSIC, PuzzleKind::WinIn(3), 2, &Limits::default().seed(7))?;
/// assert!(puzzles.iter().all(|puzzle| puzzle.line.len() == 3 && puzzle.line[0] == puzzle.answer));
/// # Ok::<(), tictactoe_dfa::InputError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// With the moves that lead there.
    pub position: Position,
    pub answer: Cell,
    /// A draw, or a win with its proven length.
    pub value: Value,
    /// From the answer on. That of a win runs to its end, against the longest defence.
    pub line: Vec<Cell>,
}

/// Which puzzles are wanted. Parses from `any`, `win` or `hold`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleKind {
    Any,
    Win,
    /// In exactly so many plies.
    WinIn(u16),
    Hold,
}

impl FromStr for PuzzleKind {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<PuzzleKind, InputError> {
        match text::fold(typed).trim() {
            "any" => Ok(PuzzleKind::Any),
            "win" => Ok(PuzzleKind::Win),
            "hold" => Ok(PuzzleKind::Hold),
            _ => Err(refusal!("{} is not any, win or hold", text::quote(typed))),
        }
    }
}

impl PuzzleKind {
    /// The same with a length, which only a win can have.
    pub fn in_plies(self, plies: Option<u16>) -> Result<PuzzleKind, InputError> {
        match plies {
            None => Ok(self),
            Some(_) if self == PuzzleKind::Hold => {
                Err(refusal!("a held draw has no length; leave out the plies"))
            }
            Some(plies) if plies % 2 == 0 => Err(refusal!(
                "a win takes an odd number of plies, counting both sides' moves, not {plies}"
            )),
            Some(plies) => Ok(PuzzleKind::WinIn(plies)),
        }
    }

    fn admits(self, value: Value) -> bool {
        match (self, value) {
            (PuzzleKind::WinIn(wanted), Value::Win { plies }) => plies == Some(wanted),
            (PuzzleKind::Any | PuzzleKind::Win, Value::Win { plies }) => plies.is_some(),
            (PuzzleKind::Any | PuzzleKind::Hold, Value::Draw) => true,
            _ => false,
        }
    }
}

impl Puzzle {
    pub const MAX_COUNT: usize = 1_000_000;

    /// So many puzzles, no two of them mirror images; fewer if no more are found. They depend on the
    /// seed of the limits alone. Those in which a line is one mark short come only once the others run out.
    pub fn find(
        rules: Rules,
        kind: PuzzleKind,
        count: usize,
        limits: &Limits,
    ) -> Result<Vec<Puzzle>, InputError> {
        if count > Puzzle::MAX_COUNT {
            return Err(refusal!("at most {} puzzles are made at a time", Puzzle::MAX_COUNT));
        }
        if rules.loops() {
            return Err(refusal!(
                "a puzzle is a board, and that does not show which mark vanishes next"
            ));
        } else if rules.is_maker_breaker() && kind == PuzzleKind::Hold {
            return Err(refusal!("maker-breaker has no draw to hold; ask for wins"));
        }
        let is_small = rules.grid().area() <= SMALL_BOARD_CELLS;
        let patience = if is_small { SMALL_BOARD_PATIENCE } else { LARGE_BOARD_PATIENCE };
        let nodes = if is_small { SMALL_BOARD_NODES } else { LARGE_BOARD_NODES };
        let (mut puzzles, mut seen, mut seeds) =
            (Vec::new(), FxHashSet::default(), fastrand::Rng::with_seed(limits.seed));
        let (empty, each) = (Position::new(rules, Mark::X), limits.lifted().at_most(nodes));
        // One thread can stop at the last puzzle that is wanted.
        let side_by_side = if rayon::current_num_threads() == 1 { 1 } else { BATCH as usize };
        for takes_easy in [false, true].into_iter().skip(usize::from(kind == PuzzleKind::WinIn(1)))
        {
            let setter = Setter { kind, takes_easy, limits: &each };
            let mut barren = 0;
            while puzzles.len() < count && barren < patience && !limits.stop.is_set() {
                let games: Vec<fastrand::Rng> = (0..BATCH).map(|_| seeds.fork()).collect();
                let before = puzzles.len();
                for games in games.chunks(side_by_side) {
                    let play = |random: &fastrand::Rng| setter.in_game(&empty, random.clone());
                    let mut found: Vec<_> = games.par_iter().filter_map(play).collect();
                    found.retain(|puzzle| seen.insert(puzzle.position.least_image().1));
                    puzzles.append(&mut found);
                    if puzzles.len() >= count {
                        break;
                    }
                }
                barren = if puzzles.len() == before { barren + BATCH } else { 0 };
            }
        }
        puzzles.truncate(count);
        Ok(puzzles)
    }

    /// The board as `x../.o./...`.
    pub fn board(&self) -> String {
        Diagram::of_position(&self.position).to_string()
    }
}

struct Setter<'a> {
    kind: PuzzleKind,
    /// Whether a puzzle may have a line that is one mark short.
    takes_easy: bool,
    /// For each proof.
    limits: &'a Limits,
}

impl Setter<'_> {
    /// One puzzle from a careless game, since the positions of one game are much alike.
    fn in_game(&self, empty: &Position, mut random: fastrand::Rng) -> Option<Puzzle> {
        let (mut game, mut positions) = (empty.clone(), Vec::new());
        let care = random.f64();
        while game.outcome().is_none() && game.history().len() < MOST_PLIES {
            let is_easy = Mark::BOTH.iter().any(|&mark| game.fewest_needed(mark) == Some(1));
            positions.extend((self.takes_easy || !is_easy).then(|| game.clone()));
            game.advance(careless_move(&game, care, &mut random)?);
        }
        let solution = Solution::of_small(empty.rules());
        let mut prover = Prover::new(empty, Wanted::Verdicts, self.limits)
            .with_solution(solution)
            .without_tables();
        // With fewer marks a position is seldom sharp, and slow to prove.
        positions.retain(|position| {
            position.mark_count() + 3 > position.rules().win() && position.empty_count() > 1
        });
        random.shuffle(&mut positions);
        positions.into_iter().find_map(|position| self.puzzle_at(position, &mut prover))
    }

    fn puzzle_at(&self, position: Position, prover: &mut Prover) -> Option<Puzzle> {
        let mut prove =
            |position: &Position| prover.prove(position, &mut Meter::start(self.limits));
        let verdict = prove(&position).filter(|verdict| self.kind.admits(verdict.value))?;
        let (answer, value) = (verdict.best?, verdict.value);
        let mut others = heaviest(&position, usize::MAX, 0);
        // The weakest move goes first: if even that does as well, or cannot be decided, so it is with others.
        others.rotate_right(1);
        for cell in others.into_iter().filter(|&cell| cell != answer) {
            if prove(&position.after(cell))?.value.before_move().name() == value.name() {
                return None;
            }
        }
        let line = line::proven(&position, verdict, 0, prover, &self.limits.lifted());
        let is_whole = value.plies().is_none_or(|plies| line.len() == usize::from(plies));
        is_whole.then_some(Puzzle { position, answer, value, line })
    }
}

/// Mostly a block where one is needed, and else a cell on promising lines: the more `care`, the more so.
fn careless_move(game: &Position, care: f64, random: &mut fastrand::Rng) -> Option<Cell> {
    if let Some(block) = game
        .completing_cells(game.to_move().other())
        .pop()
        .filter(|&cell| random.f64() < 0.8 && game.allows(cell))
    {
        return Some(block);
    }
    let is_small = game.grid().area() <= SMALL_BOARD_CELLS;
    let sharpness = if is_small { 3.0 * care } else { 4.0 + 6.0 * care };
    // The greatest of these draws picks each cell in proportion to its weight, raised to the sharpness.
    let draws = line_weights(game).into_iter().map(|(cell, weight)| {
        (cell, sharpness * libm::log(weight.max(0.5)) - libm::log(-libm::log(random.f64())))
    });
    draws.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
}
