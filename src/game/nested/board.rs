//! The rules of the nested games on bitboards. Every 3x3 board is nine bits, row by row, and
//! every question about one is a look-up. Ultimate is one large board; Strategic is nine.

use std::cmp::Ordering;

use super::places::{ALL, LINES, set};
use super::{DrawnBoards, NestedRules, Nesting, Tiebreak, WonBoards};
use crate::game::{Cell, Mark, Outcome, bits};

/// A cell by its large board, its small board within that, and its place within that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move(u16);

impl Move {
    pub(crate) fn new(large: usize, small: usize, place: usize) -> Move {
        Move((large << 8 | small << 4 | place) as u16)
    }

    pub(crate) fn parts(self) -> [usize; 3] {
        [self.0 >> 8, self.0 >> 4 & 15, self.0 & 15].map(usize::from)
    }

    pub fn at(rules: NestedRules, cell: Cell) -> Move {
        let (column, row) = rules.grid().locate(cell);
        let [large, small, place] = [9, 3, 1].map(|side| row / side % 3 * 3 + column / side % 3);
        Move::new(large, small, place)
    }

    pub fn cell(self, rules: NestedRules) -> Cell {
        let parts = self.parts();
        let along =
            |digit: fn(usize) -> usize| parts.iter().fold(0, |sum, &part| 3 * sum + digit(part));
        Cell::from_index(along(|part| part / 3) * rules.grid().width() + along(|part| part % 3))
    }
}

#[derive(Clone, Copy, Debug)]
struct Small {
    marks: [u16; 2],
    free: u16,
}

/// A board whose places are boards.
#[derive(Clone, Copy, Debug)]
struct Upper {
    won: [u16; 2],
    drawn: u16,
    /// The places that may still be played in.
    open: u16,
}

impl Upper {
    fn decided(&self) -> u16 {
        self.won[0] | self.won[1] | self.drawn
    }

    fn outcome_at(&self, place: usize) -> Option<Outcome> {
        let winner = Mark::BOTH.into_iter().find(|mark| self.won[mark.index()] >> place & 1 == 1);
        winner.map(Outcome::Win).or((self.drawn >> place & 1 == 1).then_some(Outcome::Draw))
    }

    /// The lines that `mark` would have if it also won the places in `extra`.
    fn lines(&self, mark: Mark, extra: u16, rules: NestedRules) -> u8 {
        let shared = if rules.drawn_boards == DrawnBoards::Both { self.drawn } else { 0 };
        set(self.won[mark.index()] | shared | extra).lines & !set(self.drawn).lines
    }

    fn outcome_by_count(&self) -> Outcome {
        match set(self.won[0]).size.cmp(&set(self.won[1]).size) {
            Ordering::Greater => Outcome::Win(Mark::X),
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Win(Mark::O),
        }
    }

