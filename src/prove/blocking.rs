//! Draws by blocking alone, on a board of any size: the opponent's lines are cut down to sets
//! that fall into small groups, and each group is held by itself.

use std::collections::BTreeMap;

use super::hold::Breaker;
use crate::automaton::proof::{Answer, ProofDraft, ProofState};
use crate::game::{Cell, Line, Mark, Position, Symmetries};
use crate::prove::hold::{Question, Turn, Wanted};
use crate::prove::shield::{Shield, tiling};
use crate::prove::{hold, shield};
use crate::system::limits::{Limits, Meter, Spent};

/// Where tiles will do, a search of so many nodes may still find a far smaller strategy.
const BEFORE_TILES: u64 = 64;

type Sets = Vec<Vec<Cell>>;

/// One side's blocks. What it finds for a position serves those that follow from that.
pub struct Blocking {
    own: Mark,
    wanted: Wanted,
    limits: Limits,
    /// With the position that it was made for.
    breaker: Option<(Position, Box<dyn Breaker>)>,
}

impl Blocking {
    pub fn new(own: Mark, wanted: Wanted, limits: &Limits) -> Blocking {
        Blocking { own, wanted, limits: limits.clone(), breaker: None }
    }

    /// The search of the whole board, unless that is too large for it.
    pub fn breaker(&mut self, position: &Position) -> Option<&mut dyn Breaker> {
        self.breaker.take_if(|(start, _)| !follows(position, start));
        if self.breaker.is_none() {
            let breaker = hold::for_position(position, self.own, self.wanted, &self.limits)?;
            self.breaker = Some((position.clone(), breaker));
        }
        Some(self.breaker.as_mut()?.1.as_mut())
    }

