//! A game as Piskvork saves it: `x,y,milliseconds` from 1 for each move. In a `.psq` file a line with
//! the size comes first, and in a `.rec` file the two players' names do.

use super::{Assumed, Listed, Remark, line};
use crate::game::{Grid, InputError, refusal};
use crate::play::{Concession, Forfeit};
use crate::system::{sheet, text};

/// Gomocup's referee may call a draw once so few cells are free.
const FREE_AT_DRAW: usize = 25;

pub fn opens(line: &str) -> bool {
    size(line).is_some() && line.contains(':')
}

/// From `Piskvorky 15x15, 8:8, 0`.
fn size(line: &str) -> Option<Result<Grid, InputError>> {
    Some(text::fold(line).trim().strip_prefix("piskvorky")?.split([',', ';']).next()?.parse())
}

pub fn is_rec(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let Some((names, rest)) = lines.split_at_checked(2) else { return false };
    let is_move = |line: &&str| matches!(numbers(line)[..], [Some(_), Some(_), Some(_)]);
    let mut after = rest.iter().skip_while(|line| is_move(line));
    names.iter().all(|name| line::is_name(name))
        && rest.first().is_some_and(is_move)
        && after.all(|line| numbers(line).len() < 2)
}

pub fn read(text: &str, assumed: &Assumed) -> Vec<Result<Listed, InputError>> {
    let rows: Vec<_> = sheet::rows(text).filter(|(_, row)| !numbers(row).is_empty()).collect();
    let Some(start) = rows.iter().position(|(_, row)| opens(row)) else {
        return vec![game(rows.get(2..).unwrap_or_default(), assumed.variant.grid(), assumed)];
    };
    let sized = |rows: &[(usize, &str)]| {
        game(&rows[1..], size(rows[0].1).unwrap_or(Ok(assumed.variant.grid()))?, assumed)
    };
    rows[start..].chunk_by(|_, (_, next)| !opens(next)).map(sized).collect()
}

fn numbers(row: &str) -> Vec<Option<usize>> {
    let fields = sheet::fields(row, sheet::separator(row));
    fields.iter().filter(|field| !field.is_empty()).map(|field| field.parse().ok()).collect()
}

/// The players' names may follow the moves, and a footer such as `1,Renju`: a result and a league.
fn game(rows: &[(usize, &str)], grid: Grid, assumed: &Assumed) -> Result<Listed, InputError> {
    let last = rows.iter().rposition(|(_, row)| matches!(numbers(row)[..], [Some(_), Some(_), ..]));
    let read_move = |&(line, row): &(usize, &str)| {
        let cell = match numbers(row)[..] {
            [Some(x @ 1..), Some(y @ 1..), ..] => grid.at(x - 1, y - 1),
            _ => None,
        };
        let refusal = || refusal!("{} is not x,y,time on {grid}, counted from 1", text::quote(row));
        Ok((line, cell.ok_or_else(|| refusal().on_line(line))?))
    };
    let (moves, after) = rows.split_at(last.map_or(0, |last| last + 1));
    let moves = moves.iter().map(read_move).collect::<Result<Vec<_>, InputError>>()?;
    let footer = after.iter().find_map(|&(line, row)| Some((line, footer(row)?)));
    let rule = footer.as_ref().map(|(line, (_, league))| {
        assumed.rule_named(league).map_err(|cause| cause.on_line(*line))
    });
    let mut record = assumed.foreign(grid, rule.transpose()?.flatten(), assumed.first)?;
    // A 1 or a 2 counts the programs, not the colours. But only the side to move can have failed.
    record.concession = footer.and_then(|(_, (result, _))| match result {
        0 => (moves.len() + FREE_AT_DRAW >= grid.area()).then_some(Concession::Drawn),
        _ => {
            let reason = Forfeit("its file has a winner, and no further move".to_owned());
            Some(Concession::Forfeited(assumed.first.after_turns(moves.len()), reason))
        }
    });
    record.remarks.extend(
        after.iter().filter(|(_, row)| line::is_name(row)).map(|(_, row)| Remark::new(0, row)),
    );
    Ok((record, moves))
}

fn footer(row: &str) -> Option<(u8, String)> {
    let fields = sheet::fields(row, sheet::separator(row));
    let [result, league, ..] = &fields[..] else { return None };
    Some((result.parse().ok().filter(|&result| result <= 2)?, league.to_string()))
        .filter(|_| !league.is_empty())
}
