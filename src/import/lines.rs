//! Lines of text: their numbers, and what they are in the two formats that go by lines.

use crate::game::Mark;
use crate::system::text;

/// Turns offsets into line numbers.
pub struct LineNumbers {
    breaks: Vec<usize>,
}

impl LineNumbers {
    pub fn new(text: &str) -> LineNumbers {
        LineNumbers { breaks: text.match_indices('\n').map(|(at, _)| at).collect() }
    }

    pub fn at(&self, offset: usize) -> usize {
        self.breaks.partition_point(|&at| at < offset) + 1
    }
}

pub enum Row {
    /// `# x first` or `# o first`.
    Heading(Mark),
    /// Folded, and without quotes, Markdown or a comment.
    Content(String),
}

/// The lines that say something, with their numbers.
pub fn meaningful(text: &str) -> impl Iterator<Item = (usize, Row)> {
    text.lines().zip(1..).filter_map(|(line, number)| {
        let line = text::fold(line).replace(['"', '\'', '*'], "");
        if let Some(first) = heading(&line) {
            return Some((number, Row::Heading(first)));
        }
        let content = crate::system::sheet::uncommented(&line);
        let is_ruler =
            content.chars().all(|c| " \t,;|-=+:".contains(c)) && content.matches('-').count() != 1;
        (!is_ruler).then(|| (number, Row::Content(content.to_owned())))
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
