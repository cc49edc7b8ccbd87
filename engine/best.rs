//! The flags that say how `best` plays, and the table that one of them names.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use tictactoe_dfa::playing::Seat;
use tictactoe_dfa::{Checked, Level, Strategy, Variant};

use crate::cli::exit::usage;
use crate::cli::game::GameArgs;

#[derive(clap::Args)]
pub struct BestArgs {
    /// The table that best plays from, made by generator
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,
    /// Have best choose by the seed among moves that are equally good
    #[arg(long)]
    pub vary: bool,
}

impl BestArgs {
    /// Loads and checks the table, and fills `flags` in with its rules.
    pub fn load_table(&self, flags: &mut GameArgs) -> Result<Option<Arc<Checked>>> {
        let Some(path) = &self.table else { return Ok(None) };
        let (table, name) = (Strategy::load(path)?, path.display());
        if table.is_of_one_position() {
            return Err(usage(format!(
                "{name} is the proof of one position; a table to play from comes from generator --prove with no position"
            )));
        }
        let checked = Checked::new(table).with_context(|| name.to_string())?;
        let wanted = flags.game.map(Variant::grid).or(flags.shape.size);
        let own = checked.strategy().rules();
        let is_same_game = flags.shape.win.is_none_or(|win| win == own.win());
        let wanted = wanted.filter(|&board| is_same_game && board != own.grid());
        let checked = wanted.and_then(|board| checked.on_board(board)).unwrap_or(checked);
        flags.check(Variant::Line(checked.strategy().rules()), &name)?;
        flags.game = Some(Variant::Line(checked.strategy().rules()));
        Ok(Some(Arc::new(checked)))
    }

    /// Refuses the flags if no seat would heed them.
    pub fn check_heeded(&self, seats: &[Seat; 2]) -> Result<()> {
        let flag = match (&self.table, self.vary) {
            _ if seats.contains(&Seat::Computer(Level::Best)) => return Ok(()),
            (Some(_), _) => "--table",
            (None, true) => "--vary",
            (None, false) => return Ok(()),
        };
        Err(usage(format!("{flag} is for the player best; seat it, or leave that flag out")))
    }
}
