//! What the caller could set differently. Each front end words it as its own flag or argument.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Say how large the board is.
    Size,
    /// Say which game it is.
    Game,
    /// Say what counts as a five.
    Rule,
    /// Say whose turn it is.
    ToMove,
    /// Choose the other starting order, or none.
    First,
    /// Grade one starting order alone.
    OneOrder,
    /// Say in what order, and from what number, a pair gives its row and column.
    Pairs,
    /// Say from what number the cells count.
    CellsFrom,
    /// Tabulate no more than so many plies, or draw no more than so many turns.
    Depth(usize),
    /// Export one starting order.
    OneAutomaton,
    /// Make the table with as few states as possible.
    FewerStates,
    /// List each state once, not each history.
    MergedStates,
    /// Draw only the states near one.
    DrawPart,
    ExportJson,
    ExportPage,
    Verify,
    /// Say how a submitted function is called.
    Call,
    /// Say how a submitted program reads a position.
    Protocol,
    /// Allow more for a move.
    Time,
    /// Allow a program more.
    Memory,
    /// Let a program reach other files, or the network.
    Unconfine,
}
