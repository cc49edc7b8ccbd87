//! Changing a proof table at random, and playing one against every opponent.

use std::collections::HashMap;

use tictactoe_dfa::checking::{Answer, ProofState, ProofTable, check};
use tictactoe_dfa::internal::{Cursor, Lines};
use tictactoe_dfa::{Cell, Claim, Mark, Outcome, Position};

/// Plays a table against every opponent, trying every cell where any is said to do.
pub struct Exhaustive<'a> {
    table: &'a ProofTable,
    board: Position,
    seen: HashMap<(Vec<Option<Mark>>, Cursor), Option<u32>>,
}

/// The result for a table that can be beaten.
pub const LOST: Option<u32> = None;
/// For one that cannot, but may draw. Anything less is the length of its longest win.
const DRAWN: Option<u32> = Some(1000);

impl Exhaustive<'_> {
    pub fn worst(table: &ProofTable, first: Mark) -> Option<u32> {
        let mut play =
            Exhaustive { table, board: table.start_position(first), seen: HashMap::new() };
        let (cursor, reply) = Cursor::enter(table, table.entry(first).unwrap());
        let reply = reply.filter(|&cell| play.board.mark_at(cell) != Some(Mark::O));
        play.from(&cursor, reply)
    }

    fn from(&mut self, cursor: &Cursor, reply: Option<Cell>) -> Option<u32> {
        match self.board.outcome() {
            Some(Outcome::Win(Mark::X)) => return LOST,
            Some(Outcome::Win(Mark::O)) => return Some(self.board.history().len() as u32),
            Some(Outcome::Draw) => return DRAWN,
            None => {}
        }
        let is_own = self.board.to_move() == Mark::O;
        let marks = self.board.rules().grid().cells().map(|cell| self.board.mark_at(cell));
        let key = (marks.collect(), cursor.clone());
        if let Some(&known) = self.seen.get(&key).filter(|_| !is_own) {
            return known;
        }
        let mut worst = 0;
        for cell in reply.map_or_else(|| self.board.legal_moves(), |cell| vec![cell]) {
            self.board.play(cell).ok()?;
            let mut cursor = cursor.clone();
            let reply =
                (!is_own).then(|| cursor.step(self.table, cell, &self.board, Mark::O).reply);
            worst = worst.max(self.from(&cursor, reply.flatten())?);
            self.board.undo();
        }
        self.seen.extend((!is_own).then_some((key, Some(worst))));
        Some(worst)
    }
}

/// Holds each claim against exhaustive play, and counts the claims.
pub fn assert_claims_are_true(table: &ProofTable) -> usize {
    let claims = check(table).unwrap().into_iter().filter_map(|(first, c)| Some((first, c.ok()?)));
    let assert_true = |&(first, claim): &(Mark, Claim)| {
        let worst = Exhaustive::worst(table, first);
        assert!(
            worst.is_some_and(|worst| worst <= claim.plies().unwrap_or(1000)),
            "{claim:?}, {worst:?}: {table:?}"
        );
    };
    claims.inspect(assert_true).count()
}

/// The table with one change, to cells of its own board.
pub fn mutated(table: &ProofTable, random: &mut fastrand::Rng) -> Option<ProofTable> {
    let (grid, mut states) = (table.frame().grid(), table.states().to_vec());
    let (mut entries, mut start) =
        (Mark::BOTH.map(|first| table.entry(first)), table.start().clone());
    let (board, lines) = (table.rules().grid(), Lines::of(*table.frame()));
    let (left, top) = ((grid.width() - board.width()) / 2, (grid.height() - board.height()) / 2);
    let mut any =
        || grid.at(left + random.usize(..board.columns()), top + random.usize(..board.height()));
    let (cell, other) = (any()?, any()?);
    let target = random.choice(table.ids().collect::<Vec<_>>())?;
    let symmetry = random.choice(table.symmetries().all())?;
    let (way, pick) = (random.usize(..4), random.usize(..1000));
    let change = |answer: &mut Answer| match way {
        0 => answer.reply = Some(cell),
        1 => answer.reply = None,
        2 => answer.symmetry = symmetry,
        _ => answer.target = target,
    };
    let toggled = |cells: &[Cell]| -> Vec<Cell> {
        grid.cells().filter(|c| cells.contains(c) != (*c == cell)).collect()
    };
    fn edit<T: Clone>(
        items: &mut Box<[T]>,
        pick: usize,
        remove: bool,
        change: impl FnOnce(&mut T),
    ) {
        let (mut list, index) = (items.to_vec(), pick % items.len().max(1));
        match list.get_mut(index) {
            Some(_) if remove => drop(list.remove(index)),
            Some(item) => change(item),
            None => {}
        }
        *items = list.into();
    }
    let index = random.usize(..states.len());
    match (random.usize(..8), &mut states[index]) {
        (0, _) => entries[pick % 2].iter_mut().for_each(change),
        (1, _) if way == 0 && table.rules().is_maker_breaker() => start.mover_breaks ^= true,
        (1, _) if way < 2 => start.mover = toggled(&start.mover),
        (1, _) => start.waiter = toggled(&start.waiter),
        (_, ProofState::Won(line)) => {
            *line = random.choice(lines.through(cell).collect::<Vec<_>>())? as u16
        }
        (2, ProofState::Choice { otherwise, .. }) => change(otherwise),
        (3, ProofState::Choice { cases, otherwise }) => {
            *cases = [&cases[..], &[(cell, *otherwise)]].concat().into()
        }
        (4 | 5, ProofState::Choice { cases, .. }) => {
            edit(cases, pick, way == 0, |case| case.0 = cell)
        }
        (_, ProofState::Choice { cases, .. }) => {
            edit(cases, pick, false, |case| change(&mut case.1))
        }
        (2, ProofState::Pairing { rest, .. }) => *rest = (way > 0).then_some(target),
        (3, ProofState::Pairing { pairs, .. }) => {
            *pairs = [&pairs[..], &[[cell, other]]].concat().into()
        }
        (_, ProofState::Pairing { pairs, .. }) => {
            edit(pairs, pick, way == 0, |pair| pair[way % 2] = cell)
        }
        (2, ProofState::Regions(regions)) => {
            edit(regions, pick, way == 0, |region| region.1 = target)
        }
        (_, ProofState::Regions(regions)) => {
            edit(regions, pick, false, |region| region.0 = toggled(&region.0).into())
        }
        (_, ProofState::Distant(rest)) => *rest = target,
        (_, ProofState::Potential(sets)) => {
            edit(sets, pick, way == 0, |set| *set = toggled(set).into())
        }
    }
    ProofTable::new(table.frame(), start, entries, states).ok()?.on_board(board).ok()
}
