//! Keeping the threads that saving a workbook starts on one core.
//!
//! The library starts a thread for each sheet, with less work than it takes to wake another core
//! for it. The cores are put to better use by saving several volumes at once.

/// Runs `work`, and the threads that it starts, on the core that this thread is on.
#[cfg(target_os = "linux")]
pub(super) fn on_one_core<T>(work: impl FnOnce() -> T) -> T {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    // This fails on a machine with more cores than a set holds.
    let Ok(allowed) = sched_getaffinity(None) else { return work() };
    let mut current = CpuSet::new();
    current.set(sched_getcpu());
    let _ = sched_setaffinity(None, &current);
    let result = work();
    let _ = sched_setaffinity(None, &allowed);
    result
}

#[cfg(not(target_os = "linux"))]
pub(super) fn on_one_core<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(all(test, target_os = "linux"))]
#[test]
fn threads_share_one_core_and_the_caller_gets_its_cores_back() {
    let cores = || rustix::thread::sched_getaffinity(None).unwrap().count();
    let before = cores();
    assert_eq!(on_one_core(|| std::thread::spawn(cores).join().unwrap()), 1);
    assert_eq!(cores(), before);
}
