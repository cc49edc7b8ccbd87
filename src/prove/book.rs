//! Draws whose proof tables are too large to build in. A book has the replies for the few positions
//! that take long to hold. After any other move the search holds the game in a moment, and it is
//! complete, so only its time is in doubt.
//!
//! `tools/books.rs` writes `tables/books.txt`, and proves every reply in it.

use std::sync::Arc;

use crate::game::{Cell, Grid, Mark, Overlay, Position, Rules, Symmetries};
use crate::system::cache::Cache;

const BOOKS: &str = include_str!("../../tables/books.txt");

/// A bit for each cell. No board with a book has more.
type Cells = u128;

/// The opponent's marks and the computer's, after the computer's reply.
#[derive(Clone, Copy, Default)]
struct Entry {
    theirs: Cells,
    own: Cells,
}

/// In every orientation. The first entry is the empty board.
pub struct Book(Vec<Entry>);

/// Where a position stands, for a player that has at least the marks of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// At that entry, or just before it with this reply.
    Within(Option<Cell>),
    /// It follows from a move that the book leaves to the search.
    Beyond,
}

fn bits_of(cells: impl IntoIterator<Item = Cell>) -> Cells {
    cells.into_iter().map(|cell| 1 << cell.index()).sum()
}

/// The games of the book for a board that is no taller than wide: the opponent's moves and the
/// replies, in turn. In the file a line gives the number of its last turn, and that turn's two cells.
pub fn games(rules: Rules) -> Option<Vec<Vec<Cell>>> {
    let heading = format!("{} {}", rules.grid(), rules.win());
    let mut lines = BOOKS
        .split("\n\n")
        .map(str::lines)
        .find_map(|mut book| (book.next()? == heading).then_some(book))?;
    let (mut games, mut game) = (Vec::new(), Vec::new());
    lines.try_for_each(|line| {
        let mut numbers = line.split(' ').filter_map(|number| number.parse().ok());
        game.truncate(2 * numbers.next()? - 2);
        game.extend(numbers.filter_map(|number| rules.grid().cell(number)));
        games.push(game.clone());
        Some(())
    })?;
    Some(games)
}

impl Book {
    pub fn of(rules: Rules) -> Option<Arc<Book>> {
        static KEPT: Cache<Rules, Book> = Cache::new();
        KEPT.get_or_make(Some(rules).filter(|rules| rules.is_plain())?, || {
            let (grid, [width, height]) = (rules.grid(), rules.grid().sides());
            let lying = Grid::new(width.max(height), width.min(height)).ok()?;
            let games = games(Rules::new(lying, rules.win()).ok()?)?;
            let (overlay, mut entries) = (Overlay::new(lying, grid), vec![Entry::default()]);
            let symmetries = Symmetries::of_grid(lying);
            for symmetry in symmetries.all() {
                let seen = |&cell: &Cell| overlay.to_board(symmetries.apply(symmetry, cell));
                let marks = |moves: &[Cell]| bits_of(moves.iter().step_by(2).filter_map(seen));
                entries.extend(
                    games.iter().map(|game| Entry { theirs: marks(game), own: marks(&game[1..]) }),
                );
            }
            Some(Arc::new(Book(entries)))
        })
    }

    pub fn place(&self, position: &Position, own: Mark) -> Option<Place> {
        let [mine, theirs] = [own, own.other()].map(|mark| bits_of(position.cells_of(mark)));
        let lacking = |entry: &Entry| entry.own & !mine;
        let moves_left = u32::from(position.to_move() == own);
        let here = self.0.iter().filter(|entry| entry.theirs == theirs).map(lacking);
        if let Some(reply) = here.filter(|reply| reply.count_ones() <= moves_left).min() {
            let cell = reply.checked_ilog2().map(|bit| Cell::from_index(bit as usize));
            return Some(Place::Within(cell));
        }
        let mut passed =
            self.0.iter().filter(|entry| entry.theirs & !theirs == 0 && lacking(entry) == 0);
        passed
            .any(|entry| theirs & !entry.theirs & !self.inputs_after(entry) != 0)
            .then_some(Place::Beyond)
    }

    /// The opponent's moves from an entry that the book has a reply to.
    fn inputs_after(&self, entry: &Entry) -> Cells {
        let follows =
            |next: &&Entry| entry.theirs & !next.theirs == 0 && entry.own & !next.own == 0;
        let inputs = self.0.iter().filter(follows).map(|next| next.theirs & !entry.theirs);
        inputs.filter(|input| input.is_power_of_two()).fold(0, |all, input| all | input)
    }
}
