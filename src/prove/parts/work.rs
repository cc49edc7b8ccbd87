//! Making the parts of a plan, keeping them in a folder, and joining them.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::plan::{Proven, Task};
use super::{PartError, Plan};
use crate::automaton::Strategy;
use crate::automaton::proof::ProofTable;
use crate::check::Checked;
use crate::check::proof::{Claim, check};
use crate::game::{InputError, Mark, Position, Rules};
use crate::prove::{Goal, Prover, Wanted};
use crate::system::file;
use crate::system::limits::{Limits, Meter};

/// A plan being carried out. Parts count from 1 outside this file.
pub struct Work<'a> {
    pub plan: &'a Plan,
    /// Where parts are kept, if anywhere.
    pub folder: Option<&'a Path>,
    pub limits: &'a Limits,
}

/// Makes one part after another.
struct Maker<'a> {
    work: &'a Work<'a>,
    limits: Limits,
    meter: Meter,
    prover: Option<Prover>,
}

impl Work<'_> {
    fn path(&self, part: usize) -> Option<PathBuf> {
        self.folder.map(|folder| folder.join(Plan::file_name(part + 1)))
    }

    fn is_proven_by(&self, task: &Task, table: &ProofTable) -> bool {
        let suffices = |claim| self.plan.goal == Goal::NotLose || claim != Claim::NeverLoses;
        let mut claims = check(table).into_iter().flatten();
        claims.any(|(first, claim)| first == self.plan.first_in(task) && claim.is_ok_and(suffices))
    }

    /// A part that was made before, once it is checked.
    fn load(&self, part: usize) -> Result<Option<(Task, ProofTable)>, PartError> {
        let Some(path) = self.path(part).filter(|path| path.exists()) else { return Ok(None) };
        let saved = Strategy::load(&path).map_err(PartError::Unreadable)?;
        let Some((task, table)) =
            saved.as_proof().and_then(|t| Some((self.plan.task_of(part, t)?, t)))
        else {
            return Err(PartError::Foreign(path, part + 1, self.plan.start.rules()));
        };
        match self.is_proven_by(task, table) {
            true => Ok(Some((task.clone(), table.clone()))),
            false => Err(PartError::Refuted(path)),
        }
    }

    fn maker(&self, limits: Limits) -> Maker<'_> {
        Maker { work: self, limits, meter: Meter::start(self.limits), prover: None }
    }

    /// Gives a function that makes the part with a number, unless it is there already. The limits
    /// hold for all its calls together.
    pub fn part_by_part(&self) -> impl FnMut(usize) -> Result<ProofTable, PartError> {
        self.folder.into_iter().for_each(file::remove_abandoned_drafts);
        let (count, mut maker) = (self.plan.parts.len(), self.maker(self.limits.for_long_proofs()));
        move |number| {
            if !(1..=count).contains(&number) {
                return Err(PartError::NoSuchPart(self.plan.start.rules(), count));
            }
            Ok(self.load(number - 1)?.map_or_else(|| maker.make(number - 1), Ok)?.1)
        }
    }

    /// Makes the parts that are missing, joins them all, and checks the whole.
    /// `progress` hears how many are done.
    pub fn whole(&self, progress: &(dyn Fn(usize) + Sync)) -> Result<Checked, PartError> {
        self.folder.into_iter().for_each(file::remove_abandoned_drafts);
        let (threads, parts) = (self.limits.threads, &self.plan.parts);
        let limits = self.limits.for_long_proofs().shared_by(threads).threads(1);
        // A part that has to be refused is refused before any time is spent.
        let saved = (0..parts.len()).filter_map(|part| self.load(part).transpose());
        let proven = saved.collect::<Result<Proven, _>>()?;
        let is_missing = |&part: &usize| !parts[part].iter().any(|task| proven.contains_key(task));
        let missing: Vec<usize> = (0..parts.len()).filter(is_missing).collect();
        let (done, next) = (AtomicUsize::new(parts.len() - missing.len()), AtomicUsize::new(0));
        progress(parts.len() - missing.len());
        let proven = Mutex::new(proven);
        let lock = || proven.lock().unwrap_or_else(PoisonError::into_inner);
        (0..threads).into_par_iter().try_for_each(|_| {
            let mut maker = self.maker(limits.clone());
            while let Some(&part) = missing.get(next.fetch_add(1, Ordering::Relaxed)) {
                // A better reply for an earlier part may have covered this one.
                if !parts[part].iter().any(|task| lock().contains_key(task)) {
                    let give_up = |_: &PartError| next.store(missing.len(), Ordering::Relaxed);
                    let (task, table) = maker.make(part).inspect_err(give_up)?;
                    lock().insert(task, table);
                }
                progress(done.fetch_add(1, Ordering::Relaxed) + 1);
            }
            Ok(())
        })?;
        let whole = self.plan.join(std::mem::take(&mut lock())).map_err(PartError::Unjoinable)?;
        Checked::new(whole).map_err(|_| PartError::Unjoinable("the joined table fails its check"))
    }
}

