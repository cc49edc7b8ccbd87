//! A number for every cell or every line, in little room. Far from the centre they are mostly all
//! the same, so only those up to some distance are listed.

use crate::game::Symmetry;

/// One number for each cell, or for each line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// In the order of its [`Rings`], up to the end of a ring.
    near: Vec<i8>,
    /// For all the rest, and for whatever lies beyond the board.
    pub far: i8,
}

impl Row {
    pub const fn all(far: i8) -> Row {
        Row { near: Vec::new(), far }
    }

    pub fn bytes(&self) -> usize {
        self.near.len()
    }

    /// Sets each number to `merged` of itself and the other row's.
    #[inline]
    pub fn merge(&mut self, other: &Row, merged: impl Fn(i8, i8) -> i8) {
        self.near.resize(self.near.len().max(other.near.len()), self.far);
        let (shared, rest) = self.near.split_at_mut(other.near.len());
        shared.iter_mut().zip(&other.near).for_each(|(own, &other)| *own = merged(*own, other));
        rest.iter_mut().for_each(|own| *own = merged(*own, other.far));
        self.far = merged(self.far, other.far);
    }
}

/// The cells or the lines of a board, in rings around its centre. A symmetry keeps each ring.
pub struct Rings {
    /// The id at each place, and the place of each id.
    ids: Vec<u16>,
    places: Vec<u16>,
    /// For each place, where its ring ends.
    ends: Vec<u16>,
    /// For each symmetry, the place that it takes to each place.
    sources: Vec<Vec<u16>>,
}

impl Rings {
    /// From the ring of each id, and for each symmetry the image of each id.
    pub fn new(rings: &[usize], images: impl Iterator<Item = Vec<usize>>) -> Rings {
        let mut members = vec![Vec::new(); rings.iter().max().map_or(0, |last| last + 1)];
        rings.iter().enumerate().for_each(|(id, &ring)| members[ring].push(id as u16));
        let (ids, mut ends) = (members.concat(), Vec::new());
        for ring in &members {
            ends.resize(ends.len() + ring.len(), (ends.len() + ring.len()) as u16);
        }
        let mut places = vec![0; ids.len()];
        (0..).zip(&ids).for_each(|(place, &id)| places[usize::from(id)] = place);
        let sources = |images: Vec<usize>| {
            let mut sources = vec![0; ids.len()];
            for (&from, &image) in places.iter().zip(&images) {
                sources[usize::from(places[image])] = from;
            }
            sources
        };
        Rings { sources: images.map(sources).collect(), ids, places, ends }
    }

    pub fn get(&self, row: &Row, id: usize) -> i8 {
        row.near.get(usize::from(self.places[id])).copied().unwrap_or(row.far)
    }

    /// The same of a row as it would be once [turned](Rings::turned).
    pub fn get_turned(&self, row: &Row, symmetry: Symmetry, id: usize) -> i8 {
        let source = self.sources[symmetry.code()][usize::from(self.places[id])];
        row.near.get(usize::from(source)).copied().unwrap_or(row.far)
    }

    #[inline]
    pub fn at<'a>(&self, row: &'a mut Row, id: usize) -> &'a mut i8 {
        let place = usize::from(self.places[id]);
        if place >= row.near.len() {
            row.near.resize(self.ends[place].into(), row.far);
        }
        &mut row.near[place]
    }

    /// The ids that a row lists, each with its number.
    pub fn near<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (usize, i8)> + 'a {
        self.ids.iter().zip(&row.near).map(|(&id, &number)| (id.into(), number))
    }

    /// The ids that it leaves out.
    pub fn far(&self, row: &Row) -> impl Iterator<Item = usize> + '_ {
        self.ids[row.near.len()..].iter().map(|&id| id.into())
    }

    pub fn turned(&self, row: &Row, symmetry: Symmetry) -> Row {
        if symmetry == Symmetry::IDENTITY {
            return row.clone();
        }
        let sources = &self.sources[symmetry.code()][..row.near.len()];
        Row { near: sources.iter().map(|&place| row.near[usize::from(place)]).collect(), ..*row }
    }
}
