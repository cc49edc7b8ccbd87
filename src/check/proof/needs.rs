//! What a state needs of the board, worked out from what its targets need. These are all the
//! rules that a proof rests on; `docs/proof-tables.md` says why each is sound.

use std::sync::Arc;

use super::rings::{Rings, Row};
use crate::automaton::StateId;
use crate::automaton::proof::{Answer, ProofState, distant};
use crate::game::{Cell, Line, Lines, Mark, Monotone, Position, Rules, Symmetries, Symmetry};

/// As a limit: the computer must have a mark there.
pub const OWN: i8 = -1;
/// As a cell's limit: the opponent must not have it.
pub const FREE: i8 = 0;
/// As a cell's limit: it does not matter.
pub const ANY: i8 = 1;

/// How the games from a state can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// All in a win, within so many plies.
    Wins(u32),
    /// None relies on a win: each line is either guarded come what may, or must be blocked.
    Guards,
    /// Some of each.
    Mixed,
}

/// For each cell and each line, the most marks that the opponent may have there, unless the
/// computer has one there. On a board within these limits the opponent completes no line first.
///
/// A line that is shorter than the longest counts as if the opponent had the cells that it lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Needs {
    cells: Row,
    lines: Row,
    /// The most marks that the opponent may have in all.
    pub marks: i16,
    /// The width and height of the least board around the centre that holds every winning line.
    pub span: [u8; 2],
    pub kind: Kind,
}

/// More than any board holds, and than a way through a table can use up.
const ANY_MARKS: i16 = i16::MAX;
/// Up to this width, all around the centre is one ring.
const FIRST_RING: usize = 10;

/// A rule that a state breaks on any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    /// An answer to this cell needs it to be free or the computer's.
    InputNeeded(Cell),
    /// Two parts of the state both use this cell, or a part uses it outside its region.
    Overlap(Cell),
    /// A part relies on a win, which moves outside it could forestall.
    PartAttacks,
    /// The potential is not below 1.
    TooHeavy,
}

/// The rules of proof on one board.
pub struct Judge {
    rules: Rules,
    lines: Arc<Lines>,
    symmetries: Symmetries,
    cell_rings: Rings,
    line_rings: Rings,
}

impl Judge {
    pub fn new(rules: Monotone<Rules>, symmetries: &Symmetries) -> Judge {
        let (grid, lines) = (rules.grid(), Lines::of(*rules));
        // Only a grid's own symmetries are sure to keep a cell's distance from the centre.
        let distance = |cell| if rules.is_plain() { grid.span(cell) } else { [0; 2] };
        let ring = |[width, height]: [u8; 2]| usize::from(width.max(height)).max(FIRST_RING);
        let of_cells: Vec<usize> = grid.cells().map(distance).map(ring).collect();
        let nearest = |line: Line| line.iter().map(|cell| of_cells[cell.index()]).min();
        let of_lines: Vec<usize> = lines.iter().filter_map(nearest).collect();
        let images: Vec<Vec<Cell>> =
            symmetries.all().map(|symmetry| symmetries.images(symmetry)).collect();
        let cell_images =
            images.iter().map(|images| images.iter().map(|cell| cell.index()).collect());
        let line_images = lines.images();
        let line_images = images
            .iter()
            .map(move |images| line_images(images).expect("symmetries keep the lines"));
        let (cell_rings, line_rings) =
            (Rings::new(&of_cells, cell_images), Rings::new(&of_lines, line_images));
        Judge { rules: *rules, lines, symmetries: symmetries.clone(), cell_rings, line_rings }
    }

    /// The limit that says only that the opponent has not won.
    fn unfinished(&self) -> i8 {
        self.rules.win() as i8 - 1
    }

