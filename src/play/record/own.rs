//! A game in our own format, or as a list of moves that a person or a site wrote down.

use super::fields::Fields;
use super::{Assumed, Listed, Record, Remark, tags};
use crate::game::{
    Diagram, Grid, InputError, Mark, RULE_KEYS, Remedy, Rules, Variant, is_yes,
    parse_numbered_lines, refusal,
};
use crate::play::{Concession, Forfeit, Swap2};
use crate::system::text;

/// A game that names no board has that of the game before it.
pub fn read(text: &str, assumed: &Assumed) -> Vec<Result<Listed, InputError>> {
    let mut assumed = *assumed;
    let next = |fields: Result<Fields, InputError>| {
        let fields = fields?;
        for &(line, name, value) in &fields.tags {
            let tagged = tags::variant(name, value, &assumed);
            assumed.variant = tagged.map_err(|cause| cause.on_line(line))?;
        }
        assumed.variant = variant(&fields, &assumed)?;
        game(&fields, &assumed)
    };
    Fields::of_each_game(text).into_iter().map(next).collect()
}

fn game(fields: &Fields, assumed: &Assumed) -> Result<Listed, InputError> {
    let seat = |value: &str| match text::fold(value).starts_with("exec") {
        true => Ok((None, Some(value.trim().to_owned()))),
        false => Ok((Some(value.parse()?), None)),
    };
    let variant = assumed.variant;
    let labels = if fields.has_header { variant.labels() } else { assumed.labels(variant) };
    let began = fields.get("first", str::parse)?.unwrap_or(assumed.first);
    let first = fields.get("to-move", str::parse)?.unwrap_or(began);
    let (stones, chosen) = tags::stones(&fields.moves, first)?;
    // A refusal may only come of reading the moves as a game of 3x3.
    let is_named = assumed.names_a_game() || fields.has("size") || fields.has("game");
    let moves = parse_numbered_lines(labels, stones).map_err(|cause| {
        if is_named || cause.remedy().is_some() { cause } else { cause.with_remedy(Remedy::Game) }
    })?;
    let (x, x_program) = fields.get("x", seat)?.unwrap_or_default();
    let (o, o_program) = fields.get("o", seat)?.unwrap_or_default();
    let remark = |&(line, text)| Remark::new(moves.partition_point(|&(at, _)| at <= line), text);
    let swap2 = swap2(fields, first)?.or(chosen);
    swap2.iter().try_for_each(|_| Swap2::check(variant))?;
    let mut record = Record {
        remarks: fields.remarks.iter().map(remark).collect(),
        set_up: fields.get("board", |board| Diagram::parse(board, Some(variant.grid())))?,
        play_out: fields.get("play-out", |value| is_yes("play-out", value))?.unwrap_or(false),
        unseated: [x_program, o_program],
        seats: [x, o],
        concession: concession(fields, swap2.map_or(first, |swap2| swap2.opener))?,
        swap2,
        ..Record::empty(variant, first)
    };
    if record.set_up.is_some() {
        if !fields.has("to-move") {
            return Err(refusal!("a board needs its side to move; add a line such as to-move: X"));
        } else if swap2.is_some() {
            return Err(refusal!("Swap2 starts from the empty board; remove board or swap2"));
        }
        record.opener = record.has_roles().then_some(began);
    }
    Ok((record, moves))
}

fn swap2(fields: &Fields, first: Mark) -> Result<Option<Swap2>, InputError> {
    let parse = |value: &str| match is_yes("swap2", value) {
        Ok(is_on) => Ok(is_on.then(|| Swap2::new(first))),
        Err(_) => value.parse().map(Some),
    };
    Ok(fields.get("swap2", parse)?.flatten())
}

/// A result such as `1-0` gives the points of `opener` first.
fn concession(fields: &Fields, opener: Mark) -> Result<Option<Concession>, InputError> {
    let forfeit = |value: &str| {
        let (mark, reason) = value.split_once([',', ' ']).unwrap_or((value, ""));
        let reason = Forfeit(reason.trim().replace(char::is_control, " "));
        Ok(Concession::Forfeited(mark.parse()?, reason))
    };
    let is_drawn = fields.get("drawn", |value| is_yes("drawn", value))? == Some(true);
    let stated = [
        fields.get("resigned", str::parse)?.map(Concession::Resigned),
        fields.get("forfeited", forfeit)?,
        is_drawn.then_some(Concession::Drawn),
        fields.result.and_then(|result| tags::ending(result, opener)),
    ];
    Ok(stated.into_iter().flatten().next())
}

fn variant(fields: &Fields, given: &Assumed) -> Result<Variant, InputError> {
    let is_gomoku = fields.has("rule") && !given.names_a_game();
    let assumed = if is_gomoku { Variant::Line(Rules::GOMOKU) } else { given.variant };
    let unknown = || refusal!("the game is {}; for others give size and win", Variant::NAMES);
    let named = fields.get("game", |name| Variant::named(name).ok_or_else(unknown))?;
    let sized = fields.get("size", |size| match (size.parse::<Grid>()?, named) {
        (grid, Some(named)) if grid != named.grid() => {
            Err(refusal!("{named} is not played on {grid}"))
        }
        (grid, _) if grid == assumed.grid() && !fields.has("win") && !fields.has("sets") => {
            Ok(assumed)
        }
        (grid, _) => Ok(Variant::Line(Rules::standard(grid))),
    })?;
    Ok(match named.or(sized).unwrap_or(assumed) {
        Variant::Line(rules) => {
            // Our own records leave freestyle unsaid.
            let rules =
                if fields.has_header && fields.has("win") { rules.freestyle() } else { rules };
            let value = |key| Some((key, fields.get(key, |value| Ok(value.to_owned())).ok()??));
            let mut settings: Vec<_> = RULE_KEYS.into_iter().filter_map(value).collect();
            let supplied = given.rule.filter(|_| !fields.has_header && !rules.is_club());
            settings.extend(supplied.map(|rule| ("rule", rule.to_string())));
            let on_its_line = |(key, cause)| fields.on_line_of(key, cause);
            Variant::Line(rules.with_settings(&settings).map_err(on_its_line)?)
        }
        Variant::Nested(mut rules) => {
            if let Some(key) = RULE_KEYS[2..].iter().find(|key| fields.has(key)) {
                return Err(
                    fields.on_line_of(key, refusal!("{rules} does not go with {key}; remove one"))
                );
            }
            rules.drawn_boards =
                fields.get("drawn-boards", str::parse)?.unwrap_or(rules.drawn_boards);
            rules.won_boards = fields.get("won-boards", str::parse)?.unwrap_or(rules.won_boards);
            rules.tiebreak = fields.get("tiebreak", str::parse)?.unwrap_or(rules.tiebreak);
            Variant::Nested(rules)
        }
    })
}
