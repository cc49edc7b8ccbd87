//! Writes `tables/books.txt`, or proves the one that is built in.
//!
//! ```text
//! cargo run --release --example books -- write > books.txt && mv books.txt tables/
//! cargo run --release --example books -- prove
//! ```

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use tictactoe_dfa::checking::{Symmetries, Symmetry};
use tictactoe_dfa::internal::safety::Safety;
use tictactoe_dfa::internal::{Goal, Meter, Prover, Wanted, book, heaviest};
use tictactoe_dfa::{Cell, Checked, Limits, Mark, Position, Rules};

/// The size, K, and the nodes of search that take about a tenth of a second there.
const BOARDS: [(&str, usize, u64); 15] = [
    ("9x7", 5, 6000),
    ("8x8", 5, 6000),
    ("12x5", 5, 6000),
    ("10x6", 5, 6000),
    ("10x10", 6, 2500),
    ("8x4", 4, 300_000),
    ("8x7", 5, 6000),
    ("9x5", 5, 6000),
    ("10x5", 5, 6000),
    ("11x5", 5, 6000),
    ("9x6", 5, 6000),
    ("10x6", 6, 2500),
    ("10x7", 6, 2500),
    ("10x8", 6, 2500),
    ("10x9", 6, 2500),
];

/// After so many of the opponent's moves in a row have been easy, the weaker ones are taken to be.
const EASY_RUN: usize = 8;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let job = match arguments.next().as_deref() {
        Some("write") => write,
        Some("prove") => prove,
        _ => bail!("say write or prove, and then any sizes for those boards alone"),
    };
    let sizes: Vec<String> = arguments.collect();
    for size in &sizes {
        ensure!(
            BOARDS.iter().any(|board| board.0 == size),
            "{size} has no book; give a size such as 8x8"
        );
    }
    let mut boards = BOARDS.to_vec();
    boards.retain(|board| sizes.is_empty() || sizes.iter().any(|size| size == board.0));
    let run =
        |&(size, win, nodes): &(&str, usize, u64)| job(Rules::new(size.parse()?, win)?, nodes);
    let texts: Result<Vec<String>> = boards.par_iter().with_max_len(1).map(run).collect();
    print!("{}", texts?.join("\n"));
    Ok(())
}

fn after(position: &Position, cell: Cell) -> Result<Position> {
    let mut after = position.clone();
    after.play(cell)?;
    Ok(after)
}

fn write(rules: Rules, nodes: u64) -> Result<String> {
    let empty = Position::new(rules, Mark::X);
    let prover = Prover::new(&empty, Wanted::Verdicts, &Limits::default());
    let text = format!("{} {}\n", rules.grid(), rules.win());
    let mut writer = Writer { nodes, prover, seen: HashSet::new(), text };
    writer.go_on(&empty)?;
    Ok(writer.text)
}

struct Writer {
    /// A position that takes more to hold gets a reply.
    nodes: u64,
    prover: Prover,
    /// The positions that have a reply, in every orientation.
    seen: HashSet<Vec<Option<Mark>>>,
    text: String,
}

impl Writer {
    /// With X, the opponent, to move.
    fn go_on(&mut self, position: &Position) -> Result<()> {
        let (grid, mut easy) = (position.grid(), 0);
        for input in heaviest(position, usize::MAX, 0) {
            let asked = after(position, input)?;
            let turns = Symmetries::of_grid(grid);
            let image = |s: Symmetry| {
                grid.cells().map(|cell| asked.mark_at(turns.apply(s, cell))).collect()
            };
            if easy == EASY_RUN || self.seen.contains::<Vec<_>>(&image(Symmetry::IDENTITY)) {
                continue;
            }
            let meter = &mut Meter::start(&Limits::default().nodes(self.nodes));
            if Safety::by_search(&asked, Mark::O, meter).is_some() {
                easy = if 4 * meter.nodes() < self.nodes { easy + 1 } else { 0 };
                continue;
            }
            easy = 0;
            self.seen.extend(turns.all().map(image));
            let reply = self.prover.holding_move(&asked, &mut Meter::start(&Limits::default()));
            let reply = reply.context("the game is not held")?;
            self.text += &format!("{} {input} {reply}\n", asked.history().len() / 2 + 1);
            self.go_on(&after(&asked, reply)?)?;
        }
        Ok(())
    }
}

/// Makes and checks a proof table for the empty board, and for the end of each game in the book.
fn prove(rules: Rules, _: u64) -> Result<String> {
    let (empty, games) = (Position::new(rules, Mark::X), book::games(rules).context("no book")?);
    let mut prover = Prover::new(&empty, Wanted::Strategies, &Limits::default());
    for game in [Vec::new()].iter().chain(&games) {
        let position =
            game.iter().try_fold(empty.clone(), |position, &cell| after(&position, cell))?;
        let table = prover.strategy(
            &position,
            Mark::O,
            Goal::NotLose,
            &mut Meter::start(&Limits::default()),
        );
        let checked =
            Checked::new(table.with_context(|| format!("{rules}: {game:?} is not held"))?)?;
        ensure!(
            checked.claim(Mark::X).is_some(),
            "{rules}: the table for {game:?} is the other side's"
        );
    }
    Ok(format!("{rules}: the draw and {} replies are proven\n", games.len()))
}
