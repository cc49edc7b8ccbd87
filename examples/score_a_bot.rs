//! Scores a bot against the truth on every 3x3 position: `cargo run --example score_a_bot`.

use std::collections::HashSet;
use std::time::Duration;

use tictactoe_dfa::{Cell, Mark, Oracle, Position, Rules};

/// The bot under test: the centre if it is free, else the first free cell.
fn my_bot(position: &Position) -> Option<Cell> {
    let moves = position.legal_moves();
    moves.iter().find(|cell| cell.number() == 5).or(moves.first()).copied()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (rules, time) = (Rules::CLASSIC, Duration::from_secs(1));
    let oracle = Oracle::new(rules);
    let (mut waiting, mut seen) = (vec![Position::new(rules, Mark::X)], HashSet::new());
    let (mut asked, mut right) = (0, 0);
    while let Some(position) = waiting.pop() {
        let board: Vec<_> = rules.grid().cells().map(|cell| position.mark_at(cell)).collect();
        let Some(chosen) = my_bot(&position).filter(|_| seen.insert(board)) else { continue };
        let analysis = oracle.analyze(&position, time);
        let result_of =
            |cell| Some(analysis.moves.iter().find(|found| found.0 == cell)?.1.value()?.name());
        asked += 1;
        right += usize::from(result_of(chosen) == analysis.best.and_then(result_of));
        for cell in position.legal_moves() {
            let mut next = position.clone();
            next.play(cell)?;
            waiting.push(next);
        }
    }
    println!("the bot keeps the best result in {right} of {asked} positions");
    Ok(())
}
