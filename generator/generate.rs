//! `generator --size N -o TABLE`: solve, build, verify, write.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::json;
use tictactoe_dfa::checking::Report;
use tictactoe_dfa::making::{Horizon, Preference, Solution, played_out};
use tictactoe_dfa::notation::comma_separated;
use tictactoe_dfa::{
    Cell, Mark, Position, Rules, Table, Value, Variant, checking, files, making, parse_cell,
};

use crate::cli::board::{BoardArgs, thread_count, use_threads};
use crate::cli::exit::usage;
use crate::cli::game::parse_game;
use crate::cli::output::{grouped, json_line, summary_beside};
use crate::cli::progress::Progress;
use crate::prove;
use crate::summary::{about, win_chances, win_chances_json};

/// Boards of up to so many cells are solved unasked, in seconds and about 1 GiB.
const MAX_CELLS_SOLVED: usize = 21;

#[derive(clap::Args)]
#[group(id = "generate")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// A game by name: misere, three-marks, torus, maker-breaker, qubic (4x4x4) or gomoku (15x15,
    /// five or more in a row)
    #[arg(long, value_name = "NAME", value_parser = parse_rules, conflicts_with_all = ["size", "win"])]
    game: Option<Rules>,
    /// Where to write the table
    #[arg(short, long, value_name = "TABLE", required_unless_present_any = ["part", "list_parts"])]
    output: Option<PathBuf>,
    /// Tabulate only so many plies, by search [default: all on boards of up to 21 cells, else
    /// what takes about a minute]
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Positions to search for each move of a bounded table
    #[arg(long, value_name = "N", default_value_t = Horizon::DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Solve the whole board even past 21 cells, if the memory is there
    #[arg(long, conflicts_with = "depth")]
    complete: bool,
    /// Go on past a dead draw, until the board is full
    #[arg(long)]
    play_out: bool,
    /// The computer's first move when it starts
    #[arg(long, value_name = "CELL")]
    opening: Option<String>,
    /// Which to take among equally optimal moves
    #[arg(long, value_enum, default_value = "lowest", ignore_case = true)]
    prefer: Prefer,
    /// Threads to use [default: one a core]; a plain table is the same for any number
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    proving: prove::Args,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Prefer {
    /// The lowest cell
    Lowest,
    /// Those that give the fewest states found; with --prove it may take minutes
    Small,
    /// The one most likely to beat a random opponent (up to 16 cells)
    Traps,
}

/// Parses `--game`, where a nested game will not do.
pub fn parse_rules(name: &str) -> Result<Rules, String> {
    match parse_game(name)? {
        Variant::Line(rules) => Ok(rules),
        Variant::Nested(_) => {
            Err("the nested games have no table; for other boards use --size and --win".to_owned())
        }
    }
}

/// A table, and what making it showed about the game.
struct Built {
    table: Table,
    /// The first player's result, where it is proven.
    root: Option<Value>,
    /// The positions that games reach, where all were solved.
    positions: Option<u64>,
    /// The opening that was asked for and its value, if another is better.
    weak_opening: Option<(Cell, Value)>,
    /// How far a bounded table goes, and whether that was chosen for the user.
    horizon: Option<(Horizon, bool)>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let board = args.board.beside(args.game);
    if args.proving.prove {
        use_threads(args.threads)?;
        if args.prefer == Prefer::Traps {
            return Err(usage(
                "a proof need not punish mistakes; --prove takes only --prefer small",
            ));
        }
        let is_small = args.prefer == Prefer::Small;
        return prove::run(&args.proving, &board, args.output.as_deref(), is_small, args.json);
    }
    let rules = board.rules(board.usual_grid())?;
    Table::admits(rules).map_err(usage)?;
    let opening = args.opening.map(|typed| parse_cell(rules.grid(), &typed)).transpose();
    let opening = opening.map_err(|cause| usage(format!("--opening: {cause}")))?;
    let output = args.output.ok_or_else(|| usage("say where to write the table with -o"))?;
    let cannot_write = || format!("cannot write {}", output.display());
    files::prepare(&output).with_context(cannot_write)?;
    use_threads(args.threads)?;

    let depth = args.depth.map(|depth| depth as usize);
    let is_deep = depth.is_none_or(|depth| depth >= rules.grid().area() && !rules.loops());
    let is_solved = args.complete || (Solution::effort(rules) <= MAX_CELLS_SOLVED && is_deep);
    if args.play_out && !is_solved {
        return Err(usage("a bounded table stops before the board is full; leave out --play-out"));
    }
    let mut built = match args.prefer {
        prefer if is_solved => complete(rules, opening, prefer)?,
        Prefer::Lowest => bounded(rules, opening, depth, args.nodes)?,
        _ => {
            return Err(usage(
                "--prefer chooses among optimal moves, which a bounded table does not know; leave it out",
            ));
        }
    };
    if args.play_out {
        built.table = played_out(&built.table);
    }
    let report = checking::verify(&built.table)?;
    if report.has_faults() {
        bail!("the table failed verification and was not written; please report this bug");
    }
    let bytes = built.table.to_bytes();
    files::replace(&output, &bytes).with_context(cannot_write)?;

