//! A game in progress, with the marks on every line counted as moves are made.

mod club;

use std::sync::Arc;

use super::{
    Cell, Grid, IllegalMove, Labels, Line, Lines, Mark, Outcome, Rules, Symmetries, Symmetry,
    Value, Variant,
};

/// What a mark of the other side's takes off a line's count: more than any line is long.
const BLOCK: i16 = 128;

/// A board, the side to move, and the moves that led there.
#[derive(Clone, Debug)]
pub struct Position {
    rules: Rules,
    lines: Arc<Lines>,
    marks: Vec<Option<Mark>>,
    /// Each side's marks on each line; below 0 if it cannot complete that. A line that is shorter
    /// than the longest starts with the marks that it is short by, so all are complete at `win`.
    counts: Vec<[i16; 2]>,
    /// `open[n][side]`: the lines on which that side has a count of `n`.
    open: Vec<[u16; 2]>,
    history: Vec<Cell>,
    /// The number of each side's marks.
    placed: [usize; 2],
    to_move: Mark,
    /// The side that began, where that is a role.
    opener: Option<Mark>,
    pub(super) play_out: bool,
}

impl Position {
    /// A game in which marks vanish is drawn at so many plies, if no position has stood three times by then.
    pub const MAX_PLIES: usize = 1000;

    /// The empty board, with `first` to move.
    pub fn new(rules: Rules, first: Mark) -> Position {
        let (lines, breaker) = (Lines::of(rules), rules.is_maker_breaker().then(|| first.other()));
        let start = |line: Line| {
            Mark::BOTH.map(|mark| {
                if breaker == Some(mark) { -BLOCK } else { (rules.win() - line.len()) as i16 }
            })
        };
        let counts: Vec<[i16; 2]> = lines.iter().map(start).collect();
        let mut open = vec![[0; 2]; rules.win() + 1];
        for side in [0, 1].into_iter().filter(|&side| breaker.map(Mark::index) != Some(side)) {
            match rules.listed_sets() {
                Some(_) => counts.iter().for_each(|count| open[count[side] as usize][side] += 1),
                None => open[0][side] = counts.len() as u16,
            }
        }
        Position {
            rules,
            marks: vec![None; rules.grid().area()],
            counts,
            open,
            lines,
            history: Vec::new(),
            placed: [0; 2],
            to_move: first,
            opener: rules.has_roles().then_some(first),
            play_out: false,
        }
    }

    /// Lets play go on in a dead draw, until the board is full.
    #[must_use]
    pub fn played_out(mut self, play_out: bool) -> Position {
        self.play_out = play_out;
        self
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn grid(&self) -> Grid {
        self.rules.grid()
    }

    pub fn to_move(&self) -> Mark {
        self.to_move
    }

    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        self.marks.get(cell.index()).copied().flatten()
    }

    /// The moves played. Marks that were given as a board are not among them.
    pub fn history(&self) -> &[Cell] {
        &self.history
    }

