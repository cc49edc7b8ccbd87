//! Rules as keys and values: the one wording for flags, records, tables and the bindings.

use serde_json::{Map, Value, json};

use super::{FiveRule, Rules};
use crate::game::{Grid, InputError, comma_separated, refusal};
use crate::system::text;

/// In the order in which they are applied.
pub const RULE_KEYS: [&str; 8] =
    ["size", "win", "sets", "wrap", "maker-breaker", "misere", "marks", "rule"];

impl Rules {
    /// Its settings, such as `("size", "4x4")` and `("misere", "yes")`. Rules that are off are left out.
    pub fn settings(self) -> Vec<(&'static str, String)> {
        let in_braces = |set: &Vec<_>| format!("{{{}}}", comma_separated(set));
        let sets =
            self.listed_sets().map(|sets| Vec::from_iter(sets.iter().map(in_braces)).join(" "));
        let yes = |is_on: bool| is_on.then(|| "yes".to_owned());
        let values = [
            Some(self.grid.to_string()),
            sets.is_none().then(|| self.win.to_string()),
            sets,
            yes(self.wraps()),
            yes(self.is_maker_breaker),
            yes(self.is_misere),
            self.marks.map(|marks| marks.to_string()),
            self.is_club().then(|| self.five.to_string()),
        ];
        RULE_KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?))).collect()
    }

    /// The same rules with these settings, in any order. Another size starts from the usual rules
    /// of that board. A refusal comes with the key that caused it.
    pub fn with_settings(
        self,
        settings: &[(&str, String)],
    ) -> Result<Rules, (&'static str, InputError)> {
        let value_of = |key| settings.iter().find(|setting| setting.0 == key).map(|found| &found.1);
        if value_of("win").is_some() && value_of("sets").is_some() {
            let cause =
                refusal!("listed sets have sizes of their own; leave out the length of a line");
            return Err(("win", cause));
        }
        RULE_KEYS.into_iter().try_fold(self, |mut rules, key| {
            // A rule for fives implies five in a row, unless another length is given.
            if key == "win" && value_of("rule").is_some() && rules == Rules::standard(rules.grid) {
                rules = Rules::new(rules.grid, 5).unwrap_or(rules);
            }
            let changed = value_of(key).map_or(Ok(rules), |value| rules.with_setting(key, value));
            changed.map_err(|cause| (key, cause))
        })
    }

    fn with_setting(self, key: &str, value: &str) -> Result<Rules, InputError> {
        let number = || {
            text::fold(value).trim().parse().map_err(|_| refusal!("{key} is a number, such as 3"))
        };
        match key {
            "size" => value.parse().map(|grid| self.resized(grid)),
            "win" => Rules::new(self.grid, number()?)?.otherwise_as(self),
            "sets" => Rules::parse_sets(self.grid, value)?.otherwise_as(self),
            "marks" => self.with_marks(number()?),
            "rule" => self.with_five_rule(value.parse()?),
            _ if !is_yes(key, value)? => Ok(self),
            "wrap" => self.wrapped(),
            "maker-breaker" => self.maker_breaker(),
            _ => self.misere(),
        }
    }

    fn resized(self, grid: Grid) -> Rules {
        if grid == self.grid { self } else { Rules::standard(grid) }
    }

    /// Takes over all that `other` says beside its board and its sets.
    fn otherwise_as(self, other: Rules) -> Result<Rules, InputError> {
        let rules = Rules { grid: self.grid, win: self.win, sets: self.sets, marks: None, ..other };
        let rules = if other.wraps() { rules.wrapped()? } else { rules.checked()? };
        other.marks().map_or(Ok(rules), |marks| rules.with_marks(marks))
    }

    /// The rules in a text that starts as they print, such as `4x3, 3 in a row, misere`. Listed sets
    /// stand at its end, as `; sets {1,2} {3,4}`.
    pub(crate) fn from_description(text: &str) -> Option<Rules> {
        let (size, rest) = text.split_once(',')?;
        let (sets, rest) = match rest.split_once("; sets ") {
            Some((rest, sets)) => (("sets", sets.to_owned()), rest),
            None => {
                rest.split_once(" in a row").map(|(win, rest)| (("win", win.to_owned()), rest))?
            }
        };
        let mut settings = vec![("size", size.to_owned()), sets];
        settings.extend(rest.split([',', ';']).filter_map(|word| match word.trim() {
            "wrapped" => Some(("wrap", "yes".to_owned())),
            key @ ("maker-breaker" | "misere") => Some((key, "yes".to_owned())),
            word if word.parse::<FiveRule>().is_ok() => Some(("rule", word.to_owned())),
            word => Some(("marks", word.strip_suffix(" marks each")?.to_owned())),
        }));
        Rules::CLASSIC.with_settings(&settings).ok()
    }
}

/// Reads the value of a setting that is on or off. The key alone says yes.
pub fn is_yes(key: &str, value: &str) -> Result<bool, InputError> {
    match text::fold(value).trim() {
        "yes" | "true" | "" => Ok(true),
        "no" | "false" => Ok(false),
        _ => Err(refusal!("{key} is yes or no")),
    }
}

impl Rules {
    /// What JSON says of a game: its width, height and `win`, and each other rule that is on.
    pub fn json_fields(self) -> Map<String, Value> {
        let on = |is_on: bool| is_on.then_some(Value::Bool(true));
        let fields = [
            ("width", Some(self.grid.width().into())),
            ("height", Some(self.grid.height().into())),
            ("win", Some(self.win.into())),
            ("layers", (self.grid.layers() > 1).then(|| self.grid.layers().into())),
            ("sets", self.listed_sets().map(|sets| json!(sets))),
            ("wrap", on(self.wraps())),
            ("maker_breaker", on(self.is_maker_breaker)),
            ("misere", on(self.is_misere)),
            ("marks", self.marks().map(Value::from)),
            ("rule", self.is_club().then(|| self.five.name().into())),
        ];
        fields.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
    }
}
