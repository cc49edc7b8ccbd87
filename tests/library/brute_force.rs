//! The provers against searches that know no shortcut.

use std::collections::HashMap;

use tictactoe_dfa::internal::hold::{Turn, Wanted};
use tictactoe_dfa::internal::lines::{ANY_LENGTH, LineSearch, Question};
use tictactoe_dfa::internal::{Meter, ProofDraft, hold};
use tictactoe_dfa::{Cell, Limits, Mark, Outcome, Position, Rules, Value};

use crate::{after, random_position, rules, searched, value_by_search};

/// A game on up to 16 cells with any lines at all, the attacker's first.
struct Sets {
    lines: [Vec<u64>; 2],
    cells: u64,
    known: HashMap<([u64; 2], usize), Option<u16>>,
}

impl Sets {
    fn random(random: &mut fastrand::Rng, with_defender: bool) -> Sets {
        let count = random.u32(4..11);
        let mut lines = |most: usize| -> Vec<u64> {
            let line =
                |_| (0..random.usize(2..6)).fold(0, |line, _| line | 1 << random.u32(..count));
            (0..most).map(line).filter(|line: &u64| line.count_ones() > 1).collect()
        };
        let lines = [
            lines(2 + count as usize * 2 / 3),
            lines(if with_defender { count as usize * 2 / 3 } else { 0 }),
        ];
        Sets { lines, cells: (1 << count) - 1, known: HashMap::new() }
    }

    /// The fewest moves in which the attacker wins, if it does.
    fn attacker_needs(&mut self, marks: [u64; 2], mover: usize) -> Option<u16> {
        let has_line = |side: usize| self.lines[side].iter().any(|line| line & !marks[side] == 0);
        let free = self.cells & !(marks[0] | marks[1]);
        if has_line(0) || has_line(1) || free == 0 {
            return has_line(0).then_some(0);
        }
        if let Some(&known) = self.known.get(&(marks, mover)) {
            return known;
        }
        let results = (0..16).filter(|bit| free >> bit & 1 == 1).map(|bit| {
            let mut next = marks;
            next[mover] |= 1 << bit;
            self.attacker_needs(next, 1 - mover).unwrap_or(u16::MAX)
        });
        let best = if mover == 0 { results.min()?.saturating_add(1) } else { results.max()? };
        *self.known.entry((marks, mover)).or_insert((best < u16::MAX).then_some(best))
    }
}

#[test]
fn the_prover_of_lines_agrees_on_random_line_sets() {
    let (mut random, mut won) = (fastrand::Rng::with_seed(1), 0);
    let (empty, limits) = (Position::new(rules("8", 3), Mark::X), Limits::default());
    // One memory for all: positions of different games that look alike must be alike.
    let provers = [
        LineSearch::with_memory(empty.monotone().unwrap(), 1 << 16),
        without_zones(&empty, 1 << 16),
    ];
    for prover in provers.iter().cycle().take(6000) {
        let (mut sets, mover) = (Sets::random(&mut random, true), random.usize(..2));
        let mut question = Question::of_sets(sets.lines.clone(), mover == 0);
        let (truth, meter) = (sets.attacker_needs([0; 2], mover), &mut Meter::start(&limits));
        let answer = prover.answer(&mut question, meter).unwrap();
        assert_eq!(answer.attacker_wins, truth.is_some(), "{:?}", sets.lines);
        if let Some(cell) = answer.choice {
            let mut marks = [0; 2];
            marks[mover] = 1 << cell.index();
            assert_eq!(
                sets.attacker_needs(marks, 1 - mover).is_some(),
                truth.is_some(),
                "{:?}",
                sets.lines
            );
        }
        if let Some(moves) = truth {
            assert_eq!(prover.shortest(&mut question, meter).unwrap().1, moves, "{:?}", sets.lines);
            won += 1;
        }
    }
    assert!((500..2500).contains(&won), "{won}");
}

