//! As much XML as a JFLAP file needs. No entity is expanded and no other file is opened.

use xmlparser::{ElementEnd, Token, Tokenizer};

use super::Import;
use super::lines::LineNumbers;
use crate::game::InputError;
use crate::system::text;

const MAX_DEPTH: usize = 32;
/// The elements that are kept. No other takes any memory.
const KNOWN: [&str; 14] = [
    "structure",
    "type",
    "automaton",
    "note",
    "text",
    "state",
    "label",
    "initial",
    "output",
    "transition",
    "from",
    "to",
    "read",
    "transout",
];

#[derive(Default)]
pub struct Element<'a> {
    pub name: &'a str,
    pub line: usize,
    pub id: Option<&'a str>,
    text: String,
    children: Vec<Element<'a>>,
}

impl<'a> Element<'a> {
    /// Reads `text` from `start` on, as the children of a nameless element.
    pub fn parse(text: &'a str, start: usize, import: &Import) -> Result<Element<'a>, InputError> {
        let (mut lines, mut kept) = (LineNumbers::new(text), 0);
        let first_line = lines.at(start);
        let malformed = |line, cause: &str| {
            InputError::on_line(
                line,
                format!("this is not well-formed XML: {cause}; save it from JFLAP again"),
            )
        };
        let (mut current, mut parents) = (Element::default(), Vec::new());
        for token in Tokenizer::from(&text[start..]) {
            let error_line = |error: xmlparser::Error| first_line + error.pos().row as usize - 1;
            match token.map_err(|error| malformed(error_line(error), "a tag cannot be read"))? {
                Token::ElementStart { local, .. } => {
                    let line = lines.at(start + local.start());
                    if parents.len() == MAX_DEPTH {
                        return Err(malformed(line, "it is nested too deeply"));
                    }
                    let child = Element { name: local.as_str(), line, ..Element::default() };
                    parents.push(std::mem::replace(&mut current, child));
                }
                Token::Attribute { local, value, .. } if local == "id" => {
                    current.id = Some(value.as_str())
                }
                Token::Text { text } | Token::Cdata { text, .. } => current.text += text.as_str(),
                Token::ElementEnd { end: ElementEnd::Close(_, name), .. }
                    if name != current.name =>
                {
                    break;
                }
                Token::ElementEnd { end: ElementEnd::Close(..) | ElementEnd::Empty, .. } => {
                    let child = std::mem::replace(&mut current, parents.pop().unwrap_or_default());
                    if KNOWN.contains(&child.name) {
                        kept += 1;
                        import.check_room(kept, 0)?;
                        current.children.push(child);
                    }
                }
                _ => {}
            }
        }
        match parents.is_empty() {
            true => Ok(current),
            false => Err(malformed(
                current.line,
                &format!("{} is not closed", text::quote(current.name)),
            )),
        }
    }

    pub fn all(&self, name: &'a str) -> impl Iterator<Item = &Element<'a>> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &'a str) -> Option<&Element<'a>> {
        self.all(name).next()
    }

    /// The text of the first child with this name, or nothing.
    pub fn field(&self, name: &'a str) -> &str {
        self.child(name).map_or("", |child| child.text.trim())
    }
}
