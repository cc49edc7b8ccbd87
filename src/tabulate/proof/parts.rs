//! A long proof in parts. Each is a proof table of its own, for a position a few moves in, so
//! parts can be made in any order, anywhere, and each is checked by itself.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::siege::Siege;
use crate::automaton::proof::{Answer, ProofDraft, ProofState, ProofTable, Start};
use crate::automaton::{AnyTable, LoadError, StateId};
use crate::check::proof::{Claim, check};
use crate::game::{Cell, Mark, Position, Rules, Symmetry};
use crate::prove::hold::{self, Wanted};
use crate::prove::known;
use crate::prove::strategy::{Goal, Strategist};
use crate::system::budget::{Budget, Meter};
use crate::system::file;
use crate::tactics::heaviest;

/// The first moves of a proof, down to its parts. It depends on the rules alone.
pub struct Plan {
    rules: Rules,
    goal: Goal,
    top: Branch,
    /// The moves that lead to each part. The computer, O, is then to move.
    parts: Vec<Vec<Cell>>,
}

/// What follows the opponent's move.
enum Next {
    Part(usize),
    Reply(Cell, Branch),
}

/// One move of each family of mirror images, with the images, and what follows it.
struct Branch(Vec<(Vec<(Cell, Symmetry)>, Next)>);

#[derive(Debug, thiserror::Error)]
pub enum PartError {
    #[error("{0}. Delete this part first, and it is made again")]
    Unreadable(LoadError),
    #[error("{0} is a file; give a folder for the parts")]
    NoFolder(PathBuf),
    #[error("{0} is not part {1} of the proof for {2}; use another folder, or delete it")]
    Foreign(PathBuf, usize, Rules),
    #[error("{0} does not prove its part; delete it, and the part is made again")]
    Refuted(PathBuf),
    #[error("cannot write {0}: {1}")]
    Unwritable(PathBuf, io::Error),
    #[error("the proof for {0} has parts 1 to {1}")]
    NoSuchPart(Rules, usize),
    #[error("part {0} is not proven")]
    Unproven(usize),
    #[error("the parts are proven, but do not fit one table: {0}")]
    Unjoinable(&'static str),
}

impl Plan {
    pub fn new(rules: Rules) -> Plan {
        let goal = if known::is_first_player_win(rules) { Goal::Win } else { Goal::NotLose };
        let mut plan = Plan { rules, goal, top: Branch(Vec::new()), parts: Vec::new() };
        let mut position = Position::new(rules, plan.first());
        plan.opening().into_iter().for_each(|cell| position.advance(cell));
        // Past this size a draw is by a shield if at all, and more parts would only multiply it.
        let is_deep = goal == Goal::NotLose && rules.grid().area() <= hold::MAX_CELLS;
        plan.top = plan.branch(&mut position, usize::from(is_deep));
        plan
    }

    fn first(&self) -> Mark {
        if self.goal == Goal::Win { Mark::O } else { Mark::X }
    }

    fn opening(&self) -> Option<Cell> {
        (self.goal == Goal::Win).then(|| self.rules.grid().centre())
    }

    /// The weakest moves come first: what answers them is of use against the stronger ones.
    fn branch(&mut self, position: &mut Position, replies: usize) -> Branch {
        let grid = self.rules.grid();
        let keeps = |&symmetry: &Symmetry| {
            let image = |cell| position.mark_at(symmetry.apply(grid, cell));
            position.history().iter().all(|&cell| image(cell) == position.mark_at(cell))
        };
        let symmetries: Vec<Symmetry> = Symmetry::all(grid).filter(keeps).collect();
        let mut families = Vec::new();
        for cell in heaviest(position, usize::MAX, 0).into_iter().rev() {
            let mut images: Vec<_> = symmetries.iter().map(|&s| (s.apply(grid, cell), s)).collect();
            images.sort_by_key(|image| image.0);
            images.dedup_by_key(|image| image.0);
            if images[0].0 != cell {
                continue;
            }
            position.advance(cell);
            let next = match (replies > 0).then(|| first_block(position)).flatten() {
                Some(reply) => {
                    position.advance(reply);
                    let branch = self.branch(position, replies - 1);
                    position.undo();
                    Next::Reply(reply, branch)
                }
                None => {
                    self.parts.push(position.history().to_vec());
                    Next::Part(self.parts.len() - 1)
                }
            };
            position.undo();
            families.push((images, next));
        }
        Branch(families)
    }

    pub fn file_name(number: usize) -> String {
        format!("part-{number:04}.bin")
    }

    /// The moves that lead to each part.
    pub fn parts(&self) -> &[Vec<Cell>] {
        &self.parts
    }

    fn position(&self, part: usize) -> Position {
        let mut position = Position::new(self.rules, self.first());
        self.parts[part].iter().for_each(|&cell| position.advance(cell));
        position
    }

    fn is_proven_by(&self, table: &ProofTable) -> bool {
        let suffices = |claim| self.goal == Goal::NotLose || claim != Claim::NeverLoses;
        let mut verdicts = check(table).into_iter().flatten();
        verdicts.any(|(first, verdict)| first == Mark::O && verdict.is_ok_and(suffices))
    }

