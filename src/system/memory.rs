//! How much memory a job may take, so that one that cannot fit is refused before it starts.

use std::fmt;
use std::fs;

/// An amount of memory. A float, since the estimate for a large board overflows any integer.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Bytes(pub f64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut amount = self.0;
        for unit in ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"] {
            if amount < 1024.0 {
                let decimals = usize::from(amount < 100.0 && unit != "bytes");
                return write!(f, "{amount:.decimals$} {unit}");
            }
            amount /= 1024.0;
        }
        if self.0.is_finite() {
            write!(f, "{:.0e} bytes", self.0)
        } else {
            f.write_str("1e308 bytes or more")
        }
    }
}

/// The least of free memory, the container's limit and `ulimit -v`; 8 GiB where none is known.
pub fn available() -> Bytes {
    let figure = |path: &str, label: &str| -> Option<f64> {
        let text = fs::read_to_string(path).ok()?;
        let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse().ok()
    };
    let limits = [
        figure("/proc/meminfo", "MemAvailable:").map(|kib| kib * 1024.0),
        figure("/sys/fs/cgroup/memory.max", ""),
        figure("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""),
        figure("/proc/self/limits", "Max address space"),
    ];
    Bytes(limits.into_iter().flatten().reduce(f64::min).unwrap_or((8u64 << 30) as f64))
}
