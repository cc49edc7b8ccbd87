//! A drawing as SVG, laid out here: a row a turn, from the top down.

use std::io::{self, Write};

use super::dot::colours;
use super::drawing::{Drawing, Node, Shade, Tile, tiles_of};
use crate::game::{Game, Grid, Mark};
use crate::system::sort::by_falling_score;

const FONT: &str = r#"font-family="Helvetica, Arial, sans-serif" text-anchor="middle""#;
const MARGIN: f64 = 30.0;
const HEADING: f64 = 80.0;
const CAPTION: f64 = 24.0;
const GAP: f64 = 22.0;
/// The room that a character of an arrow's label takes, and a line of it.
const LETTER: (f64, f64) = (10.0, 21.0);
/// Where along its arrow a label may go. Of equally good places the last is taken.
const LABEL_PLACES: [f64; 9] = [0.14, 0.23, 0.32, 0.41, 0.86, 0.77, 0.5, 0.59, 0.68];
/// A label so far from every other arrow is clearly its own.
const CLEARANCE: f64 = 12.0;

type Point = (f64, f64);

fn tile_size(grid: Grid) -> f64 {
    (90.0 / grid.width().max(grid.height()) as f64).max(20.0).round()
}

/// How far a column is from the left edge, with half a tile between two layers.
fn column_offset(grid: Grid, column: usize) -> f64 {
    tile_size(grid) * (column as f64 + (column / grid.width()) as f64 / 2.0)
}

fn board_size(grid: Grid) -> Point {
    (
        column_offset(grid, grid.columns() - 1) + tile_size(grid),
        tile_size(grid) * grid.height() as f64,
    )
}

