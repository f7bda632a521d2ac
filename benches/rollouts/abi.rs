//! The same decisions from Rust and through the C ABI.

use std::ffi::{CString, c_char, c_void};
use std::hint::black_box;
use std::ptr::{null, null_mut};

use dungeon::MAX_UNITS;
use dungeon::coach::Campaign;
use huddle::{Among, Controller, FeatureKind, Frame, Measure, Pilot, Roster, Side, Status, Subject, Targeting};

use super::Workload;

type Handle = *mut c_void;

/// Declares a function of huddle.h with these arguments and the error buffer, and calls it.
macro_rules! call {
    ($name:ident($($argument:expr => $type:ty),*)) => {{
        unsafe extern "C" {
            fn $name($(_: $type,)* error: *mut c_void) -> u32;
        }
        // SAFETY: each use follows the header. The handles are never freed.
        assert_eq!(unsafe { $name($($argument,)* null_mut()) }, 0, stringify!($name));
    }};
}

/// As `call`, for a function that makes a handle.
macro_rules! make {
    ($name:ident($($argument:expr => $type:ty),*)) => {{
        let mut made = null_mut();
        call!($name($($argument => $type,)* &mut made => &mut Handle));
        made
    }};
}

/// A learned strategy's steps in a real fight, from Rust and through the ABI: those at which a
/// party member decides, or all of them.
pub fn decisions(campaign: &Campaign, all_steps: bool) -> [Workload; 2] {
    let mut campaign = campaign.clone();
    let strategy = campaign.learn().unwrap().strategy;
    let (trace, roster) = (campaign.try_for_real(&strategy).unwrap().trace, strategy.roster());
    let (mirror, saved_strategy, saved_trace) = (mirror(roster), strategy.to_bytes(), trace.to_bytes());
    let (mut c_strategy, mut c_trace) = (null_mut(), null_mut());
    call!(huddle_strategy_from_bytes(mirror => Handle, saved_strategy.as_ptr() => *const u8,
        saved_strategy.len() as u64 => u64, 0 => u32, &mut c_strategy => &mut Handle, null_mut() => Handle));
    call!(huddle_trace_from_bytes(mirror => Handle, saved_trace.as_ptr() => *const u8,
        saved_trace.len() as u64 => u64, 0 => u32, &mut c_trace => &mut Handle, null_mut() => Handle));

    let (mut frames, mut c_frames) = (Vec::new(), Vec::new());
    for step in 0..trace.frame_count() {
        let (mut frame, c_frame) = (Frame::new(roster), make!(huddle_frame_new(mirror => Handle)));
        trace.read(step, &mut frame).unwrap();
        call!(huddle_trace_read(c_trace => Handle, step as u32 => u32, c_frame => Handle));
        if all_steps || roster.agents().any(|(id, slot)| slot.side == Side::Party && frame.status(id) == Status::Ready)
        {
            frames.push(frame);
            c_frames.push(c_frame);
        }
    }
    let (mut pilot, c_pilot) = (Pilot::new(&strategy), make!(huddle_pilot_new(c_strategy => Handle)));
    let (mut orders, agents) = ([[0_u32; 5]; MAX_UNITS], roster.slots().len() as u32);
    let rust = Workload::timed(frames.len(), move || {
        frames.iter().for_each(|frame| _ = black_box(pilot.decide(frame).unwrap()));
    });
    let c = Workload::timed(c_frames.len(), move || {
        for &frame in &c_frames {
            call!(huddle_pilot_decide(c_pilot => Handle, frame => Handle, orders.as_mut_ptr() => *mut [u32; 5], agents => u32));
        }
    });
    [rust, c]
}

/// The dungeon's roster, declared again through the ABI. Every struct of it is made of 32-bit words.
fn mirror(roster: &Roster) -> Handle {
    let (schema, words, mut id) = (roster.schema(), make!(huddle_schema_builder_new()), 0);
    let text = |name: &str| CString::new(name).unwrap().into_raw().cast_const();
    for feature in schema.features() {
        let (kind, values) = match &feature.kind {
            FeatureKind::Position2(..) => (1, Vec::new()),
            FeatureKind::Category(values) => (3, values.iter().map(|value| text(value)).collect()),
            _ => (0, Vec::new()),
        };
        let (least, greatest) = feature.kind.bounds();
        let about = [&[kind, 0][..], &least.map(f32::to_bits), &greatest.map(f32::to_bits)].concat();
        call!(huddle_schema_builder_add_feature(words => Handle, text(&feature.name) => *const c_char, about.as_ptr() => *const u32,
            values.as_ptr() => *const *const c_char, values.len() as u32 => u32, &mut id => &mut u32));
    }
    call!(huddle_schema_builder_set_health(words => Handle, schema.health().unwrap().index() as u32 => u32));
    for action in schema.actions() {
        let about = match action.targeting {
            Targeting::Agent { among, range } => [1, if among == Among::Team { 2 } else { 0 }, range.to_bits()],
            Targeting::Point { range } => [2, 0, range.to_bits()],
            Targeting::Move { stride } => [3, 0, stride.to_bits()],
            _ => [0; 3],
        };
        call!(huddle_schema_builder_add_action(words => Handle, text(&action.name) => *const c_char, about.as_ptr() => *const u32, &mut id => &mut u32));
    }
    for class in schema.classes() {
        let features: Vec<_> = class.features.iter().map(|id| id.index() as u32).collect();
        let actions: Vec<_> = class.actions.iter().map(|id| id.index() as u32).collect();
        call!(huddle_schema_builder_add_class(words => Handle, text(&class.name) => *const c_char, features.as_ptr() => *const u32,
            features.len() as u32 => u32, actions.as_ptr() => *const u32, actions.len() as u32 => u32, &mut id => &mut u32));
    }
    let c_schema = make!(huddle_schema_new(words => Handle));
    let cast = make!(huddle_roster_builder_new(c_schema => Handle));
    for slot in roster.slots() {
        let is_enemy = u32::from(slot.controller == Controller::Model);
        call!(huddle_roster_builder_add_agent(cast => Handle, text(&slot.name) => *const c_char, slot.class.index() as u32 => u32,
            is_enemy => u32, is_enemy => u32, &mut id => &mut u32));
    }
    let term = |term: &huddle::Term| {
        let Measure::Feature(Subject::Agent(agent), feature) = term.measure else {
            panic!("the dungeon's terms are of fixed agents")
        };
        let mut words = [0; 16];
        (words[1], words[2], words[3], words[14]) =
            (feature.index() as u32, 2, agent.index() as u32, term.weight.to_bits());
        words
    };
    let terms: Vec<_> = roster.similarity(huddle::AgentId::new(0)).unwrap().terms().iter().map(term).collect();
    let similarity =
        make!(huddle_similarity_new(terms.as_ptr() => *const [u32; 16], terms.len() as u32 => u32, 0 => u32));
    call!(huddle_roster_builder_set_similarity(cast => Handle, null() => *const u32, similarity => Handle));
    make!(huddle_roster_new(cast => Handle))
}
