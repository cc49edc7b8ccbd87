//! Grading a table: move by move on a solved board, and else by what its checker proves.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::findings::orders;
use super::{Example, Gap, Grade, Policy, Rating, Repeats, Response, grade};
use crate::automaton::proof::ProofTable;
use crate::automaton::{Strategy, Table, Walk};
use crate::check;
use crate::check::Findings;
use crate::check::proof::Claim;
use crate::game::{Cell, Mark, Position, Remedy};
use crate::solve::Solution;

/// The largest board that is solved for grading, as for making a table.
pub const MAX_CELLS: usize = 21;

/// Grades the games that `first` starts, or else all. `solution` is that of the table's board.
pub fn grade_table(table: &Strategy, solution: Option<&Solution>, first: Option<Mark>) -> Grade {
    let solution = solution.filter(|solution| solution.rules() == table.rules());
    let checked = match table {
        Strategy::Plain(_) if solution.is_some() => Ok(Vec::new()),
        Strategy::Plain(table) => check_plain(table),
        Strategy::Proof(table) => check_proof(table),
    };
    let mut checked = match checked {
        Ok(checked) => checked,
        Err(why) => return Grade::unreadable(table.rules(), why),
    };
    checked.retain(|found| orders(first).any(|order| order == found.first));
    let mut found = solution.map_or_else(
        || by_claims(table, &checked, first),
        |solution| grade(&mut Stepped(table), solution, first),
    );
    for gap in found.gaps.iter_mut().filter(|gap| !table.plays(gap.game.first)) {
        *gap = missing(gap.game.first);
    }
    if !orders(first).all(|order| table.plays(order)) && first.is_none() {
        found.remedies.push(Remedy::OneOrder);
    }
    // A walk takes one cell where a proof allows any, so only the checker can vouch for a proof.
    found.gaps.extend(checked.into_iter().filter_map(|found| found.claim.err()));
    if !found.gaps.is_empty() && found.rating != Rating::Loses {
        found.rating = Rating::Incomplete;
    }
    found
}

struct Stepped<'a>(&'a Strategy);

impl Stepped<'_> {
    fn walk(&self, position: &Position) -> Option<Walk> {
        Walk::along(self.0, position, Mark::O).map(|(walk, _)| walk)
    }
}

impl Policy for Stepped<'_> {
    fn choose(&mut self, positions: &[Position]) -> Vec<Response> {
        let answer = |position| Ok(self.walk(position).and_then(|p| p.move_on(position)));
        positions.iter().map(answer).collect()
    }

    fn memory(&self, position: &Position) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.walk(position))
    }

    fn repeats(&self) -> Repeats {
        Repeats::None
    }
}

/// What a checker says of one automaton.
struct Judged {
    first: Mark,
    claim: Result<Claim, Gap>,
    lost_game: Option<Vec<Cell>>,
}

fn gap(first: Mark, moves: &[Cell], why: &str) -> Gap {
    Gap { game: Example { first, moves: moves.to_vec() }, why: why.to_owned() }
}

fn missing(first: Mark) -> Gap {
    gap(first, &[], "it has no strategy for these games")
}

fn check_plain(table: &Table) -> Result<Vec<Judged>, String> {
    let checked = |(first, findings): (Mark, Findings)| {
        let fault = || match findings.faults.first_key_value() {
            Some((kind, fault)) => gap(first, &fault.example, kind.description()),
            None if findings.bounded => gap(first, &[], "the table stops before the games do"),
            None => gap(first, &[], "it does not hold every game"),
        };
        Judged { first, claim: findings.claim().ok_or_else(fault), lost_game: findings.lost_game }
    };
    let report = check::verify(table).map_err(|cause| cause.to_string())?;
    Ok(report.0.into_iter().map(checked).collect())
}

fn check_proof(table: &ProofTable) -> Result<Vec<Judged>, String> {
    if !table.start().is_empty() {
        return Err("this is the proof of one position, not a strategy for the game".to_owned());
    }
    let verdicts = check::proof::check(table).map_err(|cause| cause.to_string())?;
    let checked = |(first, verdict): (Mark, Result<Claim, check::proof::Flaw>)| {
        let claim = verdict.map_err(|flaw| gap(first, &[], &format!("not proven: {flaw}")));
        Judged { first, claim, lost_game: None }
    };
    Ok(verdicts.into_iter().map(checked).collect())
}

fn by_claims(table: &Strategy, checked: &[Judged], first: Option<Mark>) -> Grade {
    let mut grade = Grade::blank(table.rules());
    let lost =
        |found: &Judged| Some(Example { first: found.first, moves: found.lost_game.clone()? });
    grade.counterexample = checked.iter().filter_map(lost).min_by_key(|game| game.moves.len());
    let is_absent = |&order: &Mark| checked.iter().all(|found| found.first != order);
    grade.gaps = orders(first).filter(is_absent).map(missing).collect();
    let always_wins = |found: &Judged| matches!(found.claim, Ok(Claim::AlwaysWins { .. }));
    grade.rating = match () {
        () if grade.counterexample.is_some() => Rating::Loses,
        () if checked.iter().all(always_wins) => Rating::Perfect,
        () => {
            grade.notes.push("this board is too large to look for missed wins".to_owned());
            Rating::NeverLoses
        }
    };
    grade
}

impl Strategy {
    /// Grades the games that `first` starts, or else all: move by move on a board that can be
    /// solved, and else by what the table's checker proves.
    pub fn grade(&self, first: Option<Mark>) -> Grade {
        let is_small = Solution::effort(self.rules()) <= MAX_CELLS;
        let solution = is_small.then(|| Solution::shared(self.rules()).ok()).flatten();
        grade_table(self, solution.as_deref(), first)
    }
}
