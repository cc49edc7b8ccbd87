//! The sentences that tell people about a game.

use std::path::Path;

use tictactoe_dfa::notation::Labels;
use tictactoe_dfa::playing::{Choice, Concession, Duty, Mistake, Seat, Session, Tally};
use tictactoe_dfa::{Cell, Game, Mark, Outcome, Record, Step, Value};

use super::face::MAX_NUMBERED;

pub const PLAY_AGAIN_CHOICES: &str =
    "the game is over; type y to play again or n to leave, or review, undo, or save FILE";
pub const NO_VARIATION: &str = "there is no variation; undo, and try another move";
const SWAP2: &str = "Swap2: one player places three stones. The other takes a side, or adds two and leaves the choice.";
pub const HINT_IS_FOR_LATER: &str = "a hint is for a move, once the sides are chosen";
pub const NOTHING_TO_UNDO: &str = "there is no move of yours to undo";
pub const NOTHING_TO_REDO: &str = "there is nothing to redo";

/// A coordinate, with the cell's number on a board that shows numbers.
pub fn cell(labels: Labels, cell: Cell) -> String {
    if labels.grid().area() <= MAX_NUMBERED {
        format!("{} ({cell})", labels.name(cell))
    } else {
        labels.name(cell)
    }
}

/// The side to move, with its role if the sides have different ones.
pub fn mover(game: &Game) -> String {
    match game.position().and_then(|position| position.breaker()) {
        Some(breaker) if breaker == game.to_move() => format!("{breaker} (Breaker)"),
        Some(breaker) => format!("{} (Maker)", breaker.other()),
        None => game.to_move().to_string(),
    }
}

/// A line of play, by coordinates.
pub fn line(labels: Labels, moves: &[Cell]) -> String {
    moves.iter().map(|&cell| labels.name(cell)).collect::<Vec<_>>().join(" ")
}

/// Such as "you", "a person" or "the computer (best)".
pub fn player(session: &Session, mark: Mark) -> String {
    match session.seat(mark) {
        Seat::Human if session.is_human(mark.other()) => "a person".to_owned(),
        Seat::Human => "you".to_owned(),
        Seat::Computer(level) => format!("the computer ({level})"),
        outside => outside.to_string(),
    }
}

pub fn seating(session: &Session) -> String {
    format!("X: {}. O: {}.", player(session, Mark::X), player(session, Mark::O))
}

pub fn who_starts(game: &Game, was_drawn: bool) -> String {
    match game.history().len() {
        0 if was_drawn => format!("Drawn at random: {} moves first.", game.to_move()),
        0 => format!("{} moves first.", game.to_move()),
        moves => format!("Resumed after move {moves}."),
    }
}

/// What might surprise the players as a game starts, or resumes from `record`.
pub fn notes(session: &Session, record: Option<&Record>, is_saved: bool) -> Vec<String> {
    let (marks, first) = (Mark::BOTH.into_iter(), session.game().mover_at(0));
    let mut notes = Vec::from_iter(session.game().unusual_rules());
    notes.extend(session.duty().map(|_| SWAP2.to_owned()));
    notes.extend(marks.filter(|&mark| session.lacks_automaton(mark)).map(|mark| {
        let remedy = first.other().to_string().to_lowercase();
        format!("{mark} plays without its table, which has no games that {first} starts; try --first {remedy}.")
    }));
    let Some(record) = record else { return notes };
    let unseated = Mark::BOTH.into_iter().filter(|mark| record.unseated[mark.index()].is_some());
    for mark in unseated.filter(|&mark| !matches!(session.seat(mark), Seat::Exec(_))) {
        let flag = mark.to_string().to_lowercase();
        notes.push(format!(
            "An outside program played {mark}; to seat it again, give --{flag} exec:COMMAND."
        ));
    }
    if !is_saved && session.outcome().is_none() {
        notes.push("New moves reach the file only if you save.".to_owned());
    }
    notes
}

/// For the move just made.
pub fn played(session: &Session, played: Cell) -> String {
    let (mark, name) = (session.game().to_move().other(), cell(session.game().labels(), played));
    match session.duty() {
        Some(_) => format!("An {mark} is placed at {name}."),
        None => format!("{mark} plays {name}."),
    }
}

/// `command` is `undo`, `redo` or `variation`.
pub fn rewound(game: &Game, command: &str) -> String {
    match (game.history().len(), command) {
        (0, _) => "Back at the start.".to_owned(),
        (moves, "undo") => format!("Back to move {moves}."),
        (moves, "redo") => format!("Forward to move {moves}."),
        (moves, _) => format!("In another variation, at move {moves}."),
    }
}