/// Zones and threads matter only in games too large for brute force.
#[test]
fn zones_and_threads_change_no_verdict() {
    let (mut random, mut won) = (fastrand::Rng::with_seed(5), 0);
    let limits = Limits::default().nodes(1 << 24).threads(3);
    let boards = [("7x4", 4, 3), ("8x4", 4, 6), ("5", 4, 2), ("6x5", 4, 5), ("7x6", 5, 7)];
    for (size, win, marks) in boards.into_iter().cycle().take(300) {
        let mut position =
            random_position(rules(size, win), marks + random.usize(..4), &mut random);
        let (attacker, meter) = (Mark::BOTH[random.usize(..2)], &mut Meter::start(&limits));
        let mut ask = |prover: &LineSearch, position: &Position| {
            prover.within(&Question::new(position, attacker).unwrap(), ANY_LENGTH, meter).unwrap()
        };
        let plain = without_zones(&position, 1 << 22);
        let (truth, found) = (
            ask(&plain, &position),
            ask(&LineSearch::for_position(position.monotone().unwrap(), &limits), &position),
        );
        assert_eq!(found.attacker_wins, truth.attacker_wins, "{position:?}");
        if found.choice.is_some_and(|cell| position.play(cell).is_ok())
            && position.outcome().is_none()
        {
            assert_eq!(ask(&plain, &position).attacker_wins, truth.attacker_wins, "{position:?}");
        }
        won += usize::from(truth.attacker_wins);
    }
    assert!((30..270).contains(&won), "{won}");
}

#[test]
fn the_hold_search_agrees_on_random_line_sets() {
    let (mut random, mut held, grid) = (fastrand::Rng::with_seed(2), 0, rules("4", 3).grid());
    for round in 0..3000 {
        let (mut sets, mover) = (Sets::random(&mut random, false), random.usize(..2));
        let cells =
            |line: &u64| grid.cells().filter(|cell| line >> cell.index() & 1 == 1).collect();
        let lines: Vec<Vec<Cell>> = sets.lines[0].iter().map(cells).collect();
        let limits = Limits::default().threads(1 + round % 2);
        let turn = [Turn::Attacker, Turn::Defender][mover];
        let position = &Position::new(rules("4", 3), Mark::X);
        let question = hold::Question { position, defender: Mark::O, turn };
        let mut breaker = hold::breaker(
            &tictactoe_dfa::checking::Symmetries::of_grid(grid),
            &lines,
            Wanted::Verdicts,
            &limits,
        )
        .unwrap();
        let found = breaker
            .strategy(question, &mut ProofDraft::default(), &mut Meter::start(&limits))
            .unwrap();
        assert_eq!(
            found.is_some(),
            sets.attacker_needs([0; 2], mover).is_none(),
            "{:?}",
            sets.lines
        );
        if let Some(cell) = found.and_then(|answer| answer.reply) {
            assert_eq!(sets.attacker_needs([0, 1 << cell.index()], 0), None, "{:?}", sets.lines);
        }
        held += usize::from(found.is_some());
    }
    assert!((500..2500).contains(&held), "{held}");
}

/// 1, 0 or -1 for the side to move.
fn minimax(position: &mut Position) -> i32 {
    if let Some(outcome) = position.outcome() {
        return -i32::from(outcome != Outcome::Draw);
    }
    let mut best = -1;
    for cell in position.legal_moves() {
        if best < 1 {
            position.play(cell).unwrap();
            best = best.max(-minimax(position));
            position.undo();
        }
    }
    best
}

/// Past 64 cells, the prover numbers the cells that matter as it meets them.
#[test]
fn nearly_full_large_boards_are_mapped_rightly() {
    let (mut random, mut results) = (fastrand::Rng::with_seed(3), [0; 3]);
    for (size, win) in [("9", 5), ("13x7", 5), ("23x3", 4)].into_iter().cycle().take(600) {
        let mut position = Position::new(rules(size, win), Mark::X).played_out(true);
        // Marks that complete no line, and fall on all but eight cells.
        for _ in 0..2000 {
            if position.legal_moves().len() > 8 {
                position.play(random.choice(position.legal_moves()).unwrap()).unwrap();
                position.outcome().map(|_| position.undo());
            }
        }
        if position.legal_moves().len() == 8 {
            let (truth, proof) =
                (minimax(&mut position), searched(&position, &Limits::default()).unwrap());
            let index = (truth + 1) as usize;
            assert_eq!(proof.value.name(), ["loss", "draw", "win"][index], "{position:?}");
            position.play(proof.best.unwrap()).unwrap();
            assert_eq!(-minimax(&mut position), truth, "{position:?}");
            results[index] += 1;
        }
    }
    assert!(results.iter().all(|&count| count >= 5), "{results:?}");
}

/// Five in a row on a plain array, for the side `1` against the side `2`.
struct Plain {
    side: i32,
    marks: Vec<u8>,
}

