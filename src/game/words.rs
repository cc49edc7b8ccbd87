//! A game's rules and its end, as sentences for the people who play it.

use super::nested::{DrawnBoards, NestedRules, Nesting, Tiebreak, WonBoards};
use super::{Cell, FiveRule, Game, Kind, Outcome, Position, Rules, Variant};

/// More sets than this are not read out.
const MOST_SETS_NAMED: usize = 12;

impl Game {
    /// How to play it, for someone who has never seen it.
    pub fn rules_in_words(&self) -> String {
        let rules = match self.variant() {
            Variant::Nested(rules) => return nested_rules(rules),
            Variant::Line(rules) => rules,
        };
        let goal = match (rules.listed_sets(), rules.is_misere() || rules.is_maker_breaker()) {
            (Some(_), true) => String::new(),
            (Some(_), false) => " Whoever takes all the cells of a set wins.".to_owned(),
            (None, false) if !rules.is_club() => {
                format!(" {} in a row win: across, down or diagonally.", rules.win())
            }
            (None, _) => {
                format!(" A line is {} in a row: across, down or diagonally.", rules.win())
            }
        };
        let unusual = self.unusual_rules().map(|rules| format!(" {rules}")).unwrap_or_default();
        format!("The sides take turns to mark a free cell.{goal}{unusual}")
    }

    /// What is not as in plain k-in-a-row; `None` for that, and for a nested game.
    pub fn unusual_rules(&self) -> Option<String> {
        let position = self.position().filter(|position| !position.rules().is_plain())?;
        let (rules, line) = (position.rules(), line_or_set(position.rules()));
        let named =
            |sets: &[Vec<Cell>]| Vec::from_iter(sets.iter().map(|set| self.names(set))).join(", ");
        let sentences = [
            (rules.grid().layers() > 1).then(|| {
                format!("The {} layers are side by side, and a {line} may run through them.", rules.grid().layers())
            }),
            rules.wraps().then(|| "Lines run on round the edges.".to_owned()),
            rules.listed_sets().filter(|sets| sets.len() <= MOST_SETS_NAMED).map(|sets| format!("The sets are {}.", named(sets))),
            match position.breaker() {
                Some(breaker) if rules.is_misere() => Some(format!(
                    "{} loses if it completes a {line}, and wins if it never does.",
                    breaker.other()
                )),
                Some(breaker) => Some(format!(
                    "{} wins by completing a {line}, and {breaker} by blocking them all.",
                    breaker.other()
                )),
                None => rules.is_misere().then(|| format!("Whoever completes a {line} loses.")),
            },
            five_rule(position),
            rules.marks().map(|marks| {
                format!("Each side keeps its last {marks} marks; the dimmed one goes with the next move.")
            }),
        ];
        Some(Vec::from_iter(sentences.into_iter().flatten()).join(" "))
    }

    /// Such as "X wins with A1 B2 C3."; `None` while play goes on.
    pub fn ending(&self) -> Option<String> {
        let Outcome::Win(winner) = self.outcome()? else {
            return Some(format!("A draw: {}.", self.why_drawn()));
        };
        let (cells, loser) = (self.winning_cells(), winner.other());
        let rules = match self.variant() {
            Variant::Line(rules) => rules,
            Variant::Nested(_) if cells.is_empty() => {
                return Some(format!(
                    "{winner} wins with more boards, since nobody has three in a line."
                ));
            }
            Variant::Nested(_) => {
                return Some(format!("{winner} wins with three boards in a line."));
            }
        };
        let line = match cells[..] {
            [first, _, _, _, _, _, _, _, _, .., last] if rules.has_plain_lines() => {
                format!(
                    "the line from {} to {}",
                    self.labels().name(first),
                    self.labels().name(last)
                )
            }
            _ => self.names(&cells),
        };
        Some(match (rules.is_misere(), cells.is_empty()) {
            (false, false) => format!("{winner} wins with {line}."),
            (false, true) if rules.is_club() => {
                format!("{winner} wins, since every free cell is forbidden to {loser}.")
            }
            (false, true) => format!("{winner} wins: it has blocked every {}.", line_or_set(rules)),
            (true, false) => format!("{winner} wins, since {loser} has completed {line}."),
            (true, true) => {
                format!("{winner} wins, since {loser} has blocked every {}.", line_or_set(rules))
            }
        })
    }

    fn why_drawn(&self) -> String {
        match self.kind() {
            Kind::Line(position) if position.rules().loops() => match self.history().len() {
                Position::MAX_PLIES.. => {
                    format!("the game has lasted {} plies", Position::MAX_PLIES)
                }
                _ => "this position has stood three times".to_owned(),
            },
            _ if self.played_out().outcome().is_some() => "no move is left".to_owned(),
            _ => "neither side can complete a line any more".to_owned(),
        }
    }

    fn names(&self, cells: &[Cell]) -> String {
        Vec::from_iter(cells.iter().map(|&cell| self.labels().name(cell))).join(" ")
    }
}

fn nested_rules(rules: NestedRules) -> String {
    let game = match rules.nesting {
        Nesting::Ultimate => {
            "Three in a row win a small board, and three boards in a line win the game. The cell \
             that you take sends the other side to the board in that place."
        }
        Nesting::Strategic => {
            "Three in a row win a small board, three of those a large one, and three of those the \
             game. The small board and the cell that you take send the other side to the large and \
             the small board in those places."
        }
    };
    let won = match rules.won_boards {
        WonBoards::Closed => "If that is won or full, the choice is free.",
        WonBoards::Open => "A won board is still played in; if it is full, the choice is free.",
    };
    let is_shared = rules.drawn_boards == DrawnBoards::Both;
    let drawn = if is_shared { " A drawn board counts for both." } else { "" };
    let has_tiebreak = rules.tiebreak == Tiebreak::Boards;
    let tiebreak =
        if has_tiebreak { " Without a line, the side with more boards wins." } else { "" };
    format!("{game} {won}{drawn}{tiebreak}")
}

fn five_rule(position: &Position) -> Option<String> {
    let shut = "unless the other side's marks shut both ends";
    Some(match position.rules().five_rule() {
        FiveRule::Freestyle => return None,
        FiveRule::Standard => "Exactly five in a row win; six or more do not.".to_owned(),
        FiveRule::Caro => format!("Exactly five in a row win, {shut}."),
        FiveRule::CaroOverline => format!("Six or more in a row win, and so do five, {shut}."),
        FiveRule::Renju => format!(
            "{} is Black, and may not make a double three, a double four or six in a row. Such points are marked.",
            position.black()?
        ),
    })
}

fn line_or_set(rules: Rules) -> &'static str {
    if rules.listed_sets().is_some() { "set" } else { "line" }
}