    fn state(
        &self,
        branch: &Branch,
        entries: &[Answer],
        draft: &mut ProofDraft,
    ) -> Option<StateId> {
        let mut cases = Vec::new();
        for (images, next) in &branch.0 {
            let answer = match next {
                Next::Part(part) => entries[*part],
                Next::Reply(cell, branch) => {
                    Answer::plain(Some(*cell), self.state(branch, entries, draft)?)
                }
            };
            let seen = |&(cell, symmetry)| (cell, answer.seen_through(symmetry, self.rules.grid()));
            cases.extend(images.iter().map(seen));
        }
        let (_, otherwise) = cases.pop()?;
        Some(draft.add(ProofState::Choice { cases: cases.into(), otherwise }))
    }
}

fn first_block(position: &Position) -> Option<Cell> {
    hold::for_position(position, Mark::O, Wanted::Verdicts, &Budget::default())?.likeliest_block()
}

/// A plan being carried out. Parts count from 1 outside this file.
pub struct Work<'a> {
    pub plan: &'a Plan,
    /// Where parts are kept, if anywhere.
    pub folder: Option<&'a Path>,
    pub budget: &'a Budget,
}

/// What one thread has learnt about wins, which serves it from part to part.
type Attacker = (Strategist, Siege);

impl Work<'_> {
    fn path(&self, part: usize) -> Option<PathBuf> {
        self.folder.map(|folder| folder.join(Plan::file_name(part + 1)))
    }

    /// A part that was made before, once it is checked.
    fn load(&self, part: usize) -> Result<Option<ProofTable>, PartError> {
        if let Some(file) = self.folder.filter(|folder| folder.is_file()) {
            return Err(PartError::NoFolder(file.to_owned()));
        }
        let Some(path) = self.path(part).filter(|path| path.exists()) else { return Ok(None) };
        let (rules, start) = (self.plan.rules, Start::of(&self.plan.position(part)));
        match AnyTable::load(&path).map_err(PartError::Unreadable)? {
            AnyTable::Proof(table) if table.rules() == rules && *table.start() == start => self
                .plan
                .is_proven_by(&table)
                .then_some(Some(table))
                .ok_or(PartError::Refuted(path)),
            _ => Err(PartError::Foreign(path, part + 1, rules)),
        }
    }

    fn make(
        &self,
        part: usize,
        attacker: &mut Option<Attacker>,
        budget: &Budget,
    ) -> Result<ProofTable, PartError> {
        let position = self.plan.position(part);
        let table = if self.plan.goal == Goal::Win && self.plan.rules.grid().area() > 64 {
            let (strategist, siege) = attacker
                .get_or_insert_with(|| (Strategist::new(&position, budget), Siege::new(budget)));
            strategist.move_to(&position);
            let entry = siege.win(strategist, Mark::O, &mut Meter::start(budget)).ok().flatten();
            entry.and_then(|entry| strategist.table(Some(entry), None))
        } else {
            super::of_side(&position, Mark::O, self.plan.goal, budget)
        };
        let table = table.filter(|table| self.plan.is_proven_by(table));
        let table = table.ok_or(PartError::Unproven(part + 1))?;
        if let Some(path) = self.path(part) {
            let written =
                file::prepare(&path).and_then(|()| file::replace(&path, &table.to_bytes()));
            written.map_err(|cause| PartError::Unwritable(path, cause))?;
        }
        Ok(table)
    }

    /// Makes one part, unless it is there already.
    pub fn part(&self, number: usize) -> Result<ProofTable, PartError> {
        if !(1..=self.plan.parts.len()).contains(&number) {
            return Err(PartError::NoSuchPart(self.plan.rules, self.plan.parts.len()));
        }
        self.load(number - 1)?.map_or_else(|| self.make(number - 1, &mut None, self.budget), Ok)
    }

    /// Makes the parts that are missing, and joins them all. `progress` hears how many are done.
    pub fn whole(&self, progress: &(dyn Fn(usize) + Sync)) -> Result<ProofTable, PartError> {
        let (plan, meter) = (self.plan, Meter::start(self.budget));
        // A part that has to be refused is refused before any time is spent.
        let mut tables: Vec<Option<ProofTable>> =
            (0..plan.parts.len()).map(|part| self.load(part)).collect::<Result<_, _>>()?;
        let missing: Vec<usize> =
            (0..tables.len()).filter(|&part| tables[part].is_none()).collect();
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(tables.len() - missing.len()));
        progress(done.load(Ordering::Relaxed));
        let worker = |_| {
            let (mut made, mut attacker) = (Vec::new(), None);
            while let Some(&part) = missing.get(next.fetch_add(1, Ordering::Relaxed)) {
                let memory = self.budget.memory / self.budget.threads;
                let budget = Budget { threads: 1, memory, ..meter.rest_of(self.budget) };
                let table = self.make(part, &mut attacker, &budget);
                made.push((
                    part,
                    table.inspect_err(|_| next.store(missing.len(), Ordering::Relaxed))?,
                ));
                progress(done.fetch_add(1, Ordering::Relaxed) + 1);
            }
            Ok(made)
        };
        let made: Result<Vec<_>, PartError> =
            (0..self.budget.threads).into_par_iter().map(worker).collect();
        made?.into_iter().flatten().for_each(|(part, table)| tables[part] = Some(table));

        let mut draft = ProofDraft::default();
        let entry = |table: ProofTable| Some(draft.add_table(&table, table.entry(Mark::O)?));
        let entries: Vec<Answer> = tables.into_iter().flatten().filter_map(entry).collect();
        let target = plan.state(&plan.top, &entries, &mut draft);
        let entry = target.map(|target| Answer::plain(plan.opening(), target));
        let entries = [entry.filter(|_| plan.goal == Goal::NotLose), entry];
        draft.finish(plan.rules, Start::default(), entries).map_err(PartError::Unjoinable)
    }
}
