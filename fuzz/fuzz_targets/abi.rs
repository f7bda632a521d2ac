//! Sequences of calls of the C ABI. Pointers are always as large as the header asks, and everything
//! else is the fuzzer's: ids, lengths, constants, structs, text, and which handle goes where.
#![no_main]

#[path = "../fixtures.rs"]
mod fixtures;

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::null_mut;

use fixtures::{game, samples, uses};

type Pointer = *mut c_void;

include!(concat!(env!("OUT_DIR"), "/calls.rs"));

// The game of the C tests, for handles that a fuzzer would take too long to build.
#[link(name = "camp", kind = "static")]
unsafe extern "C" {
    fn camp_roster() -> Pointer;
    fn camp_huddle(roster: Pointer) -> Pointer;
}

const PANIC: u32 = 10;
/// The longest array, and the words that hold so many of any struct.
const LONGEST: u32 = 16;
const ROOM: usize = 4096;
/// SAPs of the C tests' game that only JSON can hold.
const HINTS: [&str; 5] = [
    r#"{ "class": "scout", "do": "walk", "to": { "from": "nearest enemy", "distance": 5 }, "for": 2,
        "when": { "any enemy": { "count": 2 } }, "if": { "me": { "health": { "at_most": 90 } } } }"#,
    r#"{ "class": "scout", "do": "hit", "on": "any enemy with health between 10 and 50", "approach": true,
        "share": 1, "least": { "it": "distance to [5, 5]" }, "if": { "target of it": { "same as ann": true } } }"#,
    r#"{ "agent": "ann", "do": "walk", "to": { "out_of": "any enemy", "distance": 3 }, "until": "done", "only": 1 }"#,
    r#"{ "agent": "bob", "do": "walk", "to": { "middle_of": "any enemy within 6 from fang" }, "in_order": true,
        "until": { "fang": { "seconds since hit": { "at_least": 1 } } } }"#,
    r#"{ "class": "scout", "do": "shoot", "on": "target of bob", "if": { "world": { "weather": { "not": "wet" } } } }"#,
];
const DESCRIPTION: &str = include_str!("../../reference-game/gauntlet/descriptions/football.json");
/// The names of the C tests' game, which a rename must hit.
const NAMES: [&str; 8] = ["place", "health", "dry", "walk", "hit", "scout", "ann", "fang"];

thread_local! {
    /// The steps left before the simulation fails, which keeps each input quick.
    static FUEL: Cell<u32> = const { Cell::new(0) };
}

#[repr(C)]
struct Buffer {
    data: *const u8,
    length: u64,
}

struct Session {
    input: std::vec::IntoIter<u8>,
    /// The live handles, each with its type's place in `HANDLES`.
    live: Vec<(usize, Pointer)>,
    /// What the call in hand was given: memory, places for new handles and for buffers, and a handle to free.
    rooms: Vec<Vec<u64>>,
    made: Vec<(usize, Pointer)>,
    buffers: Vec<Pointer>,
    doomed: Pointer,
    /// What can be loaded: a few files to begin with, and then each that the library has written.
    files: Vec<Vec<u8>>,
    /// Of the file that the call in hand was given.
    file_length: u64,
}

impl Session {
    fn byte(&mut self) -> u8 {
        self.input.next().unwrap_or(0)
    }

    fn length(&mut self) -> u32 {
        u32::from(self.byte()) % (LONGEST + 1)
    }

    /// Mostly small ids and plain numbers.
    fn word(&mut self) -> u32 {
        let odd = [f32::NAN, f32::INFINITY, f32::MIN, f32::MAX, -1.0, 1e-40, 1e12, -0.0].map(f32::to_bits);
        match self.byte() {
            byte @ ..160 => u32::from(byte) % 8,
            byte @ ..224 => (f32::from(byte - 160) / 2.0).to_bits(),
            byte @ ..240 => odd[usize::from(byte) % odd.len()],
            byte => [u32::MAX, u32::MAX, 40, 64, 255, 256, 1025, 65_537][usize::from(byte) % 8],
        }
    }

    fn room(&mut self) -> Pointer {
        self.room_of(ROOM / 2)
    }

    fn room_of(&mut self, long_words: usize) -> Pointer {
        self.rooms.push(vec![0; long_words]);
        self.rooms.last_mut().unwrap().as_mut_ptr().cast()
    }

    fn put<T: Copy>(&mut self, items: &[T]) -> Pointer {
        let room = self.room_of(size_of_val(items).div_ceil(8) + ROOM / 2);
        // SAFETY: the room is longer than the items.
        unsafe { room.cast::<T>().copy_from(items.as_ptr(), items.len()) };
        room
    }

    /// NULL, or `head` and then some of the fuzzer's words.
    fn filled(&mut self, head: &[u32]) -> Pointer {
        let count = self.byte();
        let words: Vec<u32> = head.iter().copied().chain((0..count % 40).map(|_| self.word())).collect();
        if count == u8::MAX { null_mut() } else { self.put(&words) }
    }

    fn text(&mut self) -> Pointer {
        let pick = usize::from(self.byte());
        let bytes: Vec<u8> = match pick {
            ..192 => (0..pick % 24).map(|_| self.byte()).collect(),
            _ => NAMES[pick % NAMES.len()].into(),
        };
        self.put(&bytes)
    }

    fn with_a_few_changes(&mut self, mut bytes: Vec<u8>) -> Vec<u8> {
        for _ in 0..self.byte() % 4 {
            let place = usize::from(u16::from_le_bytes([self.byte(), self.byte()])) % bytes.len();
            bytes[place] = self.byte();
        }
        bytes
    }

