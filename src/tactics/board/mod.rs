//! The search's board: it keeps, for every empty cell, the shapes that each side would make there.
//!
//! A move changes only the cells within K - 1 of it along four lines, or five under a club rule,
//! so its cost does not depend on the size of the board.
//! Rows are stored with a wall after each, and a row of walls all round.

mod answers;
mod square;

use std::ops::Range;

use square::{Fence, Ledger, Shapes, Square};

use super::club_shapes::{ClubShapes, REACH};
use super::shape::{self, Code, EMPTY, Stone, Threat, WALL};
use super::summary::{Stretch, Totals};
use super::weights::{Kind, Weights};
use crate::game::{Cell, FiveRule, Grid, Mark, Position, Rules, bits};
use crate::system::cache::Cache;
use crate::system::cpu::accelerated;
use crate::system::sort::by_rising_key;

/// A square of a [`Board`].
pub type Spot = u16;

/// An empty square that a move affects.
#[derive(Clone, Copy, Default)]
struct Touched {
    spot: Spot,
    direction: u8,
    /// From the square to the move.
    offset: i8,
}

#[derive(Clone)]
struct Frame {
    /// Square 0, a wall, for a pass.
    spot: Spot,
    journal: usize,
    totals: Totals,
    live: Range<usize>,
}

#[derive(Clone)]
pub struct Board {
    grid: Grid,
    win: usize,
    rule: FiveRule,
    /// The side that has forbidden points.
    black: Option<usize>,
    steps: [isize; 4],
    /// How many steps away a move can change a shape.
    radius: i8,
    shapes: Shapes,
    /// For each side.
    weights: [&'static Weights; 2],
    squares: Vec<Square>,
    /// The row, column and two diagonals that each lies on, among all those of the board.
    places: Vec<[u16; 4]>,
    stretches: Vec<Stretch>,
    /// The other stretches are blank.
    live: Range<usize>,
    totals: Totals,
    /// What is taken off every evaluation, for the board's size.
    surplus: i32,
    to_move: usize,
    hash: u64,
    frames: Vec<Frame>,
    /// Squares as they were before the moves in `frames`, and where each belongs.
    journal: Vec<Square>,
    journal_spots: Vec<Spot>,
    /// Likewise the stretches within each move's reach.
    stretch_journal: Vec<Stretch>,
    /// Room for the squares that one move affects.
    touched: Vec<Touched>,
}

/// Even an untouched cell counts a little for the side to move. The weights were trained on boards
/// of up to this side, and the cells beyond that would outweigh the play.
const TRAINED_SIDE: usize = 15;

/// By how much the empty board's evaluation exceeds that of its largest part of the trained size.
fn surplus(rules: Rules) -> i32 {
    static KEPT: Cache<Rules, i32> = Cache::new();
    let [width, height] = [rules.grid().width(), rules.grid().height()];
    // On longer lines an untouched cell has no shape.
    if width.max(height) <= TRAINED_SIDE || shape::table(rules.win()).is_none() {
        return 0;
    }
    let of_empty =
        |rules| Board::with_weights(&Position::new(rules, Mark::X), Weights::trained()).evaluate();
    let make = || {
        let part = Grid::new(width.min(TRAINED_SIDE), height.min(TRAINED_SIDE)).ok()?;
        Some((of_empty(rules) - of_empty(Rules::new(part, rules.win()).ok()?)).into())
    };
    KEPT.get_or_make(rules, make).map_or(0, |surplus| *surplus)
}

impl Board {
    pub fn new(position: &Position) -> Board {
        let board = Board::with_weights(position, Weights::trained());
        Board { surplus: surplus(position.rules().freestyle()), ..board }
    }

