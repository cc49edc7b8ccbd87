//! The search. An answer to one attack also answers every cell outside its zone, so after the
//! strongest attack only the cells that lie in every zone found so far are tried.

use std::sync::{Arc, Mutex, PoisonError};

use super::bits::Bits;
use super::field::{Field, Pairs, Rest};
use super::memory::Shared;
use super::ranking::Merits;
use crate::game::Symmetry;
use crate::system::budget::{Meter, Spent};
use crate::system::cpu::accelerated;

/// Up to so many turns deep, answers are also tried mirrored, and attacks shared among threads.
const MIRRORED_TURNS: usize = 3;
const SHARED_TURNS: usize = 3;
/// The proofs that are kept for each arrangement of the defender's cells.
const KEPT: usize = 32;

/// A strategy with the attacker to move, in the cells of a field.
pub enum Guard<const C: usize> {
    Pairing(Box<[[u8; 2]]>, Option<Arc<Guard<C>>>),
    /// An attack gets the first answer whose zone it misses.
    Choice(Box<[Reply<C>]>),
}

#[derive(Clone)]
pub struct Reply<const C: usize> {
    pub cell: Option<u8>,
    pub zone: Bits<C>,
    pub symmetry: Symmetry,
    /// `None` if no set is left, or if strategies are not kept.
    pub then: Option<Arc<Guard<C>>>,
}

/// A proof: with its zone free, the defender gets a cell of every guarded set.
#[derive(Clone)]
pub struct Held<const C: usize, const S: usize> {
    pub reply: Reply<C>,
    guarded: Bits<S>,
}

/// A proof, or the cells with which the attacker wins.
pub type Verdict<const C: usize, const S: usize> = Result<Held<C, S>, Bits<C>>;

/// Where the search stands.
#[derive(Clone, Copy)]
pub struct Node<const C: usize, const S: usize> {
    pub rest: Rest<C, S>,
    pub own: Bits<C>,
    /// Attacks that the parent has yet to answer. A zone without them answers them too.
    pub shunned: Bits<C>,
    pub turn: usize,
}

pub struct Search<const C: usize, const S: usize> {
    pub field: Field<C, S>,
    keeps_strategies: bool,
    threads: usize,
    by_rest: Shared<Rest<C, S>, Verdict<C, S>>,
    /// Positions that differ only in the attacker's cells can often share a proof.
    by_own: Shared<Bits<C>, Vec<Held<C, S>>>,
}

/// The attacks of one position that have no answer yet, and the answers to the others.
struct Attacks<const C: usize, const S: usize> {
    pending: Bits<C>,
    started: Bits<C>,
    answers: Vec<Held<C, S>>,
    lost: Option<Bits<C>>,
}

impl<const C: usize, const S: usize> Held<C, S> {
    fn fits(&self, rest: Rest<C, S>) -> bool {
        self.reply.zone.is_within(rest.free) && rest.live.is_within(self.guarded)
    }

    fn new(zone: Bits<C>, guarded: Bits<S>, then: Option<Arc<Guard<C>>>) -> Self {
        Held { reply: Reply { cell: None, zone, symmetry: Symmetry::IDENTITY, then }, guarded }
    }
}

impl<const C: usize, const S: usize> Search<C, S> {
    pub fn new(field: Field<C, S>, keeps_strategies: bool, threads: usize, memory: usize) -> Self {
        let entries = memory / (4 * size_of::<(Rest<C, S>, Verdict<C, S>)>());
        let (by_rest, by_own) = (Shared::new(entries), Shared::new(entries / 8));
        Search { field, keeps_strategies, threads, by_rest, by_own }
    }

    fn keep(&self, guard: impl FnOnce() -> Guard<C>) -> Option<Arc<Guard<C>>> {
        self.keeps_strategies.then(|| Arc::new(guard()))
    }

    fn paired(&self, pairs: Pairs<C, S>, rest: Held<C, S>) -> Held<C, S> {
        if pairs.pairs.is_empty() {
            return rest;
        }
        let guard = self.keep(|| Guard::Pairing(pairs.pairs.into(), rest.reply.then));
        Held::new(pairs.zone | rest.reply.zone, pairs.guarded | rest.guarded, guard)
    }

