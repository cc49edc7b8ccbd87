//! Grading a class: reading each submission or running it, several at a time.

mod report;
mod submissions;

use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

pub use report::ReportFolder;
use submissions::has_extension;
pub use submissions::{Submission, Submitted, gather};

use super::programs::{Exam, Shown, call_command, grade_by_boards, grade_codingame, grade_gomocup};
use super::sandbox::{Confinement, Files, Place, Sandbox};
use super::{Grade, MAX_CELLS, Rating, grade_table};
use crate::automaton::{FormatError, LoadError, Strategy};
use crate::game::{InputError, Mark, Remedy, Rules, refusal};
use crate::import::{self, CellsFrom};
use crate::play::Settings;
use crate::solve::Solution;
use crate::system::limits::Limits;
use crate::system::{text, workers};

/// For a move of code that is not told its time. Minimax without pruning takes tens of seconds in Python.
const UNTOLD_TIME: Duration = Duration::from_secs(60);
const CODE: [&str; 9] = ["py", "js", "rb", "sh", "java", "jar", "class", "c", "cpp"];

/// How a program is asked for its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Gomocup,
    /// It is started for each position, reads the board, and prints a move.
    Once,
    CodinGame,
}

impl FromStr for Protocol {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Protocol, InputError> {
        match text::fold(typed).trim() {
            "gomocup" => Ok(Protocol::Gomocup),
            "once" => Ok(Protocol::Once),
            "codingame" => Ok(Protocol::CodinGame),
            _ => Err(refusal!("{} is not gomocup, once or codingame", text::quote(typed))),
        }
    }
}

pub struct Class {
    /// The board of every submission that names none.
    pub rules: Rules,
    /// Whether a submission for another board is refused.
    pub is_board_fixed: bool,
    /// The one starting order to grade, if not both.
    pub first: Option<Mark>,
    pub cells_from: Option<CellsFrom>,
    pub protocol: Protocol,
    /// The Python expression that gives the move of a submitted `.py` file.
    pub call: Option<String>,
    /// For a move; by default a second in Gomocup, and else a minute.
    pub time: Option<Duration>,
    pub confinement: Confinement,
    /// The files and folders that the grades go to, which no program may read.
    pub outputs: Vec<PathBuf>,
    /// How many submissions are graded at a time.
    pub parallel: usize,
}

/// The last board that was solved, since a class tends to have one.
type Solved = Mutex<Option<Arc<Solution>>>;

impl Class {
    /// A grade for each submission, in order. `progress` hears the share done, from 0 to 1.
    pub fn grade(
        &self,
        submissions: &[Submission],
        progress: &(dyn Fn(f64) + Sync),
    ) -> io::Result<Vec<Grade>> {
        let (mut grades, solved) = (Vec::new(), Solved::default());
        let places = Place::settle(submissions.iter().map(|one| &one.place));
        let job = |index: u64| {
            let (submission, place) = (&submissions[index as usize], &places[index as usize]);
            let graded = match (&submission.source, self.command(submission)) {
                (Submitted::File(path), None) => self.grade_file(path, &solved),
                (_, command) => Files::of(place, &places, &self.outputs)
                    .and_then(|files| {
                        self.grade_code(submission, &command.unwrap_or_default(), &files, &solved)
                    })
                    .map_err(|cause| refusal!("it cannot be run: {cause}")),
            };
            graded.unwrap_or_else(|why| Grade {
                remedies: Vec::from_iter(why.remedy()),
                ..Grade::unreadable(self.rules, why.to_string())
            })
        };
        let keep = |grade| {
            grades.push(grade);
            progress(grades.len() as f64 / submissions.len() as f64);
            io::Result::Ok(())
        };
        workers::in_order(submissions.len() as u64, self.parallel, job, keep)?;
        Ok(grades)
    }

    /// What is run for a submission, unless it is only read.
    pub fn command(&self, submission: &Submission) -> Option<Vec<String>> {
        match &submission.source {
            Submitted::Program(words) => Some(words.clone()),
            Submitted::File(path) if submission.is_python() && path.is_file() => {
                Some(call_command(path, self.call.as_ref()?))
            }
            Submitted::File(_) => None,
        }
    }

