//! The tables that `best` plays from, and where a game stands in them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::automaton::proof::Grounds;
use crate::automaton::{Step, Table, Walk};
use crate::check::Checked;
use crate::check::proof::Claim;
use crate::game::{Cell, Mark, Position, Rules};
use crate::prove::built_in;
use crate::prove::shield::Shield;
use crate::solve::Solution;
use crate::system::cache::Cache;
use crate::tabulate;

/// Clones share the tables, so that a display can follow a player while it thinks.
#[derive(Clone)]
pub struct Tables {
    /// The one that it was given, or else the board's own.
    main: Option<Arc<Checked>>,
    pub is_given: bool,
    /// The proofs behind what it has announced for positions, the latest last.
    announced: Arc<Mutex<Vec<Arc<Checked>>>>,
}

/// Where a game stands in a proof.
#[derive(Clone, Copy)]
pub struct Standing {
    /// From here on.
    pub claim: Claim,
    /// On the player's turn, the move that keeps the proof, unless every move does.
    pub reply: Option<Cell>,
}

impl Tables {
    pub fn new(rules: Rules, given: Option<Arc<Checked>>) -> Tables {
        Tables {
            is_given: given.is_some(),
            main: given.or_else(|| own_table(rules)),
            announced: Arc::default(),
        }
    }

    pub fn main(&self) -> Option<&Checked> {
        self.main.as_deref()
    }

    fn announced(&self) -> MutexGuard<'_, Vec<Arc<Checked>>> {
        self.announced.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes up a proof that starts at this position, and drops those of other games.
    pub fn announce(&self, proof: Checked, game: &Position) {
        let mut announced = self.announced();
        announced.retain(|earlier| {
            Mark::BOTH.into_iter().any(|own| stands_in(earlier, game, own).is_some())
        });
        announced.push(Arc::new(proof));
    }

    /// The proofs that it holds, the one to prefer first.
    fn proofs(&self) -> Vec<Arc<Checked>> {
        let main = self.main.iter().filter(|main| main.strategy().is_proof());
        self.announced().iter().rev().chain(main).cloned().collect()
    }

    pub fn standing(&self, game: &Position, own: Mark) -> Option<Standing> {
        self.proofs().iter().find_map(|proof| stands_in(proof, game, own))
    }

    /// Whether it holds a proof of a draw for these rules, which it may have left.
    pub fn holds_a_draw(&self, rules: Rules) -> bool {
        let draws = |proof: &Arc<Checked>| {
            Mark::BOTH.iter().any(|&first| proof.claim(first) == Some(Claim::NeverLoses))
        };
        self.proofs().iter().any(|proof| proof.strategy().rules() == rules && draws(proof))
    }

    /// The last step of the player with `own`; `None` once the game's moves have left its tables.
    pub fn step(&self, game: &Position, own: Mark) -> Option<Step> {
        self.walked(game, own).map(|(_, _, step)| step)
    }

    /// Why the proof that it follows holds; `None` if it follows none.
    pub fn grounds(&self, game: &Position, own: Mark) -> Option<Grounds> {
        let (table, walk, _) = self.walked(game, own)?;
        walk.grounds(table.strategy(), game, own)
    }

    /// The latest table that the game's moves lead through.
    fn walked(&self, game: &Position, own: Mark) -> Option<(Arc<Checked>, Walk, Step)> {
        let along = |table: &Arc<Checked>, is_improvised| {
            let (walk, step) = Walk::along(table.strategy(), game, own)?;
            Some((table.clone(), walk, Step { is_improvised, ..step }))
        };
        let improvised = self.announced().iter().rev().find_map(|table| along(table, true));
        improvised.or_else(|| along(self.main.as_ref()?, false))
    }

    /// Whether it was given a table that has no automaton for the games that `first` starts.
    pub fn lacks(&self, first: Mark) -> bool {
        self.is_given && self.main().is_some_and(|main| !main.strategy().plays(first))
    }
}

/// By the game's own moves if they lead there, so that the states shown are those played from.
fn stands_in(proof: &Checked, game: &Position, own: Mark) -> Option<Standing> {
    let (first, reply) = match Walk::along(proof.strategy(), game, own) {
        Some((walk, _)) => (walk.first(), walk.reply),
        None => {
            let found = proof.strategy().as_proof()?.find(game, own)?;
            (found.first, found.reply)
        }
    };
    // The table has read each of the opponent's marks, and replied to all but one that is pending.
    let start = proof.strategy().as_proof()?.start();
    let at_start = if first == Mark::O { &start.waiter } else { &start.mover };
    let inputs = game.cells_of(own.other()).len().saturating_sub(at_start.len()) as i64;
    let played = 2 * inputs + i64::from(first == Mark::O) - i64::from(game.to_move() == own);
    Some(Standing { claim: proof.claim(first)?.after(played), reply })
}

/// The table that `best` plays from unless it is given one. A board with a shield needs none.
fn own_table(rules: Rules) -> Option<Arc<Checked>> {
    match optimal_table(rules) {
        None if Shield::of(&Position::new(rules, Mark::X)).is_none() => built_in::proof(rules),
        optimal => optimal,
    }
}

/// The plain table of a small board: the built-in one, or else one made now.
pub fn optimal_table(rules: Rules) -> Option<Arc<Checked>> {
    static KEPT: Cache<Rules, Checked> = Cache::new();
    KEPT.get_or_make(rules, || {
        let make = || {
            tabulate::complete(&*Solution::of_small(rules)?, None, tabulate::Preference::Lowest)
                .ok()
        };
        Checked::new(Table::built_in(rules).or_else(make)?).ok().map(Arc::new)
    })
}