    /// With the attacker to move.
    pub fn hold(&self, mut node: Node<C, S>, meter: &mut Meter) -> Result<Verdict<C, S>, Spent> {
        meter.tick()?;
        let (field, mut pairs) = (&self.field, Pairs::NONE);
        let nothing = Held::new(Bits::NONE, Bits::NONE, None);
        let simplified = accelerated(
            #[inline(always)]
            || field.simplify(&mut node.rest, &mut pairs),
        );
        let known = || self.by_rest.with(&node.rest, |map| map.get(&node.rest).cloned());
        let verdict = if let Err(cells) = simplified {
            Err(cells)
        } else if node.rest.live.is_empty() {
            Ok(nothing)
        } else if let Some(verdict) = known() {
            verdict
        } else {
            let verdict = match accelerated(
                #[inline(always)]
                || field.pairing(node.rest, node.shunned),
            ) {
                Some(pairing) => Ok(self.paired(pairing, nothing)),
                None => self.answer_every_attack(node, meter)?,
            };
            self.by_rest.with(&node.rest, |map| map.insert(node.rest, verdict.clone()));
            verdict
        };
        let held = match verdict {
            Ok(held) => self.paired(pairs, held),
            Err(cells) => return Ok(Err(cells | pairs.zone)),
        };
        self.by_own.with(&node.own, |map| {
            let kept = map.entry(node.own).or_default();
            if kept.len() == KEPT {
                kept.remove(0);
            }
            kept.push(held.clone());
        });
        Ok(Ok(held))
    }

    fn answer_every_attack(
        &self,
        node: Node<C, S>,
        meter: &mut Meter,
    ) -> Result<Verdict<C, S>, Spent> {
        let merits = accelerated(
            #[inline(always)]
            || self.field.attacks(node.rest),
        );
        let (pending, started) = (node.rest.free, Bits::NONE);
        let attacks = Mutex::new(Attacks { pending, started, answers: Vec::new(), lost: None });
        let work = |meter: &mut Meter| {
            while self.answer_next(node, &merits, &attacks, meter)? {}
            Ok(())
        };
        if self.threads > 1 && node.turn < SHARED_TURNS {
            // The strongest attack goes first and alone: if any wins, it is most likely that one.
            if node.turn > 0 {
                self.answer_next(node, &merits, &attacks, meter)?;
            }
            meter.on_threads(self.threads, &work)?;
        } else {
            work(meter)?;
        }
        let Attacks { mut answers, lost, .. } =
            attacks.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(cells) = lost {
            return Ok(Err(cells));
        }
        // An answer is spare if no cell lies in the zones of all the others.
        for index in (0..answers.len()).rev() {
            let others = answers.iter().enumerate().filter(|&(other, _)| other != index);
            if others.fold(Bits::ALL, |all, (_, held)| all & held.reply.zone).is_empty() {
                answers.remove(index);
            }
        }
        let zone = answers.iter().fold(Bits::NONE, |any, held| any | held.reply.zone);
        let guarded = answers.iter().fold(Bits::ALL, |all, held| all & held.guarded);
        let guard =
            self.keep(|| Guard::Choice(answers.into_iter().map(|held| held.reply).collect()));
        Ok(Ok(Held::new(zone, guarded, guard)))
    }

    /// Answers the strongest attack that nobody has begun on, and tells whether there was one.
    fn answer_next(
        &self,
        node: Node<C, S>,
        merits: &Merits,
        attacks: &Mutex<Attacks<C, S>>,
        meter: &mut Meter,
    ) -> Result<bool, Spent> {
        let lock = || attacks.lock().unwrap_or_else(PoisonError::into_inner);
        let (cell, shunned) = {
            let mut attacks = lock();
            let Some(cell) = merits.best(attacks.pending - attacks.started) else {
                return Ok(false);
            };
            attacks.started = attacks.started | Bits::of(cell);
            (cell, attacks.pending)
        };
        let rest = self.field.attacked(node.rest, cell);
        let verdict = self.defend(Node { rest, shunned, ..node }, meter)?;
        let mut attacks = lock();
        match verdict {
            Err(cells) => {
                (attacks.pending, attacks.lost) = (Bits::NONE, Some(cells | Bits::of(cell)))
            }
            Ok(held) => {
                let mirrored =
                    if node.turn < MIRRORED_TURNS { self.mirrored(&held) } else { Vec::new() };
                for held in [held]
                    .into_iter()
                    .chain(mirrored.into_iter().filter(|held| held.fits(node.rest)))
                {
                    attacks.pending = attacks.pending & held.reply.zone;
                    attacks.answers.push(held);
                }
            }
        }
        Ok(true)
    }

