//! The states found so far, with what each needs, and finding one that fits another position.
//! Threads share it.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::automaton::StateId;
use crate::automaton::proof::{Answer, ProofDraft, ProofState, ProofTable, Start};
use crate::check::proof::{ANY, FREE, Judge, Kind, Needs, OWN, on_line};
use crate::game::{Cell, Mark, Monotone, Position, Rules, Symmetries};
use crate::prove::hold::Bits;
use crate::system::memory;
use crate::system::sort::by_rising_key;

/// How many of the latest answers that count on the same cells are looked at.
const SCANNED: usize = 1024;
/// How many of the opponent's fullest lines are compared before all are.
const SCREENED: usize = 24;
/// What a state takes beside its needs.
const STATE_BYTES: usize = 500;

/// Cells by their column and row modulo [`SIDE`]: a first sieve, which is exact on most boards.
type Sieve = Bits<4>;
const SIDE: usize = 16;

/// The answers that count on the computer's having one set of cells.
#[derive(Default)]
struct Shelf {
    /// Each with the free cells that it needs in the window, and all that its target needs.
    answers: Vec<(Sieve, Answer, Arc<Needs>)>,
    /// The cells that longer sets go on with.
    further: Sieve,
}

#[derive(Default)]
pub struct States {
    pub draft: ProofDraft,
    needs: Vec<Option<Arc<Needs>>>,
    bytes: usize,
}

pub struct Library {
    rules: Monotone<Rules>,
    symmetries: Symmetries,
    /// Made on first use: many questions are settled without a state, and on a large board it takes a while.
    judge: OnceLock<Judge>,
    /// The middle of a window in which the sieve tells all cells apart: where the first answer is.
    window: OnceLock<Cell>,
    states: Mutex<States>,
    /// A trie over ascending cells, by the hash of the path.
    shelves: RwLock<FxHashMap<u64, Shelf>>,
}