    pub fn with_weights(position: &Position, weights: &'static Weights) -> Board {
        let (grid, win) = (position.grid(), position.rules().win());
        let stride = grid.width() as isize + 1;
        let size = (grid.height() + 2) * stride as usize + 1;
        let (rule, black) = (position.rules().five_rule(), position.black().map(Mark::index));
        let (shapes, radius) = match rule.is_club() {
            true => (Shapes::Club(ClubShapes::of(rule, black)), REACH as i8),
            false => (shape::table(win).map_or(Shapes::Counted(win), Shapes::ByKey), win as i8 - 1),
        };
        let of_side = |side| if black == Some(side) { Weights::for_black() } else { weights };
        let mut board = Board {
            grid,
            win,
            rule,
            black,
            steps: [1, stride, stride + 1, stride - 1],
            radius,
            shapes,
            weights: [0, 1].map(of_side),
            squares: vec![Square { stone: WALL, ..Square::default() }; size],
            places: vec![[0; 4]; size],
            stretches: vec![Stretch::default(); size.div_ceil(64)],
            live: 0..0,
            totals: Totals::default(),
            surplus: 0,
            to_move: position.to_move().index(),
            hash: zobrist(0, 0) * position.to_move().index() as u64,
            frames: Vec::new(),
            journal: Vec::new(),
            journal_spots: Vec::new(),
            stretch_journal: Vec::new(),
            touched: vec![Touched::default(); 8 * win + 1],
        };
        for cell in grid.cells() {
            let (spot, (column, row)) = (board.spot(cell), grid.locate(cell));
            let side = position.mark_at(cell).map(Mark::index);
            board.squares[usize::from(spot)].stone = side.map_or(EMPTY, stone_of);
            board.places[usize::from(spot)] = lines_through(grid, column, row);
            board.hash ^= side.map_or(0, |side| zobrist(spot, side));
        }
        for cell in board.shaped_cells(position) {
            board.survey(usize::from(board.spot(cell)));
        }
        let is_live = |stretch: &Stretch| *stretch != Stretch::default();
        let end = board.stretches.iter().rposition(is_live).map_or(0, |last| last + 1);
        board.live = board.stretches.iter().position(is_live).unwrap_or(0)..end;
        // The last two moves guide the order of moves; they cannot be taken back.
        for &cell in position.history().iter().rev().take(2).rev() {
            board.frames.push(board.frame(board.spot(cell)));
        }
        board
    }

    /// The same board, on which only the lines inside a part of it count for `side`.
    /// That takes a K whose shapes are tabulated.
    #[must_use]
    pub fn fenced(mut self, side: usize, is_inside: impl Fn(Cell) -> bool) -> Board {
        let Shapes::ByKey(table) = self.shapes else { return self };
        let mut walls = vec![[u16::MAX; 4]; self.squares.len()];
        let stone = |near: usize| if is_inside(self.cell(near as Spot)) { EMPTY } else { WALL };
        for cell in self.grid.cells().filter(|&cell| is_inside(cell)) {
            let at = usize::from(self.spot(cell));
            walls[at] = std::array::from_fn(|direction| self.key(at, direction, stone));
        }
        self.shapes = Shapes::Fenced(table, Fence { half: 15 << (4 * side), walls });
        let worth = self.totals.worth;
        for at in 0..self.squares.len() {
            if self.squares[at].stone == EMPTY {
                self.survey(at);
            }
        }
        // The untouched cells outside would count for the other side alone.
        self.totals.worth = worth;
        self
    }

    fn has_keys(&self) -> bool {
        !matches!(self.shapes, Shapes::Counted(_))
    }

    /// The free cells that may have a shape. On long lines, few do.
    fn shaped_cells(&self, position: &Position) -> Vec<Cell> {
        let mut is_shaped = vec![self.has_keys(); self.grid.area()];
        if !self.has_keys() {
            let lines = Mark::BOTH.into_iter().flat_map(|mark| position.open_lines(mark));
            let cells = lines
                .filter(|(_, held)| held + 5 >= self.win)
                .flat_map(|(line, _)| line.iter().copied());
            cells.for_each(|cell| is_shaped[cell.index()] = true);
        }
        position.free_cells().filter(|cell| is_shaped[cell.index()]).collect()
    }

