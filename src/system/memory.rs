//! How much memory a job may take, so that one that cannot fit is refused before it starts.

use std::fmt;
use std::fs;
use std::path::Path;
use std::sync::OnceLock;

const KIB: f64 = 1024.0;
/// What is available where no limit is known. WebAssembly can address only 4 GiB.
const ASSUMED: f64 = KIB * KIB * KIB * if cfg!(target_family = "wasm") { 2.0 } else { 8.0 };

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

/// The least of free memory, the limits of our control groups, and what `ulimit -v` and
/// `ulimit -d` have left.
pub fn available() -> Bytes {
    let left = |limit, used| {
        Some(figure("/proc/self/limits", limit)? - KIB * figure("/proc/self/status", used)?)
    };
    let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = [
        free(),
        group_limit(Path::new("/sys/fs/cgroup"), &membership),
        left("Max address space", "VmSize:"),
        left("Max data size", "VmData:"),
    ];
    Bytes(limits.into_iter().flatten().reduce(f64::min).unwrap_or(ASSUMED))
}

/// What `ulimit -v` has set, if anything.
pub fn address_limit() -> Option<Bytes> {
    figure("/proc/self/limits", "Max address space").map(Bytes)
}

/// The most for a search's tables: a third of what was available when first asked, since a table
/// that grows is there twice for a moment.
pub fn for_tables() -> usize {
    static BYTES: OnceLock<usize> = OnceLock::new();
    *BYTES.get_or_init(|| (available().0 / 3.0) as usize)
}

#[cfg(any(windows, target_os = "macos", target_os = "freebsd"))]
fn free() -> Option<f64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.available_memory() as f64).filter(|&bytes| bytes > 0.0)
}

#[cfg(not(any(windows, target_os = "macos", target_os = "freebsd")))]
fn free() -> Option<f64> {
    Some(KIB * figure("/proc/meminfo", "MemAvailable:")?)
}

/// The tightest limit on the groups in `membership` and on those above them, in either version.
fn group_limit(root: &Path, membership: &str) -> Option<f64> {
    let groups = membership.lines().filter_map(|line| line.splitn(3, ':').nth(2));
    let enclosing = groups.flat_map(|group| Path::new(group.trim_start_matches('/')).ancestors());
    let files = enclosing.flat_map(|group| {
        [
            root.join(group).join("memory.max"),
            root.join("memory").join(group).join("memory.limit_in_bytes"),
        ]
    });
    files.filter_map(|file| figure(file, "")).reduce(f64::min)
}

/// The number after `label`, on the first line of a file that starts so.
fn figure(path: impl AsRef<Path>, label: &str) -> Option<f64> {
    let text = fs::read_to_string(path).ok()?;
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nested_group_is_held_to_the_tightest_limit_above_it() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("jobs/memory.max", "500"),
            ("jobs/mine/memory.max", "max"),
            ("others/memory.max", "7"),
            ("memory/old/memory.limit_in_bytes", "300"),
        ] {
            let file = root.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, limit).unwrap();
        }
        let limits = ["0::/jobs/mine", "4:memory:/old/job", "0::/"];
        assert_eq!(
            limits.map(|line| group_limit(root.path(), line)),
            [Some(500.0), Some(300.0), None]
        );
    }
}
