//! Beside the board: the players and their score, the automaton, the variations and the moves.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use tictactoe_dfa::{Cell, Game, Mark, Step};

use super::palette;
use super::state::State;
use crate::view::{Ink, words};

pub const WIDTH: u16 = 28;
const MOST_VARIATIONS: usize = 3;

pub fn draw(frame: &mut Frame, area: Rect, state: &State) {
    let (session, tally) = (&state.session, state.series.score(&state.session));
    let mut lines = vec![Line::from("Score").bold()];
    for mark in Mark::BOTH {
        let player =
            Span::from(format!(" {:>3}  {}", tally.wins(mark), words::player(session, mark)));
        lines.push(Line::from(vec![inked(mark, mark.to_string()), player]));
    }
    lines.push(format!("= {:>3}  drawn", tally.draws).into());
    for mark in Mark::BOTH.into_iter().filter(|&mark| session.has_table(mark)) {
        lines.extend([Line::default(), Line::from(format!("{mark}'s automaton")).bold()]);
        lines.extend(automaton(session.step(mark)).map(Line::from));
    }
    if !session.variations().is_empty() {
        lines.extend([Line::default(), Line::from("Variations; w switches").bold()]);
        let first = session.variations().iter().take(MOST_VARIATIONS);
        lines.extend(first.map(|moves| variation(session.game(), moves)));
    }
    lines.extend([Line::default(), Line::from("Moves").bold()]);
    lines
        .extend(latest_moves(session.game(), usize::from(area.height).saturating_sub(lines.len())));
    frame.render_widget(Text::from(lines), area);
}

fn automaton(step: Option<Step>) -> [String; 2] {
    let Some(Step { from, to, state, is_free, .. }) = step else {
        return ["the game has left the table".to_owned(), "moves come from search".to_owned()];
    };
    let arrival = from.map_or("start".to_owned(), |(from, input)| format!("({from}) --{input}"));
    let reply = state.reply.map(|cell| format!("plays {cell}"));
    let reply = reply.or(is_free.then(|| "plays any cell".to_owned()));
    let ending = state.ending.map(|ending| ending.name().to_owned());
    let output: Vec<String> = reply.into_iter().chain(ending).collect();
    let output = if output.is_empty() { "waits".to_owned() } else { output.join(", ") };
    [format!("{arrival}--> ({to})"), format!("state {to} {output}")]
}

/// From where it leaves the game.
fn variation(game: &Game, moves: &[Cell]) -> Line<'static> {
    let shared = moves.iter().zip(game.history()).take_while(|(a, b)| a == b).count();
    format!("{:>4}. {}", shared + 1, words::line(game.labels(), &moves[shared..])).into()
}

/// As many of the last moves as fit in so many rows, two to a row.
fn latest_moves(game: &Game, rows: usize) -> Vec<Line<'static>> {
    let entry = |ply: usize| {
        let (mark, cell) = (game.mover_at(ply), game.history()[ply]);
        [
            Span::from(format!("{:>4}. ", ply + 1)).dim(),
            inked(mark, format!("{mark} {:<5}", game.labels().name(cell))),
        ]
    };
    let (plies, pairs) = (game.history().len(), game.history().len().div_ceil(2));
    let row = |pair: usize| (2 * pair..plies.min(2 * pair + 2)).flat_map(entry).collect();
    (pairs.saturating_sub(rows)..pairs).map(row).collect()
}

fn inked(mark: Mark, text: String) -> Span<'static> {
    Span::styled(text, palette::ink(Ink::Mark(mark)))
}
