//! The level `best`: a table while it has one, then the solver or the search.
//!
//! What it promises for a board holds even if it is made anew for every move. So it leaves a proof
//! or a shield only for a position whose [`Safety`] it can find again from the board alone.

use std::sync::Arc;

use super::tables::{Standing, optimal_table};
use super::{Guarantee, Tables};
use crate::automaton::{Ending, Walk};
use crate::check::proof::Claim;
use crate::check::{Checked, Findings};
use crate::choose::Searcher;
use crate::game::{Cell, Mark, Position, Rules, Value};
use crate::play::{Move, Source};
use crate::prove::book::Book;
use crate::prove::safety::Safety;
use crate::prove::shield::Shield;
use crate::prove::{Goal, Prover, Wanted, built_in};
use crate::solve::Solution;
use crate::system::limits::{Limits, Meter};

/// The share of a move's time for the search, if the rest is needed to show that its move is safe.
const SEARCH_SHARE: f64 = 0.6;
/// The nodes for the value of a position that it is handed, and for the proof that keeps it.
const VALUE_NODES: u64 = 300_000;
/// A smaller limit is for the strength of its moves, and would only hide an easy result.
const LEAST_VALUE_NODES: u64 = 4096;

/// The engine's strongest player of a game with [`Rules`]. It needs no history: a bare board will do.
pub struct Opponent {
    pub(super) tables: Tables,
    pub(crate) searcher: Searcher,
    pub(crate) limits: Limits,
}

impl Opponent {
    /// The limits, which may be a plain `Duration`, hold for each move where it has to search.
    pub fn new(rules: Rules, limits: impl Into<Limits>) -> Opponent {
        Opponent::with_table(rules, None, &limits.into())
    }

    pub(crate) fn with_table(
        rules: Rules,
        table: Option<Arc<Checked>>,
        limits: &Limits,
    ) -> Opponent {
        Opponent {
            tables: Tables::new(rules, table),
            searcher: Searcher::new(limits.seed),
            limits: limits.bounded(),
        }
    }

    /// Its move for the side to move; `None` if the game is over.
    pub fn choose(&mut self, position: &Position) -> Option<Cell> {
        if position.outcome().is_some() { None } else { Some(self.think(position)?.cell) }
    }

    /// Whether it is certain not to lose if it plays `mark` from here on.
    pub fn never_loses(&mut self, position: &Position, mark: Mark) -> bool {
        self.guarantee(position, mark).never_loses()
    }

    pub(super) fn think(&mut self, position: &Position) -> Option<Move> {
        let meter = Meter::start(&self.limits);
        if let Some(standing) = self.tables.standing(position, position.to_move()) {
            return self.within_proof(position, standing, &meter.rest_of(&self.limits));
        }
        let source = match self.plain_move(position) {
            Ok(cell) => return Some(Move { cell, source: Source::Table }),
            Err(source) => source,
        };
        let cell = match Solution::of_small(position.rules())
            .and_then(|solution| solution.trickiest(position))
        {
            Some((cell, _)) => cell,
            None => self.beyond_tables(position, &meter.rest_of(&self.limits))?,
        };
        Some(Move { cell, source })
    }

    /// A proof of a draw need not punish mistakes, so its reply is only what it falls back on.
    fn within_proof(
        &mut self,
        position: &Position,
        standing: Standing,
        limits: &Limits,
    ) -> Option<Move> {
        let Some(reply) = standing.reply else {
            return Some(Move {
                cell: self.searcher.choose_boldly(position, limits)?.cell,
                source: Source::Search,
            });
        };
        let wins = position.completing_cells(position.to_move());
        if let Some(&cell) = wins.first().filter(|_| !wins.contains(&reply)) {
            return Some(Move { cell, source: Source::Search });
        }
        if standing.claim == Claim::NeverLoses {
            let meter = Meter::start(limits);
            let found = self.searcher.choose_boldly(position, &limits.time_share(SEARCH_SHARE))?;
            let may_leave = !self.tables.is_given || matches!(found.value, Some(Value::Win { .. }));
            if found.cell != reply
                && may_leave
                && stays_safe(position, found.cell, &meter.rest_of(limits))
            {
                return Some(Move { cell: found.cell, source: Source::Search });
            }
        }
        Some(Move { cell: reply, source: Source::Table })
    }

