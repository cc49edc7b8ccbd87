//! The native half of the Python package. Cells count from 0 here.

mod arena;
mod arrays;
mod calls;
mod game;
mod player;
mod puzzles;
mod rules;
mod start;
mod table;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::arena::Arena;
    #[pymodule_export]
    use crate::arrays::{Positions, grade, values};
    #[pymodule_export]
    use crate::game::{Game, analyze, solve};
    #[pymodule_export]
    use crate::player::Player;
    #[pymodule_export]
    use crate::puzzles::puzzles;
    #[pymodule_export]
    use crate::rules::Rules;
    #[pymodule_export]
    use crate::table::Table;
}
