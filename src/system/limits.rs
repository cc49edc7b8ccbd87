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
}

/// The limits of a search, its seed, and a way to cancel it. The default has no limit and one thread.
///
/// ```
/// use tictactoe_dfa::{Game, Limits, Mark};
///
/// let game = Game::named("ultimate", Mark::X)?;
/// assert!(game.solve(&Limits::default().nodes(100)).value.is_none());
///
/// // A clone cancels the original, from any thread.
/// let limits = Limits::default();
/// limits.clone().cancel();
/// assert!(game.solve(&limits).value.is_none());
/// # Ok::<(), tictactoe_dfa::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) threads: usize,
    /// The most bytes for the search's tables, together.
    pub(crate) memory: usize,
    pub(crate) seed: u64,
    pub(crate) stop: Stop,
}

impl Limits {
    /// For a move or an answer that would otherwise never come.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

    /// For each move or answer.
    #[must_use]
    pub fn time(self, time: Duration) -> Limits {
        Limits { time: Some(time), ..self }
    }

    /// For each move or answer. On one thread and without a time, the result is repeatable.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes.max(1)), ..self }
    }

    /// From 1 to 256, out of rayon's current pool.
    #[must_use]
    pub fn threads(self, threads: usize) -> Limits {
        Limits { threads: threads.clamp(1, 256), ..self }
    }

    /// For a player's random choices.
    #[must_use]
    pub fn seed(self, seed: u64) -> Limits {
        Limits { seed, ..self }
    }

    /// The same limits with another time, if they have one.
    #[must_use]
    pub fn map_time(&self, change: impl FnOnce(Duration) -> Duration) -> Limits {
        Limits { time: self.time.map(change), ..self.clone() }
    }

    /// Whether they hold a time or a number of nodes.
    pub fn is_bounded(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    /// Makes every search under these limits, or a clone of them, answer with what it has.
    pub fn cancel(&self) {
        self.stop.set(true);
    }

    /// Lets searches run again after [`Limits::cancel`].
    pub fn resume(&self) {
        self.stop.set(false);
    }

    /// The same limits, cancelled by themselves alone.
    #[must_use]
    pub fn detached(&self) -> Limits {
        Limits { stop: Stop::default(), ..self.clone() }
    }

    /// About how many nodes the searches under these limits and their clones have taken so far.
    pub fn nodes_searched(&self) -> u64 {
        self.stop.0.1.load(Ordering::Relaxed)
    }

    /// With [`Limits::DEFAULT_TIME`], unless they are bounded already.
    pub(crate) fn bounded(&self) -> Limits {
        if self.is_bounded() { self.clone() } else { self.clone().time(Limits::DEFAULT_TIME) }
    }

    /// With the memory that a proof of minutes or hours can use.
    pub(crate) fn for_long_proofs(&self) -> Limits {
        let memory = if usize::BITS < 64 { 1 << 30 } else { 1 << (usize::BITS / 2) };
        Limits { memory, ..self.clone() }
    }

    /// With no time and no number of nodes, for work that has to be finished unless it is cancelled.
    pub(crate) fn lifted(&self) -> Limits {
        Limits { time: None, nodes: None, ..self.clone() }
    }

    /// With at most so many nodes, on one thread.
    pub(crate) fn at_most(&self, nodes: u64) -> Limits {
        self.clone().nodes(self.nodes.unwrap_or(nodes).min(nodes)).threads(1)
    }

    /// For one of so many searches that share the memory.
    pub(crate) fn shared_by(&self, searches: usize) -> Limits {
        Limits { memory: self.usable_memory() / searches.max(1), ..self.clone() }
    }

    /// For each of so many searches, one after the other.
    pub(crate) fn divided(&self, searches: usize) -> Limits {
        let nodes = self.nodes.map(|nodes| nodes.div_ceil(searches as u64));
        Limits { nodes, ..self.time_share(1.0 / searches as f64) }
    }

    pub(crate) fn time_share(&self, share: f64) -> Limits {
        self.map_time(|time| time.mul_f64(share))
    }

    /// Its memory, or less where the system has less to give.
    pub(crate) fn usable_memory(&self) -> usize {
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

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time: None,
            nodes: None,
            threads: 1,
            memory: 192 << 20,
            seed: 0,
            stop: Stop::default(),
        }
    }
}

impl From<Duration> for Limits {
    fn from(time: Duration) -> Limits {
        Limits::default().time(time)
    }
}

impl From<&Limits> for Limits {
    fn from(limits: &Limits) -> Limits {
        limits.clone()
    }
}

/// The search reached its limits; whatever it was computing is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

/// A running count of nodes and time against a [`Limits`].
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
    pub fn start(limits: &Limits) -> Meter {
        Meter {
            nodes: 0,
            limit: limits.nodes.unwrap_or(u64::MAX),
            deadline: limits.time.and_then(|time| Instant::now().checked_add(time)),
            stop: limits.stop.clone(),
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

    /// `limits` with the time that this meter has left.
    pub fn rest_of(&self, limits: &Limits) -> Limits {
        let time = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        Limits { time, ..limits.clone() }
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
