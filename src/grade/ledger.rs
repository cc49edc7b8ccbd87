//! Keeping count of what a policy does, and drawing the verdict from that.

use rustc_hash::FxHashSet;

use super::{Example, Gap, Grade, Rating, Response, Trouble};
use crate::analysis::{Blunder, Mistake};
use crate::check::ExactMarks;
use crate::game::{Cell, Position, Rules, Value};

const MAX_MISTAKES_KEPT: usize = 5000;

pub struct Ledger {
    pub grade: Grade,
    /// Whether it has put a win off, in a game where that can end in a repetition.
    pub may_repeat: bool,
    has_moved: bool,
    has_had_trouble: bool,
    /// The mistakes that are counted already.
    pub counted: FxHashSet<(ExactMarks, Cell)>,
}

impl Ledger {
    pub fn new(rules: Rules, is_sampled: bool) -> Ledger {
        let grade = Grade { is_sampled, ..Grade::blank(rules) };
        Ledger {
            grade,
            may_repeat: false,
            has_moved: false,
            has_had_trouble: false,
            counted: FxHashSet::default(),
        }
    }

    /// Plays a response, and gives its cell. Anything but a legal move is noted as a gap.
    pub fn play(&mut self, position: &mut Position, response: Response) -> Option<Cell> {
        self.has_moved |= matches!(response, Ok(Some(_)));
        let (why, is_final) = match response {
            Ok(Some(cell)) => match position.play(cell) {
                Ok(()) => return Some(cell),
                Err(refusal) => (format!("its move is illegal: {}", refusal.cause()), false),
            },
            Ok(None) => ("it has no move".to_owned(), false),
            Err(Trouble { why, is_final, last_words, remedy }) => {
                if !std::mem::replace(&mut self.has_had_trouble, true) || is_final {
                    self.grade.last_words = last_words;
                    self.grade.remedies = Vec::from_iter(remedy);
                }
                (why, is_final)
            }
        };
        self.grade.judged += 1;
        self.grade.is_cut_short |= is_final;
        let game = Example::of(position);
        if is_final || self.grade.gaps.iter().all(|gap| gap.game.first != game.first) {
            self.grade.gaps.push(Gap { game, why });
        }
        None
    }

    /// Counts a move in `position` that is proven right, or else to be this mistake.
    pub fn judge(&mut self, position: &Position, mistake: Option<Mistake>) {
        let grade = &mut self.grade;
        grade.judged += 1;
        let Some(mistake) = mistake else { return grade.kept += 1 };
        if self.counted.insert((ExactMarks::of(position), mistake.played)) {
            let is_draw = mistake.had == Value::Draw;
            *if is_draw { &mut grade.draws_thrown } else { &mut grade.wins_thrown } += 1;
            if grade.earliest_mistakes.len() < MAX_MISTAKES_KEPT {
                let blunder = Blunder::of(position, mistake.played, &mistake.better, mistake.got);
                grade.earliest_mistakes.push((mistake, blunder));
            }
        }
    }

    pub fn note_loss(&mut self, end: &Position) {
        let shortest = &mut self.grade.counterexample;
        if shortest.as_ref().is_none_or(|game| end.history().len() < game.moves.len()) {
            *shortest = Some(Example::of(end));
        }
    }

    pub fn close(self) -> Grade {
        let mut grade = self.grade;
        grade.rating = match () {
            () if grade.counterexample.is_some() => Rating::Loses,
            () if self.has_had_trouble && !self.has_moved => Rating::Unreadable,
            () if !grade.gaps.is_empty() => Rating::Incomplete,
            () if grade.wins_thrown > 0 || self.may_repeat => Rating::NeverLoses,
            () => Rating::Perfect,
        };
        if self.may_repeat {
            grade.notes.push("it puts some wins off, so they may end in a repetition".to_owned());
        }
        if grade.rating == Rating::Unreadable {
            grade.gaps.truncate(1);
            (grade.positions, grade.judged) = (0, 0);
        }
        grade
    }
}
