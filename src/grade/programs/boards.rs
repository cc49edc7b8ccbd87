//! Code that is shown a board and gives a move: a Python function, or a program that is started
//! for each position. Its answers may be slow, so each is kept.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::Exam;
use crate::game::{Cell, Grid, InputError, Mark, Position, Remedy, parse_cell, refusal};
use crate::grade::policy::one_by_one;
use crate::grade::{Grade, Policy, Repeats, Response, Trouble};
use crate::import::CellsFrom;
use crate::play::outside::{Launcher, Process, parse_pair};
use crate::system::text;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// An answer that took so much longer than the quickest is not asked for again, even to test for chance.
const SLOW: Duration = Duration::from_millis(200);

/// What lies behind the errors that come of being called, and not run.
const ADVICE: [(&str, &str); 2] = [
    ("EOFError", "; it asks for input, which belongs under if __name__ == \"__main__\":"),
    (
        "ModuleNotFoundError",
        "; it sees neither other submissions nor files that the pattern matches",
    ),
];

/// The command that evaluates `call` for a Python file in the working folder.
pub fn call_command(file: &Path, call: &str) -> Vec<String> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    [PYTHON, "-c", include_str!("call.py"), &name, call].map(str::to_owned).into()
}

/// Refuses a call that is no Python, before it fails a whole class. It runs nobody's code.
pub fn check_call(call: &str) -> Result<(), InputError> {
    const COMPILE: &str = "import sys; compile(sys.argv[1].strip(), 'the call', 'eval')";
    let compiled = Command::new(PYTHON).args(["-I", "-c", COMPILE, call]).output();
    let output =
        compiled.map_err(|cause| refusal!("cannot start {PYTHON}: {cause}; install it"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    match complaint.lines().last().filter(|_| !output.status.success()) {
        Some(cause) => Err(refusal!("{cause}; give an expression, such as 'minimax(board)'")),
        None => Ok(()),
    }
}

/// How the code is shown a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    /// By [`call_command`].
    ToFunction,
    ToNewProgram,
}

/// Unless `cells_from` says, numbers count from 0 or from 1, whichever makes every move legal.
pub fn grade_by_boards(
    launcher: &Launcher,
    shown: Shown,
    cells_from: Option<CellsFrom>,
    exam: Exam,
) -> Grade {
    let most_cells = if shown == Shown::ToFunction { 16 } else { 12 };
    let mut asked = Asked {
        asker: Asker { launcher, shown, function: None },
        known: FxHashMap::default(),
        quickest: Duration::MAX,
        is_repeating: false,
        cells_from: CellsFrom::Zero,
        on_trial: false,
        misfit: None,
    };
    let mut misfits = Vec::new();
    for origin in [CellsFrom::Zero, CellsFrom::One].into_iter().filter(|_| cells_from.is_none()) {
        asked.begin(origin, true);
        let grade = exam.in_full_or_in_games(&mut asked, most_cells);
        let Some(misfit) = asked.misfit.take() else { return grade };
        misfits.push(misfit);
    }
    // The way of counting that was refuted later is the likelier.
    let likelier =
        if misfits.is_sorted_by(|zero, one| zero < one) { CellsFrom::One } else { CellsFrom::Zero };
    asked.begin(cells_from.unwrap_or(likelier), false);
    let mut grade = exam.in_full_or_in_games(&mut asked, most_cells);
    if cells_from.is_none() {
        let origin = likelier as usize;
        grade.notes.push(format!(
            "some of its numbers are illegal whether cells count from 0 or 1; \
             they were counted from {origin}"
        ));
        grade.remedies.push(Remedy::CellsFrom);
    }
    grade
}

/// What the code gave, as text.
type Said = Result<String, Trouble>;

struct Asked<'a> {
    asker: Asker<'a>,
    /// For each board, what was said and how long that took.
    known: FxHashMap<String, (Said, Duration)>,
    quickest: Duration,
    /// Whether the test for chance has begun.
    is_repeating: bool,
    cells_from: CellsFrom,
    /// While `cells_from` is on trial, the first illegal number ends the grading.
    on_trial: bool,
    /// How many marks were on the board then.
    misfit: Option<usize>,
}

impl Policy for Asked<'_> {
    fn choose(&mut self, positions: &[Position]) -> Vec<Response> {
        one_by_one(positions, |position| {
            let said = self.said(position)?;
            self.read(&said, position)
        })
    }

    fn repeats(&self) -> Repeats {
        Repeats::Few
    }

    fn restart(&mut self) {
        (self.asker.function, self.is_repeating) = (None, true);
    }
}

