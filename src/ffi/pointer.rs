//! Checked access to the caller's memory. Each pointer is null, or valid for what is asked of it.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use super::boundary::*;
use crate::error::check_granted;

#[inline]
pub fn require<T>(pointer: *const T, name: &str) -> Outcome<*const T> {
    #[cold]
    fn refusal(is_null: bool, name: &str) -> Failure {
        if is_null {
            Failure::new(HUDDLE_ERROR_NULL, format_args!("`{name}` is NULL"))
        } else {
            Failure::invalid(format_args!("`{name}` is not aligned for its type"))
        }
    }
    if pointer.is_null() || !pointer.is_aligned() { Err(refusal(pointer.is_null(), name)) } else { Ok(pointer) }
}

#[inline]
pub unsafe fn input<T: Copy>(pointer: *const T, name: &str) -> Outcome<T> {
    // SAFETY: it is aligned and not null, and any bits are a value of the ABI's plain types.
    require(pointer, name).map(|pointer| unsafe { pointer.read() })
}

/// An empty array may be null.
#[inline]
pub unsafe fn items<'a, T>(pointer: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::invalid(format_args!("`{name}` is longer than memory")));
    }
    // SAFETY: it is aligned and not null, and the caller gave its length.
    require(pointer, name).map(|pointer| unsafe { std::slice::from_raw_parts(pointer, count) })
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    // SAFETY: it is not null, and the caller's text ends in a NUL.
    let text = require(pointer, name).map(|pointer| unsafe { CStr::from_ptr(pointer) })?;
    text.to_str().map_err(|cause| Failure::invalid(format_args!("`{name}` is not UTF-8: {cause}")))
}

/// A place for a result. It is checked before the work, and written after it.
pub struct Output<'a, T>(&'a mut MaybeUninit<T>);

#[inline]
pub unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Outcome<Output<'a, T>> {
    // SAFETY: it is aligned and not null, and need not be initialised.
    require(pointer, name).map(|_| Output(unsafe { &mut *pointer.cast() }))
}

impl<T> Output<'_, T> {
    #[inline]
    pub fn put(self, value: T) -> Outcome {
        self.0.write(value);
        Ok(())
    }
}

/// An array for results, which must have exactly the `expected` length.
#[inline]
pub unsafe fn outputs<'a, T>(
    pointer: *mut T,
    count: u32,
    expected: usize,
    name: &str,
) -> Outcome<&'a mut [MaybeUninit<T>]> {
    same_length(count, expected, name)?;
    if expected == 0 {
        return Ok(&mut []);
    }
    // SAFETY: it is aligned and not null, the caller gave its length, and it need not be initialised.
    require(pointer, name).map(|_| unsafe { std::slice::from_raw_parts_mut(pointer.cast(), expected) })
}

#[inline]
pub fn same_length(count: u32, expected: usize, name: &str) -> Outcome {
    #[cold]
    fn refusal(count: u32, expected: usize, name: &str) -> Failure {
        Failure::invalid(format_args!("the length of `{name}` is {count}; it must be {expected}"))
    }
    if count as usize == expected { Ok(()) } else { Err(refusal(count, expected, name)) }
}

/// Fills an array for results from its start, as far as the values go.
#[inline]
pub fn fill<T>(places: &mut [MaybeUninit<T>], values: impl IntoIterator<Item = T>) {
    for (place, value) in places.iter_mut().zip(values) {
        place.write(value);
    }
}

/// Room for a list whose length the caller may not know. Without room, only the length is wanted.
pub struct List<'a, T> {
    room: Option<&'a mut [MaybeUninit<T>]>,
    count: Output<'a, u32>,
}

pub unsafe fn list<'a, T>(pointer: *mut T, capacity: u32, count: *mut u32, name: &str) -> Outcome<List<'a, T>> {
    let room = (!pointer.is_null() || capacity > 0).then(|| outputs(pointer, capacity, capacity as usize, name));
    Ok(List { room: room.transpose()?, count: output(count, "count")? })
}

impl<T> List<'_, T> {
    pub fn put(self, values: impl ExactSizeIterator<Item = T>) -> Outcome {
        let count = values.len();
        if let Some(room) = self.room {
            if room.len() < count {
                let message = format_args!("`capacity` is {}, and the list has {count} items", room.len());
                return Err(Failure::new(HUDDLE_ERROR_LIMIT, message));
            }
            fill(room, values);
        }
        self.count.put(count as u32)
    }
}

