//! Swap2, the opening that tournaments use to make gomoku fair.
//!
//! One player puts down three stones. The other takes Black or White, or puts down two more and
//! leaves that choice to the first. A player keeps its mark, so a choice may turn every X into an O.

use std::fmt;
use std::str::FromStr;

use crate::game::{Game, InputError, Mark, Variant, refusal};
use crate::system::text;

/// How far a Swap2 opening has got. As text it is the opener's mark, and once the sides are chosen,
/// the number of stones: `X, 3`. While two more are awaited it is `X, more`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swap2 {
    /// The player who puts down the first three stones.
    pub opener: Mark,
    /// Three or five.
    stones: usize,
    is_settled: bool,
}

/// What a player has to do in the opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// So many more stones, of both sides in turn.
    Place(usize),
    Choose {
        may_add: bool,
    },
}

/// Black is the side that has the first stone. Parses from `black`, `white` or `more`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Black,
    White,
    TwoMore,
}

impl Swap2 {
    pub fn new(opener: Mark) -> Swap2 {
        Swap2 { opener, stones: 3, is_settled: false }
    }

    /// Refuses a game that it is not for.
    pub fn check(variant: Variant) -> Result<(), InputError> {
        match variant {
            Variant::Line(rules) if rules.is_plain_or_club() && rules.win() == 5 => Ok(()),
            _ => Err(refusal!("Swap2 is for five in a row, as in gomoku, not for {variant}")),
        }
    }

    /// That of a game whose sides were chosen after so many stones; `None` unless Swap2 allows that.
    pub(super) fn chosen(stones: usize, choice: Choice, black: Mark) -> Option<Swap2> {
        let opener_is_black = (stones == 5) == (choice == Choice::Black);
        let opener = if opener_is_black { black } else { black.other() };
        [3, 5].contains(&stones).then_some(Swap2 { opener, stones, is_settled: true })
    }

    /// The same for a game of so many plies, if its record says too little or too much.
    pub(super) fn at(self, plies: usize) -> Swap2 {
        match plies {
            _ if self.is_settled && plies >= self.stones => self,
            3 if !self.is_settled => self,
            0..=3 => Swap2::new(self.opener),
            4 | 5 => Swap2 { stones: 5, ..Swap2::new(self.opener) },
            _ => Swap2 { is_settled: true, ..self },
        }
    }

    /// The stones that are no moves of a player's own, so far.
    pub fn stones(self) -> usize {
        self.stones
    }

    /// Who has to do what after so many plies; `None` once the sides are chosen.
    pub fn duty(self, plies: usize) -> Option<(Mark, Duty)> {
        let placer = if self.stones == 3 { self.opener } else { self.opener.other() };
        match self.stones.saturating_sub(plies) {
            _ if self.is_settled => None,
            0 => Some((placer.other(), Duty::Choose { may_add: self.stones == 3 })),
            missing => Some((placer, Duty::Place(missing))),
        }
    }

    /// The fewest plies that a game can be taken back to: a choice stands, and so do the stones it was about.
    pub(super) fn fixed_plies(self, plies: usize) -> usize {
        match self.duty(plies) {
            Some((_, Duty::Place(_))) if self.stones == 3 => 0,
            Some((_, Duty::Place(_))) => 3,
            _ => self.stones,
        }
    }

    /// Makes a choice for whoever has it, and gives the stones the marks that follow from it.
    pub(super) fn choose(&mut self, game: &mut Game, choice: Choice) -> Result<(), InputError> {
        let Some((chooser, Duty::Choose { may_add })) = self.duty(game.history().len()) else {
            return Err(refusal!("there is no side to choose now"));
        };
        let black = match choice {
            Choice::Black => chooser,
            Choice::White => chooser.other(),
            Choice::TwoMore if may_add => {
                self.stones = 5;
                return Ok(());
            }
            Choice::TwoMore => return Err(refusal!("five stones are down; take black or white")),
        };
        let mut chosen = game.restarted(black, game.is_played_out());
        game.history().iter().try_for_each(|&cell| chosen.play(cell)).map_err(InputError::of)?;
        (*game, self.is_settled) = (chosen, true);
        Ok(())
    }
}

impl Choice {
    pub fn name(self) -> &'static str {
        ["black", "white", "more"][self as usize]
    }
}

impl FromStr for Choice {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Choice, InputError> {
        let all = [Choice::Black, Choice::White, Choice::TwoMore];
        let found = all.into_iter().find(|choice| choice.name() == text::fold(typed).trim());
        found.ok_or_else(|| refusal!("{} is not black, white or more", text::quote(typed)))
    }
}

impl fmt::Display for Swap2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.opener)?;
        match (self.is_settled, self.stones) {
            (true, stones) => write!(f, ", {stones}"),
            (false, 5) => write!(f, ", {}", Choice::TwoMore.name()),
            _ => Ok(()),
        }
    }
}

impl FromStr for Swap2 {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Swap2, InputError> {
        let unclear =
            || refusal!("swap2 names the opener, and the stones at the choice: X, 3 or O, 5");
        let (opener, stones) = typed.trim().split_once([',', ';', ' ']).unwrap_or((typed, ""));
        let open = Swap2::new(opener.parse().map_err(|_| unclear())?);
        match stones.trim_matches([',', ';', ' ']) {
            "" => Ok(open),
            "3" => Ok(Swap2 { is_settled: true, ..open }),
            "5" => Ok(Swap2 { stones: 5, is_settled: true, ..open }),
            more if more.parse() == Ok(Choice::TwoMore) => Ok(Swap2 { stones: 5, ..open }),
            _ => Err(unclear()),
        }
    }
}