    /// The cells that may be played, ascending; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Cell> {
        if self.outcome().is_some() { Vec::new() } else { self.allowed_cells().collect() }
    }

    /// The side that began, where the sides have different rules: Maker, or Black in renju.
    pub fn opener(&self) -> Option<Mark> {
        self.opener
    }

    /// In Maker-Breaker, the side that blocks.
    pub fn breaker(&self) -> Option<Mark> {
        self.opener.filter(|_| self.rules.is_maker_breaker()).map(Mark::other)
    }

    /// The mark that goes with the next move.
    pub fn next_to_vanish(&self) -> Option<Cell> {
        self.oldest(self.to_move)
    }

    /// With which of its owner's moves a mark goes, from 1 for the next. `None` unless marks vanish.
    pub fn lifetime(&self, cell: Cell) -> Option<usize> {
        let marks = self.rules.marks()?;
        Some(marks - self.recent_moves().iter().rev().position(|&played| played == cell)? / 2)
    }

    /// A side's oldest mark, once it has all that it may keep.
    fn oldest(&self, mark: Mark) -> Option<Cell> {
        let age = 2 * self.rules.marks()? - usize::from(mark != self.to_move);
        self.history.get(self.history.len().checked_sub(age)?).copied()
    }

    /// `None` while play goes on. A game is drawn as soon as neither side can complete a line, or
    /// when a position stands for the third time.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(winner) = self.winner() {
            return Some(Outcome::Win(winner));
        }
        let is_drawn = match self.rules.loops() {
            true => self.history.len() >= Position::MAX_PLIES || self.times_stood() >= 3,
            false if self.play_out => self.empty_count() == 0 || self.is_stuck(),
            false => self.is_dead(),
        };
        is_drawn.then_some(Outcome::Draw)
    }

    /// The moves whose marks are on the board, the oldest first.
    pub(crate) fn recent_moves(&self) -> &[Cell] {
        let kept = self.rules.marks().map_or(usize::MAX, |marks| 2 * marks);
        &self.history[self.history.len().saturating_sub(kept)..]
    }

    /// How often these marks have stood, with these ages and this side to move.
    fn times_stood(&self) -> usize {
        let now = self.recent_moves();
        let earlier = self.history.windows(now.len().max(1)).rev().step_by(2);
        earlier.filter(|then| then[0] == now[0] && *then == now).count()
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.play_labelled(cell, Variant::Line(self.rules).labels())
    }

    pub(super) fn play_labelled(&mut self, cell: Cell, labels: Labels) -> Result<(), IllegalMove> {
        match self.marks.get(cell.index()) {
            _ if self.outcome().is_some() => Err(IllegalMove::GameOver),
            None => Err(IllegalMove::OffBoard(cell)),
            Some(Some(_)) => Err(IllegalMove::Taken(labels.name(cell))),
            Some(None) => {
                if let Some(foul) = self.foul(cell).filter(|_| self.black() == Some(self.to_move)) {
                    return Err(IllegalMove::Forbidden(labels.name(cell), foul));
                }
                self.advance(cell);
                Ok(())
            }
        }
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.history.pop()?;
        self.to_move = self.to_move.other();
        self.lift(cell);
        if let Some(vanished) = self.next_to_vanish() {
            self.put(vanished, self.to_move);
        }
        Some(cell)
    }

    /// The empty board with the same rules.
    pub(crate) fn restarted(&self, first: Mark, play_out: bool) -> Position {
        Position::new(self.rules, first).played_out(play_out)
    }

    /// The empty board with the same side to move, and the same roles.
    fn cleared(&self) -> Position {
        let first = self.opener.unwrap_or(self.to_move);
        Position { to_move: self.to_move, ..self.restarted(first, self.play_out) }
    }

    /// The board under one of `symmetries`, as marks without a history. Marks that vanish need that,
    /// so they keep it.
    pub(crate) fn seen_through(&self, symmetries: &Symmetries, symmetry: Symmetry) -> Position {
        if self.rules.loops() {
            return self.replayed_through(symmetries, symmetry);
        }
        let mut image = self.cleared();
        for cell in self.grid().cells() {
            if let Some(mark) = self.mark_at(cell) {
                image.put(symmetries.apply(symmetry, cell), mark);
            }
        }
        image
    }

    /// The same with its history.
    pub(crate) fn replayed_through(&self, symmetries: &Symmetries, symmetry: Symmetry) -> Position {
        let mut image = self.restarted(self.mover_at(0), self.play_out);
        if !self.is_whole_game() {
            let mut start = self.clone();
            while start.undo().is_some() {}
            image = start.seen_through(symmetries, symmetry);
        }
        self.history.iter().for_each(|&cell| image.advance(symmetries.apply(symmetry, cell)));
        image
    }

    /// The cells of the side to move and of the other, turned so that all mirror images give the
    /// same, and the symmetry that does it.
    pub(crate) fn least_image(&self) -> (Symmetry, [Vec<Cell>; 2]) {
        let symmetries = Symmetries::of(self.rules);
        let marks = [self.to_move, self.to_move.other()].map(|mark| self.cells_of(mark));
        let turned = |symmetry: Symmetry, cells: &[Cell]| {
            let mut image: Vec<_> =
                cells.iter().map(|&cell| symmetries.apply(symmetry, cell)).collect();
            image.sort_unstable();
            image
        };
        let image = |symmetry| (symmetry, marks.each_ref().map(|cells| turned(symmetry, cells)));
        let least = symmetries.all().map(image).min_by(|a, b| a.1.cmp(&b.1));
        least.unwrap_or((Symmetry::IDENTITY, marks))
    }

    /// Whether it began from the empty board, and nothing was given as a board.
    pub(crate) fn is_whole_game(&self) -> bool {
        self.recent_moves().len() == self.mark_count() && self.opener != Some(self.mover_at(1))
    }

    /// The side that made the move at this place in the history, counted from 0.
    pub(crate) fn mover_at(&self, ply: usize) -> Mark {
        self.to_move.after_turns(self.history.len() + ply)
    }

    /// The cells of the lines that ended the game.
    pub(crate) fn winning_cells(&self) -> Vec<Cell> {
        let cells = |mark| self.cells_of_lines(mark, self.rules.win(), Some(mark));
        self.finisher().map(cells).unwrap_or_default()
    }

    /// Plays a cell that is known to be free.
    pub(crate) fn advance(&mut self, cell: Cell) {
        self.put(cell, self.to_move);
        if let Some(oldest) = self.next_to_vanish() {
            self.lift(oldest);
        }
        self.history.push(cell);
        self.to_move = self.to_move.other();
    }

    /// The position after a move to a cell that is known to be free.
    pub(crate) fn after(&self, cell: Cell) -> Position {
        let mut after = self.clone();
        after.advance(cell);
        after
    }

    /// Gives the turn away without a move.
    pub(crate) fn pass(&mut self) {
        self.to_move = self.to_move.other();
    }

    /// Puts a mark on a free cell, outside the order of play.
    pub(crate) fn put(&mut self, cell: Cell, mark: Mark) {
        self.marks[cell.index()] = Some(mark);
        self.placed[mark.index()] += 1;
        for id in self.lines.through(cell) {
            let count = self.counts[id];
            shift(&mut self.open, count, mark, 1);
            self.counts[id] = with_marks(count, mark, 1);
        }
    }

    fn lift(&mut self, cell: Cell) {
        let Some(mark) = self.marks[cell.index()].take() else { return };
        self.placed[mark.index()] -= 1;
        for id in self.lines.through(cell) {
            let count = with_marks(self.counts[id], mark, -1);
            shift(&mut self.open, count, mark, -1);
            self.counts[id] = count;
        }
    }

    pub(crate) fn lines(&self) -> &Lines {
        &self.lines
    }

    pub(crate) fn empty_count(&self) -> usize {
        self.marks.len() - self.mark_count()
    }

    pub(crate) fn mark_count(&self) -> usize {
        self.placed[0] + self.placed[1]
    }

    pub(crate) fn marks_of(&self, mark: Mark) -> usize {
        self.placed[mark.index()]
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.mark_count() == 0
    }

    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.mark_at(cell).is_none()
    }

    pub(crate) fn free_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rules.grid().cells().filter(|cell| self.marks[cell.index()].is_none())
    }

    /// Ascending.
    pub(crate) fn cells_of(&self, mark: Mark) -> Vec<Cell> {
        self.rules.grid().cells().filter(|&cell| self.mark_at(cell) == Some(mark)).collect()
    }

    /// Whether a side has done what ends the game: completed a line, or as Breaker blocked them all.
    pub(crate) fn has_finished(&self, mark: Mark) -> bool {
        self.open[self.rules.win()][mark.index()] > 0
            && (!self.rules.is_club() || self.has_five_within(0, mark))
            || self.breaker() == Some(mark) && self.fewest_needed(mark.other()).is_none()
    }

    #[inline]
    fn finisher(&self) -> Option<Mark> {
        if self.open[self.rules.win()] == [0; 2] && self.opener.is_none() {
            return None;
        }
        Mark::BOTH.into_iter().find(|&mark| self.has_finished(mark))
    }

    pub(crate) fn winner(&self) -> Option<Mark> {
        match self.finisher() {
            Some(mark) => Some(if self.rules.is_misere() { mark.other() } else { mark }),
            None => (self.is_stuck() && !self.is_dead()).then(|| self.to_move.other()),
        }
    }

    /// Whether it is a draw because neither side can complete a line in the moves that are left.
    pub(crate) fn is_dead(&self) -> bool {
        let can_complete = |mark, moves| match self.rules.is_club() {
            true => self.has_five_within(moves, mark),
            false => self.fewest_needed(mark).is_some_and(|need| need <= moves),
        };
        !can_complete(self.to_move, self.empty_count().div_ceil(2))
            && !can_complete(self.to_move.other(), self.empty_count() / 2)
            && !self.rules.is_maker_breaker()
            && !self.rules.loops()
    }

    /// What it is worth if no line is completed: a draw, or Breaker's win.
    pub(crate) fn value_if_held(&self) -> Value {
        self.breaker().map_or(Value::Draw, |breaker| Value::won_by(breaker, self.to_move, None))
    }

    /// How many marks `mark` lacks on its best line, if any line is still open to it.
    pub(crate) fn fewest_needed(&self, mark: Mark) -> Option<usize> {
        self.lines_by_count(mark).rev().position(|lines| lines > 0)
    }

    /// The count of `mark` on a line, unless it cannot complete that. It lacks the rest of `win`.
    pub(crate) fn held(&self, line: usize, mark: Mark) -> Option<usize> {
        self.counts[line][mark.index()].try_into().ok()
    }

    /// The lines that are open to `mark`, each with its count there.
    pub(crate) fn open_lines(&self, mark: Mark) -> impl Iterator<Item = (Line<'_>, usize)> {
        (0..self.counts.len())
            .filter_map(move |id| self.held(id, mark).map(|held| (self.lines.get(id), held)))
    }

    /// The free cells at which `mark` would win by completing a line, ascending.
    pub(crate) fn completing_cells(&self, mark: Mark) -> Vec<Cell> {
        if self.rules.is_misere() { Vec::new() } else { self.finishing_cells(mark) }
    }

    /// The free cells at which `mark` would complete a line, whatever comes of that.
    pub(crate) fn finishing_cells(&self, mark: Mark) -> Vec<Cell> {
        self.cells_of_lines(mark, self.rules.win() - 1, None)
    }

    /// Of these lines, the two free cells of each on which `mark` lacks just those.
    pub(crate) fn lacking_two(
        &self,
        mark: Mark,
        lines: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = [Cell; 2]> {
        let due = self.rules.win().checked_sub(2);
        let free_cells = |id| {
            let mut free = self.lines.get(id).iter().copied().filter(|&cell| self.is_free(cell));
            Some([free.next()?, free.next()?])
        };
        lines.filter(move |&id| due.is_some() && self.held(id, mark) == due).filter_map(free_cells)
    }

    /// For each count from 0 to `win`, the lines on which `mark` has it.
    pub(crate) fn lines_by_count(&self, mark: Mark) -> impl DoubleEndedIterator<Item = u16> {
        self.open.iter().map(move |lines| lines[mark.index()])
    }

    /// A line that is yet to be completed does not count if it is about to lose a mark.
    fn cells_of_lines(&self, mark: Mark, held: usize, holding: Option<Mark>) -> Vec<Cell> {
        if self.open[held][mark.index()] == 0 {
            return Vec::new();
        }
        let vanishing = self.oldest(mark).filter(|_| holding.is_none());
        let counts = |&(line, count): &(Line, usize)| {
            count == held
                && vanishing.is_none_or(|cell| !line.contains(&cell))
                && self.counts_as_five(line, mark)
        };
        let mut cells: Vec<Cell> =
            self.open_lines(mark).filter(counts).flat_map(|(line, _)| line).copied().collect();
        cells.retain(|&cell| self.mark_at(cell) == holding);
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// A side's marks as bits, on a board of up to 32 cells.
    pub(crate) fn mask(&self, mark: Mark) -> u32 {
        let bit = |(index, held): (usize, &Option<Mark>)| u32::from(*held == Some(mark)) << index;
        self.marks.iter().take(32).enumerate().map(bit).sum()
    }
}

/// A line's counts after it gains a mark (1) or loses one (-1).
#[inline(always)]
fn with_marks(count: [i16; 2], mark: Mark, change: i16) -> [i16; 2] {
    Mark::BOTH.map(|side| count[side.index()] + change * if side == mark { 1 } else { -BLOCK })
}

/// Brings `open` up to date for such a change. `count` is without that mark.
#[inline(always)]
fn shift(open: &mut [[u16; 2]], count: [i16; 2], mark: Mark, change: i16) {
    let [own, enemy] = if mark == Mark::X { count } else { [count[1], count[0]] };
    let mut add = |side: Mark, count: i16, marks: usize, change: i16| {
        let lines = &mut open[count.max(0) as usize + marks][side.index()];
        *lines = lines.wrapping_add_signed(change * i16::from(count >= 0));
    };
    add(mark, own, 0, -change);
    add(mark, own, 1, change);
    add(mark.other(), enemy, 0, -change);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Grid, LineMasks};

    #[test]
    fn incremental_counts_match_a_recount_after_play_and_undo() {
        let mut random = fastrand::Rng::with_seed(1);
        for (width, height, win) in [(3, 3, 3), (5, 4, 4), (3, 7, 5), (8, 4, 3)] {
            let rules = Rules::new(Grid::new(width, height).unwrap(), win).unwrap();
            let masks = LineMasks::new(rules).unwrap();
            let mut position = Position::new(rules, Mark::X).played_out(true);
            for _ in 0..3000 {
                match random.choice(position.legal_moves()) {
                    Some(cell) if random.u8(..) < 170 => position.play(cell).unwrap(),
                    _ => drop(position.undo()),
                }
                let mut recount = Position::new(rules, Mark::X);
                for cell in rules.grid().cells() {
                    position.mark_at(cell).into_iter().for_each(|mark| recount.put(cell, mark));
                }
                assert_eq!((&position.counts, &position.open), (&recount.counts, &recount.open));
                let mover = position.to_move();
                let (own, enemy) = (position.mask(mover), position.mask(mover.other()));
                assert_eq!(position.winner().is_some(), masks.has_line(enemy));
                assert_eq!(position.is_dead(), masks.is_dead(own, enemy));
            }
        }
    }
}
