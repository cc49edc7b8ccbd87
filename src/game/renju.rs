//! Black's forbidden points, by the rules of the Renju International Federation.

use std::fmt;

use super::Lines;

/// Why Black may not play a point. A move that makes exactly five is never forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Foul::Overline => "six or more in a row",
            Foul::DoubleFour => "a double four",
            Foul::DoubleThree => "a double three",
        })
    }
}

/// A point, as Black sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Point {
    Black,
    Free,
    /// White's, or off the board.
    Barred,
}

/// Steps right and down.
pub type Offset = (isize, isize);

/// The board around a move, which is at `(0, 0)`.
type Around<'a> = &'a dyn Fn(Offset) -> Point;

/// What is wrong with Black's move, if anything.
pub fn foul(around: Around) -> Option<Foul> {
    let rows = Lines::DIRECTIONS.map(|step| Row::through(around, step));
    if rows.iter().any(|row| row.length == 5) {
        None
    } else if rows.iter().any(|row| row.length > 5) {
        Some(Foul::Overline)
    } else if rows.iter().map(Row::fours).sum::<usize>() > 1 {
        Some(Foul::DoubleFour)
    } else if rows.iter().filter(|row| row.straight_fours() != [None; 2]).count() > 1 {
        let may_be_made = |next: Option<Offset>| next.is_some_and(|next| may_follow(around, next));
        let is_three = |row: &&Row| row.straight_fours().into_iter().any(may_be_made);
        rows.iter().filter(is_three).nth(1).map(|_| Foul::DoubleThree)
    } else {
        None
    }
}

/// Whether Black could go on with a move that is neither forbidden nor a five.
fn may_follow(around: Around, next: Offset) -> bool {
    let later = |(right, down): Offset| match (next.0 + right, next.1 + down) {
        (0, 0) => Point::Black,
        place => around(place),
    };
    Lines::DIRECTIONS.iter().all(|&step| Row::through(&later, step).length != 5)
        && foul(&later).is_none()
}

/// The unbroken marks through a move in one direction.
struct Row {
    length: usize,
    gaps: [Option<Gap>; 2],
}

/// A free point at one end of a [`Row`].
#[derive(Clone, Copy)]
struct Gap {
    place: Offset,
    /// The row's length once it is filled.
    joined: usize,
    /// Whether a move at that longer row's end would add one mark, and no more.
    has_room: bool,
}

impl Row {
    fn through(around: Around, (right, down): Offset) -> Row {
        let at = |steps: isize| around((steps * right, steps * down));
        let past = |from: isize, way: isize| {
            (1..).map(|steps| from + way * steps).find(|&steps| at(steps) != Point::Black)
        };
        let ends = [-1, 1].map(|way| past(0, way).unwrap_or(way));
        let length = ends[0].abs_diff(ends[1]) - 1;
        let gap = |end: isize| {
            let (way, place) = (end.signum(), (end * right, end * down));
            let far = past(end, way).filter(|_| at(end) == Point::Free)?;
            let has_room = at(far) == Point::Free && at(far + way) != Point::Black;
            Some(Gap { place, joined: length + far.abs_diff(end), has_room })
        };
        Row { length, gaps: ends.map(gap) }
    }

    /// A straight four can be completed at both ends, and is one four all the same.
    fn fours(&self) -> usize {
        let fives = self.gaps.iter().flatten().filter(|gap| gap.joined == 5).count();
        if self.length == 4 { fives.min(1) } else { fives }
    }

    /// The points that would make it a straight four.
    fn straight_fours(&self) -> [Option<Offset>; 2] {
        [0, 1].map(|end| {
            let (filled, other) = (self.gaps[end]?, self.gaps[1 - end]?);
            let is_straight = filled.joined == 4 && filled.has_room;
            (is_straight && other.joined == self.length + 1).then_some(filled.place)
        })
    }
}