/// A board as a picture by itself, to go into a page.
pub fn lone_board(grid: Grid, tiles: &[Tile]) -> String {
    let (width, height) = board_size(grid);
    let board = board(grid, tiles, (1.0, 1.0), colours(None));
    format!(r#"<svg width="{}" height="{}" {FONT}>{board}</svg>"#, width + 2.0, height + 2.0)
}

fn board(grid: Grid, tiles: &[Tile], (left, top): Point, (ink, paper): (&str, &str)) -> String {
    let size = tile_size(grid);
    let mut drawn = String::new();
    for (cell, tile) in grid.cells().zip(tiles) {
        let (column, row) = grid.locate(cell);
        let (x, y) = (left + column_offset(grid, column), top + size * row as f64);
        let fill = if tile.shade == Shade::Plain { paper } else { tile.shade.colour() };
        drawn += &format!(
            r#"<rect x="{x}" y="{y}" width="{size}" height="{size}" fill="{fill}" stroke="{ink}"/>"#
        );
        let (text, scale, style) = match tile.mark {
            Some(Mark::X) => ("X", 0.75, r##"font-weight="bold" fill="#8a1c14""##),
            Some(Mark::O) => ("O", 0.75, r##"font-weight="bold" fill="#123c7a""##),
            None if tile.label.is_empty() => continue,
            None => (&*tile.label, 0.45, r##"fill="#666666""##),
        };
        let (x, y, font) = (x + size / 2.0, y + size * (0.5 + 0.36 * scale), size * scale);
        drawn +=
            &format!(r#"<text x="{x}" y="{y:.1}" font-size="{font:.0}" {style}>{text}</text>"#);
    }
    drawn
}

struct Arrow<'a> {
    from: Point,
    to: Point,
    label: &'a str,
    ink: &'static str,
}

impl Arrow<'_> {
    fn along(&self, share: f64) -> Point {
        let between = |from: f64, to: f64| from + (to - from) * share;
        (between(self.from.0, self.to.0), between(self.from.1, self.to.1))
    }

    fn label_width(&self) -> f64 {
        LETTER.0 * self.label.len() as f64 + 4.0
    }

    fn path(&self) -> String {
        let Arrow { from, to, ink, .. } = self;
        let angle = (to.1 - from.1).atan2(to.0 - from.0);
        let barb = |turn: f64| {
            let (sine, cosine) = (angle + turn).sin_cos();
            format!("{:.1} {:.1}", to.0 - 11.0 * cosine, to.1 - 11.0 * sine)
        };
        let (start, tip) = (format!("{} {}", from.0, from.1), format!("{} {}", to.0, to.1));
        format!(
            r#"<path d="M{start}L{tip}M{}L{tip}L{}" fill="none" stroke="{ink}" stroke-opacity="0.7" stroke-width="1.5"/>"#,
            barb(0.35),
            barb(-0.35)
        )
    }
}

/// The arrows between two rows. Each label goes where it covers no other and the fewest arrows.
fn write_arrows(arrows: &[Arrow], out: &mut dyn Write) -> io::Result<()> {
    arrows.iter().try_for_each(|arrow| writeln!(out, "{}", arrow.path()))?;
    let mut taken: Vec<(Point, f64)> = Vec::new();
    for arrow in arrows {
        let width = arrow.label_width();
        let crowding = |&share: &f64| {
            let (x, y) = arrow.along(share);
            let is_under = |&&(place, other): &&(Point, f64)| {
                (x - place.0).abs() < (width + other) / 2.0 && (y - place.1).abs() < LETTER.1
            };
            let is_near =
                |other: &&Arrow| (other.along(share).0 - x).abs() < width / 2.0 + CLEARANCE;
            (taken.iter().filter(is_under).count(), arrows.iter().filter(is_near).count())
        };
        let (x, y) =
            arrow.along(LABEL_PLACES.into_iter().rev().min_by_key(crowding).unwrap_or(0.5));
        taken.push(((x, y), width));
        let (left, top, line, base) = (x - width / 2.0, y - LETTER.1 / 2.0, LETTER.1, y + 6.0);
        writeln!(
            out,
            r#"<rect x="{left:.0}" y="{top:.0}" width="{width}" height="{line}" rx="6" fill="white"/><text x="{x:.0}" y="{base:.0}" font-size="18" fill="{}">{}</text>"#,
            arrow.ink, arrow.label
        )?;
    }
    Ok(())
}

/// The middle of each node of a row, given each of the row above with its own.
/// Under the mean of its parents, a node has the fewest arrows crossing.
fn columns(count: usize, above: &[Node], middles: &[f64], width: f64) -> Vec<f64> {
    let mut parents = vec![Vec::new(); count];
    for (node, &middle) in above.iter().zip(middles) {
        node.arrows.iter().for_each(|&(_, place)| parents[place].push(middle));
    }
    let pull = |&place: &usize| parents[place].iter().sum::<f64>() / parents[place].len() as f64;
    let (mut order, mut found) = (Vec::from_iter(0..count), vec![0.0; count]);
    by_falling_score(&mut order, |place| -pull(place));
    for (column, place) in order.into_iter().enumerate() {
        found[place] = MARGIN + (width * (column as f64 + 0.5) / count as f64).round();
    }
    found
}

pub fn write(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let Drawing { grid, title, legend, rows } = drawing;
    let (board_width, board_height) = board_size(*grid);
    let widest = rows.iter().map(Vec::len).max().unwrap_or(0) as f64;
    let inner = (widest * (board_width + GAP)).max(7.5 * legend.len() as f64).max(640.0).round();
    // Arrows that run far sideways need more height to be told apart.
    let gap = (inner / 7.0).clamp(120.0, 480.0).round();
    let pitch = CAPTION + board_height + gap;
    let (width, height) =
        (inner + 2.0 * MARGIN, HEADING + pitch * rows.len() as f64 - gap + MARGIN);
    let middle = width / 2.0;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" {FONT}>
<title>{title}</title>
<rect width="{width}" height="{height}" fill="white"/>
<text x="{middle}" y="34" font-size="24" font-weight="bold">{title}</text>
<text x="{middle}" y="58" font-size="15">{legend}</text>"#
    )?;
    let mut middles = vec![middle];
    for (turn, row) in rows.iter().enumerate() {
        let (top, below) =
            (HEADING + pitch * turn as f64, rows.get(turn + 1).map_or(&[][..], Vec::as_slice));
        let (next, mut arrows) = (columns(below.len(), row, &middles, inner), Vec::new());
        for (node, &x) in row.iter().zip(&middles) {
            let (shades, caption, base) =
                (colours(node.ending), node.caption(), top + CAPTION - 6.0);
            let board = board(*grid, &node.tiles, (x - board_width / 2.0, top + CAPTION), shades);
            writeln!(
                out,
                r#"<g class="state"><text x="{x}" y="{base}" font-size="18" font-weight="bold" fill="{}">{caption}</text>{board}</g>"#,
                shades.0
            )?;
            arrows.extend(node.arrows.iter().map(|(label, place)| Arrow {
                from: (x, top + pitch - gap),
                to: (next[*place], top + pitch),
                label,
                ink: colours(below[*place].ending).0,
            }));
        }
        write_arrows(&arrows, out)?;
        middles = next;
    }
    writeln!(out, "</svg>")
}

impl Game {
    /// The board as an SVG picture.
    pub fn to_svg(&self) -> String {
        let mut tiles = tiles_of(self.grid(), |cell| self.mark_at(cell));
        self.next_to_vanish()
            .into_iter()
            .for_each(|cell| tiles[cell.index()].shade = Shade::Ignored);
        lone_board(self.grid(), &tiles)
    }
}
