//! kiddo behind the three functions that `../peers.rs` describes.

use std::ffi::c_char;
use std::num::NonZero;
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

macro_rules! nearest_one {
    ($query:expr) => {
        $query.nearest_one::<Manhattan<f32>>().execute().item
    };
}

/// kiddo 6.3 has AVX2 leaves for this search, and none for `nearest_one`.
macro_rules! nearest_n {
    ($query:expr) => {
        $query.nearest_n::<Manhattan<f32>>(NonZero::<usize>::MIN).execute()[0].item
    };
}

/// # Safety
/// The input's arrays have the lengths it states, and outlive the peer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn peer_new(setting: usize, input: &Input, name: &mut *const c_char) -> Option<Box<Peer>> {
    // SAFETY: the caller's promise.
    let (points, queries) =
        unsafe { (slice::from_raw_parts(input.points, input.rows), slice::from_raw_parts(input.queries, input.count)) };
    macro_rules! peer {
        ($leaves:ident, $bucket:literal, $search:ident) => {{
            type Leaves = $leaves<f32, u32, AXES, $bucket>;
            let tree = KdTree::<f32, u32, Eytzinger, Leaves, AXES, $bucket>::new_from_slice(points);
            let tree = tree.expect("kiddo takes the points");
            *name = concat!(stringify!($leaves), " ", $bucket, ", ", stringify!($search), "\0").as_ptr().cast();
            Peer(Box::new(move |first, rows| {
                for (query, row) in queries[first..].iter().zip(rows) {
                    *row = $search!(tree.query(query));
                }
            }))
        }};
    }
    Some(Box::new(match setting {
        0 => peer!(VecOfArenas, 32, nearest_one),
        1 => peer!(VecOfArenas, 128, nearest_one),
        2 => peer!(VecOfArenas, 1024, nearest_one),
        3 => peer!(FlatVec, 32, nearest_one),
        4 => peer!(FlatVec, 128, nearest_one),
        5 => peer!(VecOfArenas, 32, nearest_n),
        6 => peer!(VecOfArenas, 128, nearest_n),
        7 => peer!(VecOfArenas, 1024, nearest_n),
        8 => peer!(FlatVec, 32, nearest_n),
        9 => peer!(FlatVec, 128, nearest_n),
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