    fn grade_code(
        &self,
        submission: &Submission,
        command: &[String],
        files: &Files,
        solved: &Solved,
    ) -> io::Result<Grade> {
        let protocol = matches!(submission.source, Submitted::Program(_)).then_some(self.protocol);
        let usual =
            if protocol == Some(Protocol::Gomocup) { Limits::DEFAULT_TIME } else { UNTOLD_TIME };
        let settings =
            Settings { limits: self.time.unwrap_or(usual).into(), ..Settings::default() };
        let (sandbox, solution) = (
            Sandbox::new(command, files, self.confinement, &settings)?,
            solution(self.rules, solved),
        );
        let (launcher, exam) = (
            &sandbox.launcher,
            Exam { rules: self.rules, first: self.first, solution: solution.as_deref() },
        );
        let mut grade = match protocol {
            None => return Ok(grade_by_boards(launcher, Shown::ToFunction, self.cells_from, exam)),
            Some(Protocol::Once) => {
                grade_by_boards(launcher, Shown::ToNewProgram, self.cells_from, exam)
            }
            Some(Protocol::Gomocup) => grade_gomocup(launcher, exam),
            Some(Protocol::CodinGame) => grade_codingame(launcher, exam),
        };
        if grade.rating == Rating::Unreadable {
            let is_missing_code =
                |word: &String| has_extension(word.as_ref(), &CODE) && !Path::new(word).exists();
            let (cause, remedy) = match launcher.last_run().status.and_then(|status| status.code())
            {
                _ if submission.place.main.is_none()
                    && command.iter().skip(1).any(is_missing_code) =>
                {
                    ("the file that its command names is not there; check the path", None)
                }
                Some(126 | 127) => (
                    "check the path after exec:, or name its interpreter, as in 'exec:python3 bot.py'",
                    None,
                ),
                Some(0)
                    if submission.is_python()
                        && grade.gaps.iter().all(|gap| gap.why.contains("exited")) =>
                {
                    ("it ended without a word, so it may only define functions", Some(Remedy::Call))
                }
                _ => ("it gave no move, so it may speak another protocol", Some(Remedy::Protocol)),
            };
            grade.remedies.retain(|_| remedy.is_some());
            grade.notes.push(cause.to_owned());
            grade.remedies.splice(..0, remedy);
        }
        Ok(grade)
    }

    fn grade_file(&self, path: &Path, solved: &Solved) -> Result<Grade, InputError> {
        let table = self.read(path)?;
        if self.is_board_fixed && table.rules() != self.rules {
            return Err(refusal!("it is for {}, not for {}", table.rules(), self.rules));
        }
        Ok(grade_table(&table, solution(table.rules(), solved).as_deref(), self.first))
    }

    fn read(&self, path: &Path) -> Result<Strategy, InputError> {
        match Strategy::load(path) {
            Err(LoadError::Invalid(_, FormatError::NotATable)) => {}
            Err(LoadError::Invalid(_, FormatError::Empty)) => return Err(refusal!("it is empty")),
            Err(LoadError::Missing(_)) => return Err(refusal!("there is no such file")),
            loaded => return loaded.map_err(|cause| refusal!("{cause}")),
        }
        if has_extension(path, &CODE) {
            let remedy = if has_extension(path, &["py"]) { Remedy::Call } else { Remedy::Protocol };
            return Err(refusal!("this is a program; run it, as in 'exec:python3 FOLDER/*.py'")
                .with_remedy(remedy));
        }
        let text = text::read_text(path, import::MAX_BYTES).map_err(|cause| refusal!("{cause}"))?;
        let read = |first| import::read(&text, self.rules, first, self.cells_from);
        // A file may hold the other order too, or need to be told which it holds.
        let imported =
            read(None).or_else(|mistakes| self.first.map_or(Err(mistakes), |f| read(Some(f))));
        let refused = |mistakes: import::Mistakes| {
            mistakes.remedy().into_iter().fold(refusal!("{mistakes}"), InputError::with_remedy)
        };
        imported.map(|found| Strategy::Plain(found.table)).map_err(refused)
    }
}

/// `None` for a board that is too large to solve.
fn solution(rules: Rules, solved: &Solved) -> Option<Arc<Solution>> {
    if Solution::effort(rules) > MAX_CELLS {
        return None;
    }
    let mut last = solved.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = last.take().filter(|last| last.rules() == rules);
    *last = kept.or_else(|| Solution::shared(rules).ok());
    last.clone()
}
