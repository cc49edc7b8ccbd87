//! A review in words.

use tictactoe_dfa::notation::Labels;
use tictactoe_dfa::{Game, Judgement, Mark, ReviewedMove};

use super::{words, worth};
use crate::cli::output::counted;

const LEGEND: &str = "\
The worth is the mover's. W, D and L are proven, with the plies if known; ~ is an estimate.
?? threw away a win or a draw (proven). ? looks doubtful (not proven).";

pub fn sign(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::Ok => "",
        Judgement::ThrewWin | Judgement::ThrewDraw => "??",
        Judgement::Doubtful => "?",
    }
}

/// Such as "threw away the draw: it did not block A3 (7). Better was A3 (7), ...".
pub fn remark(labels: Labels, found: &ReviewedMove) -> String {
    let what = match found.judgement {
        Judgement::Ok if found.is_proven => return "threw nothing away (proven).".to_owned(),
        Judgement::Ok => return "looks fine (not proven).".to_owned(),
        Judgement::ThrewWin => "threw away a win",
        Judgement::ThrewDraw => "threw away the draw",
        Judgement::Doubtful => "looks doubtful",
    };
    let why = found.why.as_ref().map(|why| format!(": it {why}")).unwrap_or_default();
    let (best, had) = (words::cell(labels, found.best), worth(found.had).text);
    format!("{what}{why}. Better was {best}, worth {had}: {}.", words::line(labels, &found.line))
}

/// A line for every move, and each side's totals.
pub fn summary(game: &Game, moves: &[ReviewedMove]) -> String {
    let (labels, count) = (game.labels(), counted(moves.len() as u64, "move"));
    let mut lines = vec![format!("{}: {count}.", game.variant())];
    for found in moves {
        let played = labels.name(found.cell) + sign(found.judgement);
        let remark = (found.judgement != Judgement::Ok).then(|| remark(labels, found));
        let (ply, mark, got) = (found.ply, found.mark, worth(found.got).text);
        let line = format!("{ply:>4}. {mark} {played:<6} {got:<5} {}", remark.unwrap_or_default());
        lines.push(line.trim_end().to_owned());
    }
    for mark in Mark::BOTH {
        let total = |judgement, noun| {
            let made = moves.iter().filter(|one| (one.mark, one.judgement) == (mark, judgement));
            counted(made.count() as u64, noun)
        };
        lines.push(format!(
            "{mark} threw away {} and {}, and made {}.",
            total(Judgement::ThrewWin, "win"),
            total(Judgement::ThrewDraw, "draw"),
            total(Judgement::Doubtful, "doubtful move")
        ));
    }
    lines.extend([game.turning_point(moves), LEGEND.to_owned()]);
    lines.join("\n")
}
