//! The flags that give a position: by its moves, as a board, or from a record.

use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use tictactoe_dfa::files::{MAX_LINE, decode};
use tictactoe_dfa::notation::{Diagram, Pairs};
use tictactoe_dfa::{Game, Grid, Mark, Record, Variant};

use super::exit::usage;
use super::game::GameArgs;
use super::output::note;
use super::record::RecordArgs;
use super::remedy::explained;

#[derive(clap::Args)]
pub struct PositionArgs {
    /// The moves so far, such as 5,1,9 or 'b2 a1'; with -, from stdin
    #[arg(long, value_name = "MOVES|-", conflicts_with_all = ["board", "load", "to_move"])]
    pub moves: Option<String>,
    /// Read the moves as pairs of numbers, in this order and from this origin
    #[arg(long, value_name = "row,col,0|col,row,1|...", requires = "moves", conflicts_with_all = ["board", "load"])]
    pairs: Option<Pairs>,
    /// The board, as xoo/oxx/xo. or rows on lines or a nested list; with -, from stdin
    #[arg(long, value_name = "BOARD|-", allow_hyphen_values = true, conflicts_with = "load")]
    board: Option<String>,
    /// Whose turn it is on the board, whose counts of marks may then be anything
    #[arg(long, value_name = "x|o", conflicts_with = "load")]
    to_move: Option<Mark>,
    /// The position that a saved game has reached
    #[arg(long, value_name = "RECORD")]
    load: Option<PathBuf>,
    /// The position after so many of the record's moves [default: all]
    #[arg(long, value_name = "N", requires = "load", conflicts_with_all = ["moves", "board", "to_move"])]
    ply: Option<usize>,
    #[command(flatten)]
    record: RecordArgs,
}

impl PositionArgs {
    /// With no flag it is the empty board. A dead draw still has moves.
    pub fn game(&self, flags: &GameArgs) -> Result<Game> {
        if let Some(record) = self.record.load_if_named(self.load.as_deref(), flags)? {
            return Ok(flags.labelled(self.at_ply(record)?));
        }
        let game = match (&self.board, self.to_move) {
            (Some(board), _) => {
                let diagram = Diagram::parse(&or_stdin(board)?, board_size(flags)?);
                let game =
                    diagram.map_err(Into::into).and_then(|diagram| self.on_board(diagram, flags));
                game.inspect(|game| note_long_line(game, flags))
            }
            (None, Some(_)) => Err(anyhow!("--to-move goes with --board; for moves, give --first")),
            (None, None) => {
                let moves = or_stdin(self.moves.as_deref().unwrap_or(""))?;
                self.after_moves(&flags.empty(flags.variant()?), &moves)
            }
        };
        game.map_err(|cause| usage(explained(cause)))
    }

    fn at_ply(&self, mut record: Record) -> Result<Game> {
        let count = record.moves.len();
        match self.ply {
            Some(ply) if ply > count => {
                return Err(usage(format!("that game has {count} plies; give --ply 0 to {count}")));
            }
            ply => record.moves.truncate(ply.unwrap_or(count)),
        }
        Ok(record.game().played_out())
    }

    pub fn on_board(&self, mut diagram: Diagram, flags: &GameArgs) -> Result<Game> {
        let Variant::Line(rules) = flags.variant_or(diagram.grid())? else {
            return Err(usage(NOT_NESTED));
        };
        if let Some(edge) = flags.rows_from {
            let contradicts = |cause| anyhow!("{cause}; leave out --rows-from");
            diagram = diagram.with_rows_from(edge).map_err(contradicts)?;
        }
        Ok(diagram.with_to_move(self.to_move).game(rules, flags.first_mark())?)
    }

    pub fn after_moves(&self, empty: &Game, typed: &str) -> Result<Game> {
        let mut game = empty.played_out();
        let moves = self.pairs.map_or_else(
            || game.labels().parse_moves(typed),
            |pairs| pairs.parse_moves(game.labels(), typed),
        )?;
        for (index, cell) in moves.into_iter().enumerate() {
            game.play(cell).map_err(|cause| anyhow!("move {}: {cause}", index + 1))?;
        }
        Ok(game)
    }
}

const NOT_NESTED: &str =
    "a board does not show where a nested game's next move must go; give --moves";

/// The size that a drawn board must have, if the flags name one.
pub fn board_size(flags: &GameArgs) -> Result<Option<Grid>> {
    match flags.game {
        Some(Variant::Nested(_)) => Err(usage(NOT_NESTED)),
        _ => Ok(flags.board().grid()),
    }
}

/// Whoever pastes a large board seldom means a line as long as its side.
fn note_long_line(game: &Game, flags: &GameArgs) {
    const LONG: usize = 9;
    if let (Variant::Line(rules), None) = (game.variant(), flags.shape.win)
        && rules.listed_sets().is_none()
        && rules.win() >= LONG
    {
        note(format!("{} in a row win here; for five in a row, give --win 5", rules.win()));
    }
}

fn or_stdin(typed: &str) -> Result<String> {
    if typed != "-" {
        return Ok(typed.to_owned());
    }
    let mut bytes = Vec::new();
    io::stdin().take(MAX_LINE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_LINE {
        return Err(usage(format!("a position takes at most {MAX_LINE} bytes")));
    }
    decode(&bytes).map_err(|cause| usage(format!("the position: {cause}")))
}