fn path_on(path: u64, cell: Cell) -> u64 {
    (path.rotate_left(23) ^ cell.number() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Library {
    pub fn new(rules: Monotone<Rules>) -> Library {
        let (judge, window, states, shelves) = Default::default();
        Library { rules, symmetries: Symmetries::of(*rules), judge, window, states, shelves }
    }

    pub fn judge(&self) -> &Judge {
        self.judge.get_or_init(|| Judge::new(self.rules, &self.symmetries))
    }

    /// Other threads wait for as long as this is held.
    pub fn states(&self) -> MutexGuard<'_, States> {
        self.states.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn symmetries(&self) -> &Symmetries {
        &self.symmetries
    }

    /// The table of the states that these entries lead to.
    pub fn finish(&self, start: Start, entries: [Option<Answer>; 2]) -> Option<ProofTable> {
        self.states().draft.finish(self.rules, start, entries).ok()
    }

    pub fn add(&self, state: ProofState) -> StateId {
        self.states().draft.add(state)
    }

    /// Whether its states take a third of the memory that is left.
    pub fn is_full(&self) -> bool {
        let bytes = self.states().bytes;
        bytes > memory::for_tables()
    }

    fn sieved(&self, cell: Cell) -> usize {
        if self.rules.grid().area() <= Sieve::CAPACITY {
            cell.index()
        } else {
            let (column, row) = self.rules.grid().locate(cell);
            row % SIDE * SIDE + column % SIDE
        }
    }

    /// Those of some cells that are in the window.
    fn in_window(&self, cells: impl Iterator<Item = Cell>) -> Sieve {
        let grid = self.rules.grid();
        let middle = self
            .window
            .get()
            .filter(|_| grid.area() > Sieve::CAPACITY)
            .map(|&cell| grid.locate(cell));
        let is_inside = |&cell: &Cell| {
            middle.is_none_or(|(x, y)| {
                let (column, row) = grid.locate(cell);
                column.abs_diff(x).max(row.abs_diff(y)) < SIDE / 2
            })
        };
        cells.filter(is_inside).map(|cell| self.sieved(cell)).collect()
    }

    /// What a state needs; `None` if it breaks a rule.
    fn state_needs(&self, id: StateId) -> Option<Arc<Needs>> {
        let known = self.states().needs.get(id.index()).cloned();
        if let Some(Some(needs)) = known {
            return Some(needs);
        }
        let state = self.states().draft.state(id).clone();
        let with_needs = |target| Some((target, self.state_needs(target)?));
        let targets: FxHashMap<_, _> = state.targets().map(with_needs).collect::<Option<_>>()?;
        let needs = Arc::new(self.judge().state(&state, |target| &targets[&target]).ok()?);
        let states = &mut *self.states();
        states.needs.resize(states.needs.len().max(id.index() + 1), None);
        states.needs[id.index()] = Some(needs.clone());
        states.bytes += needs.bytes() + STATE_BYTES;
        Some(needs)
    }

    pub fn needs(&self, answer: Answer) -> Option<Needs> {
        Some(self.judge().answer(answer, &*self.state_needs(answer.target)?))
    }

    /// The most plies that a winning entry takes.
    pub fn plies(&self, entry: Answer) -> Option<u32> {
        let Kind::Wins(plies) = self.state_needs(entry.target)?.kind else { return None };
        Some(plies + u32::from(entry.reply.is_some()))
    }

    /// Files an answer for [`Library::find`].
    pub fn shelve(&self, answer: Answer) {
        let Some(after) = self.state_needs(answer.target) else { return };
        let needs = self.judge().answer(answer, &after);
        let with =
            |limit| self.judge().needed_cells(&needs).filter(move |c| c.1 == limit).map(|c| c.0);
        let mut owned: Vec<Cell> = with(OWN).collect();
        owned.sort_unstable();
        self.window.get_or_init(|| owned.first().copied().unwrap_or(self.rules.grid().centre()));
        let zone = self.in_window(with(FREE));
        let (mut shelves, mut path) =
            (self.shelves.write().unwrap_or_else(PoisonError::into_inner), 0);
        for cell in owned {
            let shelf = shelves.entry(path).or_default();
            shelf.further = shelf.further | Sieve::of(self.sieved(cell));
            path = path_on(path, cell);
        }
        let answers = &mut shelves.entry(path).or_default().answers;
        if answers.iter().rev().take(SCANNED).all(|known| known.1 != answer) {
            answers.push((zone, answer, after));
        }
    }

    /// Of the answers that fit a position, in any orientation, the one that needs the fewest cells.
    /// `suits` judges what an answer's target needs.
    pub fn find(
        &self,
        position: &Position,
        own: Mark,
        suits: impl Fn(&Needs) -> bool,
    ) -> Option<Answer> {
        let (symmetries, judge) = (&self.symmetries, self.judge());
        let (mine, theirs) = (position.cells_of(own), position.cells_of(own.other()));
        let fullest = fullest_lines(position, own, &theirs);
        let shelves = self.shelves.read().unwrap_or_else(PoisonError::into_inner);
        let mut found: Option<(usize, Answer)> = None;
        for symmetry in symmetries.all() {
            let turned = |&cell: &Cell| symmetries.source(symmetry, cell);
            let mut mine: Vec<Cell> = mine.iter().map(turned).collect();
            mine.sort_unstable();
            let sieved: Vec<usize> = mine.iter().map(|&cell| self.sieved(cell)).collect();
            let taken = self.in_window(theirs.iter().map(turned));
            let fits = |answer: Answer, after: &Needs| {
                let is_spared =
                    |&cell: &Cell| judge.turned_cell_limit(after, answer.symmetry, cell) == ANY;
                let is_within = |&(held, line): &(i8, usize)| {
                    held <= judge.turned_line_limit(after, answer.symmetry, line)
                        || answer
                            .reply
                            .is_some_and(|r| position.lines().through(r).any(|l| l == line))
                };
                suits(after)
                    && theirs.iter().all(is_spared)
                    && fullest.iter().all(is_within)
                    && judge.are_met(&judge.answer(answer, after), position, own)
            };
            let mut paths = vec![(0, 0)];
            while let Some((path, from)) = paths.pop() {
                let Some(shelf) = shelves.get(&path) else { continue };
                for (zone, answer, after) in shelf.answers.iter().rev().take(SCANNED) {
                    if (*zone & taken).is_empty() && found.is_none_or(|best| zone.len() < best.0) {
                        let answer = answer.seen_through(symmetries, symmetry);
                        found = fits(answer, after).then_some((zone.len(), answer)).or(found);
                    }
                }
                let next = (from..mine.len()).filter(|&i| shelf.further.has(sieved[i]));
                paths.extend(next.map(|i| (path_on(path, mine[i]), i + 1)));
            }
        }
        found.map(|(_, answer)| answer)
    }
}

/// The lines on which the opponent, whose cells are `theirs`, has the most marks, with their numbers.
fn fullest_lines(position: &Position, own: Mark, theirs: &[Cell]) -> Vec<(i8, usize)> {
    let lines = theirs.iter().flat_map(|&cell| position.lines().through(cell));
    let held = lines.map(|line| (on_line(position, line, own), line));
    let mut fullest: Vec<(i8, usize)> = held.filter(|&(held, _)| held > 0).collect();
    by_rising_key(&mut fullest, |&(held, line)| -(i32::from(held) << 16 | line as i32));
    fullest.dedup();
    fullest.truncate(SCREENED);
    fullest
}
