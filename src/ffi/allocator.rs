//! The engine's allocator in place of the system's.

use std::ffi::c_void;

use super::prelude::*;

/// The engine's allocator. Both functions are called from any thread that calls the library.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleAllocator {
    /// `sizeof(HuddleAllocator)`.
    pub size: u32,
    /// Passed to both functions.
    pub user: *mut c_void,
    /// Returns `bytes` bytes, never 0, aligned to a power of two. With NULL, the call that asked fails
    /// with `HUDDLE_ERROR_LIMIT`; it borrows from the system's heap to get that far.
    pub allocate: Option<unsafe extern "C" fn(user: *mut c_void, bytes: u64, alignment: u64) -> *mut c_void>,
    /// Takes back memory, with the size and alignment that it was asked for with.
    pub release: Option<unsafe extern "C" fn(user: *mut c_void, memory: *mut c_void, bytes: u64, alignment: u64)>,
}

impl Extensible for HuddleAllocator {
    const FIRST_LAST_FIELD: usize = std::mem::offset_of!(Self, release);
}

/// Routes all of the library's memory through the engine's allocator, for the rest of the process.
/// Call it once, before anything that allocates; later it is `HUDDLE_ERROR_BUSY`. A library built
/// without the cargo feature `host-allocator` gives `HUDDLE_ERROR_UNSUPPORTED`.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_allocator_set(
    allocator: *const HuddleAllocator,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || match read_sized(allocator, HuddleAllocator::default(), "allocator")? {
        HuddleAllocator { user, allocate: Some(allocate), release: Some(release), .. } => {
            install(user, allocate, release)
        }
        _ => Err(Failure::new(HUDDLE_ERROR_NULL, "`allocate` or `release` is NULL")),
    })
}

type Allocate = unsafe extern "C" fn(*mut c_void, u64, u64) -> *mut c_void;
type Release = unsafe extern "C" fn(*mut c_void, *mut c_void, u64, u64);

#[cfg(not(feature = "host-allocator"))]
fn install(_: *mut c_void, _: Allocate, _: Release) -> Outcome {
    Err(Failure::new(HUDDLE_ERROR_UNSUPPORTED, "the library was built without the feature `host-allocator`"))
}

#[cfg(feature = "host-allocator")]
use routed::install;

#[cfg(feature = "host-allocator")]
mod routed {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::error::WAS_REFUSED;

    struct Host {
        user: *mut c_void,
        allocate: Allocate,
        release: Release,
    }

    // SAFETY: the header asks for an allocator that any thread may call.
    unsafe impl Send for Host {}
    // SAFETY: as for `Send`.
    unsafe impl Sync for Host {}

    static HOST: OnceLock<Host> = OnceLock::new();
    /// Live blocks of the system's, which the host could not take back; or `CLOSED`.
    static SYSTEM_BLOCKS: AtomicUsize = AtomicUsize::new(0);
    const CLOSED: usize = usize::MAX;

    pub fn install(user: *mut c_void, allocate: Allocate, release: Release) -> Outcome {
        match SYSTEM_BLOCKS.compare_exchange(0, CLOSED, Ordering::AcqRel, Ordering::Acquire) {
            Ok(_) => _ = HOST.set(Host { user, allocate, release }),
            Err(CLOSED) => return Err(Failure::new(HUDDLE_ERROR_BUSY, "the allocator is set already")),
            Err(_) => return Err(Failure::new(HUDDLE_ERROR_BUSY, "the library already holds the system's memory")),
        }
        Ok(())
    }

    struct Router;

    #[global_allocator]
    static ROUTER: Router = Router;

    /// Rust cannot unwind from a failed allocation. So a block that the host refuses is borrowed from
    /// the system, and the call fails at its next check. A byte after each block says whose it is.
    const BORROWED: u8 = 1;

    fn with_mark(layout: Layout) -> Option<Layout> {
        Layout::from_size_align(layout.size() + 1, layout.align()).ok()
    }

    // SAFETY: the host takes over only while the system has no live block, and from then on each block
    // is marked. So each returns to the allocator that it came from, and both honour the layout.
    unsafe impl GlobalAlloc for Router {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            if SYSTEM_BLOCKS.fetch_update(Ordering::AcqRel, Ordering::Acquire, |blocks| blocks.checked_add(1)).is_ok() {
                return System.alloc(layout);
            }
            let Some(marked) = with_mark(layout) else { return std::ptr::null_mut() };
            let host = HOST.wait();
            let mut memory = (host.allocate)(host.user, marked.size() as u64, marked.align() as u64).cast::<u8>();
            let is_refused = memory.is_null();
            if is_refused {
                WAS_REFUSED.set(true);
                memory = System.alloc(marked);
            }
            if !memory.is_null() {
                memory.add(layout.size()).write(if is_refused { BORROWED } else { !BORROWED });
            }
            memory
        }

        unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
            match HOST.get().zip(with_mark(layout)) {
                Some((_, marked)) if memory.add(layout.size()).read() == BORROWED => System.dealloc(memory, marked),
                Some((host, marked)) => {
                    (host.release)(host.user, memory.cast(), marked.size() as u64, marked.align() as u64);
                }
                None => {
                    System.dealloc(memory, layout);
                    SYSTEM_BLOCKS.fetch_sub(1, Ordering::AcqRel);
                }
            }
        }
    }
}