/// A struct that starts with its `size`, and may gain fields at its end. It must not end in padding:
/// a later field there would leave the size as it was.
pub trait Extensible: Copy {
    /// The offset of its last field in the first release. No program's struct ends before that field.
    const FIRST_LAST_FIELD: usize;
}

/// The `size` that a struct starts with: this version's, or that of an earlier, shorter one.
unsafe fn stated_size<T: Extensible>(pointer: *const T, name: &str) -> Outcome<usize> {
    let size = input(require(pointer, name)?.cast::<u32>(), name)? as usize;
    let full_size = size_of::<T>();
    if size <= T::FIRST_LAST_FIELD || size > full_size || !size.is_multiple_of(align_of::<T>()) {
        return Err(Failure::invalid(format_args!("the `size` of `{name}` is {size}; this library's is {full_size}")));
    }
    Ok(size)
}

/// Reads a struct that carries its size. The fields that it lacks keep the values of `defaults`.
pub unsafe fn read_sized<T: Extensible>(pointer: *const T, mut defaults: T, name: &str) -> Outcome<T> {
    let size = stated_size(pointer, name)?;
    // SAFETY: both have `size` bytes, and any bits are a value of the ABI's plain types.
    unsafe { (&raw mut defaults).cast::<u8>().copy_from_nonoverlapping(pointer.cast(), size) };
    Ok(defaults)
}

/// Fills in the fields that the caller's struct has, and leaves its size alone.
pub unsafe fn write_sized<T: Extensible>(pointer: *mut T, value: T, name: &str) -> Outcome {
    let size = stated_size(pointer, name)?;
    let start = size_of::<u32>();
    // SAFETY: both have `size` bytes, which is at least the size field's own.
    unsafe {
        pointer
            .cast::<u8>()
            .add(start)
            .copy_from_nonoverlapping((&raw const value).cast::<u8>().add(start), size - start)
    };
    Ok(())
}

/// Text or bytes that the library made and the caller owns. Leave its fields as they are.
#[repr(C)]
pub struct HuddleBuffer {
    /// `length` bytes, and then a NUL. Text is UTF-8.
    pub data: *mut c_char,
    /// The bytes before that NUL.
    pub length: u64,
}

impl Output<'_, HuddleBuffer> {
    /// Gives the caller text or bytes, which it must free.
    pub fn put_buffer(self, bytes: impl Into<Vec<u8>>) -> Outcome {
        let mut bytes = bytes.into();
        let length = bytes.len() as u64;
        bytes.reserve_exact(1);
        bytes.push(0);
        let bytes = bytes.into_boxed_slice();
        check_granted("a buffer")?;
        self.put(HuddleBuffer { data: Box::into_raw(bytes).cast(), length })
    }
}

/// Frees a buffer's bytes, and zeroes it. NULL and a zeroed buffer are left alone.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_buffer_free(buffer: *mut HuddleBuffer, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || {
        if buffer.is_null() {
            return Ok(());
        }
        require(buffer, "buffer")?;
        // SAFETY: it is aligned and not null.
        let HuddleBuffer { data, length } =
            unsafe { buffer.replace(HuddleBuffer { data: std::ptr::null_mut(), length: 0 }) };
        if !data.is_null() {
            // SAFETY: `put_buffer` boxed this many bytes and a NUL.
            drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(data.cast::<u8>(), length as usize + 1)) });
        }
        Ok(())
    })
}

#[cfg(test)]
impl Extensible for [u32; 3] {
    const FIRST_LAST_FIELD: usize = 4;
}

#[test]
fn an_earlier_programs_shorter_struct_gets_the_defaults_and_is_not_overrun() {
    let mut given = [8, 1, 2];
    // SAFETY: the array is longer than the size that it states.
    unsafe {
        assert_eq!(read_sized(&given, [12, 5, 6], "it").ok(), Some([8, 1, 6]));
        assert!(write_sized(&mut given, [12, 5, 6], "it").is_ok());
    }
    assert_eq!(given, [8, 5, 2]);
}
