//! From the solver or a search to a plain table.

mod audit;
mod bounded;
mod complete;
mod horizon;
mod looping;
mod play_out;
mod small;
mod traps;
mod turns;

pub use audit::{Lapses, audit};
pub use bounded::bounded;
pub use complete::{Preference, complete};
pub use horizon::{Horizon, TooDeep};
pub use play_out::played_out;