    /// Works out an empty square from scratch.
    fn survey(&mut self, at: usize) {
        for direction in 0..4 {
            let key = self.key(at, direction, |near| self.squares[near].stone);
            let line = (at, direction, self.steps[direction]);
            let shapes = self.shapes.of(key, line, &self.squares);
            let profiles = self.weights.map(Weights::profiles);
            let mut ledger =
                Ledger { profiles, stretches: &mut self.stretches, totals: self.totals };
            self.squares[at].keys[direction] = key;
            ledger.set_shapes(at, &mut self.squares[at], direction, shapes);
            self.totals = ledger.totals;
        }
    }

    fn key(&self, at: usize, direction: usize, stone: impl Fn(usize) -> Stone) -> u16 {
        self.neighbours(at, direction).fold(u16::MAX, |key, (near, offset)| {
            key ^ (u16::from(stone(near) ^ WALL) * shape::key_unit(offset as i8))
        })
    }

    /// The squares of the key of `at` in one direction, both ways, each with its offset.
    fn neighbours(&self, at: usize, direction: usize) -> impl Iterator<Item = (usize, isize)> + '_ {
        [-1, 1].into_iter().flat_map(move |sign| {
            let square =
                move |i| (at.wrapping_add_signed(sign * i * self.steps[direction]), sign * i);
            (1..self.win.min(shape::TABULATED_WIN) as isize)
                .map(square)
                .take_while(|&(spot, _)| self.squares[spot].stone != WALL)
        })
    }

    /// Plays an empty square for the side to move.
    pub fn play(&mut self, spot: Spot) {
        let (at, stone) = (usize::from(spot), stone_of(self.to_move));
        self.hash ^= zobrist(spot, self.to_move);
        self.begin_turn(spot);
        let reach = self.reach(at);
        let start = if self.live.is_empty() { reach.start } else { self.live.start };
        self.live = start.min(reach.start)..self.live.end.max(reach.end);
        self.stretch_journal.extend_from_slice(&self.stretches[reach]);
        accelerated(
            #[inline(always)]
            |_| self.put(at, stone),
        );
    }

    #[inline(always)]
    fn put(&mut self, at: usize, stone: Stone) {
        let count = self.list_touched(at);
        let (squares, touched) = (&mut self.squares[..], &self.touched[..count]);
        self.journal.push(squares[at]);
        self.journal.extend(touched.iter().map(|near| squares[usize::from(near.spot)]));
        self.journal_spots.push(at as Spot);
        self.journal_spots.extend(touched.iter().map(|near| near.spot));
        let profiles = self.weights.map(Weights::profiles);
        let mut ledger = Ledger { profiles, stretches: &mut self.stretches, totals: self.totals };
        ledger.set_codes(at, &mut squares[at], [Code::default(); 2]);
        squares[at].stone = stone;
        for &Touched { spot, direction, offset } in touched {
            let (near, direction) = (usize::from(spot), usize::from(direction & 3));
            let key = squares[near].keys[direction] | (u16::from(stone) * shape::key_unit(offset));
            let shapes = self.shapes.of(key, (near, direction, self.steps[direction]), squares);
            squares[near].keys[direction] = key;
            ledger.set_shapes(near, &mut squares[near], direction, shapes);
        }
        self.totals = ledger.totals;
    }

    /// Fills `touched` and returns how many there are. It does not branch on the stones that it
    /// meets, which no processor could predict.
    #[inline(always)]
    fn list_touched(&mut self, at: usize) -> usize {
        let (squares, touched, mut count) = (&self.squares[..], &mut self.touched[..], 0);
        for (direction, step) in (0..).zip(self.steps) {
            for sign in [-1, 1] {
                let (mut near, mut step) = (at, isize::from(sign) * step);
                for distance in 1..self.radius + 1 {
                    near = near.wrapping_add_signed(step);
                    let stone = squares[near].stone;
                    touched[count] =
                        Touched { spot: near as Spot, direction, offset: -sign * distance };
                    count += usize::from(stone == EMPTY);
                    step = std::hint::select_unpredictable(stone == WALL, 0, step);
                }
            }
        }
        count
    }

