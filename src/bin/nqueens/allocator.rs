//! Keeps the C library's allocator within a limit on the address space.

/// Under `ulimit -v`, makes all threads share one heap. Otherwise glibc reserves an arena of 64 MB for each thread. If
/// the limit refuses that, it maps a whole page for each allocation, however small, and no forecast of memory holds.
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
