//! A table of either kind: making, checking, stepping and printing it.

use std::path::Path;

use super::{Grade, Limits, refusal};
use crate::analysis::explain::{self, Located};
use crate::analysis::{Place, grading, listing, solved};
use crate::automaton::export::{self, Format, svg};
use crate::automaton::{AnyTable, FormatError, LoadError, StateId, Table};
use crate::check::Judged;
use crate::check::proof::Claim;
use crate::game::{Cell, InputError, Mark, Position, Rules};
use crate::import;
use crate::play::class;
use crate::solve::Solution;
use crate::system::{file, text};
use crate::tabulate;
use crate::tabulate::proof::{Plan, Work};

/// A plain table or a proof table. The computer is O. It is well formed; [`Strategy::verify`] judges it.
///
/// ```
/// use tictactoe_dfa::{Claim, Limits, Mark, Position, Rules, Strategy, parse_cell};
///
/// let rules = Rules::new("5".parse()?, 4)?;
/// let table = Strategy::from_bytes(&Strategy::prove(rules, &Limits::default())?.to_bytes())?;
/// assert_eq!(table.verify()?, [Some(Claim::NeverLoses); 2]);
///
/// let mut game = Position::new(rules, Mark::X);
/// game.play(parse_cell(rules.grid(), "c3")?)?;
/// let (_state, reply) = table.step(&game).ok_or("every move has an answer")?;
/// game.play(reply.ok_or("the centre needs a real one")?)?;
/// assert!(table.export("states", None)?.contains("any other cell"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy(pub(super) AnyTable);

impl From<Table> for Strategy {
    fn from(table: Table) -> Strategy {
        Strategy(AnyTable::Plain(table))
    }
}

impl Strategy {
    /// The complete, optimal plain table. A board that does not fit in memory is refused at once.
    pub fn generate(rules: Rules) -> Result<Strategy, InputError> {
        Ok(tabulate::complete(&Solution::new(rules, &|_| ()).map_err(refusal)?, None).into())
    }

    /// A proof table: a draw in both starting orders, or the first player's win.
    pub fn prove(rules: Rules, limits: &Limits) -> Result<Strategy, InputError> {
        let table = tabulate::proof::of_board(rules, &limits.for_proofs());
        let unproven = || refusal(format!("{rules} is not proven within the limits"));
        Strategy(AnyTable::Proof(table.ok_or_else(unproven)?)).verified()
    }

    /// The name of the file of each part of a long proof; the first is part 1.
    pub fn part_names(rules: Rules) -> Vec<String> {
        (1..=Plan::new(rules).parts().len()).map(Plan::file_name).collect()
    }

    /// One part of a long proof, checked. It can be made on any machine.
    pub fn prove_part(
        rules: Rules,
        number: usize,
        limits: &Limits,
    ) -> Result<Strategy, InputError> {
        let (plan, budget) = (&Plan::new(rules), &limits.for_proofs());
        let part = Work { plan, folder: None, budget }.part(number).map_err(refusal)?;
        Ok(Strategy(AnyTable::Proof(part)))
    }

    /// Checks the parts in `folder`, makes and saves those that are missing, and joins them.
    pub fn prove_in_parts(
        rules: Rules,
        folder: &Path,
        limits: &Limits,
    ) -> Result<Strategy, InputError> {
        let (plan, budget) = (&Plan::new(rules), &limits.for_proofs());
        let whole = Work { plan, folder: Some(folder), budget }.whole(&|_| ()).map_err(refusal)?;
        Strategy(AnyTable::Proof(whole)).verified()
    }

    fn verified(self) -> Result<Strategy, InputError> {
        self.verify().map(|_| self)
    }

