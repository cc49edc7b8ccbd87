//! What every proof by patterns assumes: an extra mark never hurts its owner.

use std::ops::Deref;

use super::Rules;
use crate::game::{InputError, Position, refusal};

/// Rules, or a position, in which an extra mark never hurts its owner. Proof tables, their checker
/// and the searches that skip moves are made from this alone, so no other game can reach them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monotone<T>(T);

impl<T> Deref for Monotone<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl Rules {
    /// Refused if completing a set loses, if marks vanish, or under a club rule.
    pub fn monotone(self) -> Result<Monotone<Rules>, InputError> {
        if self.is_monotone() {
            return Ok(Monotone(self));
        }
        let remedy = if self.is_club() { "ask engine solve" } else { "make a plain table" };
        Err(refusal!("{self} has no proof table, since an extra mark can hurt there; {remedy}"))
    }

    pub fn is_monotone(self) -> bool {
        !self.is_misere && !self.loops() && !self.is_club()
    }
}

impl Position {
    pub fn monotone(&self) -> Option<Monotone<&Position>> {
        self.rules().is_monotone().then_some(Monotone(self))
    }
}

impl<'a> Monotone<&'a Position> {
    pub fn position(self) -> &'a Position {
        self.0
    }

    pub fn monotone_rules(self) -> Monotone<Rules> {
        Monotone(self.0.rules())
    }
}
