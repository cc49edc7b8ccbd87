//! Lines of text: their numbers, and what they are in the formats that go by lines.

use crate::game::Mark;
use crate::system::{sheet, text};

/// Turns offsets into line numbers, counting on from the one that was last asked for.
pub struct LineNumbers<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl LineNumbers<'_> {
    pub fn new(text: &str) -> LineNumbers<'_> {
        LineNumbers { text: text.as_bytes(), offset: 0, line: 1 }
    }

    pub fn at(&mut self, offset: usize) -> usize {
        let between = &self.text[offset.min(self.offset)..offset.max(self.offset)];
        let breaks = between.iter().filter(|&&byte| byte == b'\n').count();
        self.line = if offset < self.offset { self.line - breaks } else { self.line + breaks };
        self.offset = offset;
        self.line
    }
}

pub enum Row<'a> {
    /// `# x first` or `# o first`.
    Heading(Mark),
    /// Without its comment.
    Content(&'a str),
}

/// The rows that say something, with their line numbers.
pub fn meaningful(text: &str) -> impl Iterator<Item = (usize, Row<'_>)> {
    sheet::rows(text).filter(|(_, row)| !row.is_empty()).filter_map(|(number, row)| {
        if let Some(first) = heading(&text::fold(row)) {
            return Some((number, Row::Heading(first)));
        }
        let content = sheet::uncommented(row);
        let is_ruler = content.chars().all(|c| c.is_whitespace() || ",;|-=+:\"*".contains(c))
            && content.matches('-').count() != 1;
        (!is_ruler).then_some((number, Row::Content(content)))
    })
}

fn heading(line: &str) -> Option<Mark> {
    let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    match [words.next()?, words.next()?, words.next().unwrap_or(""), words.next().unwrap_or("")] {
        [side, "first", "", _] | [side, "moves" | "goes" | "plays", "first", ""] => {
            side.parse().ok()
        }
        _ => None,
    }
}
