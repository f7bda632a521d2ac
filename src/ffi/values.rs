//! Ids, constants, flags and orders, to and from C.

use super::boundary::{Failure, Outcome};
use super::pointer::{fill, items};
use crate::world::{ActionId, AgentId, ClassId, FeatureId, Order};

/// In place of an id or an index: nobody, or nothing. As an `int32_t` it is -1.
pub const HUDDLE_NONE: u32 = 0xFFFF_FFFF;
/// The number that stands for "not seen": the lowest finite float.
pub const HUDDLE_UNSEEN: f32 = -3.4028235e38;
const _: () = assert!(HUDDLE_UNSEEN == crate::world::UNSEEN);

pub trait Id: Copy {
    const NAME: &str;
    fn of(index: usize) -> Self;
    fn number(self) -> u32;
}

macro_rules! impl_id {
    ($($id:ty: $name:literal),*) => {$(
        impl Id for $id {
            const NAME: &str = $name;

            fn of(index: usize) -> Self {
                Self::new(index)
            }

            fn number(self) -> u32 {
                self.index() as u32
            }
        }
    )*};
}
impl_id!(AgentId: "agent", ClassId: "class", FeatureId: "feature", ActionId: "action kind");

/// Refuses only what an id cannot hold. The library checks the rest where the id is used.
#[inline]
pub fn id<T: Id>(number: u32) -> Outcome<T> {
    let id = T::of(number as usize);
    if id.number() == number { Ok(id) } else { Err(no_such(T::NAME, number)) }
}

#[inline]
pub fn optional_id<T: Id>(number: u32) -> Outcome<Option<T>> {
    (number != HUDDLE_NONE).then(|| id(number)).transpose()
}

/// The caller's array of ids.
pub unsafe fn ids<T: Id>(numbers: *const u32, count: u32, name: &str) -> Outcome<Vec<T>> {
    items(numbers, count as usize, name)?.iter().copied().map(id).collect()
}

#[inline]
pub fn id_or_none(id: Option<impl Id>) -> u32 {
    id.map_or(HUDDLE_NONE, Id::number)
}

pub fn index_or_none(index: Option<usize>) -> u32 {
    index.map_or(HUDDLE_NONE, |index| index as u32)
}

/// Names a constant or an id that does not exist.
#[cold]
pub fn no_such(what: &str, number: u32) -> Failure {
    Failure::invalid(format_args!("there is no {what} {number}"))
}

pub fn item<'a, T>(items: &'a [T], index: u32, what: &str) -> Outcome<&'a T> {
    Ok(crate::world::look_up(items, index as usize, what)?)
}

#[inline]
pub fn flag(number: u32, name: &str) -> Outcome<bool> {
    if number <= 1 {
        Ok(number == 1)
    } else {
        Err(Failure::invalid(format_args!("`{name}` is {number}; it must be 0 or 1")))
    }
}

/// A C type's constants, beside what they stand for.
pub struct Constants<T: 'static> {
    pub type_name: &'static str,
    pub meanings: &'static [(u32, T)],
}

impl<T: Copy + PartialEq> Constants<T> {
    #[inline]
    pub fn decode(&self, number: u32) -> Outcome<T> {
        let found = self.meanings.iter().find(|&&(constant, _)| constant == number);
        found.map(|&(_, meaning)| meaning).ok_or_else(|| no_such(self.type_name, number))
    }

    pub fn encode(&self, value: T) -> u32 {
        let found = self.meanings.iter().find(|&&(_, meaning)| meaning == value);
        found.map(|&(constant, _)| constant).expect("every variant has a constant")
    }
}

/// A concrete thing for one agent to do, or no order.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleOrder {
    /// The action kind, or `HUDDLE_NONE` for no order: keep going, or stay idle.
    pub action: u32,
    /// The agent that it is aimed at, toward or away from, or `HUDDLE_NONE`.
    pub target: u32,
    /// The point or destination, for a kind that has one. In a flat game the third number is 0.
    pub point: [f32; 3],
}

impl HuddleOrder {
    #[inline]
    pub fn decode(&self) -> Outcome<Option<Order>> {
        let Some(action) = optional_id(self.action)? else { return Ok(None) };
        Ok(Some(Order { action, target: optional_id(self.target)?, point: self.point }))
    }

    #[inline]
    pub fn encode_all(orders: &[Option<Order>], places: &mut [std::mem::MaybeUninit<Self>]) {
        fill(places, orders.iter().map(|&order| order.into()));
    }
}

impl From<Option<Order>> for HuddleOrder {
    #[inline]
    fn from(order: Option<Order>) -> Self {
        match order {
            Some(Order { action, target, point }) => {
                Self { action: action.number(), target: id_or_none(target), point }
            }
            None => Self { action: HUDDLE_NONE, target: HUDDLE_NONE, point: [0.0; 3] },
        }
    }
}
