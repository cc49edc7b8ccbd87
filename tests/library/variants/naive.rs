//! The rules read word for word, over a list of moves. Cells count from 0, and sides from the first.

use std::collections::{BTreeSet, HashMap};

use tictactoe_dfa::{Mark, Outcome, Position, Rules, Value};

pub struct Naive {
    rules: Rules,
    pub sets: BTreeSet<BTreeSet<usize>>,
    /// By each side's marks, and the plies that are left.
    known: HashMap<([Vec<usize>; 2], usize, usize), i32>,
}

fn lines(rules: Rules) -> BTreeSet<BTreeSet<usize>> {
    let grid = rules.grid();
    let sides = [grid.width(), grid.height(), grid.layers()].map(|side| side as i32);
    let mut lines = BTreeSet::new();
    for (start, way) in
        (0..grid.area() as i32).flat_map(|start| (0..27).map(move |way| (start, way)))
    {
        let step = [way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1];
        let first = [start % sides[0], start / sides[0] % sides[1], start / sides[0] / sides[1]];
        let cell = |steps: i32| {
            let place = [0, 1, 2].map(|axis| first[axis] + steps * step[axis]);
            let [x, y, z] = [0, 1, 2].map(|axis| place[axis].rem_euclid(sides[axis]));
            (rules.wraps() || place == [x, y, z])
                .then_some(((z * sides[1] + y) * sides[0] + x) as usize)
        };
        let line: BTreeSet<usize> = (0..rules.win() as i32).filter_map(cell).collect();
        lines.extend((line.len() == rules.win()).then_some(line));
    }
    lines
}

/// Greater is better, for the side that makes a move which ends the game so many plies later.
const WIN: i32 = 1000;

impl Naive {
    pub fn new(rules: Rules) -> Naive {
        let indices =
            |set: &Vec<tictactoe_dfa::Cell>| set.iter().map(|cell| cell.index()).collect();
        let sets = rules
            .listed_sets()
            .map_or_else(|| lines(rules), |sets| sets.iter().map(indices).collect());
        Naive { rules, sets, known: HashMap::new() }
    }

    /// Each side's marks, the oldest first.
    pub fn marks(&self, moves: &[usize]) -> [Vec<usize>; 2] {
        [0, 1].map(|side| {
            let all: Vec<usize> = moves.iter().copied().skip(side).step_by(2).collect();
            all[all.len().saturating_sub(self.rules.marks().unwrap_or(usize::MAX))..].to_vec()
        })
    }

    /// `Some(None)` is a draw. Dead draws are played out.
    fn result(&self, moves: &[usize], counts_repetitions: bool) -> Option<Option<usize>> {
        let (marks, last) = (self.marks(moves), moves.len().checked_sub(1)? % 2);
        let has_ended = match self.rules.is_maker_breaker() && last == 1 {
            true => self.sets.iter().all(|set| set.iter().any(|cell| marks[1].contains(cell))),
            false => self.sets.iter().any(|set| set.iter().all(|cell| marks[last].contains(cell))),
        };
        let same = (0..=moves.len())
            .rev()
            .step_by(2)
            .filter(|&plies| self.marks(&moves[..plies]) == marks);
        if has_ended {
            Some(Some(if self.rules.is_misere() { 1 - last } else { last }))
        } else {
            let is_full = marks.concat().len() == self.rules.grid().area();
            (is_full || counts_repetitions && self.rules.loops() && same.count() >= 3)
                .then_some(None)
        }
    }

    /// For a game that X began.
    pub fn outcome(&self, moves: &[usize]) -> Option<Outcome> {
        Some(self.result(moves, true)?.map_or(Outcome::Draw, |side| Outcome::Win(Mark::BOTH[side])))
    }

    /// The value of each free cell, where a game that lasts more than `plies` counts as a draw.
    pub fn values(
        &mut self,
        moves: &[usize],
        plies: usize,
        counts_repetitions: bool,
    ) -> Vec<(usize, Value)> {
        let as_value = |score: i32| match (score.signum(), Some((WIN - score.abs()) as u16)) {
            (1, plies) => Value::Win { plies },
            (0, _) => Value::Draw,
            (_, plies) => Value::Loss { plies },
        };
        let scores = self.scores(&mut moves.to_vec(), plies, counts_repetitions);
        scores.into_iter().map(|(cell, score)| (cell, as_value(score))).collect()
    }

    fn scores(
        &mut self,
        moves: &mut Vec<usize>,
        plies: usize,
        counts_repetitions: bool,
    ) -> Vec<(usize, i32)> {
        let (taken, side) = (self.marks(moves).concat(), moves.len() % 2);
        let free = (0..self.rules.grid().area()).filter(|cell| !taken.contains(cell));
        let score = |cell| {
            moves.push(cell);
            let score = match self.result(moves, counts_repetitions) {
                Some(Some(winner)) => {
                    if winner == side {
                        WIN - 1
                    } else {
                        1 - WIN
                    }
                }
                None if plies > 1 => {
                    let reply = self.best(moves, plies - 1, counts_repetitions);
                    reply.signum() - reply
                }
                _ => 0,
            };
            moves.pop();
            (cell, score)
        };
        free.map(score).collect()
    }

    fn best(&mut self, moves: &mut Vec<usize>, plies: usize, counts_repetitions: bool) -> i32 {
        let mut marks = self.marks(moves);
        if !self.rules.loops() {
            marks.iter_mut().for_each(|marks| marks.sort_unstable());
        }
        let key = (marks, moves.len() % 2, if self.rules.loops() { plies } else { 0 });
        if let Some(&known) = self.known.get(&key).filter(|_| !counts_repetitions) {
            return known;
        }
        let best = self
            .scores(moves, plies, counts_repetitions)
            .into_iter()
            .map(|(_, score)| score)
            .max()
            .unwrap();
        self.known.extend((!counts_repetitions).then_some((key, best)));
        best
    }
}

pub fn moves_of(position: &Position) -> Vec<usize> {
    position.history().iter().map(|cell| cell.index()).collect()
}
