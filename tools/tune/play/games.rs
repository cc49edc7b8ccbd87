//! Games of gomoku between two styles of alpha-beta, and their notation.

use std::collections::HashSet;
use std::fmt;

use fastrand::Rng;
use tictactoe_dfa::internal::{
    AlphaBeta, Board, Meter, Parameters, Score, Spot, Threat, Transpositions,
};
use tictactoe_dfa::{Cell, Limits, Mark, Position, Rules};

const LONGEST_GAME: usize = 130;
/// The moves that are searched at the root.
const CANDIDATES: usize = 64;
/// A game ends when a search sees the end within so many plies.
const PLAIN_END: i32 = 9;

/// A move, with the search's choice and score unless it was forced or part of the opening.
#[derive(Clone, Copy)]
pub struct Move {
    pub cell: Cell,
    pub searched: Option<(Cell, Score)>,
}

/// Written `cell` or `cell:choice:score`, with cells counted from 0.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.cell.index())?;
        self.searched.map_or(Ok(()), |(choice, score)| write!(f, ":{}:{score}", choice.index()))
    }
}

/// `None` unless the moves are different cells.
pub fn parse(line: &str) -> Option<Vec<Move>> {
    let moves: Vec<Move> = line.split_whitespace().map(Move::parse).collect::<Option<_>>()?;
    let cells: HashSet<Cell> = moves.iter().map(|made| made.cell).collect();
    (cells.len() == moves.len()).then_some(moves)
}

impl Move {
    pub fn parse(word: &str) -> Option<Move> {
        let cell = |text: &str| Rules::GOMOKU.grid().cells().nth(text.parse().ok()?);
        match word.split(':').collect::<Vec<_>>()[..] {
            [played] => Some(Move { cell: cell(played)?, searched: None }),
            [played, choice, score] => Some(Move {
                cell: cell(played)?,
                searched: Some((cell(choice)?, score.parse().ok()?)),
            }),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Player<'a> {
    /// On the board of gomoku.
    pub rules: Rules,
    pub parameters: Parameters<'a>,
    pub limits: &'a Limits,
    /// How often it plays another move than its choice: the search meets poor moves too.
    pub straying: f32,
}

pub fn empty_board(rules: Rules) -> Board {
    Board::new(&Position::new(rules, Mark::X))
}

impl Player<'_> {
    /// The leading moves, the best first, and its score.
    fn search(&self, board: &mut Board, table: &Transpositions) -> (Vec<Spot>, Score) {
        let mut moves = board.sensible_moves();
        board.sort_by_urgency(&mut moves);
        moves.truncate(CANDIDATES);
        if moves.is_empty() {
            return (moves, 0);
        }
        let meter = &mut Meter::start(self.limits);
        let score = AlphaBeta::choose(self.parameters, board, &mut moves, table, 1, meter);
        (moves, score)
    }

    /// Two to eight marks, scattered over a small square, that this player scores within `limit`.
    pub fn opening(&self, limit: Score, random: &mut Rng) -> Vec<Move> {
        loop {
            let (span, mut board) = (random.usize(4..9), empty_board(self.rules));
            let [left, top] = [(); 2].map(|()| random.usize(..=15 - span));
            let square =
                (0..span * span).map(|i| Rules::GOMOKU.grid().at(left + i % span, top + i / span));
            let mut cells: Vec<Cell> = square.flatten().collect();
            random.shuffle(&mut cells);
            cells.truncate(random.usize(2..=8));
            cells.iter().for_each(|&cell| board.play(board.spot(cell)));
            let is_calm = !board.can_force(0) && !board.can_force(1);
            if is_calm && self.search(&mut board, &Transpositions::new(1 << 14)).1.abs() <= limit {
                return cells.into_iter().map(|cell| Move { cell, searched: None }).collect();
            }
        }
    }
}

/// Plays on from `moves`, and gives the first player's points.
pub fn play(players: [Player; 2], moves: &mut Vec<Move>, random: &mut Rng) -> f32 {
    let mut board = empty_board(players[0].rules);
    let tables = [(); 2].map(|()| Transpositions::new(1 << 19));
    moves.iter().for_each(|made| board.play(board.spot(made.cell)));
    while moves.len() < LONGEST_GAME {
        let (turn, (own, enemy)) = (moves.len() % 2, board.sides());
        let points = |wins: bool| f32::from(wins == (turn == 0));
        let must_block = board.count(enemy, Threat::Five) > 0;
        if board.count(own, Threat::Five) > 0
            || !must_block && board.find(own, Threat::Unstoppable).is_some()
        {
            return points(true);
        }
        if must_block {
            let Some(spot) = board.blocks().next() else { return points(false) };
            moves.push(Move { cell: board.cell(spot), searched: None });
            board.play(spot);
            continue;
        }
        let (ranked, score) = players[turn].search(&mut board, &tables[turn]);
        let Some(&choice) = ranked.first() else {
            return if board.is_threatened() { points(false) } else { 0.5 };
        };
        let strays = score.abs() < 1500 && random.f32() < players[turn].straying;
        let spot = if strays { ranked[random.usize(..ranked.len().min(12))] } else { choice };
        moves.push(Move { cell: board.cell(spot), searched: Some((board.cell(choice), score)) });
        if AlphaBeta::plies_to_end(score).is_some_and(|plies| plies <= PLAIN_END) {
            return points(score > 0);
        }
        board.play(spot);
    }
    0.5
}

/// The first player's share of the points of an even opening, played from both sides.
pub fn points([first, second]: [Player; 2], random: &mut Rng) -> f32 {
    let mut opening =
        Player { limits: &Limits::default().nodes(500), ..second }.opening(150, random);
    let starting = play([first, second], &mut opening.clone(), random);
    (starting + 1.0 - play([second, first], &mut opening, random)) / 2.0
}
