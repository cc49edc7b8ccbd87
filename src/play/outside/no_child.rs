//! What stands for a child where there are no processes: starting one fails.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command};

pub type Pipes = (ChildStdin, ChildStdout, ChildStderr);

pub enum Child {}

impl Child {
    pub fn spawn(_command: Command) -> io::Result<(Child, Pipes)> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn id(&self) -> u32 {
        match *self {}
    }
}
