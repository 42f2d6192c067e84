//! How much memory a search may take: what the machine has, and what `ulimit` leaves.

use std::sync::LazyLock;

use super::all_cores;
use super::threads::STACK_BYTES;
/// Beside its stack, glibc maps an arena for each thread, however little the thread allocates.
const THREAD_BYTES: usize = STACK_BYTES + (64 << 20);
const LEAST_BYTES: usize = 1 << 20;
/// The limits of `ulimit -v` and `ulimit -d` in `/proc/self/limits`, each with what it counts in `/proc/self/status`.
const LIMITS: [(&str, &str); 2] = [("Max address space", "VmSize:"), ("Max data size", "VmData:")];

/// How the address space that a limit leaves is shared out.
#[derive(Debug, PartialEq)]
pub struct Room {
    /// Threads beside the first.
    pub helpers: usize,
    pub heap: usize,
}

/// `None` without a limit, and on systems other than Linux.
static ROOM: LazyLock<Option<Room>> = LazyLock::new(|| {
    let read = |name| std::fs::read_to_string(name).ok();
    Room::new(&read("/proc/self/limits")?, &read("/proc/self/status")?, all_cores())
});

impl Room {
    /// From the texts of `/proc/self/limits` and `/proc/self/status`.
    pub fn new(limits: &str, status: &str, cores: usize) -> Option<Self> {
        let number_after = |text: &str, label: &str| -> Option<usize> {
            text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
        };
        let left = |(limit, mapped_kib): (&str, &str)| {
            Some(number_after(limits, limit)?.saturating_sub(number_after(status, mapped_kib)? << 10))
        };
        let bytes = LIMITS.into_iter().filter_map(left).min()?;
        let helpers = (bytes / 3 / THREAD_BYTES).min(cores);
        Some(Self { helpers, heap: bytes - helpers * THREAD_BYTES })
    }
}

/// How many threads may be started, and be at work at once.
pub fn most_helpers() -> usize {
    ROOM.as_ref().map_or(usize::MAX, |room| room.helpers)
}

/// The most that tables can be given. The allocator needs the rest while they grow.
pub fn most_memory() -> usize {
    ROOM.as_ref().map_or(usize::MAX, |room| (room.heap / 3 * 2).max(LEAST_BYTES))
}

/// Half of what there is.
pub fn default_memory() -> usize {
    static HALF: LazyLock<usize> = LazyLock::new(|| {
        let half = half_of_the_machine();
        ROOM.as_ref().map_or(half, |room| half.min(room.heap / 2).max(LEAST_BYTES))
    });
    *HALF
}

fn half_of_the_machine() -> usize {
    let Ok(mut system) = sysinfo::System::new() else { return 2 << 30 };
    system.refresh_memory();
    // Slurm and systemd limit the process's own control group, not the root one.
    let pid = sysinfo::Pid::from_u32(std::process::id());
    system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[pid]), false);
    let groups = [system.process(pid).and_then(sysinfo::Process::cgroup_limits), system.cgroup_limits()];
    let total = groups.into_iter().flatten().map(|limits| limits.total_memory).fold(system.total_memory(), u64::min);
    usize::try_from(total / 2).unwrap_or(usize::MAX / 2).max(16 << 20)
}
