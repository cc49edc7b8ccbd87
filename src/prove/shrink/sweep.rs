//! One pass over a table, from its start down, a layer of states at a time. All that can arrive in
//! a layer is known by then, and the states below it have not changed yet.

use rustc_hash::FxHashMap;

use super::boards::{Aim, Boards};
use super::maker::{Allowance, Maker};
use crate::automaton::StateId;
use crate::automaton::proof::{Answer, ProofDraft, ProofState, ProofTable, answer_to};
use crate::check::proof::Kind;
use crate::game::{Cell, Mark};

/// The states that are made anew to serve one more arrow, among pairings and among choices.
const WIDENED_PAIRINGS: usize = 30;
const WIDENED_CHOICES: usize = 8;
/// A state is made anew after so many other replies, with so many choices in a row.
const OTHER_REPLIES: usize = 6;
const NEW_CHOICES: u8 = 4;

/// An answer of a state that is settled, or an entry. Its target may still change.
struct Arrow<const C: usize, const S: usize> {
    /// Before the reply.
    boards: Boards<C, S>,
    answer: Answer,
    /// Whether it can have no other reply or symmetry, as after a pairing.
    is_rigid: bool,
}

/// The arrows that lead to one state, by their places, and all that they bring.
struct Arrivals<const C: usize, const S: usize> {
    arrows: Vec<usize>,
    boards: Boards<C, S>,
}

pub struct Sweep<'a, const C: usize, const S: usize> {
    maker: Maker<'a, C, S>,
    arrows: Vec<Arrow<C, S>>,
    arrivals: FxHashMap<StateId, Arrivals<C, S>>,
    /// For each state, a number above those of its targets.
    heights: Vec<u32>,
    layer: Vec<StateId>,
    /// Each with its inputs and the place of its first arrow; the others follow that.
    settled: Vec<(StateId, Vec<Cell>, usize)>,
}

impl<'a, const C: usize, const S: usize> Sweep<'a, C, S> {
    /// A table with the same claims, and no more states.
    pub fn run(table: &ProofTable, maker: Maker<'a, C, S>) -> Option<ProofTable> {
        let (arrows, arrivals, heights, layer, settled) = Default::default();
        let mut sweep = Sweep { maker, arrows, arrivals, heights, layer, settled };
        sweep.load(table)?;
        while let Some(height) = sweep.next_layer() {
            sweep.drop_states(height);
            match height {
                0 => sweep.drop_states(height),
                _ => sweep.layer.clone().into_iter().for_each(|id| sweep.remake(id)),
            }
            std::mem::take(&mut sweep.layer).into_iter().try_for_each(|id| sweep.settle(id))?;
        }
        sweep.finish(table)
    }

    fn load(&mut self, table: &ProofTable) -> Option<()> {
        let last = table.states().len() - 1;
        let pooled = |id: StateId| StateId::from_index(last - id.index());
        let states = table.states().iter().rev().map(|state| state.retargeted(pooled));
        let lines = self.maker.pool.moves.field.sets.len() as u16;
        for state in states.chain((0..lines).map(ProofState::Won)) {
            self.maker.offered.push(self.maker.pool.add(state)?);
        }
        for (first, entry) in table.entries() {
            let target = pooled(entry.target);
            let aim = match self.maker.pool.needs(target).kind {
                Kind::Wins(plies) => Aim::Win { plies },
                _ if table.breaks(first) => Aim::Block,
                _ => Aim::NotLose,
            };
            let boards = self.maker.pool.moves.start(&table.start_position(first), aim);
            self.add_arrow(boards, Answer { target, ..entry }, first == Mark::X);
        }
        Some(())
    }

    /// Takes the highest states out of those on offer, and gives their height.
    fn next_layer(&mut self) -> Option<u32> {
        let Maker { pool, offered, random, .. } = &mut self.maker;
        for id in (self.heights.len()..pool.len()).map(StateId::from_index) {
            let below = pool.state(id).targets().map(|to| self.heights[to.index()]).max();
            // A random step lets other states meet in a layer each time.
            self.heights.push(below.map_or(0, |below| below + random.u32(1..=2)));
        }
        let height = |id: &StateId| self.heights[id.index()];
        let top = offered.iter().filter(|&&id| pool.is_used(id)).map(height).max()?;
        self.layer = offered.extract_if(.., |id| height(id) >= top).collect();
        self.layer.retain(|&id| pool.is_used(id));
        random.shuffle(offered);
        pool.sort_by_use(offered);
        Some(top)
    }

