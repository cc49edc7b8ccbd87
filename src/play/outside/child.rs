//! A program that ends, with whatever it has started, when we do: however we end.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap};

pub type Pipes = (ChildStdin, ChildStdout, ChildStderr);

/// Dropping it kills the program.
pub struct Child {
    program: Box<dyn ChildWrapper>,
    watchdog: Option<std::process::Child>,
}

impl Child {
    pub fn spawn(mut command: Command) -> io::Result<(Child, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command
            .wrap(process_wrap::std::ProcessGroup::leader())
            .wrap(process_wrap::std::ResetSigmask);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);
        let program = command.spawn()?;
        let mut child = Child { watchdog: watchdog(program.id()), program };
        let program = &mut child.program;
        match (program.stdin().take(), program.stdout().take(), program.stderr().take()) {
            (Some(stdin), Some(stdout), Some(stderr)) => Ok((child, (stdin, stdout, stderr))),
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    pub fn id(&self) -> u32 {
        self.program.id()
    }
}

/// No code of ours runs after SIGKILL. So a shell waits for the end of a pipe that only we hold,
/// and then kills the group.
#[cfg(unix)]
fn watchdog(group: u32) -> Option<std::process::Child> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!("read line; kill -s KILL -- -{group}")]).process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

/// Windows itself ends a job when its last handle is closed.
#[cfg(not(unix))]
fn watchdog(_group: u32) -> Option<std::process::Child> {
    None
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.program.start_kill();
        // Until the program is waited for, its number cannot pass to another group.
        if let Some(watchdog) = &mut self.watchdog {
            let _ = watchdog.kill().and_then(|()| watchdog.wait());
        }
        let _ = self.program.wait();
    }
}