    fn beyond_tables(&mut self, position: &Position, limits: &Limits) -> Option<Cell> {
        let meter = Meter::start(limits);
        if Shield::of(position).is_some_and(|shield| shield.holds(position, position.to_move())) {
            let cell = self.searcher.choose_boldly(position, limits)?.cell;
            if Shield::permits(position, cell) || stays_safe(position, cell, &meter.rest_of(limits))
            {
                return Some(cell);
            }
            return Some(self.searcher.choose(position, &meter.rest_of(limits))?.cell);
        }
        let safety = self.safety(position, position.to_move());
        let limits = meter.rest_of(limits);
        let Some(reply) = safety.and_then(|safety| safety.reply) else {
            return Some(self.searcher.choose(position, &limits)?.cell);
        };
        let cell = self.searcher.choose(position, &limits.time_share(SEARCH_SHARE))?.cell;
        Some(if cell == reply || stays_safe(position, cell, &meter.rest_of(&limits)) {
            cell
        } else {
            reply
        })
    }

    /// On a board where it has a book, or may have left a proof or a shield. No limit holds for this search.
    fn safety(&self, position: &Position, mark: Mark) -> Option<Safety> {
        let (rules, meter) = (position.rules(), &mut Meter::start(&self.limits.lifted()));
        let is_due = self.tables.holds_a_draw(rules)
            || Book::of(rules).is_some()
            || Shield::of(position).is_some();
        is_due.then(|| Safety::of(position, mark, meter))?
    }

    /// The verifier's findings on its plain table, and where the game stands in that.
    fn in_plain_table(&self, position: &Position, mark: Mark) -> Option<(&Findings, Walk)> {
        let table = self.tables.main()?;
        let (walk, _) = Walk::along(table.strategy(), position, mark)?;
        Some((table.findings(walk.first())?, walk))
    }

    /// The plain table's move; else whose move it is to be instead.
    fn plain_move(&self, position: &Position) -> Result<Cell, Source> {
        let mark = position.to_move();
        let ending = |walk: &Walk| walk.ending(self.tables.main()?.strategy());
        let Some((findings, walk)) = self.in_plain_table(position, mark) else {
            let mut before = position.clone();
            let last = before.undo().and_then(|_| self.in_plain_table(&before, mark));
            return Err(if last.is_some_and(|(_, walk)| ending(&walk).is_none()) {
                Source::Gap
            } else {
                Source::Search
            });
        };
        match walk.reply.filter(|&cell| position.is_free(cell)) {
            // No proof covers a bounded table, so its moves are checked to keep the guarantee.
            Some(cell) if findings.never_loses().is_none() && !keeps_result(position, cell) => {
                Err(Source::Search)
            }
            Some(cell) => Ok(cell),
            None if matches!(ending(&walk), Some(Ending::Open | Ending::Draw)) => {
                Err(Source::Search)
            }
            None => Err(Source::Gap),
        }
    }

    /// What it promises, playing `mark` from this position.
    pub fn guarantee(&mut self, position: &Position, mark: Mark) -> Guarantee {
        if let Some(standing) = self.tables.standing(position, mark) {
            return Guarantee::Proof(standing.claim);
        }
        let rules = position.rules();
        let opener = position.opener().unwrap_or(position.mover_at(0));
        let winner = self.value_of_start(rules).and_then(|value| value.winner(opener));
        let is_beaten = winner == Some(mark.other());
        if let Some((findings, _)) = self.in_plain_table(position, mark) {
            if let Some(claim) = findings.claim() {
                return Guarantee::Table(claim.after(position.history().len() as i64));
            }
            if !findings.faults.is_empty() || findings.lost_game.is_some() && !is_beaten {
                return Guarantee::UnverifiedTable;
            }
        }
        let shield =
            Shield::of(position).filter(|shield| shield.holds(position, mark)).map(Guarantee::from);
        let is_safe = || self.safety(position, mark).map(|_| Guarantee::Proof(Claim::NeverLoses));
        if !position.is_blank() || position.to_move() != opener {
            let kept = self.kept_value(position, mark).or(shield).or_else(is_safe);
            return kept.unwrap_or(Guarantee::UnprovenPosition);
        }
        if is_beaten && opener == mark {
            return Guarantee::LostPosition;
        } else if is_beaten {
            let tables = self.tables.main().zip(optimal_table(rules));
            let solved =
                tables.is_some_and(|(main, optimal)| main.strategy() == optimal.strategy());
            return Guarantee::FirstPlayerWins { solved };
        }
        let is_solved = Solution::effort(rules) <= Solution::SMALL_CELLS;
        let by_book = || Book::of(rules).and_then(|_| is_safe());
        if is_solved {
            Guarantee::Solved
        } else {
            shield.or_else(by_book).unwrap_or(Guarantee::BestEffort)
        }
    }

