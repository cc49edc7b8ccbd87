//! Saying where a table fails. No claim rests on this.

use std::fmt;

use super::inference::{Keep, infer};
use super::{Breach, Judge, Needs, on_cell, on_line};
use crate::automaton::StateId;
use crate::automaton::proof::{Answer, ProofState, ProofTable, answer_to};
use crate::game::{Cell, Grid, Mark, Position, comma_separated};

/// The state at which a proof fails, and the rule that it breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub state: StateId,
    /// Its name in JSON.
    pub rule: &'static str,
    pub why: String,
    /// Moves from the start that lead there, without those for which any cell will do.
    pub moves: Vec<Cell>,
}

impl Flaw {
    pub(super) fn of(state: StateId, breach: Breach) -> Flaw {
        let (rule, why) = match breach {
            Breach::InputNeeded(cell) => {
                ("input_needed", format!("the answer to cell {cell} needs that cell itself"))
            }
            Breach::Overlap(cell) => ("overlap", format!("cell {cell} is not kept to one part")),
            Breach::PartAttacks => ("part_attacks", "one of its parts relies on a win".to_owned()),
            Breach::TooHeavy => ("too_heavy", "its potential is not below 1".to_owned()),
        };
        Flaw { state, rule, why, moves: Vec::new() }
    }

    pub(super) fn wrong_side(state: StateId) -> Flaw {
        let why =
            "Maker has to complete a set in every game, and Breaker can rely on none".to_owned();
        Flaw { state, rule: "wrong_side", why, moves: Vec::new() }
    }

    pub(super) fn out_of_reach(state: StateId, board: Grid) -> Flaw {
        let why = format!("it is no win that carries over to a board of {board}");
        Flaw { state, rule: "out_of_reach", why, moves: Vec::new() }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "state {} breaks the rule {}: {}", self.state, self.rule, self.why)?;
        if self.moves.is_empty() {
            Ok(())
        } else {
            write!(f, ", after {}", comma_separated(&self.moves))
        }
    }
}

/// Follows the needs that the start does not meet, down to the state that they come from.
pub(super) fn trace(table: &ProofTable, judge: &Judge, first: Mark, entry: Answer) -> Flaw {
    let Ok(Ok(inferred)) = infer(table, judge, Keep::All) else {
        let why = "the start does not meet its needs".to_owned();
        return Flaw { state: entry.target, rule: "start", why, moves: Vec::new() };
    };
    let needs = |answer: Answer| judge.answer(answer, &inferred[answer.target.index()]);
    let (mut board, mut moves) = (table.start_in_frame(first), Vec::new());
    let (mut state, mut answer) = (entry.target, entry);
    let unmet = loop {
        // Here the board does not meet the answer's needs.
        let is_taken = answer.reply.is_some_and(|cell| board.mark_at(cell) == Some(Mark::X));
        if is_taken || board.winner() == Some(Mark::X) {
            let (rule, why) = match is_taken {
                true => ("reply_taken", "the opponent has the cell that it replies with"),
                false => ("lost", "the opponent has completed a line"),
            };
            return Flaw { state, rule, why: why.to_owned(), moves };
        }
        if let Some(reply) = answer.reply.filter(|&cell| board.is_free(cell)) {
            board.put(reply, Mark::O);
            moves.push(reply);
        }
        state = answer.target;
        let unmet = Unmet::find(judge, &needs(Answer { reply: None, ..answer }), &board);
        let ProofState::Choice { cases, otherwise } = table.state(state) else { break unmet };
        let symmetries = table.symmetries();
        let next = |input: Cell| {
            let read = symmetries.source(answer.symmetry, input);
            answer_to(Some(read), cases, *otherwise).seen_through(symmetries, answer.symmetry)
        };
        let listed = cases.iter().map(|case| symmetries.apply(answer.symmetry, case.0));
        let suspects = unmet.cells.iter().copied().chain(listed).chain(board.free_cells().take(1));
        let fails = |&input: &Cell| {
            let mut after = board.clone();
            after.put(input, Mark::X);
            !judge.are_met(&needs(next(input)), &after, Mark::O)
        };
        let Some(input) = suspects.filter(|&cell| board.is_free(cell)).find(fails) else {
            break unmet;
        };
        answer = next(input);
        board.put(input, Mark::X);
        moves.push(input);
    };
    Flaw { state, rule: unmet.rule, why: unmet.why, moves }
}

struct Unmet {
    cells: Vec<Cell>,
    rule: &'static str,
    why: String,
}

impl Unmet {
    fn find(judge: &Judge, needs: &Needs, board: &Position) -> Unmet {
        let is_over = |&cell: &Cell| on_cell(board, cell, Mark::O) > judge.cell_limit(needs, cell);
        if let Some(cell) = board.grid().cells().find(is_over) {
            let why = match board.mark_at(cell) {
                Some(_) => format!("it counts on cell {cell}, which the opponent has"),
                None => format!("it counts on cell {cell} being the computer's"),
            };
            return Unmet { cells: vec![cell], rule: "cell_limit", why };
        }
        let is_over = |&id: &usize| on_line(board, id, Mark::O) > judge.line_limit(needs, id);
        let Some(open) = (0..board.lines().count()).find(is_over) else {
            let why = "it counts on the opponent having no more than two marks".to_owned();
            return Unmet { cells: Vec::new(), rule: "mark_limit", why };
        };
        let cells: Vec<Cell> = board.lines().get(open).to_vec();
        let why = format!("it does not stop the line {}", comma_separated(&cells));
        Unmet { cells, rule: "line_limit", why }
    }
}
