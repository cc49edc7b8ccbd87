//! All the boards that can arrive somewhere in a table. This is the counterpart of what a state
//! needs: it is worked out from the start downwards, and a state serves if it needs no more.

use crate::automaton::proof::Answer;
use crate::check::proof::{Kind, on_line};
use crate::game::{Cell, Mark, Position, Symmetries, Symmetry};
use crate::prove::hold::Bits;
use crate::prove::hold::field::{Field, Rest};

/// What the state that they arrive in has to do. The strictest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    Win { plies: u32 },
    Block,
    NotLose,
}

impl Aim {
    pub fn is_met_by(self, kind: Kind) -> bool {
        match (self, kind) {
            (Aim::Win { plies }, Kind::Wins(taken)) => taken <= plies,
            (Aim::Block, Kind::Guards) | (Aim::NotLose, _) => true,
            _ => false,
        }
    }

    fn after_turn(self) -> Aim {
        match self {
            Aim::Win { plies } => Aim::Win { plies: plies.saturating_sub(2) },
            _ => self,
        }
    }
}

/// A number for each line.
#[derive(Clone, Copy)]
pub struct ByLine<const S: usize>([[i8; 64]; S]);

impl<const S: usize> ByLine<S> {
    pub fn of(lines: Bits<S>, number: impl Fn(usize) -> i8) -> Self {
        let mut numbers = ByLine([[0; 64]; S]);
        lines.for_each(|line| numbers.set(line, number(line)));
        numbers
    }

    pub fn get(&self, line: usize) -> i8 {
        self.0.as_flattened()[line]
    }

    fn set(&mut self, line: usize, number: i8) {
        self.0.as_flattened_mut()[line] = number;
    }
}

/// Some boards, by the worst that any of them has on each cell and each line.
#[derive(Clone, Copy)]
pub struct Boards<const C: usize, const S: usize> {
    /// The cells that the opponent may have.
    pub taken: Bits<C>,
    /// Those that the computer is sure to have.
    pub own: Bits<C>,
    /// The lines that it may not have blocked, and the most marks of the opponent's on each.
    pub live: Bits<S>,
    pub marks: ByLine<S>,
    pub aim: Aim,
}

impl<const C: usize, const S: usize> Boards<C, S> {
    /// These and the others.
    pub fn with(mut self, others: &Self) -> Self {
        for line in others.live {
            let own = if self.live.has(line) { self.marks.get(line) } else { 0 };
            self.marks.set(line, own.max(others.marks.get(line)));
        }
        Boards {
            taken: self.taken | others.taken,
            own: self.own & others.own,
            live: self.live | others.live,
            aim: self.aim.min(others.aim),
            ..self
        }
    }
}

/// How a game's moves change [`Boards`]. Its field has every cell and every line, under their own numbers.
pub struct Moves<const C: usize, const S: usize> {
    pub field: Field<C, S>,
    pub symmetries: Symmetries,
    cells: Bits<C>,
    win: i8,
}

impl<const C: usize, const S: usize> Moves<C, S> {
    /// `None` if the game has too many cells or lines.
    pub fn new(position: &Position) -> Option<Self> {
        let (rules, cells) = (position.rules(), Vec::from_iter(position.grid().cells()));
        let sets = Vec::from_iter(position.lines().iter().map(<[Cell]>::to_vec));
        let symmetries = Symmetries::of(rules);
        let field = Field::new(&symmetries, &cells, &sets)?;
        Some(Moves { cells: field.whole().free, field, symmetries, win: rules.win() as i8 })
    }

    /// One board, with the computer as O.
    pub fn start(&self, position: &Position, aim: Aim) -> Boards<C, S> {
        let cells = |mark| position.cells_of(mark).into_iter().map(Cell::index).collect();
        let marks = |line| on_line(position, line, Mark::O);
        let live = self.field.whole().live.filter(|&line| marks(line) >= 0).collect();
        let (taken, own) = (cells(Mark::X), cells(Mark::O));
        Boards { taken, own, live, marks: ByLine::of(live, marks), aim }
    }

    pub fn free(&self, boards: &Boards<C, S>) -> Bits<C> {
        self.cells - boards.taken - boards.own
    }

    pub fn rest(&self, boards: &Boards<C, S>) -> Rest<C, S> {
        Rest { free: self.free(boards), live: boards.live }
    }

    /// The marks that the opponent may lack on a live line.
    pub fn lacking(&self, boards: &Boards<C, S>, line: usize) -> i8 {
        self.win - boards.marks.get(line)
    }

    pub fn after_input(&self, mut boards: Boards<C, S>, cell: usize) -> Boards<C, S> {
        for line in boards.live & self.field.through[cell] {
            boards.marks.set(line, boards.marks.get(line) + 1);
        }
        Boards { taken: boards.taken | Bits::of(cell), aim: boards.aim.after_turn(), ..boards }
    }

    /// After any input that is not `listed`.
    pub fn after_other(&self, mut boards: Boards<C, S>, listed: Bits<C>) -> Boards<C, S> {
        for line in boards.live {
            let has_room =
                self.lacking(&boards, line) > (self.field.sets[line] & listed).len() as i8;
            boards.marks.set(line, boards.marks.get(line) + i8::from(has_room));
        }
        Boards { taken: self.cells - listed - boards.own, aim: boards.aim.after_turn(), ..boards }
    }

    pub fn after_reply(&self, boards: Boards<C, S>, reply: Option<Cell>) -> Boards<C, S> {
        let Some(cell) = reply.map(Cell::index) else { return boards };
        let live = boards.live - self.field.through[cell];
        Boards { own: boards.own | Bits::of(cell), live, ..boards }
    }

    /// What is left beside some pairs.
    pub fn beside(&self, mut boards: Boards<C, S>, pairs: &[[Cell; 2]]) -> Boards<C, S> {
        for [a, b] in pairs.iter().map(|pair| pair.map(Cell::index)) {
            boards.taken = boards.taken | Bits::of(a) | Bits::of(b);
            boards.live = boards.live - (self.field.through[a] & self.field.through[b]);
        }
        Boards { own: boards.own - boards.taken, aim: Aim::Block, ..boards }
    }

    /// In the cells of a state that an answer with this symmetry leads to.
    pub fn turned(&self, boards: &Boards<C, S>, symmetry: Symmetry) -> Boards<C, S> {
        let code = self.symmetries.inverse(symmetry).code();
        let Some(mirror) = code.checked_sub(1).map(|index| &self.field.mirrors[index]) else {
            return *boards;
        };
        let (taken, own) = (mirror.cells_of(boards.taken), mirror.cells_of(boards.own));
        let mut turned = Boards { taken, own, live: Bits::NONE, ..*boards };
        for line in boards.live {
            turned.live = turned.live | Bits::of(mirror.sets[line]);
            turned.marks.set(mirror.sets[line], boards.marks.get(line));
        }
        turned
    }

    /// As they arrive in an answer's target.
    pub fn after_answer(&self, boards: Boards<C, S>, answer: Answer) -> Boards<C, S> {
        self.turned(&self.after_reply(boards, answer.reply), answer.symmetry)
    }
}
