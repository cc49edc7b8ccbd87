//! `generator grade`: a verdict for each submission of a class.

use std::io;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tictactoe_dfa::grading::{
    Class, Confinement, Protocol, ReportFolder, Submission, Submitted, check_call, gather,
    gradebook, remove_scratch, shortfall,
};
use tictactoe_dfa::{Grade, Mark, Rules, files};

use crate::cli::board::{BoardArgs, thread_count, use_threads};
use crate::cli::exit::usage;
use crate::cli::interrupt;
use crate::cli::output::{grouped, json_line, note};
use crate::cli::progress::Progress;
use crate::cli::remedy::worded;
use crate::generate::parse_rules;
use crate::import::CellsFromArg;

const HELP: &str = "\
Examples:
  generator grade class/ --csv > grades.csv
  generator grade 'class/*/tictactoe.py' --call 'minimax(board)' --report pages
  generator grade 'exec:class/*/run' --protocol once
  generator grade 'exec:python3 bots/*.py'

The strategy plays O. Each program runs in a copy of its files, and on Linux is confined to that.
The exit code is 0 whatever the verdicts.";
/// A longer name does not widen its column.
const NAME_WIDTH: usize = 56;
/// Of the many lines that a finding may have.
const LINES_SHOWN: usize = 4;

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A table, a file that import reads, a folder of them, a Python file, or
    /// exec:COMMAND; a * stands for each file that it matches
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
    /// A game by name, such as misere, three-marks or qubic
    #[arg(long, value_name = "NAME", value_parser = parse_rules)]
    game: Option<Rules>,
    /// Grade only the games in which this side moves first [default: both]
    #[arg(long, value_name = "x|o")]
    first: Option<Mark>,
    #[command(flatten)]
    cells_from: CellsFromArg,
    /// Grade Python files by this expression, in which board is a list of rows of "X", "O" and None,
    /// and mark is the side to move. It gives (row, column) from 0, or a cell's number
    #[arg(long, value_name = "EXPRESSION")]
    call: Option<String>,
    /// What exec: programs speak; a once program reads a board and prints a move [default: gomocup]
    #[arg(long, value_name = "gomocup|once|codingame")]
    protocol: Option<Protocol>,
    /// Milliseconds that a program has for a move [default: 1000 in Gomocup, else 60000]
    #[arg(long, value_name = "MS")]
    time: Option<u32>,
    /// The memory for each process of a program
    #[arg(long, value_name = "MIB", default_value_t = 2048, conflicts_with = "unconfined", value_parser = clap::value_parser!(u32).range(16..))]
    memory: u32,
    /// Let programs use the network and all your files; only for those that you trust
    #[arg(long)]
    unconfined: bool,
    /// Submissions graded at a time [default: one a core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// Print a line of JSON for each submission
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print a gradebook for a spreadsheet
    #[arg(long)]
    csv: bool,
    /// Write a page for each submission, with its mistakes drawn, to this folder
    #[arg(long, value_name = "FOLDER")]
    report: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let rules = args.board.beside(args.game).rules(Rules::CLASSIC.grid())?;
    let is_left_out = |path: &Path| {
        let is_report = args.report.as_ref().is_some_and(|to| files::is_same(path, to));
        let is_data = path.is_file()
            && path.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("py"));
        files::is_stdout(path) || is_report || args.call.is_some() && is_data
    };
    let submissions = gather(&args.submissions, &is_left_out).map_err(usage)?;
    check_flags(&args, &submissions)?;
    let cannot_write = |folder: &Path| format!("cannot write the report to {}", folder.display());
    let prepare = |to| ReportFolder::prepare(to, &submissions).with_context(|| cannot_write(to));
    let report = args.report.as_deref().map(prepare).transpose()?;
    use_threads(args.threads)?;
    interrupt::exit_cleanly(remove_scratch);
    let stdout = Path::new("/dev/stdout").canonicalize().ok().filter(|path| path.is_file());
    let memory = u64::from(args.memory) << 20;
    let class = Class {
        rules,
        is_board_fixed: args.game.is_some() || !args.board.settings().is_empty(),
        first: args.first,
        cells_from: args.cells_from.get(),
        protocol: args.protocol.unwrap_or(Protocol::Gomocup),
        call: args.call.clone(),
        time: args.time.map(|time| Duration::from_millis(time.into())),
        confinement: if args.unconfined { Confinement::Off } else { Confinement::On { memory } },
        outputs: args.report.iter().cloned().chain(stdout).collect(),
        parallel: rayon::current_num_threads(),
    };
    if !args.unconfined && submissions.iter().any(|one| class.command(one).is_some()) {
        shortfall().into_iter().for_each(note);
    }
    let progress = Progress::new("grading");
    let mut grades = class.grade(&submissions, &|done| progress.set(done))?;
    drop(progress);
    for grade in &mut grades {
        grade.notes.extend(grade.remedies.iter().copied().map(worded));
    }
    if let Some((report, folder)) = report.zip(args.report.as_deref()) {
        let index = report.write(&grades).with_context(|| cannot_write(folder))?;
        note(format!("wrote {} and a page for each submission", index.display()));
    }
    let (mut out, mut graded) =
        (BufWriter::new(io::stdout().lock()), submissions.iter().zip(&grades));
    if args.json {
        graded.try_for_each(|(one, grade)| json_line(&mut out, &json_of(&one.name, grade)))?;
    } else if args.csv {
        writeln!(out, "{}", gradebook::HEADER)?;
        graded
            .try_for_each(|(one, grade)| writeln!(out, "{}", gradebook::row(&one.name, grade)))?;
    } else {
        write_table(&submissions, &grades, &mut out)?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn check_flags(args: &Args, submissions: &[Submission]) -> Result<()> {
    let is_program = |one: &Submission| matches!(one.source, Submitted::Program(_));
    if args.call.is_some() && !submissions.iter().any(|one| one.is_python() && !is_program(one)) {
        return Err(usage(
            "--call grades Python files; give them without exec:, as in 'class/*/tictactoe.py'",
        ));
    }
    let checked = args.call.as_deref().map_or(Ok(()), check_call);
    checked.map_err(|cause| usage(format!("--call: {cause}")))?;
    let is_gradebook = |path: &&PathBuf| {
        !path.exists()
            && path.extension().is_some_and(|ending| ending == "csv")
            && !path.to_string_lossy().contains('*')
    };
    if let Some(path) = args.submissions.iter().find(is_gradebook).filter(|_| args.csv) {
        return Err(usage(format!(
            "there is no {0}; to write the gradebook there, give --csv > {0}",
            path.display()
        )));
    }
    if args.protocol.is_some() && !submissions.iter().any(is_program) {
        return Err(usage(
            "--protocol is for programs; give their command, as in 'exec:python3 class/*.py'",
        ));
    }
    Ok(())
}

fn json_of(name: &str, grade: &Grade) -> Value {
    let lost = grade.counterexample();
    let first_mistake = grade.earliest_mistakes.first().map(|(found, why)| {
        json!({"history": found.history, "played": found.played, "better": found.better, "reason": why.name()})
    });
    json!({
        "submission": name, "verdict": grade.verdict(), "score": grade.score(),
        "first": lost.map(|(first, _)| first), "counterexample": lost.map(|(_, moves)| moves),
        "sampled": grade.is_sampled(), "positions": grade.positions(),
        "wins_thrown": grade.wins_thrown, "draws_thrown": grade.draws_thrown,
        "first_mistake": first_mistake, "message": grade.findings().join("; "),
    })
}

fn write_table(
    submissions: &[Submission],
    grades: &[Grade],
    out: &mut dyn Write,
) -> io::Result<()> {
    let printable = |text: &str| text.replace(char::is_control, " ");
    let longest = submissions.iter().map(|one| one.name.chars().count()).max().unwrap_or(0);
    let width = longest.clamp("submission".len(), NAME_WIDTH);
    let mut row = |name: &str, verdict: &str, [score, mistakes]: [&str; 2], finding: &str| {
        let line = format!("{name:width$}  {verdict:21}  {score:>6}  {mistakes:>8}  {finding}");
        writeln!(out, "{}", printable(line.trim_end()))
    };
    row("submission", "verdict", ["score", "mistakes"], "findings")?;
    for (one, grade) in submissions.iter().zip(grades) {
        let findings = grade.findings();
        let mut lines = findings.iter().flat_map(|finding| finding.lines().take(LINES_SHOWN));
        let measured =
            grade.score().map(|score| [gradebook::shown(score), grouped(grade.mistakes())]);
        let measures =
            measured.as_ref().map_or(["-"; 2], |both| both.each_ref().map(String::as_str));
        row(&one.name, &grade.verdict_in_words(), measures, lines.next().unwrap_or(""))?;
        lines.try_for_each(|line| row("", "", [""; 2], line))?;
    }
    Ok(())
}