    /// The stretches that a move can change.
    fn reach(&self, at: usize) -> Range<usize> {
        let furthest = self.radius as usize * self.steps[2] as usize;
        at.saturating_sub(furthest) / 64..((at + furthest) / 64 + 1).min(self.stretches.len())
    }

    /// Gives the turn away without a move.
    pub fn pass(&mut self) {
        self.begin_turn(0);
    }

    /// Makes a move, or a pass.
    pub fn follow(&mut self, cell: Option<Cell>) {
        match cell {
            Some(cell) => self.play(self.spot(cell)),
            None => self.pass(),
        }
    }

    fn frame(&self, spot: Spot) -> Frame {
        Frame { spot, journal: self.journal.len(), totals: self.totals, live: self.live.clone() }
    }

    fn begin_turn(&mut self, spot: Spot) {
        self.frames.push(self.frame(spot));
        self.to_move ^= 1;
        self.hash ^= zobrist(0, 0);
    }

    /// Takes back the last move or pass.
    pub fn undo(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        if frame.journal < self.journal.len() {
            let reach = self.reach(frame.spot.into());
            let kept = self.stretch_journal.len() - reach.len();
            self.stretches[reach].copy_from_slice(&self.stretch_journal[kept..]);
            self.stretch_journal.truncate(kept);
        }
        let (squares, spots) = (&mut self.squares[..], &self.journal_spots[frame.journal..]);
        for (&spot, &square) in spots.iter().zip(&self.journal[frame.journal..]) {
            squares[usize::from(spot)] = square;
        }
        self.journal.truncate(frame.journal);
        self.journal_spots.truncate(frame.journal);
        (self.totals, self.live) = (frame.totals, frame.live);
        self.to_move ^= 1;
        self.hash ^=
            zobrist(0, 0) ^ if frame.spot == 0 { 0 } else { zobrist(frame.spot, self.to_move) };
    }

    /// Runs `look` on the board as it is after a move.
    #[inline]
    pub fn after<T>(&mut self, spot: Spot, look: impl FnOnce(&mut Board) -> T) -> T {
        self.play(spot);
        let result = look(self);
        self.undo();
        result
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        let (column, row) = self.grid.locate(cell);
        ((row + 1) * (self.grid.width() + 1) + column + 1) as Spot
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        let (column, row) = self.place(spot);
        Cell::from_index((row * self.grid.width() as isize + column) as usize)
    }

    /// Its column and row.
    #[inline(always)]
    fn place(&self, spot: Spot) -> (isize, isize) {
        let [row, column, ..] = self.places[usize::from(spot)].map(|line| line as isize);
        (column - self.grid.height() as isize, row)
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The side to move and the other, as indices.
    pub fn sides(&self) -> (usize, usize) {
        (self.to_move & 1, !self.to_move & 1)
    }

    pub fn is_empty(&self, spot: Spot) -> bool {
        self.squares.get(usize::from(spot)).is_some_and(|square| square.stone == EMPTY)
    }

    #[inline(always)]
    pub fn code(&self, spot: Spot, side: usize) -> Code {
        self.squares[usize::from(spot)].codes[side]
    }

    pub fn threat(&self, spot: Spot, side: usize) -> Threat {
        self.squares[usize::from(spot)].threats[side]
    }

    /// How many squares offer `side` exactly this threat.
    pub fn count(&self, side: usize, threat: Threat) -> i16 {
        self.totals.threats[side][threat as usize]
    }

    pub fn can_force(&self, side: usize) -> bool {
        self.totals.threats[side][Threat::Four as usize..].iter().any(|&count| count > 0)
    }

    /// A square that offers `side` this threat, which is a four or better, and that it may play.
    pub fn find(&self, side: usize, threat: Threat) -> Option<Spot> {
        if self.count(side, threat) == 0 {
            return None;
        }
        self.forcing(side)
            .find(|&spot| self.threat(spot, side) == threat && self.allows(spot, side))
    }

    /// The squares at which `side` would make a four or better.
    pub fn forcing(&self, side: usize) -> impl Iterator<Item = Spot> + '_ {
        self.spots([Kind::ForcingX, Kind::ForcingO][side])
    }

