//! What a search may spend.

use std::time::Duration;

use crate::system::budget::Budget;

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
    pub(super) budget: Budget,
    pub(super) seed: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { budget: Budget::unlimited(), seed: 0 }
    }
}

impl Limits {
    /// For each move or answer.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Limits {
        self.budget.time = Some(time);
        self
    }

    /// For each move or answer. On one thread and without a time, the result is repeatable.
    #[must_use]
    pub fn nodes(mut self, nodes: u64) -> Limits {
        self.budget.nodes = Some(nodes.max(1));
        self
    }

    /// From 1 to 256, out of rayon's current pool.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Limits {
        self.budget.threads = threads.clamp(1, 256);
        self
    }

    /// For a player's random choices.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Limits {
        self.seed = seed;
        self
    }

    /// Makes every search under these limits, or a clone of them, answer with what it has.
    pub fn cancel(&self) {
        self.budget.stop.set(true);
    }

    /// With a second to think, if nothing else bounds a search that would never end.
    pub(super) fn bounded(&self) -> Budget {
        let is_bounded = self.budget.nodes.is_some() || self.budget.time.is_some();
        let time = if is_bounded { self.budget.time } else { Some(Budget::DEFAULT_TIME) };
        Budget { time, ..self.budget.clone() }
    }

    /// With the memory that a long proof can use.
    pub(super) fn for_proofs(&self) -> Budget {
        Budget { memory: Budget::LONG_PROOF_MEMORY, ..self.budget.clone() }
    }
}