    /// For the first player, if one side is known to win.
    fn value_of_start(&self, rules: Rules) -> Option<Value> {
        if rules.is_plain() || rules == Rules::QUBIC {
            return rules.is_first_player_win().then_some(Value::Win { plies: None });
        }
        let by_proof = || {
            let proof = built_in::proof(rules)?;
            let winner = Mark::BOTH
                .into_iter()
                .find(|&first| proof.claim(first).and_then(Claim::plies).is_some())?;
            Some(Value::won_by(winner, Mark::O, None))
        };
        Solution::of_small(rules).map(|solution| solution.root()).or_else(by_proof)
    }

    /// The value of a position for `mark`, but a win or a draw only with a proof that keeps it.
    fn kept_value(&self, position: &Position, mark: Mark) -> Option<Guarantee> {
        let solution = Solution::of_small(position.rules()).filter(|_| !self.tables.is_given);
        if let Some((_, value)) = solution.and_then(|solution| solution.best(position)) {
            return Some(match (value.winner(position.to_move()), value.plies()) {
                (Some(winner), Some(plies)) if winner == mark => {
                    Guarantee::FromPosition(Claim::AlwaysWins { plies: plies.into() })
                }
                (Some(_), _) => Guarantee::LostPosition,
                (None, _) => Guarantee::FromPosition(Claim::NeverLoses),
            });
        }
        // Without a proof table, nothing would keep it to the value.
        position.monotone()?;
        let limits = self.limits.clone().nodes(VALUE_NODES).threads(1);
        let nodes = self
            .limits
            .nodes
            .map_or(VALUE_NODES, |nodes| nodes.clamp(LEAST_VALUE_NODES, VALUE_NODES));
        let mut prover = Prover::new(position, Wanted::Strategies, &limits);
        let verdict = prover.prove(position, &mut Meter::start(&limits.clone().nodes(nodes)))?;
        let goal = match verdict.value.winner(position.to_move()) {
            Some(winner) if winner == mark => Goal::of_winner(position, mark, None),
            Some(_) => return Some(Guarantee::LostPosition),
            None => Goal::NotLose,
        };
        let written = prover.written_down(position, verdict, mark);
        let table = written
            .or_else(|| prover.strategy(position, mark, goal, &mut Meter::start(&limits)))?;
        self.tables.announce(Checked::new(table).ok()?, position);
        Some(Guarantee::FromPosition(self.tables.standing(position, mark)?.claim))
    }
}

/// Whether a move is shown, within the limits, to lead to safety.
fn stays_safe(position: &Position, cell: Cell, limits: &Limits) -> bool {
    Safety::of(&position.after(cell), position.to_move(), &mut Meter::start(limits)).is_some()
}

/// Whether a move loses nothing that the solver or a shield would keep.
fn keeps_result(position: &Position, cell: Cell) -> bool {
    let Some(values) =
        Solution::of_small(position.rules()).and_then(|solution| solution.values(position))
    else {
        return Shield::permits(position, cell);
    };
    let loses = |&(_, value): &(Cell, Value)| matches!(value, Value::Loss { .. });
    values.iter().all(loses) || !values.iter().any(|found| found.0 == cell && loses(found))
}