    fn mirrored(&self, held: &Held<C, S>) -> Vec<Held<C, S>> {
        let image = |(symmetry, cells, sets): &(Symmetry, Vec<usize>, Vec<usize>)| Held {
            reply: Reply {
                cell: held.reply.cell.map(|cell| cells[usize::from(cell)] as u8),
                zone: held.reply.zone.map(|cell| cells[cell]).collect(),
                symmetry: *symmetry,
                then: held.reply.then.clone(),
            },
            guarded: held.guarded.map(|set| sets[set]).collect(),
        };
        self.field.mirrors.iter().map(image).collect()
    }

    /// With the defender to move.
    pub fn defend(&self, node: Node<C, S>, meter: &mut Meter) -> Result<Verdict<C, S>, Spent> {
        let (field, rest) = (&self.field, node.rest);
        let (mut candidates, mut needed) = (Bits::NONE, Bits::NONE);
        for left in rest.live.map(|set| field.left_of(set, rest)) {
            candidates = candidates | left;
            if left.len() < 2 {
                needed = needed | left;
            }
        }
        if rest.live.is_empty() {
            return Ok(Ok(Held::new(Bits::NONE, Bits::NONE, None)));
        }
        if let Some(block) = needed.min() {
            candidates = Bits::of(block);
        }
        let replying = |cell: usize, mut held: Held<C, S>| {
            (held.reply.cell, held.reply.zone) =
                (Some(cell as u8), held.reply.zone | Bits::of(cell));
            held.guarded = held.guarded | field.through[cell];
            Ok(Ok(held))
        };
        let merits = accelerated(
            #[inline(always)]
            || field.defences(rest),
        );
        for cell in candidates {
            let (own, rest) = (node.own | Bits::of(cell), field.defended(rest, cell));
            let fitting =
                |kept: &Vec<Held<C, S>>| kept.iter().rfind(|held| held.fits(rest)).cloned();
            if let Some(held) = self.by_own.with(&own, |map| map.get(&own).and_then(fitting)) {
                return replying(cell, held);
            }
        }
        while let Some(cell) = merits.best(candidates) {
            let (own, turn) = (node.own | Bits::of(cell), node.turn + 1);
            match self.hold(Node { rest: field.defended(rest, cell), own, turn, ..node }, meter)? {
                Ok(held) => return replying(cell, held),
                // Only a cell that this attack needs can stop it, and none that is a worse block.
                Err(cells) => {
                    needed = needed | cells | Bits::of(cell);
                    let is_other = |&other: &usize| !field.dominators(other, rest).has(cell);
                    candidates = (candidates & cells).filter(is_other).collect();
                }
            }
        }
        Ok(Err(needed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Grid, Lines, Rules};

    #[test]
    fn the_vector_and_portable_paths_agree() {
        let rules = Rules::new(Grid::new(7, 7).unwrap(), 5).unwrap();
        let sets: Vec<Vec<_>> =
            Lines::new(rules).all().iter().map(|line| line.cells().collect()).collect();
        let field =
            Field::<1, 2>::new(rules.grid(), &Vec::from_iter(rules.grid().cells()), &sets).unwrap();
        let (mut random, mut paired) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..300 {
            let rest = (0..random.usize(..8)).fold(field.whole(), |rest, _| {
                field.attacked(field.defended(rest, random.usize(..49)), random.usize(..49))
            });
            macro_rules! answers {
                () => {
                    (
                        field.simplify(&mut rest.clone(), &mut Pairs::NONE.clone()),
                        field.pairing(rest, Bits::NONE).map(|found| found.pairs),
                        [field.attacks(rest), field.defences(rest)]
                            .map(|merits| merits.best(rest.free)),
                    )
                };
            }
            let portable = answers!();
            assert_eq!(
                accelerated(
                    #[inline(always)]
                    || answers!()
                ),
                portable
            );
            paired += usize::from(portable.1.is_some());
        }
        assert!((20..280).contains(&paired), "{paired}");
    }
}
