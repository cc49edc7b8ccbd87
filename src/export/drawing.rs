//! A part of a table as boards and arrows, before it is written as SVG or for Graphviz.

use std::collections::HashMap;

use super::layout::arrows;
use super::{Refusal, limits};
use crate::automaton::proof::{ProofState, ProofTable};
use crate::automaton::{Automaton, Ending, StateId};
use crate::check::proof::Square;
use crate::game::{Cell, Grid, Mark, Position, Rules, Symmetry, comma_separated};

pub const PLAIN_LEGEND: &str = "Arrows read X's cell; yellow is the reply of the computer, O.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Plain,
    Move,
    Good,
    Bad,
    /// A cell that does not matter.
    Ignored,
}

impl Shade {
    pub(super) fn colour(self) -> &'static str {
        ["#ffffff", "#ffd54a", "#a8e6b8", "#f6b0aa", "#d0d0d0"][self as usize]
    }
}

/// How one cell is drawn.
#[derive(Clone, Debug)]
pub struct Tile {
    pub mark: Option<Mark>,
    /// Shown faintly in a cell without a mark.
    pub label: String,
    pub shade: Shade,
}

/// A board, with the numbers of its free cells.
pub fn tiles_of(grid: Grid, mark_at: impl Fn(Cell) -> Option<Mark>) -> Vec<Tile> {
    let tile =
        |cell: Cell| Tile { mark: mark_at(cell), label: cell.to_string(), shade: Shade::Plain };
    grid.cells().map(tile).collect()
}

/// What each state of a proof needs of each cell.
pub type Pattern<'a> = &'a dyn Fn(StateId, Cell) -> Square;

pub struct Node {
    pub id: StateId,
    pub ending: Option<Ending>,
    pub tiles: Vec<Tile>,
    /// Those whose marks a plain state is drawn with.
    moves: Vec<(Cell, Mark)>,
    /// Each with its label and the place of its target in the next row.
    pub arrows: Vec<(String, usize)>,
}

impl Node {
    /// A plain state, after moves that reach it, with or without its own.
    pub(super) fn plain(
        rules: Rules,
        automaton: &Automaton,
        id: StateId,
        mut moves: Vec<(Cell, Mark)>,
    ) -> Node {
        let (state, mut tiles) = (automaton.state(id), tiles_of(rules.grid(), |_| None));
        moves.extend(
            state.reply.map(|cell| (cell, Mark::O)).filter(|reply| moves.last() != Some(reply)),
        );
        moves.drain(..rules.marks().map_or(0, |marks| moves.len().saturating_sub(2 * marks)));
        moves.iter().for_each(|&(cell, mark)| _ = tiles[cell.index()].mark.get_or_insert(mark));
        if let Some(cell) = state.reply {
            tiles[cell.index()].shade = Shade::Move;
        }
        Node { id, ending: state.ending, tiles, moves, arrows: Vec::new() }
    }

    /// A proof's state as its pattern. The two cells of a pair share a letter.
    pub(super) fn of_proof(table: &ProofTable, id: StateId, pattern: Pattern) -> Node {
        let state = table.state(id);
        let pairs = if let ProofState::Pairing { pairs, .. } = state { &pairs[..] } else { &[] };
        let tile = |cell: Cell| {
            let square = pattern(id, cell);
            let pair = pairs.iter().position(|pair| pair.contains(&cell));
            let letter = pair.map(|pair| Grid::column_name(pair).to_lowercase());
            let number = (square == Square::Free).then(|| cell.to_string());
            Tile {
                mark: (square == Square::Own).then_some(Mark::O),
                label: letter.or(number).unwrap_or_default(),
                shade: if square == Square::Anything { Shade::Ignored } else { Shade::Plain },
            }
        };
        let ending = matches!(state, ProofState::Won(_)).then_some(Ending::Win);
        Node {
            id,
            ending,
            tiles: table.rules().grid().cells().map(tile).collect(),
            moves: Vec::new(),
            arrows: Vec::new(),
        }
    }