    fn json(&mut self) -> Pointer {
        let hint = HINTS[usize::from(self.byte()) % HINTS.len()];
        let bytes = self.with_a_few_changes(hint.into());
        self.put(&bytes)
    }

    /// One of the files, the latest first. A binary one has a right checksum.
    fn file(&mut self) -> Pointer {
        let place = self.files.len() - 1 - usize::from(self.byte()) % self.files.len();
        let bytes = self.with_a_few_changes(self.files[place].clone());
        let bytes = if bytes.len() >= 24 && !bytes[0].is_ascii() { uses::seal(bytes) } else { bytes };
        self.file_length = bytes.len() as u64;
        self.put(&bytes)
    }

    fn several(&mut self, mut one: impl FnMut(&mut Self) -> Pointer) -> Pointer {
        let pointers: Vec<Pointer> = (0..self.length()).map(|_| one(self)).collect();
        self.put(&pointers)
    }

    /// A live handle of this type, the latest first; at times one of another type, or NULL.
    fn handle(&mut self, kind: usize) -> Pointer {
        let pick = usize::from(self.byte());
        let fitting: Vec<_> = self.live.iter().rev().filter(|live| live.0 == kind || pick > 250).collect();
        pick.checked_rem(fitting.len()).map_or(null_mut(), |place| fitting[place].1)
    }

    fn doomed(&mut self, kind: usize) -> Pointer {
        self.doomed = self.handle(kind);
        self.doomed
    }

    fn made(&mut self, kind: usize) -> Pointer {
        let room = self.room();
        self.made.push((kind, room));
        room
    }

    fn buffer(&mut self) -> Pointer {
        let room = self.room();
        self.buffers.push(room);
        room
    }

    /// A preset, with a few words changed.
    fn options(&mut self) -> Pointer {
        let options = self.put(&[88_u32]);
        // SAFETY: the room holds a `HuddleLearnerOptions`, whose 22 words begin with its size.
        unsafe {
            huddle_learner_options_init(self.word() % 4, 1, options, null_mut());
            for _ in 0..self.byte() % 6 {
                options.cast::<u32>().add(1 + usize::from(self.byte()) % 21).write(self.word());
            }
        }
        options
    }

    fn frames(&mut self) -> Pointer {
        let (frames, agents, values) = (self.length() % 4, self.length(), u32::from(self.byte() % 32));
        let mut words = vec![72 | u64::from(frames) << 32, u64::from(agents) | u64::from(values) << 32];
        words.extend((0..7).map(|_| self.filled(&[]) as u64));
        self.put(&words)
    }

    fn simulation(&mut self) -> Pointer {
        extern "C" fn reset(_: Pointer, _: u64, _: Pointer, _: u32, _: Pointer) -> u32 {
            step(null_mut(), null_mut(), 0, null_mut())
        }
        extern "C" fn observe(_: Pointer, frame: Pointer, _: Pointer) -> u32 {
            let status = |agent| if FUEL.get() % 5 == agent { 1 } else { 4 };
            // SAFETY: the frame is the library's loan.
            (0..4)
                .map(|agent| unsafe { huddle_frame_set_status(frame, agent, status(agent), null_mut()) })
                .max()
                .unwrap()
        }
        extern "C" fn step(_: Pointer, _: Pointer, _: u32, _: Pointer) -> u32 {
            u32::from(FUEL.replace(FUEL.get().saturating_sub(1)) == 0)
        }
        self.put(&[
            48 as *const (),
            null_mut(),
            reset as *const (),
            observe as *const (),
            step as *const (),
            null_mut(),
        ])
    }

    fn call(&mut self) {
        let status = CALLS[usize::from(self.byte()) % CALLS.len()](self);
        assert_ne!(status, PANIC);
        let doomed = std::mem::take(&mut self.doomed);
        self.live.retain(|live| status != 0 || live.1 != doomed);
        for (kind, room) in self.made.drain(..) {
            // SAFETY: the room is still held, and was zeroed.
            let handle = unsafe { room.cast::<Pointer>().read() };
            assert_eq!(handle.is_null(), status != 0, "a handle is made on success alone");
            self.live.extend((status == 0).then_some((kind, handle)));
        }
        for buffer in self.buffers.drain(..) {
            // SAFETY: it is a buffer that the call filled, or a zeroed one.
            unsafe {
                let Buffer { data, length } = buffer.cast::<Buffer>().read();
                self.files.extend((length > 0).then(|| std::slice::from_raw_parts(data, length as usize).to_vec()));
                assert_eq!(huddle_buffer_free(buffer, null_mut()), 0);
            }
        }
        self.rooms.clear();
    }
}

libfuzzer_sys::fuzz_target!(|input: Vec<u8>| {
    let kind = |name| HANDLES.iter().position(|&handle| handle == name).unwrap();
    // SAFETY: these are as camp.h declares them.
    let (roster, huddle) = unsafe { Some(camp_roster()).map(|roster| (roster, camp_huddle(roster))).unwrap() };
    let live = vec![(kind("HuddleRoster"), roster), (kind("HuddleHuddle"), huddle)];
    let (rooms, made, buffers, doomed) = Default::default();
    let files = vec![DESCRIPTION.into(), format!(r#"{{ "saps": [{}] }}"#, HINTS.join(",")).into()];
    let mut session = Session { input: input.into_iter(), live, rooms, made, buffers, doomed, files, file_length: 0 };
    FUEL.set(1500);
    for _ in 0..48 {
        if session.input.len() > 0 {
            session.call();
        }
    }
    // SAFETY: each is live, and is given to its own type's function.
    session.live.iter().for_each(|&(kind, handle)| assert_eq!(unsafe { FREES[kind](handle, null_mut()) }, 0));
});
