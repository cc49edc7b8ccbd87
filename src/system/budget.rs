//! How much a search may spend, and counting what it has spent.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
use std::time::Instant;

#[cfg(target_family = "wasm")]
use web_time::Instant;

/// Nodes are reported so many at a time, so that threads seldom meet.
const REPORTED_NODES: u64 = 256;

/// Asks searches on other threads to answer now. Clones share one flag, and a count of the nodes.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<(AtomicBool, AtomicU64)>);

impl Stop {
    pub fn set(&self, stop: bool) {
        self.0.0.store(stop, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.0.load(Ordering::Relaxed)
    }

    /// About how many nodes the searches that it can stop have taken.
    pub fn nodes(&self) -> u64 {
        self.0.1.load(Ordering::Relaxed)
    }
}

/// The limits of one search. It ends at the first that it meets.
#[derive(Clone, Debug)]
pub struct Budget {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub threads: usize,
    /// The most bytes for the search's tables, together.
    pub memory: usize,
    pub stop: Stop,
}

impl Budget {
    pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

    pub const LONG_PROOF_MEMORY: usize =
        if usize::BITS < 64 { 1 << 30 } else { 1 << (usize::BITS / 2) };

    pub fn unlimited() -> Budget {
        Budget { time: None, nodes: None, threads: 1, memory: 192 << 20, stop: Stop::default() }
    }

    /// Every thread, and the memory that a proof of minutes or hours can use.
    pub fn for_long_proofs() -> Budget {
        Budget {
            threads: rayon::current_num_threads(),
            memory: Budget::LONG_PROOF_MEMORY,
            ..Budget::unlimited()
        }
    }

    pub fn with_time_share(&self, share: f64) -> Budget {
        Budget { time: self.time.map(|time| time.mul_f64(share)), ..self.clone() }
    }

    pub fn time(time: Duration) -> Budget {
        Budget { time: Some(time), ..Budget::unlimited() }
    }

    pub fn nodes(nodes: u64) -> Budget {
        Budget { nodes: Some(nodes), ..Budget::unlimited() }
    }

    /// [`Budget::memory`], or less where the system has less to give.
    pub fn usable_memory(&self) -> usize {
        self.memory.min(super::memory::for_tables())
    }

    /// The size of a table with `bytes_per_node`, as a power of two within `share` of the memory.
    /// A short search gets a small table, since even clearing one takes time.
    pub(crate) fn table_bytes(&self, bytes_per_node: f64, share: f64) -> usize {
        const NODES_PER_SECOND: f64 = 2e6;
        let by_time = self.time.map_or(f64::MAX, |time| time.as_secs_f64() * NODES_PER_SECOND);
        let nodes = self.nodes.map_or(by_time, |nodes| by_time.min(nodes as f64));
        let bytes = (nodes * bytes_per_node).min(self.usable_memory() as f64 * share);
        1 << (bytes as usize).max(4096).ilog2()
    }
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::time(Budget::DEFAULT_TIME)
    }
}

/// The search ran out of budget; whatever it was computing is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

/// A running count of nodes and time against a [`Budget`].
#[derive(Clone, Debug)]
pub struct Meter {
    nodes: u64,
    limit: u64,
    deadline: Option<Instant>,
    stop: Stop,
    /// Set when the race that this meter runs in is over.
    over: Option<Stop>,
}

impl Meter {
    pub fn start(budget: &Budget) -> Meter {
        Meter {
            nodes: 0,
            limit: budget.nodes.unwrap_or(u64::MAX),
            deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
            stop: budget.stop.clone(),
            over: None,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Counts a node, and looks at the clock now and then.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.limit || (self.nodes.is_multiple_of(32) && self.is_spent()) {
            return Err(Spent);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(REPORTED_NODES) {
            self.stop.0.1.fetch_add(REPORTED_NODES, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Counts work that was done outside [`Meter::tick`].
    pub fn charge(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    pub fn is_spent(&self) -> bool {
        self.nodes >= self.limit
            || self.stop.is_set()
            || self.over.as_ref().is_some_and(Stop::is_set)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// `budget` with the time that this meter has left.
    pub fn rest_of(&self, budget: &Budget) -> Budget {
        let time = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        Budget { time, ..budget.clone() }
    }

    /// Runs `work` on a fraction of what is left.
    pub fn share<T>(&mut self, fraction: f64, work: impl FnOnce(&mut Meter) -> T) -> T {
        let (whole, now) = (self.deadline, Instant::now());
        self.deadline = whole.map(|end| now + end.saturating_duration_since(now).mul_f64(fraction));
        let result =
            self.capped((self.limit.saturating_sub(self.nodes) as f64 * fraction) as u64, work);
        self.deadline = whole;
        result
    }

    /// Runs `work` on at most so many more nodes.
    pub fn capped<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Meter) -> T) -> T {
        let whole = self.limit;
        self.limit = whole.min(self.nodes.saturating_add(nodes));
        let result = work(self);
        self.limit = whole;
        result
    }

    /// Runs `work` on so many threads, each with an equal share of the nodes that are left, until
    /// one of them has a result.
    pub fn race<T: Send>(
        &mut self,
        threads: usize,
        work: &(impl Fn(&mut Meter) -> Result<T, Spent> + Sync),
    ) -> Result<T, Spent> {
        let (left, over) = (self.limit.saturating_sub(self.nodes), Some(Stop::default()));
        let rival = Meter { nodes: 0, limit: left.div_ceil(threads as u64), over, ..self.clone() };
        let mut rivals: Vec<_> = (0..threads).map(|_| (rival.clone(), Err(Spent))).collect();
        let run = |(meter, result): &mut (Meter, Result<T, Spent>)| {
            // On its own stack, where no other thread's count shares its cache line.
            let mut own = meter.clone();
            *result = work(&mut own);
            own.over.iter().filter(|_| result.is_ok()).for_each(|over| over.set(true));
            meter.nodes = own.nodes;
        };
        rayon::in_place_scope(|scope| {
            let Some((first, others)) = rivals.split_first_mut() else { return };
            others.iter_mut().for_each(|rival| scope.spawn(|_| run(rival)));
            run(first);
        });
        let spent = rivals.iter().map(|rival| rival.0.nodes).sum::<u64>();
        self.charge(spent.min(left));
        rivals.into_iter().find_map(|rival| rival.1.ok()).ok_or(Spent)
    }

    /// A meter for a helper thread, which runs until `stop` is set.
    pub(crate) fn for_helper(&self, stop: &Stop) -> Meter {
        Meter { nodes: 0, limit: u64::MAX, stop: stop.clone(), ..self.clone() }
    }
}

/// Node allowances that grow fourfold, for attempts whose cost is unknown.
pub fn growing_allowances() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(256u64), |nodes| Some(nodes.saturating_mul(4)))
}