impl Asked<'_> {
    fn begin(&mut self, cells_from: CellsFrom, on_trial: bool) {
        self.cells_from = cells_from;
        self.on_trial = on_trial;
        self.is_repeating = false;
    }

    fn said(&mut self, position: &Position) -> Said {
        let board = board_text(position);
        let is_kept =
            |taken: Duration| !self.is_repeating || taken > self.quickest.saturating_add(SLOW);
        if let Some((said, _)) = self.known.get(&board).filter(|(_, taken)| is_kept(*taken)) {
            return said.clone();
        }
        self.asker.prepare()?;
        let started = Instant::now();
        let said = self.asker.ask(&board);
        self.quickest = self.quickest.min(started.elapsed());
        self.known.insert(board, (said.clone(), started.elapsed()));
        said
    }

    /// A row and a column from 0, a cell's number, or a coordinate.
    fn read(&mut self, said: &str, position: &Position) -> Response {
        let (grid, folded) = (position.grid(), text::fold(said));
        let after_prompt = folded.rsplit([':', '=', '>']).next().unwrap_or_default();
        let bare = after_prompt.replace(['(', ')', '[', ']'], " ");
        let refuse = |why: &str| {
            Trouble::fatal(format!("it answered {}, {why}", text::quote(said))).passing()
        };
        let cell = match (parse_pair(&bare), bare.trim().trim_end_matches(".0").parse::<i64>()) {
            _ if ["none", "null"].contains(&bare.trim()) => Err("where it has to move"),
            (Some((row, column)), _) => in_rows(grid, row, column)
                .ok_or("which is off the board; rows and columns count from 0"),
            (_, Ok(number)) => {
                let cell = numbered(grid, number, self.cells_from);
                if self.on_trial && cell.is_none_or(|cell| !position.is_free(cell)) {
                    self.misfit = Some(position.mark_count());
                    return Err(Trouble::fatal(""));
                }
                cell.ok_or("which is no cell's number")
            }
            _ => parse_cell(grid, &bare)
                .map_err(|_| "not a row and a column, a cell's number or a coordinate"),
        };
        cell.map(Some).map_err(refuse)
    }
}

/// The layers are shown one below the other, so their rows count on.
fn in_rows(grid: Grid, row: i64, column: i64) -> Option<Cell> {
    let column = usize::try_from(column).ok().filter(|&column| column < grid.width())?;
    grid.cell(usize::try_from(row).ok()?.checked_mul(grid.width())?.checked_add(column + 1)?)
}

fn numbered(grid: Grid, number: i64, cells_from: CellsFrom) -> Option<Cell> {
    grid.cell(usize::try_from(number).ok()?.checked_add(1)? - cells_from as usize)
}

/// The rows and then the mark to move, a line each. The side that moved first is X. Where marks
/// vanish, the mark is followed by the `row,column` of each on the board, the oldest first.
fn board_text(position: &Position) -> String {
    let (grid, first) = (position.grid(), position.mover_at(0));
    let letter = |mark: Mark| if mark == first { 'X' } else { 'O' };
    let cells: Vec<char> =
        grid.cells().map(|cell| position.mark_at(cell).map_or('.', letter)).collect();
    let rows = cells.chunks(grid.width()).map(|row| String::from_iter(row) + "\n");
    let place =
        |cell: &Cell| format!(" {},{}", cell.index() / grid.width(), cell.index() % grid.width());
    let by_age = position.recent_moves().iter().filter(|_| position.rules().loops()).map(place);
    format!(
        "{}{}{}\n",
        rows.collect::<String>(),
        letter(position.to_move()),
        by_age.collect::<String>()
    )
}

struct Asker<'a> {
    launcher: &'a Launcher,
    shown: Shown,
    /// The interpreter that has loaded the function.
    function: Option<Process>,
}

/// A line from `call.py`.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Called {
    Answer(String),
    Error(Vec<String>),
}

impl Asker<'_> {
    fn start(&self) -> Result<Process, Trouble> {
        Process::start(self.launcher).map_err(|cause| Trouble::fatal(cause.to_string()))
    }

    /// Loads the function, so that the time which that takes is not put down to a board.
    fn prepare(&mut self) -> Result<(), Trouble> {
        if self.shown == Shown::ToFunction && self.function.is_none() {
            let mut process = self.start()?;
            process.ask(String::new());
            let loaded = called(&mut process, "loading it raised", self.launcher);
            loaded.map_err(|trouble| Trouble { is_final: true, ..trouble })?;
            self.function = Some(process);
        }
        Ok(())
    }

    fn ask(&mut self, board: &str) -> Said {
        let Some(function) = &mut self.function else { return self.run_once(board) };
        let (rows, mark) = board.trim_end().rsplit_once('\n').unwrap_or_default();
        function.ask(format!("{} {mark}\n", rows.replace('\n', "/")));
        called(function, "it raised", self.launcher)
    }

    /// The last line that it prints, since it may print others on its way.
    fn run_once(&self, board: &str) -> Said {
        let (mut process, mut last) = (self.start()?, None);
        process.ask(board.to_owned());
        process.close_input();
        while let Some(line) =
            process.read_unless_ended().map_err(|why| Trouble::of(why, self.launcher))?
        {
            last = Some(line);
        }
        let ending = process.cause_of_exit();
        let has_crashed = self.launcher.last_run().status.is_some_and(|status| !status.success());
        // One that loops over boards meets the end of its input after its move.
        let is_move =
            |line: &String| !text::has_word(line) && line.contains(|c: char| c.is_ascii_digit());
        last.filter(|line| !has_crashed || is_move(line))
            .ok_or_else(|| Trouble::of(ending, self.launcher).passing())
    }
}

fn called(function: &mut Process, failure: &str, launcher: &Launcher) -> Said {
    let line = function.read().map_err(|why| Trouble::of(why, launcher))?;
    match serde_json::from_str(&line) {
        Ok(Called::Answer(said)) => Ok(said),
        Ok(Called::Error(lines)) => {
            let cause = text::quote_up_to(lines.last().map_or("", String::as_str), 160);
            let advice =
                ADVICE.iter().find(|(sign, _)| cause.contains(sign)).map_or("", |found| found.1);
            Err(Trouble::fatal(format!("{failure} {cause}{advice}"))
                .saying(lines, launcher)
                .passing())
        }
        Err(_) => Err(Trouble::of(format!("{PYTHON} printed {}", text::quote(&line)), launcher)),
    }
}
