//! The long search on a plain board, for wins that need many quiet moves. Alpha-beta proposes each, and a
//! best-first search follows the attack that looks cheapest against the defence that looks hardest.
//!
//! A step goes down from the root to one piece of work that no other thread is at, does it, and
//! brings the costs up to date on its way back. So the search can stop and go on at any point.
//! Only the builder makes states.

mod nodes;
mod proposals;

use std::sync::{Mutex, PoisonError};

use nodes::{Attack, Defence, Outlook, Task};
use proposals::{Proposer, candidates};

use super::certificate::{Builder, ByThreats, Depth, Guide};
use super::shared_map::SharedMap;
use super::{Goal, Library, Threats};
use crate::automaton::proof::Answer;
use crate::game::{Cell, Mark, Position};
use crate::search::Transpositions;
use crate::system::limits::{Limits, Meter, Spent};
use crate::tactics::Threat;

/// The nodes for one search for threats.
const THREAT_NODES: u64 = 3000;
/// The opponent's moves that are looked at while its pass has no answer yet.
const LIKELY_MOVES: usize = 4;
const TABLE_BYTES: usize = 64 << 20;
/// About what a position takes while it is not won.
const NODE_BYTES: usize = 500;
/// The steps between two looks at how much memory is left.
const MEMORY_STEPS: u32 = 1024;

/// It keeps what it has learnt, so a search that ran out of nodes can be taken up again.
pub struct BestFirst {
    threads: usize,
    table: Transpositions,
    /// What the threads know of wins by threats, between two runs.
    threats: Mutex<Vec<Threats>>,
    /// By the hashes of their boards.
    attacks: SharedMap<u64, Attack>,
    defences: SharedMap<u64, Defence>,
}

/// One thread's place in the search.
struct Worker<'a> {
    search: &'a BestFirst,
    builder: Builder<'a, ByThreats<'a>>,
    proposer: Proposer<'a>,
    meter: &'a mut Meter,
}

impl BestFirst {
    pub fn new(limits: &Limits) -> BestFirst {
        let nodes = limits.usable_memory() / (4 * NODE_BYTES);
        BestFirst {
            threads: limits.threads,
            table: Transpositions::new(limits.table_bytes(8.0, 0.25).min(TABLE_BYTES)),
            threats: Mutex::default(),
            attacks: SharedMap::new(nodes),
            defences: SharedMap::new(nodes),
        }
    }

    /// The win for `own`, whoever is to move; `None` if every attack has failed, or memory is full.
    pub fn win(
        &self,
        position: &Position,
        own: Mark,
        goal: Goal,
        library: &Library,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Spent> {
        let spare = || self.threats.lock().unwrap_or_else(PoisonError::into_inner);
        meter.race(self.threads, &|meter| {
            let mut threats = spare().pop().unwrap_or_else(Threats::hasty);
            let guide = ByThreats::new(position, own, goal, &mut threats, THREAT_NODES);
            let builder = Builder::new(position, own, goal, guide, library);
            let proposer = Proposer::new(position.rules(), &self.table);
            let found = Worker { search: self, builder, proposer, meter }.run();
            spare().push(threats);
            found
        })
    }
}

impl Worker<'_> {
    fn run(&mut self) -> Result<Option<Answer>, Spent> {
        for step in 1.. {
            let is_own_turn = self.builder.position.to_move() == self.builder.own;
            let outlook = if is_own_turn { self.attack()? } else { self.defend()? };
            match outlook {
                Some(Outlook::Won(answer)) => return Ok(Some(answer)),
                Some(Outlook::Costs(f64::INFINITY)) => break,
                Some(_) if step % MEMORY_STEPS == 0 && self.builder.library.is_full() => break,
                Some(_) => self.meter.tick()?,
                None if self.meter.is_spent() => return Err(Spent),
                None => std::thread::yield_now(),
            }
        }
        Ok(None)
    }

    fn after<T>(&mut self, cell: Option<Cell>, look: impl FnOnce(&mut Self) -> T) -> T {
        self.builder.follow(cell);
        let result = look(self);
        self.builder.back(cell);
        result
    }

    /// A step with the computer to move; `None` if other threads are at all the work below.
    fn attack(&mut self) -> Result<Option<Outlook>, Spent> {
        let (key, attacks) = (self.builder.guide.board.hash(), &self.search.attacks);
        let update = |change: &dyn Fn(&mut Attack)| {
            attacks.with(&key, |nodes| {
                let node = nodes.entry(key).or_default();
                change(node);
                Some(node.outlook())
            })
        };
        match attacks.with(&key, |nodes| nodes.entry(key).or_default().task()) {
            Task::Wait => Ok(None),
            Task::Report(outlook) => Ok(Some(outlook)),
            Task::Follow(cell) => {
                let started = self.meter.nodes();
                let Some(mut outlook) = self.after(Some(cell), Self::defend)? else {
                    return Ok(None);
                };
                if let Outlook::Won(answer) = &mut outlook {
                    answer.reply = Some(cell);
                    self.builder.shelve(*answer);
                }
                Ok(update(&|node| node.record(cell, outlook, self.meter.nodes() - started)))
            }
            Task::Widen(mut widened) => {
                let done = self.widen(&mut widened);
                let outlook = update(&|node| node.take_over(&widened));
                done.map(|()| outlook)
            }
        }
    }

    /// Looks for a win that takes no quiet move, or else for one more move to try.
    fn widen(&mut self, node: &mut Attack) -> Result<(), Spent> {
        node.won = match node.is_new() {
            true => self.builder.answer(Depth::ANY, self.meter)?,
            false => self.builder.known(Depth::ANY),
        };
        if node.won.is_some() {
            return Ok(());
        }
        let moves = candidates(&mut self.builder, self.meter)?;
        let (board, marks) = (&self.builder.guide.board, self.builder.position.mark_count());
        self.proposer.widen(node, board, marks, moves, self.meter)
    }

    /// The same with the opponent to move.
    fn defend(&mut self) -> Result<Option<Outlook>, Spent> {
        let (board, defences) = (&self.builder.guide.board, &self.search.defences);
        if board.count(board.sides().0, Threat::Five) > 0 {
            return Ok(Some(Outlook::Costs(f64::INFINITY)));
        }
        let (key, mut busy) = (board.hash(), Vec::new());
        loop {
            let next = defences.with(&key, |nodes| {
                nodes
                    .entry(key)
                    .or_insert_with(|| self.new_defence())
                    .next(&busy, |cell| self.builder.guide.is_delay(cell))
            });
            let cell = match next {
                Ok(cell) => cell,
                Err(outlook) => return Ok(outlook),
            };
            let Some(outlook) = self.after(cell, Self::attack)? else {
                busy.push(cell);
                continue;
            };
            let fit = outlook.answer().and_then(|answer| self.builder.fit(answer));
            return Ok(Some(defences.with(&key, |nodes| {
                let node = nodes.entry(key).or_insert_with(|| self.new_defence());
                match (outlook, fit) {
                    (_, Some(fit)) => node.cover(cell, fit, &self.builder),
                    (Outlook::Won(_), None) => node.record(cell, f64::INFINITY),
                    (Outlook::Costs(cost), _) => node.record(cell, cost),
                }
                node.outlook()
            })));
        }
    }

    fn new_defence(&mut self) -> Defence {
        let board = &mut self.builder.guide.board;
        let mut likely: Vec<Cell> =
            board.sensible_moves().into_iter().map(|spot| board.cell(spot)).collect();
        self.builder.guide.sort(&self.builder.position, &mut likely);
        likely.truncate(LIKELY_MOVES);
        Defence::new(likely)
    }
}
