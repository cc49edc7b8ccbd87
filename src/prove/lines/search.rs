//! One thread's search. A defence against one attack also meets every attack outside its zone.

use super::line_sets::LineSets;
use super::moves::{self, Moves, Urgency};
use super::zone::{self, Verdict};
use super::{ANY_LENGTH, Prover, Question, SYMMETRIC_MARKS, cutoff};
use crate::prove::crew::Claim;
use crate::system::budget::{Meter, Spent};
use crate::system::cpu::accelerated;

/// Threads keep out of each other's way for so many plies; further down, meeting costs less.
const SHARED_PLIES: usize = 9;

pub struct Search<'a> {
    prover: &'a Prover,
    question: &'a Question,
    meter: &'a mut Meter,
    /// Line sets to reuse, so that a node allocates nothing.
    spare: Vec<LineSets>,
    /// The root makes the last choice of a search, if it makes one at all.
    pub choice: Option<usize>,
}

impl<'a> Search<'a> {
    pub fn new(prover: &'a Prover, question: &'a Question, meter: &'a mut Meter) -> Search<'a> {
        Search { prover, question, meter, spare: Vec::new(), choice: None }
    }

    /// Whether the attacker completes a line within `length` more moves of its own.
    pub fn verdict(&mut self, sets: &LineSets, length: u8, ply: usize) -> Result<Verdict, Spent> {
        accelerated(
            #[inline(always)]
            || self.portable_verdict(sets, length, ply),
        )
    }

    fn mirrors(&self, ply: usize) -> &[Vec<u8>] {
        if self.question.marks + ply <= SYMMETRIC_MARKS { &self.question.mirrors } else { &[] }
    }

    /// The root skips the cut-offs, which give an answer but no move. A forced move is quicker to
    /// make than to look up.
    #[inline(always)]
    fn portable_verdict(
        &mut self,
        sets: &LineSets,
        length: u8,
        ply: usize,
    ) -> Result<Verdict, Spent> {
        self.meter.tick()?;
        let attacking = sets.attacker_to_move;
        if sets.attacker.is_empty() {
            return Ok(Verdict::Held(0));
        }
        let ended =
            |is_won| if is_won { Verdict::Won } else { Verdict::Held(zone::with_threats(sets, 0)) };
        let candidates = match moves::urgent(sets) {
            Urgency::Wins(bit) => {
                self.choice = Some(bit);
                return Ok(ended(attacking));
            }
            Urgency::Among(0) => return Ok(ended(!attacking)),
            Urgency::Among(candidates) => candidates,
        };
        let is_open = ply > 0 && !candidates.is_power_of_two();
        if is_open && let Some(zone) = cutoff::potential_holds(&sets.attacker, attacking) {
            return Ok(Verdict::Held(zone));
        }
        let mut child = self.spare.pop().unwrap_or_default();
        let verdict = if is_open || self.prover.is_for_tables {
            self.remembered(sets, candidates, &mut child, length, ply)?
        } else {
            self.try_moves(sets, candidates, &mut child, length, ply)?
        };
        self.spare.push(child);
        Ok(verdict)
    }

    /// Looks in the memory first, and leaves the verdict there.
    #[inline(always)]
    fn remembered(
        &mut self,
        sets: &LineSets,
        candidates: u64,
        child: &mut LineSets,
        length: u8,
        ply: usize,
    ) -> Result<Verdict, Spent> {
        let (attacking, memory) = (sets.attacker_to_move, &self.prover.memory);
        let is_open = ply > 0 && !candidates.is_power_of_two();
        let (key, is_mirrored) = sets.key(self.mirrors(ply));
        // A zone is of no use to a mirror image.
        let as_keyed = |verdict| match verdict {
            Verdict::Held(_) if is_mirrored => Verdict::Held(u64::MAX),
            verdict => verdict,
        };
        if let Some(known) = memory.recall(key, length).filter(|_| ply > 0) {
            return Ok(match as_keyed(known) {
                Verdict::Held(zone) => Verdict::Held(zone & sets.live()),
                Verdict::Won => Verdict::Won,
            });
        }
        if is_open
            && attacking
            && let Some(zone) = cutoff::pairing_holds(&sets.attacker)
        {
            memory.store(key, ANY_LENGTH, as_keyed(Verdict::Held(zone)), 1);
            return Ok(Verdict::Held(zone));
        }
        let started = self.meter.nodes();
        let verdict = self.try_moves(sets, candidates, child, length, ply)?;
        memory.store(key, length, as_keyed(verdict), self.meter.nodes() - started);
        Ok(verdict)
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        sets: &LineSets,
        candidates: u64,
        child: &mut LineSets,
        length: u8,
        ply: usize,
    ) -> Result<Verdict, Spent> {
        let (prover, attacking) = (self.prover, sets.attacker_to_move);
        let left = if attacking && length != ANY_LENGTH { length - 1 } else { length };
        // With a limit on its length, cells given to the attacker would bring back dropped lines.
        let has_zones = length == ANY_LENGTH && !prover.is_for_tables;
        let mut moves = Moves::new(sets, candidates, &prover.order);
        let (mut zone, mut unanswered) = (0, candidates);
        // The first move most often settles the position, so all threads work on that one.
        let mut next = moves.ranked().next().map(|bit| (bit, Claim::NONE));
        while let Some((bit, claim)) = next {
            sets.play_into(bit, left, child);
            match self.verdict(child, left, ply + 1)? {
                Verdict::Won if !attacking => {}
                Verdict::Held(needed) if attacking => {
                    (zone, unanswered) = (zone | needed, unanswered & needed);
                    moves.left &= if has_zones { needed } else { u64::MAX };
                }
                settled => {
                    self.choice = Some(bit);
                    return Ok(match settled {
                        Verdict::Held(needed) => Verdict::Held(needed | 1 << bit),
                        Verdict::Won => Verdict::Won,
                    });
                }
            }
            drop(claim);
            moves.left &= !(1 << bit);
            next = match ply < SHARED_PLIES {
                true => prover.crew.pick(moves.ranked(), |bit| {
                    sets.play_into(bit, left, child);
                    child.key(self.mirrors(ply + 1)).0
                }),
                false => moves.ranked().next().map(|bit| (bit, Claim::NONE)),
            };
        }
        if !attacking {
            return Ok(Verdict::Won);
        }
        // An attack that was skipped for a better one must not be given that one too.
        zone |= moves.dominators(unanswered) & candidates;
        let is_forced = candidates != sets.live();
        Ok(Verdict::Held(if is_forced {
            zone::with_threats(sets, zone | candidates)
        } else {
            zone
        }))
    }
}
