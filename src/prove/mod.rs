//! Exact search and shields: whatever this layer answers is proven.

pub mod lines;
pub mod shield;