    /// The squares at which either side would build on a line.
    pub fn active(&self) -> impl Iterator<Item = Spot> + '_ {
        self.spots(Kind::Active)
    }

    /// Those at which either would make a three, or build on two lines.
    #[inline(always)]
    pub fn sharp(&self) -> impl Iterator<Item = Spot> + '_ {
        self.spots(Kind::Sharp)
    }

    /// The number of whole rows, columns and diagonals.
    pub fn line_count(&self) -> usize {
        3 * (self.grid.width() + self.grid.height())
    }

    /// Which of those a square lies on.
    #[inline(always)]
    pub fn lines_through(&self, spot: Spot) -> [u16; 4] {
        self.places[usize::from(spot)]
    }

    #[inline(always)]
    fn spots(&self, kind: Kind) -> impl Iterator<Item = Spot> {
        let stretches = self.live.clone().zip(&self.stretches[self.live.clone()]);
        stretches.flat_map(move |(i, stretch)| {
            bits(stretch.get(kind)).map(move |bit| (64 * i + bit) as Spot)
        })
    }

    /// The direction in which two squares could share a line.
    pub fn direction(&self, a: Spot, b: Spot) -> Option<usize> {
        match self.offset(a, b) {
            (right, down) if right.abs().max(down.abs()) >= self.win as i32 => None,
            (_, 0) => Some(0),
            (0, _) => Some(1),
            (right, down) if right == down => Some(2),
            (right, down) => (right == -down).then_some(3),
        }
    }

    fn offset(&self, a: Spot, b: Spot) -> (i32, i32) {
        let (a, b) = (self.place(a), self.place(b));
        ((a.0 - b.0) as i32, (a.1 - b.1) as i32)
    }

    /// The move made so many turns ago, from 0 for the last; `None` for a pass.
    pub fn earlier_move(&self, turns: usize) -> Option<Spot> {
        self.frames.iter().rev().nth(turns).map(|frame| frame.spot).filter(|&spot| spot != 0)
    }

    /// The context rows that describe a side's threats.
    pub fn threat_contexts(&self, side: usize) -> impl Iterator<Item = usize> + '_ {
        let kinds = Threat::Three as usize..=Threat::Unstoppable as usize;
        kinds.map(move |kind| 4 * kind + self.totals.threats[side][kind].clamp(0, 3) as usize)
    }

    /// The context row that describes how far a square is from an earlier move.
    #[inline(always)]
    pub fn distance_context(&self, spot: Spot, earlier: Option<Spot>) -> usize {
        let Some(earlier) = earlier else { return 0 };
        let (right, down) = self.offset(spot, earlier);
        5 * right.abs().max(down.abs()).min(5) as usize
            + right.abs().min(down.abs()).min(4) as usize
    }

    /// A guess at how good the position is for the side to move.
    pub fn evaluate(&self) -> i32 {
        let (own, enemy) = self.sides();
        let worth = |side: usize, turn: usize| {
            let contexts =
                self.threat_contexts(side).map(|row| self.weights[side].context(row, turn));
            self.totals.worth[side][turn] + contexts.sum::<i32>()
        };
        // Weights are kept eight times as fine as scores.
        (worth(own, 0) + worth(enemy, 1)) / 8 - self.surplus
    }

    /// A guess at how much each move deserves to be tried first.
    pub fn urgency(&self) -> impl Fn(Spot) -> i32 + '_ {
        let earlier = [self.earlier_move(0), self.earlier_move(1)];
        move |spot| {
            let near = |turns| {
                self.weights[0].context(self.distance_context(spot, earlier[turns]), 2 + turns)
            };
            self.urgency_of_shapes(spot) + near(0) + near(1)
        }
    }

    /// The most urgent first.
    pub fn sort_by_urgency(&self, moves: &mut [Spot]) {
        let urgency = self.urgency();
        by_rising_key(moves, |&spot| -urgency(spot));
    }

    #[inline(always)]
    pub fn urgency_of_shapes(&self, spot: Spot) -> i32 {
        let (own, enemy) = self.sides();
        let part = |side: usize, role: usize| {
            self.weights[side].profile(self.code(spot, side)).urgency[role]
        };
        i32::from(part(own, 0)) + i32::from(part(enemy, 1))
    }
}

