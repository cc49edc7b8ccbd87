//! A state list: lines such as `(009)5,9,1`, each a history and then the computer's move.

use rustc_hash::FxHashMap;

use super::columns::Columns;
use super::context::Import;
use super::field::on_board;
use super::lines::Row;
use super::replay::Replies;
use super::{lines, replay};
use crate::automaton::{Ending, State};
use crate::check::ExactMarks;
use crate::game::{
    Cell, Grid, InputError, Mark, Position, comma_separated, parse_cell, parse_moves, refusal,
};
use crate::system::sort::by_rising_key;
use crate::system::{sheet, text};

/// The rows in which a list shows whether its states have names.
const NAMED_WITHIN: usize = 50;

/// One line.
struct Entry {
    line: usize,
    /// Both sides' moves, up to the opponent's last.
    past: Vec<Cell>,
    state: State,
}

pub fn read(text: &str, import: &mut Import) -> Result<(), InputError> {
    let mut entries = [Vec::new(), Vec::new()];
    let (mut heading, mut columns, mut has_begun) = (None, None, false);
    let (mut count, mut plies) = (0, 0);
    let grid = import.rules.grid();
    // A title such as `Exercise: 3` looks like a named state, but no list has only one of those.
    let is_named =
        |(_, row): &(_, Row)| matches!(row, Row::Content(row) if after_name(row, grid).is_some());
    let has_names = lines::meaningful(text).take(NAMED_WITHIN).filter(is_named).nth(1).is_some();
    for (line, content) in lines::meaningful(text) {
        let content = match content {
            Row::Content(row) if columns.is_none() && (has_names || !is_title(row)) => {
                Row::Content(after_name(row, grid).unwrap_or(row))
            }
            other => other,
        };
        match content {
            Row::Heading(first) => heading = Some(first),
            Row::Content(title) if !has_begun && is_title(title) => {
                if parse_moves(import.rules.grid(), title).is_ok() {
                    import.notes.push(format!("line {line} was taken for a header, not for moves"));
                }
                columns = Columns::of(title);
            }
            Row::Content(row) => {
                has_begun = true;
                let content = columns
                    .as_ref()
                    .map_or_else(|| Ok(row.to_owned()), |columns| columns.line(row));
                let plain =
                    content.map(|content| text::fold(&content).replace(['"', '\'', '*'], ""));
                let parsed = plain.and_then(|content| {
                    Entry::parse(&content, line, heading.or(import.first), import)
                });
                if let Some((first, entry)) = import.mistakes.check(line, parsed) {
                    (count, plies) = (count + 1, plies + entry.past.len());
                    import.check_room(count, plies)?;
                    entries[first.index()].push(entry);
                }
            }
        }
    }
    for (first, entries) in Mark::BOTH.into_iter().zip(entries) {
        if entries.is_empty() || !import.wants(first) {
            continue;
        }
        let position = Position::new(import.rules, first);
        let tree = Tree::new(entries, position.clone(), import);
        if !import.mistakes.is_empty() {
            continue;
        }
        let automaton = replay::run(&tree, 0, position, tree.nodes.len())?;
        import.automata[first.index()] = Some(automaton.minimised());
    }
    Ok(())
}

/// A line that opens with a number is an entry, whatever follows.
fn is_title(content: &str) -> bool {
    let first = content.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    first.is_some_and(|word| word.parse::<u64>().is_err())
        && sheet::is_title(&content.replace("open", ""))
}

/// The moves of a line that opens with a state's name: `(q9)5,9,1`, `corner: 5,9,1` or `q9 5,9,1`.
fn after_name(row: &str, grid: Grid) -> Option<&str> {
    let row = row.trim_start_matches([' ', '\t', '"']);
    let is_in_name = |c: char| c.is_alphanumeric() || "_'’-".contains(c);
    let inner = row.strip_prefix('(').unwrap_or(row);
    let (name, rest) = inner.split_at(inner.find(|c| !is_in_name(c))?);
    let is_numbered =
        name.strip_prefix(['q', 'Q', 's', 'S']).is_some_and(|n| n.parse::<u32>().is_ok());
    let moves = match rest.trim_start().strip_prefix([')', ':', '=']) {
        Some(moves) => moves,
        None if is_numbered && parse_cell(grid, name).is_err() => rest,
        None => return None,
    };
    let moves = moves.trim_start_matches([' ', '\t', ',', ';', '|', ':', '"']);
    let is_moves = !moves.is_empty() && !text::has_word(&moves.replace("open", ""));
    (name.starts_with(char::is_alphabetic) && is_moves).then_some(moves)
}

/// Drops a leading `(009)`, `9:`, `9)`, `9. ` or `009`.
fn without_number(content: &str, grid: Grid) -> &str {
    let digits = content.trim_start_matches(['(', ' ', '\t', ',', ';', '|']);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_no_cell =
        digits.len() - rest.len() > 2 && (digits.starts_with('0') || grid.area() < 100);
    match rest.trim_start().strip_prefix([')', ':']).or(rest.strip_prefix(". ")) {
        Some(moves) if rest.len() < digits.len() => moves,
        _ if is_no_cell && rest.contains(|c: char| c.is_ascii_digit() || c == '-') => rest,
        _ => content,
    }
}

