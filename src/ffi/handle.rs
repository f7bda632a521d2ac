//! Values behind opaque pointers, each with a lock that fails where another would wait.

use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::boundary::{Failure, HUDDLE_ERROR_BUSY, Outcome};
use super::pointer::{Output, require};
use crate::error::check_granted;

/// An opaque C type. A pointer to one really points to a [`Cell`] of its value.
pub trait Handle: Sized {
    type Value: Send + Sync;
    const TAG: u32;
    const NAME: &str;
}

macro_rules! handle {
    ($handle:ty, $value:ty, $number:literal, $name:literal) => {
        impl Handle for $handle {
            type Value = $value;
            const TAG: u32 = u32::from_be_bytes([b'H', b'u', b'd', $number]);
            const NAME: &str = $name;
        }
    };
}
pub(crate) use handle;

const EXCLUSIVE: u32 = u32::MAX;

/// The tag comes first, so that it can be read through a handle of the wrong type.
#[repr(C)]
pub struct Cell<H: Handle> {
    tag: u32,
    /// The calls that are reading the value, or `EXCLUSIVE`.
    users: AtomicU32,
    /// The library owns it, and lends it to a callback.
    lent: bool,
    value: UnsafeCell<H::Value>,
}

// SAFETY: `users` admits one writer or any number of readers, and the value is `Send` and `Sync`.
unsafe impl<H: Handle> Sync for Cell<H> {}

impl<H: Handle> Cell<H> {
    fn new(value: H::Value, lent: bool) -> Self {
        Self { tag: H::TAG, users: AtomicU32::new(0), lent, value: UnsafeCell::new(value) }
    }

    /// A handle that C may use but not free.
    pub fn lent(value: H::Value) -> Self {
        Self::new(value, true)
    }

    pub fn as_handle(&self) -> *mut H {
        std::ptr::from_ref(self).cast_mut().cast()
    }

    pub fn get_mut(&mut self) -> &mut H::Value {
        self.value.get_mut()
    }
}

pub struct Shared<'a, H: Handle>(&'a Cell<H>);
pub struct Exclusive<'a, H: Handle>(&'a Cell<H>);

impl<H: Handle> Deref for Shared<'_, H> {
    type Target = H::Value;

    fn deref(&self) -> &H::Value {
        // SAFETY: this guard is counted in `users`, which keeps writers out.
        unsafe { &*self.0.value.get() }
    }
}

impl<H: Handle> Deref for Exclusive<'_, H> {
    type Target = H::Value;

    fn deref(&self) -> &H::Value {
        // SAFETY: `users` is `EXCLUSIVE` while this guard lives.
        unsafe { &*self.0.value.get() }
    }
}

impl<H: Handle> DerefMut for Exclusive<'_, H> {
    fn deref_mut(&mut self) -> &mut H::Value {
        // SAFETY: `users` is `EXCLUSIVE` while this guard lives.
        unsafe { &mut *self.0.value.get() }
    }
}

impl<H: Handle> Drop for Shared<'_, H> {
    fn drop(&mut self) {
        self.0.users.fetch_sub(1, Release);
    }
}

impl<H: Handle> Drop for Exclusive<'_, H> {
    fn drop(&mut self) {
        self.0.users.store(0, Release);
    }
}

impl<H: Handle> Output<'_, *mut H> {
    /// Gives the caller a new handle, which it must free.
    pub fn put_handle(self, value: H::Value) -> Outcome {
        self.put_handle_after(value, |_| Ok(()))
    }

    /// The same, for a call with another effect. That comes last, when nothing else can fail.
    pub fn put_handle_after(self, value: H::Value, effect: impl FnOnce(&mut H::Value) -> Outcome) -> Outcome {
        let mut cell = Box::new(Cell::<H>::new(value, false));
        check_granted("a new handle")?;
        effect(cell.get_mut())?;
        self.put(Box::into_raw(cell).cast())
    }
}

/// Here and below, `handle` is null or a handle of any type that has not been freed.
#[inline]
unsafe fn cell<'a, H: Handle>(handle: *const H, name: &str) -> Outcome<&'a Cell<H>> {
    let tag = require(handle.cast::<u32>(), name)?;
    // SAFETY: every kind of cell starts with its tag.
    if unsafe { tag.read() } != H::TAG {
        return Err(wrong_type(name, H::NAME));
    }
    // SAFETY: the tag shows that it is a cell of this type.
    Ok(unsafe { &*handle.cast() })
}

#[cold]
fn wrong_type(name: &str, expected: &str) -> Failure {
    Failure::invalid(format_args!("`{name}` is not the handle of a {expected}"))
}

#[cold]
fn busy(name: &str) -> Failure {
    Failure::new(HUDDLE_ERROR_BUSY, format_args!("`{name}` is busy in another call"))
}

#[inline]
pub unsafe fn read<'a, H: Handle>(handle: *const H, name: &str) -> Outcome<Shared<'a, H>> {
    let cell = cell(handle, name)?;
    cell.users.fetch_update(Acquire, Relaxed, |users| users.checked_add(1)).map_err(|_| busy(name))?;
    Ok(Shared(cell))
}

pub unsafe fn read_optional<'a, H: Handle>(handle: *const H, name: &str) -> Outcome<Option<Shared<'a, H>>> {
    (!handle.is_null()).then(|| read(handle, name)).transpose()
}

#[inline]
pub unsafe fn write<'a, H: Handle>(handle: *mut H, name: &str) -> Outcome<Exclusive<'a, H>> {
    let cell = cell(handle, name)?;
    cell.users.compare_exchange(0, EXCLUSIVE, Acquire, Relaxed).map_err(|_| busy(name))?;
    Ok(Exclusive(cell))
}

pub unsafe fn free<H: Handle>(handle: *mut H, name: &str) -> Outcome {
    if handle.is_null() {
        return Ok(());
    }
    if cell(handle, name)?.lent {
        return Err(Failure::new(HUDDLE_ERROR_BUSY, format_args!("`{name}` is only lent to the callback")));
    }
    std::mem::forget(write(handle, name)?);
    // SAFETY: `put_handle` boxed it, since it is not lent, and no other call holds it.
    drop(unsafe { Box::from_raw(handle.cast::<Cell<H>>()) });
    Ok(())
}

/// Exclusive use of several handles, without allocating.
pub struct ExclusiveList<'a, H: Handle>(&'a [*mut H]);

impl<'a, H: Handle> ExclusiveList<'a, H> {
    /// A handle that is listed twice is busy the second time.
    pub unsafe fn write(handles: &'a [*mut H], name: &str) -> Outcome<Self> {
        let mut held = Self(&[]);
        for (index, &handle) in handles.iter().enumerate() {
            std::mem::forget(write(handle, name).map_err(|failure| failure.at(format_args!("item {index}")))?);
            held.0 = &handles[..=index];
        }
        Ok(held)
    }

    pub fn values(&mut self) -> impl Iterator<Item = &mut H::Value> {
        // SAFETY: each is a distinct cell that `write` locked.
        self.0.iter().map(|handle| unsafe { &mut *(*handle.cast::<Cell<H>>()).value.get() })
    }
}

impl<H: Handle> Drop for ExclusiveList<'_, H> {
    fn drop(&mut self) {
        // SAFETY: each is a cell that `write` locked.
        self.0.iter().for_each(|handle| drop(Exclusive(unsafe { &*handle.cast::<Cell<H>>() })));
    }
}
