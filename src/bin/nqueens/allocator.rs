//! Keeps the C library's allocator within a limit on the address space.

/// glibc reserves 64 MB for each thread that allocates. Where `ulimit -v` refuses that, it maps a whole page for each
/// of the thread's allocations, however small, and no forecast of memory holds. So under a limit, threads share a heap.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn fit_address_space() {
    use rustix::process::{Resource, getrlimit};
    if getrlimit(Resource::As).current.is_some() {
        // SAFETY: `mallopt` takes two numbers, and no other thread has started.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn fit_address_space() {}