/// Such as "X to move, in the centre board".
pub fn turn(session: &Session) -> String {
    let (game, actor) = (session.game(), session.actor());
    let (black, white) = (game.first(), game.first().other());
    match session.duty() {
        Some(Duty::Place(1)) => format!("{actor} to place one more stone, an {}", game.to_move()),
        Some(Duty::Place(count)) => {
            format!("{actor} to place {count} stones, an {} next", game.to_move())
        }
        Some(Duty::Choose { may_add }) => {
            let more = if may_add { ", or more (two stones)" } else { "" };
            format!("{actor} to choose black (now {black}) or white (now {white}){more}")
        }
        None => {
            let area = game.restriction().map(|area| format!(", in {area}")).unwrap_or_default();
            format!("{actor} to move{area}")
        }
    }
}

/// `first` is the mark that the first stone had before the choice.
pub fn chose(game: &Game, mark: Mark, choice: Choice, first: Mark) -> String {
    let change =
        if game.first() == first { "" } else { " The stones change hands, and so their marks." };
    match choice {
        Choice::TwoMore => format!("{mark} will place two more stones."),
        side => format!("{mark} takes {}.{change}", side.name()),
    }
}

pub fn step(step: Step) -> String {
    let arrival = match step.from {
        Some((from, input)) => format!("state {from} --{input}--> state {}", step.to),
        None => format!("starts in state {}", step.to),
    };
    let reply = step.state.reply.map(|cell| format!(", plays {cell}")).unwrap_or_default();
    let ending =
        step.state.ending.map(|ending| format!(" ({})", ending.name())).unwrap_or_default();
    let free = if step.is_free { ", may play any free cell" } else { "" };
    let whose = if step.is_improvised { ", in a proof made for this game" } else { "" };
    arrival + &reply + free + &ending + whose
}

pub fn gap(mark: Mark) -> String {
    format!("The table has a gap here, with no legal move for {mark}; it goes on by search.")
}

pub fn hint(labels: Labels, (hinted, why): &(Cell, String)) -> String {
    format!("Hint: {} {why}.", cell(labels, *hinted))
}

pub fn saved(path: &Path) -> String {
    let name = path.to_string_lossy();
    let quote = if name.contains(' ') { "\"" } else { "" };
    format!("Saved to {name}; resume it with: engine --load {quote}{name}{quote}")
}

pub fn concession(concession: &Concession) -> String {
    match concession {
        Concession::Resigned(mark) => format!("{mark} resigns"),
        Concession::Forfeited(mark, reason) => format!("{mark} forfeits: {reason}"),
        Concession::Drawn => "A draw is agreed".to_owned(),
    }
}

/// How a finished game ended.
pub fn ending(session: &Session) -> String {
    let how = match session.concession() {
        Some(ended) => {
            let winner = ended.loser().map(|loser| format!(" {} wins.", loser.other()));
            format!("{}.{}", concession(ended), winner.unwrap_or_default())
        }
        None => session.game().ending().unwrap_or_default(),
    };
    match session.outcome() {
        Some(Outcome::Win(winner)) if session.is_human(winner) => format!("{how} Congratulations!"),
        _ => how,
    }
}

pub fn score(session: &Session, tally: Tally) -> String {
    let side = |mark| {
        if session.is_human(mark) && !session.is_human(Mark::other(mark)) {
            format!("{mark} (you)")
        } else {
            mark.to_string()
        }
    };
    let [x, o] = Mark::BOTH.map(|mark| format!("{} {}", side(mark), tally.wins(mark)));
    format!("Score: {x}, {o}, draws {}.", tally.draws)
}

/// The side of a person who has lost.
pub fn beaten_person(session: &Session) -> Option<Mark> {
    let Outcome::Win(winner) = session.outcome()? else { return None };
    Some(winner.other()).filter(|&loser| session.is_human(loser))
}

/// For a person who has lost on a solved board: the move that lost, and what would have held.
pub fn lesson(session: &Session) -> Option<String> {
    let loser = beaten_person(session)?;
    let mistakes = session.game().mistakes()?;
    let last_turn = mistakes
        .iter()
        .rev()
        .find(|found| found.mark == loser && matches!(found.got, Value::Loss { .. }));
    let is_lost = |found: &&Mistake| mistakes.last() == Some(found);
    match last_turn.filter(is_lost) {
        Some(found) => {
            Some(format!("{loser} lost the game with {}.", mistake(session.game().labels(), found)))
        }
        None if session.concession().is_none() => Some(format!(
            "No move of {loser}'s was to blame: this game is a forced win for {} from its start.",
            loser.other()
        )),
        None => None,
    }
}

/// Such as "move 2, B1 (2); A1 (1) or C1 (3) would have held the draw".
pub fn mistake(labels: Labels, mistake: &Mistake) -> String {
    let better: Vec<String> =
        mistake.better.iter().take(4).map(|&better| cell(labels, better)).collect();
    let better = match &better[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => better.concat(),
    };
    let kept = if mistake.had == Value::Draw { "held the draw" } else { "won" };
    format!(
        "move {}, {}; {better} would have {kept}",
        mistake.history.len() + 1,
        cell(labels, mistake.played)
    )
}