fn lines_through(grid: Grid, column: usize, row: usize) -> [u16; 4] {
    let (height, both) = (grid.height(), grid.height() + grid.width());
    let lines = [row, height + column, both + height + column - row, 2 * both + column + row];
    lines.map(|line| line as u16)
}

fn stone_of(side: usize) -> Stone {
    side as Stone + 1
}

fn zobrist(spot: Spot, side: usize) -> u64 {
    let mixed = (2 * u64::from(spot) + side as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    /// The threat of a move as the rules see it, where that is a four or better.
    fn forcing_threat(position: &Position, cell: Cell, mark: Mark) -> Option<Threat> {
        let mut after = position.clone();
        after.put(cell, mark);
        let lines = after
            .lines()
            .through(cell)
            .filter(|&id| after.held(id, mark) == Some(after.rules().win() - 1));
        let cells = lines.flat_map(|id| after.lines().get(id).iter().copied());
        let completing: std::collections::BTreeSet<Cell> =
            cells.filter(|&c| after.is_free(c)).collect();
        match completing.len() {
            _ if after.winner().is_some() => Some(Threat::Five),
            0 => None,
            1 => Some(Threat::Four),
            _ => Some(Threat::Unstoppable),
        }
    }

    #[test]
    fn incremental_state_matches_a_fresh_board_and_the_rules() {
        let mut random = fastrand::Rng::with_seed(2);
        let rules =
            |(width, height, win)| Rules::new(Grid::new(width, height).unwrap(), win).unwrap();
        let plain = [(5, 3, 3), (6, 6, 4), (9, 7, 5), (3, 9, 5), (8, 8, 6), (9, 9, 7)].map(rules);
        let club = FiveRule::ALL.map(|rule| rules((9, 8, 5)).with_five_rule(rule).unwrap());
        for rules in plain.into_iter().chain(club) {
            let mut position = Position::new(rules, Mark::O);
            let mut board = Board::new(&position);
            for _ in 0..600 {
                match random.choice(position.legal_moves()) {
                    Some(cell) if random.u8(..) < 150 => {
                        position.advance(cell);
                        board.play(board.spot(cell));
                    }
                    _ => position.undo().into_iter().for_each(|_| board.undo()),
                }
                let fresh = Board::new(&position);
                assert_eq!(
                    (board.hash, board.totals, &board.stretches),
                    (fresh.hash, fresh.totals, &fresh.stretches)
                );
                if rules.is_club() {
                    continue;
                }
                for (cell, mark) in
                    position.legal_moves().into_iter().flat_map(|c| Mark::BOTH.map(|m| (c, m)))
                {
                    let threat = match board.threat(board.spot(cell), mark.index()) {
                        Threat::FourThree => Threat::Four,
                        threat => threat,
                    };
                    assert_eq!(
                        (threat >= Threat::Four).then_some(threat),
                        forcing_threat(&position, cell, mark)
                    );
                }
            }
        }
    }
}