    pub fn load(path: impl AsRef<Path>) -> Result<Strategy, LoadError> {
        AnyTable::load(path).map(Strategy)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Strategy, FormatError> {
        AnyTable::from_bytes(bytes).map(Strategy)
    }

    /// A table file, or a strategy in any text format that `generator import` reads. `rules` hold
    /// for a text that names no board.
    pub fn import(bytes: &[u8], rules: Rules) -> Result<Strategy, InputError> {
        match Strategy::from_bytes(bytes) {
            Err(FormatError::NotATable) => {}
            Err(FormatError::Empty) => return Err(refusal("it is empty")),
            read => return read.map_err(refusal),
        }
        Ok(import::read(&text::decode(bytes), rules, None).map_err(refusal)?.table.into())
    }

    /// Hands over `tables/gomoku.bin`, which is not built in for WebAssembly. Players that are
    /// made afterwards follow it.
    #[cfg(target_family = "wasm")]
    pub fn supply_gomoku(bytes: &[u8]) -> Result<(), InputError> {
        let foreign = || refusal("this is not the gomoku.bin of this release; download it again");
        crate::automaton::gomoku::supply(bytes).then_some(()).ok_or_else(foreign)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        match &self.0 {
            AnyTable::Plain(table) => table.to_bytes(),
            AnyTable::Proof(table) => table.to_bytes(),
        }
    }

    /// Replaces the file atomically, and makes its folder if need be.
    pub fn save(&self, path: impl AsRef<Path>) -> std::io::Result<()> {
        file::prepare(path.as_ref())?;
        file::replace(path.as_ref(), &self.to_bytes())
    }

    pub fn rules(&self) -> Rules {
        self.0.rules()
    }

    pub fn is_proof(&self) -> bool {
        matches!(self.0, AnyTable::Proof(_))
    }

    /// Whether it proves one position only, as what `solve --proof` writes does. "O first" then
    /// stands for the side to move there, and "X first" for the other.
    pub fn is_of_one_position(&self) -> bool {
        matches!(&self.0, AnyTable::Proof(table) if !table.start().is_empty())
    }

    pub fn state_count(&self) -> usize {
        match &self.0 {
            AnyTable::Plain(table) => table.state_count(),
            AnyTable::Proof(table) => table.states().len(),
        }
    }

    /// What is proven when X moves first, and when O does. A plain table that can lose has no
    /// claim; a proof table that fails is refused with the state and the rule.
    pub fn verify(&self) -> Result<[Option<Claim>; 2], InputError> {
        let judged = Judged::new(self.0.clone()).map_err(refusal)?;
        Ok(Mark::BOTH.map(|first| judged.claim(first)))
    }

    /// Grades the games that `first` starts, or else all: move by move on a board that can be
    /// solved, and else by what the table's checker proves.
    pub fn grade(&self, first: Option<Mark>) -> Grade {
        let is_small = self.rules().grid().area() <= class::MAX_CELLS;
        let solution = is_small.then(|| solved::any_solution(self.rules()).ok()).flatten();
        Grade(grading::grade_table(&self.0, solution.as_deref(), first))
    }

    /// The state after a game's moves, and its reply; `None` once the game has left the table.
    /// A proof table gives no reply where any free cell will do.
    pub fn step(&self, game: &Position) -> Option<(StateId, Option<Cell>)> {
        let is_whole_game = !self.is_of_one_position()
            && game.rules() == self.rules()
            && game.history().len() == game.mark_count();
        let place = is_whole_game.then(|| Place::after(&self.0, game))??;
        Some((place.state, place.reply))
    }

    /// The table as `generator dump` prints it, for one starting order or all: `states`,
    /// `transitions`, `json`, `dot`, `svg`, `jflap`, `c` or `html`.
    pub fn export(&self, format: &str, first: Option<Mark>) -> Result<String, InputError> {
        let format = match text::fold(format).trim() {
            "states" => Format::States,
            "transitions" => Format::Transitions,
            "json" => Format::Json,
            "dot" => Format::Dot,
            "svg" => return self.drawn(first, usize::MAX),
            "jflap" => Format::Jflap,
            "c" => Format::C,
            "html" => Format::Html,
            _ => {
                return Err(refusal(format!(
                    "{} is not states, transitions, json, dot, svg, jflap, c or html",
                    text::quote(format)
                )));
            }
        };
        let mut out = Vec::new();
        match &self.0 {
            AnyTable::Plain(table) => {
                export::write(table, format, first, &mut out).map_err(refusal)?
            }
            AnyTable::Proof(table) => {
                listing::write_proof(table, format, first, &mut out).map_err(with_source)?
            }
        }
        String::from_utf8(out).map_err(refusal)
    }

    /// A picture of its first two turns, or as many as can be drawn; `None` on a very large board.
    pub fn to_svg(&self) -> Option<String> {
        [2, 1, 0].into_iter().find_map(|turns| self.drawn(None, turns).ok())
    }

    fn drawn(&self, first: Option<Mark>, turns: usize) -> Result<String, InputError> {
        let (start, mut out) = (Located::after(&self.0, &[], first)?, Vec::new());
        svg::write(&explain::draw(&self.0, &start, turns).map_err(with_source)?, &mut out)
            .map_err(refusal)?;
        String::from_utf8(out).map_err(refusal)
    }
}

fn with_source(error: impl std::error::Error) -> InputError {
    refusal(error.source().map_or(error.to_string(), |source| format!("{error}: {source}")))
}