    let mut out = summary_beside(&output);
    if args.json {
        json_line(&mut out, &built.json(&report, bytes.len()))?;
    } else {
        built.describe(&report, &output, bytes.len(), &mut out)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Solves the whole board.
fn complete(rules: Rules, opening: Option<Cell>, prefer: Prefer) -> Result<Built> {
    let preference = match prefer {
        Prefer::Lowest => Preference::Lowest,
        Prefer::Small => Preference::Small,
        Prefer::Traps => Preference::Traps,
    };
    preference.check(rules).map_err(usage)?;
    let progress = Progress::new("solving");
    let remedy = "tabulate its first plies with --depth";
    let solution = Solution::new(rules, &|done| progress.set(done))
        .map_err(|refusal| anyhow!("{refusal}; {remedy}"))?;
    drop(progress);
    let root = solution.root();
    let table = making::complete(&solution, opening, preference)
        .map_err(|refusal| anyhow!("{rules} is a {root}, but {refusal}; {remedy}"))?;
    let mut openings = solution.values(&Position::new(rules, Mark::O)).into_iter().flatten();
    Ok(Built {
        root: Some(root),
        positions: solution.position_count(),
        weak_opening: openings.find(|&(cell, value)| Some(cell) == opening && value != root),
        table,
        horizon: None,
    })
}

/// Searches the first plies.
fn bounded(rules: Rules, opening: Option<Cell>, depth: Option<usize>, nodes: u64) -> Result<Built> {
    let (horizon, progress) = (Horizon::new(rules, depth, nodes)?, Progress::new("searching"));
    let table = making::bounded(horizon, opening, &|done| progress.set(done));
    Ok(Built {
        table,
        root: None,
        positions: None,
        weak_opening: None,
        horizon: Some((horizon, depth.is_none())),
    })
}

impl Built {
    fn json(&self, report: &Report, bytes: usize) -> serde_json::Value {
        about(
            self.table.rules(),
            json!({
                "complete": self.table.is_complete(),
                "result": self.root.map_or("unknown", Value::name), "plies": self.root.and_then(Value::plies),
                "positions": self.positions, "states": self.table.state_count(), "bytes": bytes,
                "depth": self.horizon.map(|(horizon, _)| horizon.depth), "nodes": self.horizon.map(|(horizon, _)| horizon.nodes),
                "never_loses": report.never_loses(), "win_chance": win_chances_json(report),
                "weak_opening": self.weak_opening.map(|(cell, value)| json!({"cell": cell, "result": value.name(), "plies": value.plies()})),
            }),
        )
    }

    fn describe(
        &self,
        report: &Report,
        output: &Path,
        bytes: usize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let result = match self.root {
            None => "not solved".to_owned(),
            Some(Value::Draw) => "a draw".to_owned(),
            Some(root) => format!("a first-player {root}"),
        };
        let positions = self.positions.map(|count| format!(" ({} positions)", grouped(count)));
        writeln!(out, "{}: {result}{}", self.table.rules(), positions.unwrap_or_default())?;
        if let Some((Horizon { depth, nodes, .. }, is_default)) = self.horizon {
            let why = if is_default {
                " (the default depth, as this board is too large to solve)"
            } else {
                ""
            };
            writeln!(out, "bounded at depth {depth}{why}, {} nodes a move", grouped(nodes))?;
            let flag = if self.table.rules().is_monotone() { "--prove" } else { "--complete" };
            writeln!(out, "for a table of the whole game, with a guarantee, try {flag}")?;
        }
        if let Some((cell, value)) = self.weak_opening {
            writeln!(
                out,
                "the opening at {cell} is not optimal: against best play it gives a {value}"
            )?;
        }
        let (states, size) = (grouped(self.table.state_count() as u64), grouped(bytes as u64));
        writeln!(out, "wrote {}: {states} states, {size} bytes", output.display())?;
        writeln!(out, "{}", win_chances(report))?;
        let is_lost_anyway = self.root.is_some_and(|root| root != Value::Draw);
        match report.lost_game() {
            None if self.table.is_complete() => writeln!(out, "verified: never loses"),
            None => {
                writeln!(out, "verified: no loss as far as the table goes; that is not a proof")
            }
            Some((first, game)) => writeln!(
                out,
                "{}the computer can lose when {first} moves first, as in {}",
                if is_lost_anyway { "this game cannot be held: " } else { "" },
                comma_separated(game)
            ),
        }
    }
}
