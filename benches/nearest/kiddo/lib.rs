//! kiddo behind the three functions that `../peers.rs` describes. Every setting answers a repeated
//! query from memory.

use std::ffi::c_char;
use std::num::NonZero;
use std::slice;

use kiddo::leaf_strategies::{FlatVec, VecOfArenas};
use kiddo::{Eytzinger, KdTree, Manhattan};

const AXES: usize = match usize::from_str_radix(env!("AXES"), 10) {
    Ok(axes) => axes,
    Err(_) => panic!("AXES is not a number"),
};
type Point = [f32; AXES];

#[repr(C)]
pub struct Input {
    points: *const Point,
    tags: *const u8,
    rows: usize,
    queries: *const Point,
    masks: *const u64,
    count: usize,
    caps: *const f32,
}

/// Answers one query for each row to write, from a given query on.
pub struct Peer(Box<dyn FnMut(usize, &mut [u32])>);

/// This search takes no bound.
macro_rules! nearest_one {
    ($query:expr, $bound:expr) => {
        $query.nearest_one::<Manhattan<f32>>().execute().item
    };
}

/// kiddo 6.3 has AVX2 leaves for this search, and none for `nearest_one`.
macro_rules! nearest_n {
    ($query:expr, $bound:expr) => {
        $query.nearest_n::<Manhattan<f32>>(NonZero::<usize>::MIN).execute()[0].item
    };
}

/// The same, no farther than the last answer now is.
macro_rules! nearest_n_within {
    ($query:expr, $bound:expr) => {
        $query.nearest_n::<Manhattan<f32>>(NonZero::<usize>::MIN).within($bound).execute()[0].item
    };
}

/// A little over the distance, which kiddo sums in its own order.
fn bound(a: &Point, b: &Point) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f32>() * 1.00001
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
            let (mut last_query, mut answer) = (&[f32::NAN; AXES], 0);
            Peer(Box::new(move |first, rows| {
                for (query, row) in queries[first..].iter().zip(rows) {
                    if query != last_query {
                        answer = $search!(tree.query(query), bound(query, &points[answer as usize]));
                    }
                    (last_query, *row) = (query, answer);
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
        10 => peer!(VecOfArenas, 32, nearest_n_within),
        11 => peer!(VecOfArenas, 128, nearest_n_within),
        12 => peer!(VecOfArenas, 1024, nearest_n_within),
        13 => peer!(FlatVec, 32, nearest_n_within),
        14 => peer!(FlatVec, 128, nearest_n_within),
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
