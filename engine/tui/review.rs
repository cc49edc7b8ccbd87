//! Stepping through a game, with a graph of the evaluation.

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};
use tictactoe_dfa::{Cell, Game, Judgement, Limits, Mark, ReviewedMove};

use super::board::BoardView;
use super::task::Inquiry;
use super::{input, palette};
use crate::view::review::{remark, sign};
use crate::view::{Ink, words, worth};

const KEYS: &str = "left, right step  n, p next and previous mistake  Enter try another  q back";
const GRAPH_WIDTH: u16 = 28;
/// The graph's rows on each side of its axis.
const HALF_HEIGHT: usize = 4;

pub struct Review {
    /// The game as far as the move that is shown.
    shown: Game,
    board: BoardView,
    moves: Inquiry<Vec<ReviewedMove>>,
}

fn is_marked(one: &ReviewedMove) -> bool {
    one.judgement != Judgement::Ok || one.is_turning_point
}

impl Review {
    pub fn start(game: &Game, limits: &Limits) -> Result<Review> {
        let ask = |game: &Game, limits: &Limits| game.review(limits).unwrap_or_default();
        let moves = Inquiry::start(game, &crate::review::brief(limits), ask)?;
        Ok(Review { shown: game.clone(), board: BoardView::new(game), moves })
    }

    fn moves(&self) -> &[ReviewedMove] {
        self.moves.answer().map_or(&[], Vec::as_slice)
    }

    fn mistakes(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.moves().iter().filter(|one| is_marked(one)).map(|one| one.ply)
    }

    /// Returns whether the review has come in just now. It opens at the turning point.
    pub fn poll(&mut self) -> Result<bool> {
        let is_new = self.moves.poll()?;
        if is_new {
            let turning_point = self.moves().iter().find(|one| one.is_turning_point);
            self.go_to(turning_point.map_or(usize::MAX, |one| one.ply));
        }
        Ok(is_new)
    }

    /// Returns whether the review stays open.
    pub fn press(&mut self, key: KeyEvent) -> bool {
        let ply = self.shown.history().len();
        let target = match (key.code, input::typed(key).map(|c| c.to_ascii_lowercase())) {
            (KeyCode::Esc, _) | (_, Some('q' | 'v')) => return false,
            (KeyCode::Left | KeyCode::Up, _) | (_, Some('h' | 'k')) => ply.checked_sub(1),
            (KeyCode::Right | KeyCode::Down, _) | (_, Some('l' | 'j' | ' ')) => Some(ply + 1),
            (KeyCode::Home, _) => Some(0),
            (KeyCode::End, _) => Some(usize::MAX),
            (_, Some('n')) => self.mistakes().find(|&other| other > ply),
            (_, Some('p')) => self.mistakes().rfind(|&other| other < ply),
            _ => None,
        };
        target.into_iter().for_each(|ply| self.go_to(ply));
        true
    }

    fn go_to(&mut self, ply: usize) {
        let Some(moves) = self.moves.answer() else { return };
        self.shown = self.shown.rewound().played_out();
        moves.iter().take(ply).try_for_each(|one| self.shown.play(one.cell)).ok();
        let focus = self.current().map(|one| if self.is_mistake() { one.best } else { one.cell });
        focus.into_iter().for_each(|cell| self.board.go_to(cell));
    }

    fn current(&self) -> Option<&ReviewedMove> {
        self.moves().get(self.shown.history().len().checked_sub(1)?)
    }

    /// The number of the move that is shown, and the best one in its place.
    pub fn shown_move(&self) -> Option<(usize, Cell)> {
        self.current().map(|one| (one.ply, one.best))
    }

    fn is_mistake(&self) -> bool {
        self.current().is_some_and(is_marked)
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let (one_line, rest) = (Constraint::Length(1), Constraint::Fill(1));
        let [title, body, message, keys] =
            Layout::vertical([one_line, rest, Constraint::Length(3), one_line]).areas(frame.area());
        let beside = if body.width >= 2 * GRAPH_WIDTH { GRAPH_WIDTH + 2 } else { 0 };
        // The cursor shows the better move.
        let (room, has_cursor) = (Rect { width: body.width - beside, ..body }, self.is_mistake());
        let taken = self.board.draw(frame, room, &self.shown, None, has_cursor);
        if beside > 0 && !self.moves().is_empty() {
            let area = Rect { x: taken + 2, width: body.width - taken - 2, ..body };
            frame.render_widget(self.graph(area.width.into()), area);
        }
        let (labels, ply) = (self.shown.labels(), self.shown.history().len());
        let (heading, told) = match (self.moves.answer(), self.current()) {
            (None, _) => ("Review".to_owned(), "Going through the game...".to_owned()),
            (Some(moves), current) => (
                format!("Review: move {ply} of {}", moves.len()),
                current.map_or("The start.".to_owned(), |one| {
                    let (played, got) = (words::cell(labels, one.cell), worth(one.got).text);
                    let turn = one.is_turning_point.then(|| self.shown.turning_point(moves));
                    let (remark, turn) = (remark(labels, one), turn.unwrap_or_default());
                    format!("{}'s {played}, worth {got}, {remark} {turn}", one.mark)
                }),
            ),
        };
        frame.render_widget(Line::from(heading).bold(), title);
        frame.render_widget(Paragraph::new(told).wrap(Wrap { trim: true }), message);
        frame.render_widget(Line::from(KEYS).dim(), keys);
    }

    /// A bar for each move: up where X stands better, down where O does.
    fn graph(&self, width: usize) -> Text<'static> {
        let (all, ply) = (self.moves(), self.shown.history().len());
        let each = (width / all.len()).clamp(1, 3);
        let count = all.len().min(width / each);
        let moves = &all[ply.saturating_sub(count / 2).min(all.len() - count)..][..count];
        let bars = |mark: Mark, row: usize| {
            let bar = |one: &ReviewedMove| {
                let lead = if mark == Mark::X { one.balance() } else { -one.balance() };
                let halves = (lead * 2.0 * HALF_HEIGHT as f64).round() as isize - 2 * row as isize;
                [" ", ["▄", "▀"][mark.index()], "█"][halves.clamp(0, 2) as usize].repeat(each)
            };
            let text: String = moves.iter().map(bar).collect();
            Line::from(Span::styled(text, palette::ink(Ink::Mark(mark))))
        };
        let under = |text: &dyn Fn(&ReviewedMove) -> &'static str| {
            Line::from(String::from_iter(moves.iter().map(|m| format!("{:^each$.each$}", text(m)))))
        };
        let mut lines = vec![Line::from("X wins").dim()];
        lines.extend((0..HALF_HEIGHT).rev().map(|row| bars(Mark::X, row)));
        lines.push(Line::from("─".repeat(count * each)).dim());
        lines.extend((0..HALF_HEIGHT).map(|row| bars(Mark::O, row)));
        lines.push(Line::from("O wins").dim());
        lines.push(under(&|one| sign(one.judgement)).bold());
        lines.push(under(&|one| if one.ply == ply { "^" } else { "" }).bold());
        lines.into()
    }
}