    pub fn caption(&self) -> String {
        self.ending.map_or(self.id.to_string(), |ending| format!("{} {}", self.id, ending.name()))
    }
}

/// The states within some turns of one, a row a turn. A state is in every row that reaches it,
/// so that no arrow has to pass a row.
pub struct Drawing {
    pub grid: Grid,
    pub title: String,
    pub legend: &'static str,
    pub rows: Vec<Vec<Node>>,
}

impl Drawing {
    /// `board` is one that reaches `start`, with that state's move.
    pub fn of_plain(
        automaton: &Automaton,
        start: StateId,
        board: &Position,
        turns: usize,
    ) -> Result<Drawing, Refusal> {
        let children = |parent: &Node| {
            let child = |(target, inputs): (StateId, Vec<Cell>)| {
                let moves = [&parent.moves[..], &[(inputs[0], Mark::X)]].concat();
                (comma_separated(&inputs), Node::plain(board.rules(), automaton, target, moves))
            };
            arrows(automaton, parent.id).into_iter().map(child).collect()
        };
        let grid = board.grid();
        let moves =
            board.history().iter().enumerate().map(|(ply, &cell)| (cell, board.mover_at(ply)));
        let node = Node::plain(board.rules(), automaton, start, moves.collect());
        Ok(Drawing {
            grid,
            title: format!("{}, from state {start}", board.rules()),
            legend: PLAIN_LEGEND,
            rows: spread(grid, node, turns, children)?,
        })
    }

    /// Each state is drawn as its pattern.
    pub fn of_proof(
        table: &ProofTable,
        pattern: Pattern,
        start: StateId,
        turns: usize,
    ) -> Result<Drawing, Refusal> {
        let grid = table.rules().grid();
        let node = |id| Node::of_proof(table, id, pattern);
        let children = |parent: &Node| match table.state(parent.id) {
            state @ ProofState::Choice { .. } => {
                Vec::from_iter(state.answers().map(|(cases, to)| {
                    let inputs: Vec<Cell> = cases.iter().map(|case| case.0).collect();
                    let inputs =
                        if cases.is_empty() { "else".into() } else { comma_separated(&inputs) };
                    let reply = to.reply.map_or("any".to_owned(), |cell| cell.to_string());
                    let turned = if to.symmetry == Symmetry::IDENTITY { "" } else { "*" };
                    (format!("{inputs} / {reply}{turned}"), node(to.target))
                }))
            }
            ProofState::Regions(regions) => {
                regions.iter().map(|region| ("its region".to_owned(), node(region.1))).collect()
            }
            state => state.targets().map(|rest| ("else".to_owned(), node(rest))).collect(),
        };
        Ok(Drawing {
            grid,
            title: format!("{}, from state {start} of a proof", table.rules()),
            legend: "Arrows read X's cell / O's reply; * turns or mirrors the board. Grey cells do not matter; equal letters are a pair.",
            rows: spread(grid, node(start), turns, children)?,
        })
    }
}

/// A row for the start and for each turn after it.
fn spread(
    grid: Grid,
    start: Node,
    turns: usize,
    children: impl Fn(&Node) -> Vec<(String, Node)>,
) -> Result<Vec<Vec<Node>>, Refusal> {
    let (mut rows, mut count) = (vec![vec![start]], 1);
    for turn in 0..turns {
        let (mut row, mut places) = (Vec::new(), HashMap::new());
        for parent in &mut rows[turn] {
            for (label, child) in children(parent) {
                let place = *places.entry(child.id).or_insert(row.len());
                row.extend((place == row.len()).then_some(child));
                parent.arrows.push((label, place));
            }
            limits::check_drawing(grid, count + row.len(), turn)?;
        }
        if row.is_empty() {
            break;
        }
        count += row.len();
        rows.push(row);
    }
    Ok(rows)
}