impl Plain {
    fn of(position: &Position) -> Plain {
        let number = |cell| {
            position.mark_at(cell).map_or(0, |mark| 1 + u8::from(mark != position.to_move()))
        };
        let grid = position.rules().grid();
        Plain { side: grid.width() as i32, marks: grid.cells().map(number).collect() }
    }

    /// For each run of five with `count` of a side's marks and nothing else, its free cells.
    fn runs(&self, side: u8, count: usize) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        for (start, (dx, dy)) in (0..self.side * self.side)
            .flat_map(|i| [(1, 0), (0, 1), (1, 1), (-1, 1)].map(|d| (i, d)))
        {
            let (x, y) = (start % self.side + 4 * dx, start / self.side + 4 * dy);
            if (0..self.side).contains(&x) && y < self.side {
                let cells = [0, 1, 2, 3, 4].map(|n| (start + n * (dy * self.side + dx)) as usize);
                let held = |mark| cells.iter().filter(|&&cell| self.marks[cell] == mark).count();
                if held(side) == count && held(3 - side) == 0 {
                    found.push(cells.into_iter().filter(|&cell| self.marks[cell] == 0).collect());
                }
            }
        }
        found
    }

    fn cells(&self, side: u8, count: usize) -> Vec<usize> {
        let mut cells = self.runs(side, count).concat();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn with<T>(&mut self, cell: usize, side: u8, look: impl FnOnce(&mut Plain) -> T) -> T {
        self.marks[cell] = side;
        let result = look(self);
        self.marks[cell] = 0;
        result
    }

    /// Whether `1`, to move, wins with so many fours and then two fours at once.
    fn wins_by_fours(&mut self, fours: usize) -> bool {
        let blocks = self.cells(2, 4);
        !self.cells(1, 4).is_empty()
            || self
                .cells(1, 3)
                .into_iter()
                .filter(|cell| blocks.iter().all(|block| block == cell))
                .any(|cell| {
                    self.with(cell, 1, |board| match board.cells(1, 4)[..] {
                        [reply] => {
                            fours > 0
                                && board.with(reply, 2, |board| board.wins_by_fours(fours - 1))
                        }
                        _ => true,
                    })
                })
    }

    /// Whether it wins by a three, against which every cell is tried, and then by one four.
    fn wins_by_a_three(&mut self) -> bool {
        self.cells(2, 4).is_empty()
            && self.cells(1, 2).into_iter().any(|cell| {
                self.with(cell, 1, |board| {
                    let mut replies = (0..board.marks.len())
                        .filter(|&reply| board.marks[reply] == 0)
                        .collect::<Vec<_>>()
                        .into_iter();
                    board.wins_by_fours(0)
                        && replies.all(|reply| board.with(reply, 2, |board| board.wins_by_fours(1)))
                })
            })
    }
}

#[test]
fn every_win_by_fours_or_a_three_that_a_naive_search_finds_is_found() {
    let (mut random, mut found) = (fastrand::Rng::with_seed(4), [0, 0]);
    for _ in 0..1500 {
        let position = random_position(rules("11", 5), random.usize(16..44), &mut random);
        let mut plain = Plain::of(&position);
        let (is_short, by_fours) = (plain.wins_by_fours(1), plain.wins_by_fours(6));
        if !is_short && (by_fours || plain.wins_by_a_three()) {
            let value = value_by_search(&position, 1_000_000);
            assert_eq!(value.map(Value::name), Some("win"), "{:?}", position.history());
            found[usize::from(!by_fours)] += 1;
        }
    }
    assert!(found.iter().all(|&count| count > 30), "{found:?}");
}

#[test]
fn a_win_by_fours_is_found_where_each_leaves_the_line_of_the_last() {
    let moves =
        "D10 L12 D4 H12 H8 D8 G12 I9 J8 J12 F10 J6 D12 L11 G5 I11 F8 E10 J10 G7 J4 K8 H11 K10";
    let position = after(Rules::GOMOKU, moves);
    assert!(Plain::of(&position).wins_by_fours(4));
    assert_eq!(value_by_search(&position, 10_000).map(Value::name), Some("win"));
}

fn without_zones(position: &Position, bytes: usize) -> LineSearch {
    let mut search = LineSearch::with_memory(position.monotone().unwrap(), bytes);
    search.shared.has_zones = false;
    search
}
