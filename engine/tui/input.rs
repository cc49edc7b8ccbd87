//! What keys and clicks mean.

use ratatui::crossterm::event::{
    KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use tictactoe_dfa::{Grid, parse_cell};

use crate::command::Command;

pub const KEYS: &str =
    "Enter play  : type  u undo  i hint  t tint  s save  g resign  ? help  q quit";
pub const FEW_KEYS: &str = "? help  q quit";

pub const HELP: &str = "\
arrows, h j k l   move the cursor; with Shift, by half a screen
Enter, Space      play the cell; or click it
B2 or 5, Enter    play a cell by its name
:                 type any cell or a command, such as view K40
u, r              undo and redo
w                 go to a variation, a line of play that you left
i                 a hint, and why
v                 step through the game, with a review
t                 tint each free cell by its value
s                 save a record
g                 give this game up
p                 pause the computer
n                 play again
q                 quit

(X) is the last move, [X] the winning line, * a cell open to you,
# a forbidden point.
Any key goes back to the game.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Do(Command),
    /// Move the cursor right and down.
    Step(isize, isize),
    /// Play the cell under the cursor.
    Choose,
    Click(Position),
    /// Open the command line, with this much typed.
    Type(String),
    OfferResignation,
    Tint,
    Pause,
    PlayAgain,
}

pub fn is_interrupt(key: KeyEvent) -> bool {
    key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
}

/// The character that a key types, unless it is a shortcut such as Ctrl-S.
pub fn typed(key: KeyEvent) -> Option<char> {
    // Windows reports AltGr as both of them.
    let [control, alt] =
        [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|m| key.modifiers.contains(m));
    key.code.as_char().filter(|_| control == alt)
}

/// The start of a coordinate, if a digit follows a key that is also a column's letter.
pub fn coordinate(grid: Grid, before: Option<char>, key: KeyEvent) -> Option<String> {
    let (letter, digit) = (before?, typed(key).filter(char::is_ascii_digit)?);
    parse_cell(grid, &format!("{letter}1")).ok().filter(|_| letter.is_ascii_alphabetic())?;
    Some(format!("{letter}{digit}"))
}

pub fn key(key: KeyEvent) -> Option<Action> {
    let is_shifted = key.modifiers.contains(KeyModifiers::SHIFT);
    let go = |right, down| match is_shifted {
        true => Action::Do(Command::Pan(right, down)),
        false => Action::Step(right, down),
    };
    Some(match (key.code, typed(key).map(|letter| letter.to_ascii_lowercase())) {
        (KeyCode::Left, _) | (_, Some('h')) => go(-1, 0),
        (KeyCode::Right, _) | (_, Some('l')) => go(1, 0),
        (KeyCode::Up, _) | (_, Some('k')) => go(0, -1),
        (KeyCode::Down, _) | (_, Some('j')) => go(0, 1),
        (KeyCode::PageUp, _) => Action::Do(Command::Pan(0, -1)),
        (KeyCode::PageDown, _) => Action::Do(Command::Pan(0, 1)),
        (KeyCode::Enter, _) | (_, Some(' ')) => Action::Choose,
        (KeyCode::F(1), _) | (_, Some('?')) => Action::Do(Command::Help),
        (_, Some('u')) => Action::Do(Command::Undo),
        (_, Some('r')) => Action::Do(Command::Redo),
        (_, Some('w')) => Action::Do(Command::Variation),
        (_, Some('i')) => Action::Do(Command::Hint),
        (_, Some('v')) => Action::Do(Command::Review),
        (_, Some('g')) => Action::OfferResignation,
        (_, Some('q')) => Action::Do(Command::Quit),
        (_, Some('y')) => Action::Do(Command::Yes),
        (_, Some('s')) => Action::Type("save ".to_owned()),
        (_, Some(':')) => Action::Type(String::new()),
        (_, Some('t')) => Action::Tint,
        (_, Some('p')) => Action::Pause,
        (_, Some('n')) => Action::PlayAgain,
        (_, Some(first @ ('1'..='9' | 'a'..='z'))) => Action::Type(first.to_string()),
        _ => return None,
    })
}

pub fn mouse(mouse: MouseEvent) -> Option<Action> {
    Some(match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => {
            Action::Click(Position::new(mouse.column, mouse.row))
        }
        MouseEventKind::ScrollUp => Action::Step(0, -1),
        MouseEventKind::ScrollDown => Action::Step(0, 1),
        MouseEventKind::ScrollLeft => Action::Step(-1, 0),
        MouseEventKind::ScrollRight => Action::Step(1, 0),
        _ => return None,
    })
}
