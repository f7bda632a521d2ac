//! kiddo behind the three functions that `../peers.rs` describes.

use std::ffi::c_char;
use std::slice;

use kiddo::leaf_strategies::{FlatVec, VecOfArenas};
use kiddo::{Eytzinger, KdTree, Manhattan};

const AXES: usize = 21;
type Point = [f32; AXES];

#[repr(C)]
pub struct Input {
    points: *const Point,
    tags: *const u8,
    rows: usize,
    queries: *const Point,
    masks: *const u64,
    count: usize,
}

/// Answers one query for each row to write, from a given query on.
pub struct Peer(Box<dyn FnMut(usize, &mut [u32])>);

/// # Safety
/// The input's arrays have the lengths it states, and outlive the peer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn peer_new(
    setting: usize,
    input: &Input,
    name: &mut *const c_char,
) -> Option<Box<Peer>> {
    // SAFETY: the caller's promise.
    let (points, queries) = unsafe {
        (
            slice::from_raw_parts(input.points, input.rows),
            slice::from_raw_parts(input.queries, input.count),
        )
    };
    macro_rules! peer {
        ($leaves:ident, $bucket:literal) => {{
            type Leaves = $leaves<f32, u32, AXES, $bucket>;
            let tree = KdTree::<f32, u32, Eytzinger, Leaves, AXES, $bucket>::new_from_slice(points);
            let tree = tree.expect("kiddo takes the points");
            *name = concat!(stringify!($leaves), " ", $bucket, "\0")
                .as_ptr()
                .cast();
            Peer(Box::new(move |first, rows| {
                for (query, row) in queries[first..].iter().zip(rows) {
                    *row = tree
                        .query(query)
                        .nearest_one::<Manhattan<f32>>()
                        .execute()
                        .item;
                }
            }))
        }};
    }
    Some(Box::new(match setting {
        0 => peer!(VecOfArenas, 16),
        1 => peer!(VecOfArenas, 32),
        2 => peer!(VecOfArenas, 64),
        3 => peer!(VecOfArenas, 128),
        4 => peer!(VecOfArenas, 512),
        5 => peer!(VecOfArenas, 2048),
        6 => peer!(FlatVec, 32),
        7 => peer!(FlatVec, 128),
        8 => peer!(FlatVec, 512),
        _ => return None,
    }))
}

/// # Safety
/// `rows` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn peer_run(peer: &mut Peer, first: usize, count: usize, rows: *mut u32) {
    // SAFETY: the caller's promise.
    peer.0(first, unsafe { slice::from_raw_parts_mut(rows, count) });
}

#[unsafe(no_mangle)]
pub extern "C" fn peer_free(_peer: Box<Peer>) {}