    /// Records how a place was decided, and returns how that decides this board, if it does.
    fn decide(
        &mut self,
        place: usize,
        outcome: Outcome,
        mover: Mark,
        rules: NestedRules,
    ) -> Option<Outcome> {
        match outcome {
            Outcome::Win(mark) => self.won[mark.index()] |= 1 << place,
            Outcome::Draw => self.drawn |= 1 << place,
        }
        let winner =
            [mover, mover.other()].into_iter().find(|&mark| self.lines(mark, 0, rules) != 0);
        winner.map(Outcome::Win).or((self.decided() == ALL).then_some(Outcome::Draw))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NestedBoard {
    rules: NestedRules,
    small: [[Small; 9]; 9],
    large: [Upper; 9],
    top: Upper,
    /// The large and the small board that the last move points to.
    sent_to: Option<(u8, u8)>,
    to_move: Mark,
    /// How the game stands by the rules that end it early, when no line is left to make.
    outcome: Option<Outcome>,
}

impl NestedBoard {
    pub fn new(rules: NestedRules, first: Mark) -> NestedBoard {
        let upper = Upper { won: [0; 2], drawn: 0, open: ALL };
        NestedBoard {
            rules,
            small: [[Small { marks: [0; 2], free: ALL }; 9]; 9],
            large: [upper; 9],
            top: Upper { open: if rules.nesting == Nesting::Ultimate { 1 } else { ALL }, ..upper },
            sent_to: None,
            to_move: first,
            outcome: None,
        }
    }

    pub fn rules(&self) -> NestedRules {
        self.rules
    }

    pub fn to_move(&self) -> Mark {
        self.to_move
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn mark_at(&self, at: Move) -> Option<Mark> {
        let [large, small, place] = at.parts();
        Mark::BOTH
            .into_iter()
            .find(|mark| self.small[large][small].marks[mark.index()] >> place & 1 == 1)
    }

    /// How the small board (level 1) or the large board (level 2) around a cell was decided.
    pub fn inner_outcome(&self, level: usize, at: Move) -> Option<Outcome> {
        let [large, small, _] = at.parts();
        if level == 1 { self.large[large].outcome_at(small) } else { self.top.outcome_at(large) }
    }

    /// Whether a cell lies in one of the boards that make the winning line.
    pub fn is_on_winning_line(&self, at: Move) -> bool {
        let (Some(Outcome::Win(winner)), [large, small, _]) = (self.outcome, at.parts()) else {
            return false;
        };
        let place = if self.rules.nesting == Nesting::Ultimate { small } else { large };
        bits(self.whole().lines(winner, 0, self.rules)).any(|line| LINES[line] >> place & 1 == 1)
    }

    fn whole(&self) -> &Upper {
        if self.rules.nesting == Nesting::Ultimate { &self.large[0] } else { &self.top }
    }

    /// The large boards in which the mover may play, and within those, the small ones.
    #[inline]
    pub(crate) fn allowed(&self) -> (u16, u16) {
        match self.sent_to {
            Some((large, small)) if self.top.open >> large & 1 == 1 => (
                1 << large,
                if self.large[usize::from(large)].open >> small & 1 == 1 {
                    1 << small
                } else {
                    ALL
                },
            ),
            _ => (self.top.open, ALL),
        }
    }

    fn allowed_boards(&self) -> impl Iterator<Item = (usize, usize)> + Clone + '_ {
        let (larges, smalls) = self.allowed();
        bits(larges).flat_map(move |large| {
            bits(self.large[large].open & smalls).map(move |small| (large, small))
        })
    }

    /// The moves that the sending rule allows, whether or not the game is over.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.allowed_boards().flat_map(|(large, small)| {
            bits(self.small[large][small].free).map(move |place| Move::new(large, small, place))
        })
    }

    /// Whether a move would win its small board.
    pub fn wins_small_board(&self, at: Move) -> bool {
        let [large, small, place] = at.parts();
        self.taking(large, small) >> place & 1 == 1
    }

    /// The places at which the mover would win a small board.
    #[inline]
    pub(crate) fn taking(&self, large: usize, small: usize) -> u16 {
        let board = &self.small[large][small];
        let is_decided = self.large[large].decided() >> small & 1 == 1;
        if is_decided { 0 } else { set(board.marks[self.to_move.index()]).completing & board.free }
    }

    /// The large and the small board that the last move points to.
    #[inline]
    pub(crate) fn sent_to(&self) -> Option<(usize, usize)> {
        self.sent_to.map(|(large, small)| (large.into(), small.into()))
    }

    /// A side's places in a small board.
    #[inline]
    pub(crate) fn places_of(&self, mark: Mark, large: usize, small: usize) -> u16 {
        self.small[large][small].marks[mark.index()]
    }

    #[inline]
    pub(crate) fn free_places(&self, large: usize, small: usize) -> u16 {
        self.small[large][small].free
    }

    /// The small boards of a large one that a side has won.
    #[inline]
    pub(crate) fn won_boards(&self, mark: Mark, large: usize) -> u16 {
        self.large[large].won[mark.index()]
    }

    /// The small boards of a large one that may still be played in.
    #[inline]
    pub(crate) fn open_boards(&self, large: usize) -> u16 {
        self.large[large].open
    }

    /// The places in a small board that confine the opponent to one small board.
    #[inline]
    pub(crate) fn confining(&self, small: usize) -> u16 {
        self.open_boards(self.large_after(small))
    }

    /// Plays one of [`NestedBoard::moves`].
    #[inline]
    pub fn play(&mut self, at: Move) {
        let ([large, small, place], mover) = (at.parts(), self.to_move);
        let board = &mut self.small[large][small];
        board.marks[mover.index()] |= 1 << place;
        board.free &= !(1 << place);
        let (has_line, is_full) = (set(board.marks[mover.index()]).lines != 0, board.free == 0);
        if has_line | is_full {
            self.settle(
                large,
                small,
                if has_line { Outcome::Win(mover) } else { Outcome::Draw },
                is_full,
            );
        }
        self.sent_to = Some((self.large_after(small) as u8, place as u8));
        self.to_move = mover.other();
    }

    /// The large board that a move in this small board points to.
    #[inline]
    fn large_after(&self, small: usize) -> usize {
        if self.rules.nesting == Nesting::Ultimate { 0 } else { small }
    }

    /// Carries the end of a small board up through the levels.
    fn settle(&mut self, large: usize, small: usize, outcome: Outcome, is_full: bool) {
        let (rules, mover) = (self.rules, self.to_move);
        let closes_when_won = rules.won_boards == WonBoards::Closed;
        let upper = &mut self.large[large];
        upper.open &= !(u16::from(is_full || closes_when_won) << small);
        let is_new = upper.decided() >> small & 1 == 0;
        let mut decided = if is_new { upper.decide(small, outcome, mover, rules) } else { None };
        self.top.open &= !(u16::from(upper.open == 0) << large);
        if rules.nesting == Nesting::Strategic {
            decided =
                decided.filter(|_| self.top.decided() >> large & 1 == 0).and_then(|outcome| {
                    self.top.open &= !(u16::from(closes_when_won) << large);
                    self.top.decide(large, outcome, mover, rules)
                });
        }
        let whole = self.whole();
        let is_dead =
            || Mark::BOTH.into_iter().all(|mark| whole.lines(mark, !whole.decided(), rules) == 0);
        let outcome = match (rules.tiebreak, decided) {
            (Tiebreak::Boards, Some(Outcome::Draw)) => Some(whole.outcome_by_count()),
            (Tiebreak::None, None) => is_dead().then_some(Outcome::Draw),
            _ => decided,
        };
        self.outcome = self.outcome.or(outcome);
    }
}
