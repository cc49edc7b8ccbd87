//! What the rest needs from the outside world: files, text as people save it, and memory.

pub mod file;
pub mod memory;
pub mod text;