impl Maker<'_> {
    /// Proves a part, or else shows that a better reply avoids it, and saves that.
    fn make(&mut self, part: usize) -> Result<(Task, ProofTable), PartError> {
        let work = self.work;
        let proven =
            work.plan.parts[part].iter().find_map(|task| Some((task.clone(), self.prove(task)?)));
        let (task, table) = proven.ok_or(PartError::Unproven(part + 1))?;
        if let Some(path) = work.path(part) {
            file::save(&path, &table.to_bytes())
                .map_err(|cause| PartError::Unwritable(path, cause))?;
        }
        Ok((task, table))
    }

    fn prove(&mut self, task: &Task) -> Option<ProofTable> {
        let plan = self.work.plan;
        // The states of a win serve the next part too; those of a draw only fill memory.
        self.prover.take_if(|_| plan.goal == Goal::NotLose);
        let prover = self.prover.get_or_insert_with(|| {
            let prover = Prover::new(&plan.start, Wanted::Strategies, &self.limits);
            // Whoever divides the proof of an empty board wants it found anew.
            if plan.start.is_blank() { prover.without_tables() } else { prover }
        });
        let table =
            prover.strategy(&plan.position(task), task.own, plan.goal, &mut self.meter.clone());
        table.filter(|table| self.work.is_proven_by(task, table))
    }
}

/// The plan for an empty board, and what is left of the limits.
fn planned(
    rules: Rules,
    folder: Option<&Path>,
    limits: &Limits,
) -> Result<(Plan, Limits), InputError> {
    Plan::within(&Position::new(rules, Mark::X), folder, limits).map_err(InputError::of)
}

impl Strategy {
    /// The name of the file of each part of a long proof; the first is part 1.
    pub fn part_names(rules: Rules) -> Vec<String> {
        Strategy::part_names_within(rules, &Limits::default()).unwrap_or_default()
    }

    /// The same under limits, since dividing a proof can take minutes.
    pub fn part_names_within(rules: Rules, limits: &Limits) -> Result<Vec<String>, InputError> {
        Ok((1..=planned(rules, None, limits)?.0.parts.len()).map(Plan::file_name).collect())
    }

    /// One part of a long proof, checked. It can be made on any machine.
    pub fn prove_part(
        rules: Rules,
        number: usize,
        limits: &Limits,
    ) -> Result<Strategy, InputError> {
        let (plan, limits) = &planned(rules, None, limits)?;
        let part = Work { plan, folder: None, limits }.part_by_part()(number);
        Ok(part.map_err(InputError::of)?.into())
    }

    /// Checks the parts in `folder`, makes and saves those that are missing, and joins them.
    pub fn prove_in_parts(
        rules: Rules,
        folder: &Path,
        limits: &Limits,
    ) -> Result<Strategy, InputError> {
        let (plan, limits) = &planned(rules, Some(folder), limits)?;
        let whole = Work { plan, folder: Some(folder), limits }.whole(&|_| ());
        Ok(whole.map_err(InputError::of)?.into_strategy())
    }
}