    /// A draw that makes no threat, whoever is to move. `None` is final.
    pub fn hold(
        &mut self,
        position: &Position,
        draft: &mut ProofDraft,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Spent> {
        let own = self.own;
        if let Some(answer) = by_shield(position, own, draft) {
            return Ok(Some(answer));
        }
        if let Some(breaker) = self.breaker(position) {
            let question = Question::of(position, own);
            let nodes = if has_tiles(position) { BEFORE_TILES } else { u64::MAX };
            match meter.capped(nodes, |meter| breaker.strategy(question, draft, meter)) {
                Err(Spent) if !meter.is_spent() => {}
                found => return found,
            }
        }
        if let Some(answer) = by_tiles(position, own, draft) {
            return Ok(Some(answer));
        }
        let Some(sets) = open_sets(position, own, whole) else { return Ok(None) };
        by_groups(position, own, sets, &self.limits, draft, meter)
    }
}

fn follows(position: &Position, start: &Position) -> bool {
    let is_kept =
        |cell| start.mark_at(cell).is_none_or(|mark| position.mark_at(cell) == Some(mark));
    start.grid().cells().all(is_kept)
}

/// The free cells of each line that `defender` has not blocked, as far as `cut` keeps them.
fn open_sets(
    position: &Position,
    defender: Mark,
    cut: impl Fn(Line) -> Option<Vec<Cell>>,
) -> Option<Sets> {
    let free = |(line, _)| {
        let mut cells = cut(line)?;
        cells.retain(|&cell| position.is_free(cell));
        Some(cells)
    };
    let mut sets: Sets = position.open_lines(defender.other()).map(free).collect::<Option<_>>()?;
    sets.sort_unstable();
    sets.dedup();
    Some(sets)
}

fn whole(line: Line) -> Option<Vec<Cell>> {
    Some(line.to_vec())
}

/// A strategy by the potential or the fixed pairing, which take no search.
fn by_shield(position: &Position, own: Mark, draft: &mut ProofDraft) -> Option<Answer> {
    if position.to_move() == own {
        let safe = [Shield::Potential, Shield::Pairing].map(|shield| shield.safe_moves(position));
        let surest = safe.iter().flatten().filter_map(|safe| safe.surest());
        let mut replies = [None].into_iter().chain(surest.map(Some));
        return replies.find_map(|reply| {
            let mut after = position.clone();
            reply.into_iter().for_each(|cell| after.put(cell, own));
            Some(Answer { reply, ..by_fixed_shield(&after, own, draft)? })
        });
    }
    by_fixed_shield(position, own, draft)
}

fn by_fixed_shield(position: &Position, own: Mark, draft: &mut ProofDraft) -> Option<Answer> {
    let state = if Shield::Potential.protects(position, own) {
        let sets = open_sets(position, own, whole)?;
        ProofState::Potential(sets.into_iter().map(Vec::into_boxed_slice).collect())
    } else if !position.rules().has_plain_lines() {
        return None;
    } else {
        let sets =
            open_sets(position, own, |line| shield::untouched_pair(position, line).map(Vec::from))?;
        ProofState::Pairing {
            pairs: sets.iter().map(|pair| [pair[0], pair[1]]).collect(),
            rest: None,
        }
    };
    Some(Answer::plain(None, draft.add(state)))
}

fn has_tiles(position: &Position) -> bool {
    position.rules().has_plain_lines() && position.rules().win() >= tiling::LEAST_WIN
}

fn by_tiles(position: &Position, own: Mark, draft: &mut ProofDraft) -> Option<Answer> {
    if !has_tiles(position) {
        return None;
    }
    let sets = open_sets(position, own, |line| tiling::part_in_a_tile(position.grid(), line))?;
    let limits = Limits::default();
    by_groups(position, own, sets, &limits, draft, &mut Meter::start(&limits)).ok()?
}

/// Holds each group of sets that share cells. The defender's move, if it is its turn, goes to
/// the group that needs it.
fn by_groups(
    position: &Position,
    own: Mark,
    sets: Sets,
    limits: &Limits,
    draft: &mut ProofDraft,
    meter: &mut Meter,
) -> Result<Option<Answer>, Spent> {
    let (grid, mut may_move) = (position.grid(), position.to_move() == own);
    let (mut reply, mut pairs, mut regions) = (None, Vec::new(), Vec::new());
    let symmetries = Symmetries::of(position.rules());
    let Some(groups) = groups(sets, grid.area()) else { return Ok(None) };
    for sets in groups {
        let Some(mut breaker) = hold::breaker(&symmetries, &sets, Wanted::Strategies, limits)
        else {
            return Ok(None);
        };
        let mut ask =
            |turn| breaker.strategy(Question { position, defender: own, turn }, draft, meter);
        let mut held = ask(Turn::Attacker)?;
        if held.is_none() && std::mem::take(&mut may_move) {
            held = ask(Turn::Defender)?;
        }
        let Some(answer) = held else { return Ok(None) };
        reply = reply.or(answer.reply);
        match draft.state(answer.target) {
            ProofState::Pairing { pairs: more, rest: None } => pairs.extend_from_slice(more),
            _ => {
                let mut region = sets.concat();
                region.sort_unstable();
                region.dedup();
                regions.push((region.into_boxed_slice(), answer.target));
            }
        }
    }
    let rest = match regions[..] {
        [] => None,
        [(_, only)] => Some(only),
        _ => Some(draft.add(ProofState::Regions(regions.into()))),
    };
    let target = match rest {
        Some(rest) if pairs.is_empty() => rest,
        _ => draft.add(ProofState::Pairing { pairs: pairs.into(), rest }),
    };
    Ok(Some(Answer::plain(reply, target)))
}

/// The sets, in groups that share no cell; `None` if one has no cell left.
fn groups(sets: Sets, area: usize) -> Option<Vec<Sets>> {
    fn root(parents: &mut [usize], mut cell: usize) -> usize {
        while parents[cell] != cell {
            parents[cell] = parents[parents[cell]];
            cell = parents[cell];
        }
        cell
    }
    let mut parents: Vec<usize> = (0..area).collect();
    for pair in sets.iter().flat_map(|set| set.windows(2)) {
        let (a, b) = (root(&mut parents, pair[0].index()), root(&mut parents, pair[1].index()));
        parents[b] = a;
    }
    let mut groups: BTreeMap<usize, Sets> = BTreeMap::new();
    for set in sets {
        groups.entry(root(&mut parents, set.first()?.index())).or_default().push(set);
    }
    Some(groups.into_values().collect())
}