    fn cell<'a>(&self, needs: &'a mut Needs, cell: Cell) -> &'a mut i8 {
        self.cell_rings.at(&mut needs.cells, cell.index())
    }

    fn line<'a>(&self, needs: &'a mut Needs, line: usize) -> &'a mut i8 {
        self.line_rings.at(&mut needs.lines, line)
    }

    /// What an answer needs just before its reply, if its target needs `after`.
    pub fn answer(&self, answer: Answer, after: &Needs) -> Needs {
        let mut needs = Needs {
            cells: self.cell_rings.turned(&after.cells, answer.symmetry),
            lines: self.line_rings.turned(&after.lines, answer.symmetry),
            ..*after
        };
        if self.symmetries.swaps_sides(answer.symmetry) {
            needs.span.reverse();
        }
        if let Some(reply) = answer.reply {
            *self.cell(&mut needs, reply) = FREE;
            for line in self.lines.through(reply) {
                *self.line(&mut needs, line) = self.unfinished();
            }
        }
        needs.kind = needs.kind.later(1);
        needs
    }

    pub fn state<'a>(
        &self,
        state: &ProofState,
        needs_of: impl Fn(StateId) -> &'a Needs,
    ) -> Result<Needs, Breach> {
        match state {
            ProofState::Won(line) => Ok(self.won(self.lines.get(usize::from(*line)))),
            ProofState::Choice { cases, otherwise } => {
                let mut needs = self.answer(*otherwise, needs_of(otherwise.target));
                self.any_other_input(cases, &mut needs);
                for (cases, answer) in state.answers().filter(|(cases, _)| !cases.is_empty()) {
                    self.inputs(cases, &self.answer(answer, needs_of(answer.target)), &mut needs)?;
                }
                Ok(Needs { marks: needs.marks - 1, kind: needs.kind.later(1), ..needs })
            }
            ProofState::Pairing { pairs, rest } => {
                let mut needs = guarding(rest.map_or(Needs::NO_GUARD, needs_of))?.clone();
                for pair in pairs {
                    self.reserve(pair, &mut needs)?;
                    self.guard(pair, &mut needs);
                }
                Ok(needs)
            }
            ProofState::Regions(regions) => {
                let mut needs = Needs::NO_GUARD.clone();
                for (region, target) in regions {
                    self.reserve(region, &mut needs)?;
                    self.join(region, guarding(needs_of(*target))?, &mut needs)?;
                }
                Ok(needs)
            }
            ProofState::Potential(sets) => self.potential(sets),
            ProofState::Distant(rest) => Ok(self.distant(needs_of(*rest))),
        }
    }

    fn won(&self, line: Line) -> Needs {
        let (lines, kind) = (Row::all(self.unfinished()), Kind::Wins(0));
        let mut needs = Needs { lines, kind, ..Needs::NO_GUARD.clone() };
        for &cell in line {
            *self.cell(&mut needs, cell) = OWN;
            needs.span = wider(needs.span, self.rules.grid().span(cell));
        }
        needs
    }

    /// Takes `needs` back across an input that is none of `cases`, which must all be free.
    fn any_other_input(&self, cases: &[(Cell, Answer)], needs: &mut Needs) {
        let (mut listed, mut unlisted) = (Row::all(0), Row::all(self.rules.win() as i8));
        for &(input, _) in cases {
            if std::mem::replace(self.cell_rings.at(&mut listed, input.index()), 1) == 0 {
                for line in self.lines.through(input) {
                    *self.line_rings.at(&mut unlisted, line) -= 1;
                }
            }
        }
        // The opponent could take an unlisted cell, unless the computer has it.
        needs.cells.merge(&listed, |limit, listed| match limit {
            _ if listed == 1 => FREE.min(limit),
            FREE => OWN,
            _ => limit,
        });
        // A line can gain a mark, but holds no more of them than it has unlisted cells.
        needs.lines.merge(&unlisted, |limit, unlisted| {
            OWN.max(limit.wrapping_sub((unlisted > limit).into()))
        });
    }

    /// Adds to `needs` what it takes for `after` to hold after any one of `cases`.
    fn inputs(
        &self,
        cases: &[(Cell, Answer)],
        after: &Needs,
        needs: &mut Needs,
    ) -> Result<(), Breach> {
        needs.cells.merge(&after.cells, i8::min);
        needs.lines.merge(&after.lines, i8::min);
        for &(input, _) in cases {
            if self.cell_limit(after, input) != ANY {
                return Err(Breach::InputNeeded(input));
            }
            for line in self.lines.through(input) {
                let limit = self.line(needs, line);
                *limit = OWN.max(self.line_limit(after, line) - 1).min(*limit);
            }
        }
        (needs.marks, needs.span) = (needs.marks.min(after.marks), wider(needs.span, after.span));
        needs.kind = match (needs.kind, after.kind) {
            (Kind::Wins(plies), Kind::Wins(other)) => Kind::Wins(plies.max(other)),
            (Kind::Guards, Kind::Guards) => Kind::Guards,
            _ => Kind::Mixed,
        };
        Ok(())
    }

    fn potential(&self, sets: &[Box<[Cell]>]) -> Result<Needs, Breach> {
        // The weight of a set is 2^-size, in units of 2^-100.
        let (mut total, mut through) = (0, vec![0u128; self.rules.grid().area()]);
        let mut needs = Needs::NO_GUARD.clone();
        for set in sets {
            total += 1 << (100 - set.len());
            for &cell in set {
                through[cell.index()] += 1 << (100 - set.len());
                *self.cell(&mut needs, cell) = FREE;
            }
            if set.iter().any(|cell| total + through[cell.index()] >= 1 << 100) {
                return Err(Breach::TooHeavy);
            }
            self.guard(set, &mut needs);
        }
        let is_light = through.iter().all(|weight| total + weight < 1 << 100);
        if is_light { Ok(needs) } else { Err(Breach::TooHeavy) }
    }

    /// Two marks on a line, and all that they gain from their pairs, count as one on any line that
    /// can still be completed. The pairs have to keep clear of the cells that `rest` needs, and of
    /// the lines on which it bears no mark, so a line near those may not hold both.
    fn distant(&self, rest: &Needs) -> Needs {
        let mut needs = rest.clone();
        let borne = |limit, unfinished| if limit >= 1 { unfinished } else { limit };
        needs.lines.merge(&Row::all(self.unfinished()), borne);
        let bare = self.line_limits(rest, 0).filter(|&(_, limit)| limit == 0);
        let on_bare = bare.flat_map(|(line, _)| self.lines.get(line).iter().copied());
        for cell in self.needed_cells(rest).map(|(cell, _)| cell).chain(on_bare) {
            for near in distant::surroundings(self.rules.grid(), cell) {
                for line in self.lines.containing(&near) {
                    let limit = self.line(&mut needs, line);
                    *limit = 1.min(*limit);
                }
            }
        }
        needs.marks = (rest.marks - distant::MOST_PAIRS as i16).min(2);
        needs.kind = match rest.kind {
            Kind::Guards => Kind::Mixed,
            kind => kind.later(2 * distant::MOST_PAIRS as u32),
        };
        needs
    }

    /// The computer gets a cell of `set`, so the opponent may have the rest of a line around it.
    fn guard(&self, set: &[Cell], needs: &mut Needs) {
        for line in self.lines.containing(set) {
            let limit = self.line(needs, line);
            *limit = ((self.rules.win() - set.len()) as i8).max(*limit);
        }
    }

    /// Sets cells aside for one part of a state.
    fn reserve(&self, cells: &[Cell], needs: &mut Needs) -> Result<(), Breach> {
        let taken = |cell: &&Cell| std::mem::replace(self.cell(needs, **cell), FREE) != ANY;
        cells.iter().find(taken).map_or(Ok(()), |&cell| Err(Breach::Overlap(cell)))
    }

    /// Adds a part that keeps to its region. A line is guarded if any part guards it.
    fn join(&self, region: &[Cell], part: &Needs, needs: &mut Needs) -> Result<(), Breach> {
        for (cell, limit) in self.needed_cells(part) {
            region.binary_search(&cell).map_err(|_| Breach::Overlap(cell))?;
            *self.cell(needs, cell) = limit;
        }
        needs.lines.merge(&part.lines, i8::max);
        Ok(())
    }

    pub fn cell_limit(&self, needs: &Needs, cell: Cell) -> i8 {
        self.cell_rings.get(&needs.cells, cell.index())
    }

    pub fn line_limit(&self, needs: &Needs, line: usize) -> i8 {
        self.line_rings.get(&needs.lines, line)
    }

    /// The limit of a cell for an answer with this symmetry and no reply, if its target needs `after`.
    pub fn turned_cell_limit(&self, after: &Needs, symmetry: Symmetry, cell: Cell) -> i8 {
        self.cell_rings.get_turned(&after.cells, symmetry, cell.index())
    }

    /// The same for a line.
    pub fn turned_line_limit(&self, after: &Needs, symmetry: Symmetry, line: usize) -> i8 {
        self.line_rings.get_turned(&after.lines, symmetry, line)
    }

    /// The cells that matter, each with its limit.
    pub fn needed_cells<'a>(&'a self, needs: &'a Needs) -> impl Iterator<Item = (Cell, i8)> + 'a {
        let needed = self.cell_rings.near(&needs.cells).filter(|&(_, limit)| limit != ANY);
        needed.map(|(index, limit)| (Cell::from_index(index), limit))
    }

    /// Every line with its limit, but for distant ones whose limit is above `least`.
    pub fn line_limits<'a>(
        &'a self,
        needs: &'a Needs,
        least: i8,
    ) -> impl Iterator<Item = (usize, i8)> + 'a {
        let far = (needs.lines.far <= least).then(|| self.line_rings.far(&needs.lines));
        let far = far.into_iter().flatten().map(|line| (line, needs.lines.far));
        self.line_rings.near(&needs.lines).chain(far)
    }

    /// Whether a board is within these limits, for the computer as `own`.
    pub fn are_met(&self, needs: &Needs, board: &Position, own: Mark) -> bool {
        let mut lines = self.line_limits(needs, most_on_a_line(board, own) - 1);
        self.needed_cells(needs).all(|(cell, limit)| on_cell(board, cell, own) <= limit)
            && lines.all(|(line, limit)| on_line(board, line, own) <= limit)
            && board.marks_of(own.other()) as i16 <= needs.marks
    }
}

