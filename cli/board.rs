//! The flags that give a game's rules, and `--threads`.

use std::path::Path;

use anyhow::{Context, Result};
use tictactoe_dfa::files::read_text;
use tictactoe_dfa::{FiveRule, Grid, Rules};

use super::exit::usage;

const MAX_SETS_BYTES: u64 = 1 << 20;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct BoardArgs {
    /// The board: N for N x N, WxH, or WxHxD with layers; 3 to 100 a side
    #[arg(long, value_name = "N|WxH|WxHxD")]
    pub size: Option<Grid>,
    /// How many in a row win [default: the shortest side, but at least 3]
    #[arg(long, value_name = "K")]
    pub win: Option<usize>,
    /// Lines run on round the edges
    #[arg(long)]
    wrap: bool,
    /// The winning sets, one a line, as cells of the --size board
    #[arg(long, value_name = "FILE", value_parser = SetsFile::read)]
    sets: Option<SetsFile>,
    /// Only the first player's sets count; the second wins by blocking them all
    #[arg(long)]
    maker_breaker: bool,
    /// Whoever completes a set loses
    #[arg(long, alias = "misère")]
    misere: bool,
    /// A side keeps its last N marks; the third time that a position stands is a draw
    #[arg(long, value_name = "N")]
    marks: Option<usize>,
    /// With five in a row, what counts as a five [default: freestyle]
    #[arg(long, value_name = "freestyle|standard|caro|renju")]
    pub rule: Option<FiveRule>,
    /// The game that `--game` names. The other flags add to it.
    #[arg(skip)]
    named: Option<Rules>,
}

#[derive(Clone, Debug)]
struct SetsFile {
    name: String,
    text: String,
}

impl SetsFile {
    fn read(name: &str) -> Result<SetsFile, String> {
        let text = read_text(Path::new(name), MAX_SETS_BYTES);
        let text = text.map_err(|cause| format!("cannot read it: {cause}"))?;
        // With a line's end, even a single line is given its number in a refusal.
        Ok(SetsFile { name: name.to_owned(), text: text + "\n" })
    }
}

impl BoardArgs {
    /// The same flags beside a named game, if there is one.
    pub fn beside(&self, named: Option<Rules>) -> BoardArgs {
        BoardArgs { named: named.or(self.named), ..self.clone() }
    }

    /// The flags that are given, as the library's settings.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let yes = |is_on: bool| is_on.then(|| "yes".to_owned());
        let settings = [
            ("size", self.size.map(|size| size.to_string())),
            ("win", self.win.map(|win| win.to_string())),
            ("sets", self.sets.as_ref().map(|file| file.text.clone())),
            ("wrap", yes(self.wrap)),
            ("maker-breaker", yes(self.maker_breaker)),
            ("misere", yes(self.misere)),
            ("marks", self.marks.map(|marks| marks.to_string())),
            ("rule", self.rule.map(|rule| rule.to_string())),
        ];
        settings.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

    /// The board, if the flags name one.
    pub fn grid(&self) -> Option<Grid> {
        self.named.map(Rules::grid).or(self.size)
    }

    /// The board for flags that name none.
    pub fn usual_grid(&self) -> Grid {
        if self.rule.is_some() { Rules::GOMOKU.grid() } else { Rules::CLASSIC.grid() }
    }

    /// The rules that the flags give, on the board `fallback` if they name none.
    pub fn rules(&self, fallback: Grid) -> Result<Rules> {
        if let Some(named) = self.named {
            let rule = self.rule.filter(|_| named.is_club());
            BoardArgs { size: self.size, win: self.win, rule, ..BoardArgs::default() }
                .check(named, "that game")?;
        }
        let rules = self.named.unwrap_or(Rules::standard(fallback)).with_settings(&self.settings());
        rules.map_err(|(key, cause)| match &self.sets {
            Some(file) if key == "sets" => usage(format!("{}: {cause}", file.name)),
            _ if ["size", "win"].contains(&key) => usage(cause),
            _ => usage(format!("--{key}: {cause}")),
        })
    }

    /// Refuses flags that contradict the rules found in `source`.
    pub fn check(&self, rules: Rules, source: impl std::fmt::Display) -> Result<()> {
        let is_kept = |setting: &(&str, String)| {
            rules.with_settings(std::slice::from_ref(setting)) == Ok(rules)
        };
        let flag = match self.settings().into_iter().find(|setting| !is_kept(setting)) {
            Some((key @ ("size" | "win" | "marks" | "rule"), value)) => format!("--{key} {value}"),
            Some((key, _)) => format!("--{key}"),
            None if self.named.is_none() => return Ok(()),
            // Gomoku is the name for every rule.
            None if self.named == Some(Rules::GOMOKU)
                && rules.is_club()
                && rules.grid() == Rules::GOMOKU.grid() =>
            {
                return Ok(());
            }
            None if self.rules(rules.grid())? == rules => return Ok(()),
            None => "--game".to_owned(),
        };
        Err(usage(format!(
            "{source} is for {rules}, which contradicts {flag}; leave that flag out"
        )))
    }
}

/// Parses `--threads`.
pub fn thread_count() -> clap::builder::RangedU64ValueParser<usize> {
    clap::builder::RangedU64ValueParser::new().range(1..=256)
}

/// Sizes the pool that all parallel work runs on; by default it has a thread a core.
pub fn use_threads(threads: Option<usize>) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
    // Walking a table recurses once a move, and a game on 100x100 can be long.
    pool.stack_size(8 << 20)
        .build_global()
        .context("cannot start threads; try fewer with --threads")
}
