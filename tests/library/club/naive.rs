//! The club rules read word for word, with no table and no counts.

use std::collections::BTreeSet;

use tictactoe_dfa::{Cell, FiveRule, Mark, Position};

type Place = (i32, i32);
const WAYS: [Place; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone)]
pub struct Naive {
    rule: FiveRule,
    black: Mark,
    size: Place,
    marks: Vec<Option<Mark>>,
}

fn along((x, y): Place, (right, down): Place, steps: i32) -> Place {
    (x + steps * right, y + steps * down)
}

impl Naive {
    pub fn of(position: &Position, black: Mark) -> Naive {
        let grid = position.grid();
        let marks = grid.cells().map(|cell| position.mark_at(cell)).collect();
        let size = (grid.width() as i32, grid.height() as i32);
        Naive { rule: position.rules().five_rule(), black, size, marks }
    }

    pub fn place(&self, cell: Cell) -> Place {
        (cell.index() as i32 % self.size.0, cell.index() as i32 / self.size.0)
    }

    /// `None` off the board.
    fn at(&self, (x, y): Place) -> Option<Option<Mark>> {
        let is_inside = (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y);
        is_inside.then(|| self.marks[(y * self.size.0 + x) as usize])
    }

    pub fn with(&self, (x, y): Place, mark: Mark) -> Naive {
        let mut after = self.clone();
        after.marks[(y * self.size.0 + x) as usize] = Some(mark);
        after
    }

    /// The steps to the first and the last mark of the row that `mark` would have through a place.
    fn row(&self, place: Place, way: Place, mark: Mark) -> (i32, i32) {
        let reach = |sign: i32| {
            (1..)
                .take_while(|steps| self.at(along(place, way, sign * steps)) == Some(Some(mark)))
                .count()
        };
        (-(reach(-1) as i32), reach(1) as i32)
    }

    fn length(&self, place: Place, way: Place, mark: Mark) -> i32 {
        let (first, last) = self.row(place, way, mark);
        last - first + 1
    }

    pub fn wins_at(&self, place: Place, mark: Mark) -> bool {
        WAYS.into_iter().any(|way| {
            let (first, last) = self.row(place, way, mark);
            let is_enemy = |steps| self.at(along(place, way, steps)) == Some(Some(mark.other()));
            let (length, is_shut) = (last - first + 1, is_enemy(first - 1) && is_enemy(last + 1));
            match self.rule {
                FiveRule::Standard => length == 5,
                FiveRule::Renju if mark == self.black => length == 5,
                FiveRule::Freestyle | FiveRule::Renju => length >= 5,
                FiveRule::Caro => length == 5 && !is_shut,
                FiveRule::CaroOverline => length > 5 || length == 5 && !is_shut,
            }
        })
    }

    /// The rows of `length` through a black stone that one more would make, each with that one's steps.
    fn rows_one_short(&self, place: Place, way: Place, length: i32) -> Vec<(i32, i32, i32)> {
        let free = (-4..=4).filter(|&steps| self.at(along(place, way, steps)) == Some(None));
        let row = |steps| {
            let (first, last) = self.row(along(place, way, steps), way, self.black);
            (first + steps, last + steps, steps)
        };
        free.map(row)
            .filter(|&(first, last, _)| last - first + 1 == length && first <= 0 && 0 <= last)
            .collect()
    }

    fn is_forbidden(&self, place: Place) -> bool {
        let (black, after) = (self.black, self.with(place, self.black));
        let fours = WAYS.into_iter().flat_map(|way| {
            let stones = move |(first, last, gap)| {
                Vec::from_iter(
                    (first..=last).filter(|&steps| steps != gap).map(|s| along(place, way, s)),
                )
            };
            after.rows_one_short(place, way, 5).into_iter().map(stones)
        });
        let is_three = |&way: &Place| {
            after.rows_one_short(place, way, 4).into_iter().any(|(first, last, gap)| {
                let next = along(place, way, gap);
                let four = after.with(next, black);
                let makes_five = |steps| {
                    let end = along(place, way, steps);
                    four.at(end) == Some(None) && four.length(end, way, black) == 5
                };
                makes_five(first - 1)
                    && makes_five(last + 1)
                    && !after.wins_at(next, black)
                    && !after.is_forbidden(next)
            })
        };
        !self.wins_at(place, black)
            && (WAYS.into_iter().any(|way| self.length(place, way, black) > 5)
                || fours.collect::<BTreeSet<_>>().len() > 1
                || WAYS.into_iter().filter(is_three).count() > 1)
    }

    fn free(&self) -> impl Iterator<Item = Place> {
        let places = (0..self.size.1).flat_map(|y| (0..self.size.0).map(move |x| (x, y)));
        places.filter(|&place| self.at(place) == Some(None))
    }

    pub fn legal(&self, mark: Mark) -> impl Iterator<Item = Place> {
        let is_restricted = self.rule == FiveRule::Renju && mark == self.black;
        self.free().filter(move |&place| !is_restricted || !self.is_forbidden(place))
    }

    pub fn has_five(&self, mark: Mark) -> bool {
        self.free().any(|place| self.wins_at(place, mark))
    }

    /// Whether the side to move wins in so many moves of its own; with `by_fours`, by those alone.
    pub fn wins(&self, mark: Mark, moves: usize, by_fours: bool) -> bool {
        let goes_on = |place| self.with(place, mark).loses(mark.other(), moves - 1, by_fours);
        self.has_five(mark) || moves > 1 && self.legal(mark).any(goes_on)
    }

    /// Whether the other side does, after every move.
    pub fn loses(&self, mark: Mark, moves: usize, by_fours: bool) -> bool {
        let is_four = self.has_five(mark.other());
        let fails = |place| self.with(place, mark).wins(mark.other(), moves, by_fours);
        (is_four || !by_fours && self.legal(mark).next().is_some())
            && !self.has_five(mark)
            && self.legal(mark).all(fails)
    }
}
