//! One self-contained page that plays the table. Only numbers and fixed words are put into it.

use std::io::{self, Write};

use super::packed::Packed;
use super::{js, promise};
use crate::automaton::Strategy;

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = concat!(include_str!("page/shared.css"), include_str!("page/style.css"));
/// Each comes after those that it imports, so that together they are one module.
const MODULES: [&str; 15] = [
    include_str!("page/dom.js"),
    include_str!("page/shape.js"),
    include_str!("page/viewport.js"),
    include_str!("page/grounds.js"),
    include_str!("page/board.js"),
    include_str!("page/miniature.js"),
    include_str!("page/arrows.js"),
    include_str!("page/diagram.js"),
    include_str!("page/parts.js"),
    include_str!("page/machines.js"),
    include_str!("page/path.js"),
    include_str!("page/query.js"),
    include_str!("page/list.js"),
    include_str!("page/map.js"),
    include_str!("page/play.js"),
];

pub fn write(table: &Strategy, out: &mut dyn Write) -> io::Result<()> {
    let packed = table.as_proof().map(Packed::new);
    let mut json = js::table_json(table, packed.as_ref());
    if let Some((proof, packed)) = table.as_proof().zip(packed) {
        let name = |&symmetry| proof.symmetries().name(symmetry);
        json["symmetries"] = packed.symmetries.iter().map(name).collect();
        json["places"] = packed.places.into();
    }
    let claims = table.verify().unwrap_or_default();
    json["alwaysWins"] = claims.iter().flatten().all(|claim| claim.plies().is_some()).into();
    let page = PAGE
        .replace("@RULES@", &table.rules().to_string())
        .replace("@CLAIM@", &promise::of_claims(table, claims).join(" "))
        .replace("/*STYLE*/", STYLE);
    let code = js::joined(js::STEPPER.into_iter().chain(MODULES));
    writeln!(out, r#"{page}<script id="table" type="application/json">{json}</script>"#)?;
    writeln!(out, "<script type=\"module\">\n{code}</script>\n</body>\n</html>")
}