    fn add_arrow(&mut self, boards: Boards<C, S>, answer: Answer, is_rigid: bool) {
        self.arrows.push(Arrow { boards, answer, is_rigid });
        self.attach(self.arrows.len() - 1, answer);
    }

    fn arriving(&self, arrow: usize) -> Boards<C, S> {
        self.maker.pool.moves.after_answer(self.arrows[arrow].boards, self.arrows[arrow].answer)
    }

    fn attach(&mut self, arrow: usize, answer: Answer) {
        self.arrows[arrow].answer = answer;
        self.maker.pool.hold(answer.target);
        let boards = self.arriving(arrow);
        let arrivals =
            self.arrivals.entry(answer.target).or_insert(Arrivals { arrows: Vec::new(), boards });
        arrivals.arrows.push(arrow);
        arrivals.boards = arrivals.boards.with(&boards);
    }

    /// Takes all the arrows off a state.
    fn detach(&mut self, id: StateId) -> Vec<usize> {
        let arrows = self.arrivals.remove(&id).map_or(Vec::new(), |arrivals| arrivals.arrows);
        arrows.iter().for_each(|_| self.maker.pool.release(id));
        arrows
    }

    /// Puts a state that has just been made in the place of another.
    fn replace(&mut self, old: StateId, new: StateId, answer: impl Fn(Answer) -> Answer) {
        for arrow in self.detach(old) {
            self.attach(arrow, Answer { target: new, ..answer(self.arrows[arrow].answer) });
        }
        self.maker.pool.release(new);
        self.layer.iter_mut().filter(|id| **id == old).for_each(|id| *id = new);
    }

    /// Tries to send each state's arrows elsewhere, the least used state first.
    fn drop_states(&mut self, height: u32) {
        self.maker.random.shuffle(&mut self.layer);
        self.maker.pool.sort_by_use(&mut self.layer);
        for place in (0..self.layer.len()).rev() {
            let id = self.layer.remove(place);
            self.maker.pool.hold(id);
            let mut arrows = self.detach(id);
            self.maker.random.shuffle(&mut arrows);
            while let Some(&arrow) = arrows.last().filter(|_| !self.maker.meter.is_spent())
                && let Some(answer) = self.elsewhere(arrow, height)
            {
                self.attach(arrow, answer);
                arrows.pop();
            }
            if !arrows.is_empty() {
                self.layer.insert(place, id);
            }
            arrows.into_iter().for_each(|arrow| self.attach(arrow, self.arrows[arrow].answer));
            self.maker.pool.release(id);
        }
    }

    /// Another state that serves an arrow, or that does so once it is made anew for more boards.
    fn elsewhere(&mut self, arrow: usize, height: u32) -> Option<Answer> {
        let (Arrow { boards, is_rigid, .. }, pool) = (&self.arrows[arrow], &self.maker.pool);
        let (boards, is_rigid, mut views) = (*boards, *is_rigid, pool.views(boards));
        views.truncate(if is_rigid { 1 } else { views.len() });
        let others =
            pool.answers(&views, &self.layer).chain(pool.answers(&views, &self.maker.offered));
        let is_allowed = |answer: &Answer| !is_rigid || answer.reply.is_none();
        let found = others.filter(is_allowed).find(|answer| pool.is_used(answer.target));
        self.maker.charge(4 * views.len() * pool.size);
        if found.is_some() || is_rigid {
            return found;
        }
        let count = if height == 0 { WIDENED_PAIRINGS } else { WIDENED_CHOICES };
        self.maker.pool.near_answers(&views, &self.layer, count).into_iter().find_map(|answer| {
            let arriving = self.maker.pool.moves.after_answer(boards, answer);
            let all = self.arrivals[&answer.target].boards.with(&arriving);
            let size = self.maker.pool.size + 1;
            let target =
                self.maker.state(&all, Allowance { size, choices: (height > 0).into() })?;
            self.replace(answer.target, target, |kept| kept);
            Some(Answer { target, ..answer })
        })
    }