impl Entry {
    /// Also tells who moved first, which the number of moves shows unless `first` says.
    fn parse(
        content: &str,
        line: usize,
        first: Option<Mark>,
        import: &Import,
    ) -> Result<(Mark, Entry), InputError> {
        let separator = |c: char| " \t,;|".contains(c);
        let content = without_number(content, import.rules.grid()).trim_end_matches(separator);
        let ending = content.ends_with("open").then_some(Ending::Open);
        let content = content.trim_end_matches("open").trim_end_matches(separator);
        let mut past = moves(import.rules.grid(), content)?;
        let has_reply = !content.ends_with('-') && !past.is_empty();
        let mut reply = if has_reply { past.pop() } else { None };
        let counted =
            if past.len() % 2 == 1 || (past.is_empty() && !has_reply) { Mark::X } else { Mark::O };
        let first = first.unwrap_or(counted);
        if first != counted && (has_reply || !past.is_empty()) {
            // A line may stop at the opponent's move if that ends the game.
            past.extend(reply.take());
            let mut position = Position::new(import.rules, first).played_out(true);
            let is_legal = past.iter().all(|&cell| position.play(cell).is_ok());
            if !is_legal || position.played_out(false).outcome().is_none() {
                return Err(refusal!(
                    "with {first} first, the last place in {} is X's turn, not the computer's; \
                     add the missing move, or check who moves first",
                    text::quote(content)
                ));
            }
        }
        let (mut taken_at, standing) =
            (FxHashMap::default(), import.rules.marks().map_or(usize::MAX, |marks| 2 * marks));
        let is_taken = |(ply, &cell): (usize, &Cell)| {
            taken_at.insert(cell, ply).is_some_and(|then| ply - then <= standing)
        };
        let repeat = past.iter().enumerate().position(is_taken);
        if let Some(ply) = repeat.filter(|ply| ply % 2 == first.index()) {
            return Err(refusal!(
                "X takes cell {}, which is occupied; correct the history",
                past[ply]
            ));
        }
        Ok((first, Entry { line, past, state: State { reply, ending } }))
    }
}

fn moves(grid: Grid, content: &str) -> Result<Vec<Cell>, InputError> {
    parse_moves(grid, content).map_err(|cause| match is_title(content) {
        true => refusal!("{} is not a list of moves; start a comment with #", text::quote(content)),
        false => on_board(grid, cause),
    })
}

/// The histories of one starting order. Node 0 is the start.
struct Tree {
    nodes: Vec<Node>,
    children: FxHashMap<(usize, Cell), usize>,
    /// The node for each board, if the list is one of boards: it names none twice.
    by_board: Option<FxHashMap<ExactMarks, usize>>,
}

#[derive(Clone, Copy)]
struct Node {
    state: State,
    line: usize,
    /// Whether its line is about it, and does not just pass through it.
    is_stated: bool,
}

impl Tree {
    fn new(mut entries: Vec<Entry>, mut position: Position, import: &mut Import) -> Tree {
        let Import { notes, mistakes, .. } = import;
        let first = position.to_move();
        let (nodes, children, by_board) = Default::default();
        let mut tree = Tree { nodes, children, by_board: Some(by_board) };
        if first == Mark::X {
            tree.nodes.push(Node { state: State::SILENT, line: 0, is_stated: false });
        }
        // Shortest first, so that a line about a position counts before those that pass through.
        by_rising_key(&mut entries, |entry| entry.past.len() as i32);
        let mut unused = Vec::new();
        for entry in &entries {
            match tree.insert(entry, first) {
                Ok(Some(node)) => tree.note_board(node, &entry.past, &mut position),
                Ok(None) => unused.push(entry.line),
                Err(mistake) => mistakes.add(entry.line, mistake),
            }
        }
        if let Some(line) = unused.iter().min() {
            notes.push(format!(
                "{first} first: lines that follow a move which the list itself does not make were \
                 dropped: {}, from line {line}",
                unused.len()
            ));
        }
        if tree.by_board.is_some() && tree.nodes.len() > 1 {
            notes.push(format!(
                "{first} first: no board is listed twice, so each line serves every order of moves \
                 that gives its board"
            ));
        }
        tree
    }

    /// Adds a line and the replies in its history. `None` if the strategy never gets there.
    fn insert(&mut self, entry: &Entry, first: Mark) -> Result<Option<usize>, InputError> {
        if entry.past.is_empty() && first == Mark::X {
            self.nodes[0].state = entry.state;
            return Ok(Some(0));
        }
        let mut node = 0;
        for ply in (first.other().index()..=entry.past.len()).step_by(2) {
            let is_stated = ply == entry.past.len();
            let passing = State { reply: entry.past.get(ply).copied(), ending: None };
            let state = if is_stated { entry.state } else { passing };
            if let Some(input) = ply.checked_sub(1).map(|before| entry.past[before]) {
                node = *self.children.entry((node, input)).or_insert(self.nodes.len());
            }
            match self.nodes.get(node) {
                None => self.nodes.push(Node { state, line: entry.line, is_stated }),
                Some(known) if known.state.reply == state.reply => {}
                Some(known) if known.is_stated && !is_stated => return Ok(None),
                Some(known) => {
                    let cause = refusal!(
                        "the move after {} differs from that on line {}; keep one",
                        text::quote(&comma_separated(&entry.past[..ply])),
                        known.line
                    );
                    return Err(cause);
                }
            }
        }
        Ok(Some(node))
    }

    fn note_board(&mut self, node: usize, past: &[Cell], position: &mut Position) {
        let Some(by_board) = &mut self.by_board else { return };
        let is_played = past.iter().all(|&cell| position.play(cell).is_ok());
        if is_played && *by_board.entry(ExactMarks::of(position)).or_insert(node) != node {
            self.by_board = None;
        }
        while position.undo().is_some() {}
    }
}

impl Replies for Tree {
    fn state(&self, node: usize) -> State {
        self.nodes[node].state
    }

    fn step(&self, node: usize, input: Cell, position: &Position) -> Option<usize> {
        let by_board = || self.by_board.as_ref()?.get(&ExactMarks::of(position));
        self.children.get(&(node, input)).or_else(by_board).copied()
    }
}
