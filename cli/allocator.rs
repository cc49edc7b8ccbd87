//! Keeping glibc's allocator within `ulimit -v`.

/// It reserves 64 MiB of addresses for each thread, and where that fails it takes a page for every
/// small object. A variable prevents both, but is read only as a program starts: so under a tight
/// limit this starts the program again.
pub fn fit_address_limit() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::env;
        use std::os::unix::process::CommandExt;

        use tictactoe_dfa::internal::system::memory::{Bytes, address_limit};

        const ARENAS: &str = "MALLOC_ARENA_MAX";
        const TIGHT: Bytes = Bytes(2e9);
        let mut words = env::args_os();
        if env::var_os(ARENAS).is_none()
            && address_limit().is_some_and(|limit| limit < TIGHT)
            && let (Ok(program), Some(name)) = (env::current_exe(), words.next())
        {
            let _carries_on =
                std::process::Command::new(program).arg0(name).args(words).env(ARENAS, "1").exec();
        }
    }
}