    /// Makes a state anew after each of some replies, wherever the table does not grow by that.
    fn remake(&mut self, mut id: StateId) {
        let (moves, arrows) = (self.maker.pool.moves, self.arrivals[&id].arrows.clone());
        let turned = |&arrow: &usize| {
            moves.turned(&self.arrows[arrow].boards, self.arrows[arrow].answer.symmetry)
        };
        let Some(before) = arrows.iter().map(turned).reduce(|all, more| all.with(&more)) else {
            return;
        };
        let is_rigid = arrows.iter().any(|&arrow| self.arrows[arrow].is_rigid);
        let replies = if is_rigid { Vec::new() } else { self.maker.replies(&before) };
        for reply in [None].into_iter().chain(replies.into_iter().take(OTHER_REPLIES).map(Some)) {
            let boards =
                reply.map_or(self.arrivals[&id].boards, |_| moves.after_reply(before, reply));
            let allowance = Allowance { size: self.maker.pool.size, choices: NEW_CHOICES };
            arrows.iter().for_each(|_| self.maker.pool.release(id));
            let made = self.maker.state(&boards, allowance);
            arrows.iter().for_each(|_| self.maker.pool.hold(id));
            if let Some(made) = made {
                let replied =
                    |old: Answer| reply.map(|cell| moves.symmetries.apply(old.symmetry, cell));
                self.replace(id, made, |old| Answer { reply: replied(old).or(old.reply), ..old });
                id = made;
            }
        }
    }

    /// Turns a state's answers into arrows.
    fn settle(&mut self, id: StateId) -> Option<()> {
        let (moves, boards) = (self.maker.pool.moves, self.arrivals[&id].boards);
        let (first, mut inputs) = (self.arrows.len(), Vec::new());
        match self.maker.pool.state(id).clone() {
            ProofState::Choice { cases, otherwise } => {
                let listed = self.maker.pool.listed_beside(&boards, otherwise)?;
                self.add_arrow(moves.after_other(boards, listed), otherwise, false);
                inputs.extend(listed.map(Cell::from_index));
                for &input in &inputs {
                    let answer = answer_to(Some(input), &cases, otherwise);
                    self.add_arrow(moves.after_input(boards, input.index()), answer, false);
                }
            }
            ProofState::Pairing { pairs, rest: Some(rest) } => {
                self.add_arrow(moves.beside(boards, &pairs), Answer::plain(None, rest), true);
            }
            _ => {}
        }
        // From here on its arrows alone hold its targets.
        self.detach(id);
        self.maker.pool.size += 1;
        self.settled.push((id, inputs, first));
        Some(())
    }

    fn finish(&self, table: &ProofTable) -> Option<ProofTable> {
        let (mut draft, mut drafted) = (ProofDraft::default(), FxHashMap::default());
        let answer = |arrow: usize, drafted: &FxHashMap<StateId, StateId>| {
            let answer = self.arrows[arrow].answer;
            Answer { target: drafted[&answer.target], ..answer }
        };
        for &(id, ref inputs, first) in self.settled.iter().rev() {
            let state = match self.maker.pool.state(id) {
                ProofState::Choice { .. } => {
                    let case = |(&input, arrow)| (input, answer(arrow, &drafted));
                    let mut cases = Vec::from_iter(inputs.iter().zip(first + 1..).map(case));
                    // Inputs with one answer have to stand together.
                    cases.sort_by_key(|(_, to)| (to.target, to.symmetry.code(), to.reply));
                    ProofState::Choice { cases: cases.into(), otherwise: answer(first, &drafted) }
                }
                other => other.retargeted(|_| answer(first, &drafted).target),
            };
            drafted.insert(id, draft.add(state));
        }
        let mut entries = [None; 2];
        for (arrow, (first, _)) in table.entries().enumerate() {
            entries[first.index()] = Some(answer(arrow, &drafted));
        }
        draft.finish(table.frame(), table.start().clone(), entries).ok()
    }
}
