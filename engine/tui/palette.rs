//! The full screen's colours, which `NO_COLOR` turns off.

use anstyle::Effects;
use ratatui::style::{Color, Modifier, Style};
use tictactoe_dfa::{Assessment, Value};

use crate::view::Ink;

/// An ink as line mode shows it.
pub fn ink(ink: Ink) -> Style {
    let ansi = ink.style();
    let effects = [
        (Effects::BOLD, Modifier::BOLD),
        (Effects::DIMMED, Modifier::DIM),
        (Effects::UNDERLINE, Modifier::UNDERLINED),
        (Effects::INVERT, Modifier::REVERSED),
    ];
    let shown = effects.into_iter().filter(|&(effect, _)| ansi.get_effects().contains(effect));
    let style = Style::new().add_modifier(shown.map(|(_, modifier)| modifier).collect());
    match ansi.get_fg_color() {
        Some(anstyle::Color::Ansi(color)) if has_color() => {
            style.fg(Color::Indexed(anstyle::Ansi256Color::from_ansi(color).index()))
        }
        _ => style,
    }
}

/// A proven value fills its cell; an estimate colours only its figure.
pub fn tint(assessment: Assessment) -> Style {
    let filled = |color| Style::new().fg(Color::Black).bg(color);
    match assessment {
        _ if !has_color() => Style::new(),
        Assessment::Proven(Value::Win { .. }) => filled(Color::Green),
        Assessment::Proven(Value::Draw) => filled(Color::Yellow),
        Assessment::Proven(Value::Loss { .. }) => filled(Color::Magenta),
        Assessment::Estimated(guess) if guess.expected() > 0.05 => ink(Ink::Good),
        Assessment::Estimated(guess) if guess.expected() < -0.05 => ink(Ink::Bad),
        Assessment::Estimated(_) => ink(Ink::Faint),
    }
}

fn has_color() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
