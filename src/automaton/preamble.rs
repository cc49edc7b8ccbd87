//! The rules at the start of a table's payload, for a game that is not plain: their length, and
//! then a line for each setting.

use super::FormatError;
use crate::game::{Grid, Rules};

const UNKNOWN: FormatError =
    FormatError::Damaged("its rules are impossible, or from a later release");

fn text(rules: Rules) -> String {
    rules.settings().iter().map(|(key, value)| format!("{key}: {value}\n")).collect()
}

/// Nothing for a plain game.
pub fn write(rules: Rules) -> Vec<u8> {
    let text = text(rules);
    if rules.is_plain() {
        Vec::new()
    } else {
        [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat()
    }
}

/// Takes the rules off the front of a payload.
pub fn read(payload: &mut &[u8]) -> Result<Rules, FormatError> {
    let (length, mut rest) = payload.split_first_chunk().ok_or(UNKNOWN)?;
    let stored = rest.split_off(..u32::from_le_bytes(*length) as usize).ok_or(UNKNOWN)?;
    let stored = str::from_utf8(stored).map_err(|_| UNKNOWN)?;
    let settings = stored.lines().filter_map(|line| line.split_once(": "));
    let settings: Vec<_> = settings.map(|(key, value)| (key, value.to_owned())).collect();
    let rules = Rules::CLASSIC.with_settings(&settings).map_err(|_| UNKNOWN)?;
    *payload = rest;
    // A setting that was passed over could change what the table proves.
    if text(rules) == stored && !rules.is_plain_or_club() { Ok(rules) } else { Err(UNKNOWN) }
}

/// The rules of a payload that goes on with this width, height and length of a line.
pub fn rules(
    named: Option<Rules>,
    [width, height, win]: [usize; 3],
) -> Result<Rules, &'static str> {
    let plain = || Rules::new(Grid::new(width, height).ok()?, win).ok();
    let agree = |rules: &Rules| rules.grid().sides() == [width, height] && rules.win() == win;
    named.or_else(plain).filter(agree).ok_or("its board is impossible")
}
