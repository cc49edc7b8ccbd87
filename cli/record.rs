//! A record from a file, held against the flags.

use std::path::Path;

use anyhow::Result;
use tictactoe_dfa::playing::{Assumed, First};
use tictactoe_dfa::{Record, Rules, Variant};

use super::exit::usage;
use super::game::GameArgs;
use super::output::note;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct RecordArgs {
    /// Which game, of a file that holds several [default: 1]
    #[arg(long, value_name = "N")]
    nth: Option<usize>,
}

impl RecordArgs {
    /// For a command that reads a record only if `--load` names one.
    pub fn load_if_named(&self, path: Option<&Path>, flags: &GameArgs) -> Result<Option<Record>> {
        match (path, self.nth) {
            (None, Some(_)) => Err(usage("--nth chooses among the games of a file; give --load")),
            _ => path.map(|path| self.load(path, flags)).transpose(),
        }
    }

    pub fn load(&self, path: &Path, flags: &GameArgs) -> Result<Record> {
        let usual = Assumed::from(flags.variant().unwrap_or(Variant::Line(Rules::CLASSIC)));
        let assumed = Assumed {
            rule: flags.shape.rule.or(usual.rule),
            first: flags.first_mark(),
            rows_from: flags.rows_from,
            nth: self.nth.unwrap_or(1),
            ..usual
        };
        let (record, name) = (Record::load(path, assumed)?, path.display());
        flags.check(record.variant, &name)?;
        if flags.first.is_some_and(|first| first != First::Always(record.first)) {
            return Err(usage(format!(
                "in {name} it is settled who moves first, which contradicts --first; leave that flag out"
            )));
        }
        if record.assumes_freestyle {
            note(format!("{name} names no rule, so it is read as freestyle; --rule gives another"));
        }
        if let (None, count @ 2..) = (self.nth, record.games_in_file) {
            note(format!(
                "{name} holds {count} games; this is the first, and --nth chooses another"
            ));
        }
        Ok(record)
    }
}
