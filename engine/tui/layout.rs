//! One frame: a title, the board with its panel, and what is going on.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::screen::{FullScreen, Mode};
use super::state::State;
use super::{board, input, panel};
use crate::view::{Picture, words};

/// The panel gives way unless it leaves room for all of a board this wide,
const WIDEST_WHOLE: usize = 16;
/// or for so many columns of a wider one.
const LEAST_COLUMNS: usize = 12;
const GAP: u16 = 3;

pub fn draw(frame: &mut Frame, screen: &mut FullScreen) {
    let FullScreen { state, board, mode, review, .. } = screen;
    if let Some(review) = review {
        return review.draw(frame);
    }
    if *mode == Mode::Help {
        return frame.render_widget(Paragraph::new(input::HELP), frame.area());
    }
    let rows =
        [1, 0, 2, 1, 1].map(|n| if n == 0 { Constraint::Fill(1) } else { Constraint::Length(n) });
    let [title, body, message, status, keys] = Layout::vertical(rows).areas(frame.area());
    let game = state.session.game();
    let left = usize::from(body.width.saturating_sub(GAP + panel::WIDTH));
    let columns = Picture::window(game, Some((left, usize::MAX)), None).columns().len();
    let needed = Some(game.grid().columns()).filter(|&width| width <= WIDEST_WHOLE);
    let beside = if columns >= needed.unwrap_or(LEAST_COLUMNS) { GAP + panel::WIDTH } else { 0 };
    let room = Rect { width: body.width - beside, ..body };
    let taken = board.draw(frame, room, game, state.values(), !state.is_over());
    if beside > 0 {
        panel::draw(frame, Rect { x: taken + GAP, width: body.width - taken - GAP, ..body }, state);
    }
    let part = board.part().map(|part| format!("   {part}")).unwrap_or_default();
    frame.render_widget(Line::from(vec![game.variant().to_string().bold(), part.dim()]), title);
    frame.render_widget(Paragraph::new(state.message.as_str()).wrap(Wrap { trim: true }), message);
    let has_room = usize::from(keys.width) >= input::KEYS.len();
    frame.render_widget(
        Line::from(if has_room { input::KEYS } else { input::FEW_KEYS }).dim(),
        keys,
    );
    match mode {
        Mode::Typing(typed) => {
            let line = Line::from(format!("> {typed}"));
            let width = u16::try_from(line.width()).unwrap_or(u16::MAX);
            let hidden = width.saturating_sub(status.width.saturating_sub(1));
            frame.render_widget(Paragraph::new(line).scroll((0, hidden)), status);
            frame.set_cursor_position((width - hidden, status.y));
        }
        Mode::Leaving => {
            let question = "Leave this game unfinished? y leaves, s saves it, any other key stays.";
            frame.render_widget(Line::from(question).bold(), status);
        }
        Mode::Resigning => {
            let question = "Give this game up? y resigns, any other key plays on.";
            frame.render_widget(Line::from(question).bold(), status);
        }
        _ => frame.render_widget(situation(state, game.labels().name(board.cursor())), status),
    }
}

fn situation(state: &State, cursor: String) -> Line<'static> {
    let turn = match () {
        () if state.is_over() => {
            "n plays again, v reviews the game, u takes it back, q quits.".to_owned()
        }
        () if state.is_persons_turn() => format!("{}: {cursor}", words::turn(&state.session)),
        () if state.is_paused => "Paused; p goes on.".to_owned(),
        () => return Line::from(format!("{} is thinking...", state.session.actor())).bold(),
    };
    let tint = match state.values() {
        Some(_) => board::LEGEND,
        None if state.is_tinted && !state.is_over() && state.session.duty().is_none() => {
            "Working out the values..."
        }
        None => "",
    };
    Line::from(vec![turn.bold(), "   ".into(), tint.dim()])
}