fn guarding(part: &Needs) -> Result<&Needs, Breach> {
    if part.kind == Kind::Guards { Ok(part) } else { Err(Breach::PartAttacks) }
}

fn wider(span: [u8; 2], other: [u8; 2]) -> [u8; 2] {
    [span[0].max(other[0]), span[1].max(other[1])]
}

/// The opponent's marks on a cell, or [`OWN`] if the computer has it.
pub fn on_cell(board: &Position, cell: Cell, own: Mark) -> i8 {
    board.mark_at(cell).map_or(FREE, |mark| if mark == own { OWN } else { ANY })
}

/// The opponent's marks on a line, or [`OWN`] if the computer has one there.
pub fn on_line(board: &Position, line: usize, own: Mark) -> i8 {
    board.held(line, own.other()).map_or(OWN, |held| held as i8)
}

/// The greatest of those over all lines.
pub fn most_on_a_line(board: &Position, own: Mark) -> i8 {
    board.fewest_needed(own.other()).map_or(OWN, |lacking| (board.rules().win() - lacking) as i8)
}

impl Kind {
    fn later(self, plies: u32) -> Kind {
        if let Kind::Wins(most) = self { Kind::Wins(most + plies) } else { self }
    }
}

impl Needs {
    /// What a state needs that blocks nothing: a mark of the computer's on every line.
    pub const NO_GUARD: &'static Needs = &Needs {
        cells: Row::all(ANY),
        lines: Row::all(OWN),
        marks: ANY_MARKS,
        span: [0; 2],
        kind: Kind::Guards,
    };

    /// The limit of every line that passes through no cell that matters, on the board or beyond it.
    pub fn distant_limit(&self) -> i8 {
        self.lines.far
    }

    pub fn bytes(&self) -> usize {
        self.cells.bytes() + self.lines.bytes()
    }
}
