//! Records: the types that define the bytes of a binary save.
//!
//! A record is made of numbers, text, [codes](super::codes) and other records, never of a live
//! struct, so no change to the rest of the library can change a format. Each file of this module
//! declares its records with [`record!`], and converts them to and from the live types.
//!
//! Formats 1 and 2 are released, and so frozen. A later format can add two things, and a save that
//! uses neither is still written in the older format:
//! - a variant, as `9 since 3 => Name { .. }`;
//! - a field, of the type [`Since<3, T>`].

use super::wire::{Reader, Writer};
use crate::error::Result;
use crate::world::{ActionId, AgentId, ClassId, FeatureId};

pub(super) trait Encode {
    fn encode(&self, out: &mut Writer);
}

pub(super) trait Decode<'a>: Sized {
    /// Fails only on damage or at a limit. Whether the record fits today's game is a later question.
    fn decode(input: &mut Reader<'a>) -> Result<Self>;
}

/// Declares a record. A struct is its fields in order, and an enum is a tag byte and then the
/// variant's fields. A list is followed by its limit, and by what a message calls its items.
macro_rules! record {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident $(<$life:lifetime>)? {
            $($(#[$doc:meta])* $field:ident: $type:ty $([$most:expr, $items:literal])?,)+
        }
    ) => {
        $(#[$attribute])*
        $visibility struct $name $(<$life>)? {
            $($(#[$doc])* pub $field: $type,)+
        }

        impl $(<$life>)? $crate::save::record::Encode for $name $(<$life>)? {
            fn encode(&self, out: &mut $crate::save::wire::Writer) {
                $(out.write(&self.$field);)+
            }
        }

        impl<'a> $crate::save::record::Decode<'a> for $name $(<$life>)? {
            fn decode(input: &mut $crate::save::wire::Reader<'a>) -> $crate::error::Result<Self> {
                Ok(Self { $($field: record!(@read input $($most, $items)?),)+ })
            }
        }
    };
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident as $what:literal {
            $($tag:literal $(since $format:literal)? => $variant:ident $({ $($field:ident: $type:ty),+ })?,)+
        }
    ) => {
        $(#[$attribute])*
        $visibility enum $name {
            $($variant $({ $($field: $type),+ })?,)+
        }

        impl $crate::save::record::Encode for $name {
            fn encode(&self, out: &mut $crate::save::wire::Writer) {
                match self {
                    $(Self::$variant $({ $($field),+ })? => {
                        $(out.require_format($format);)?
                        out.write::<u8>(&$tag);
                        $($(out.write($field);)+)?
                    })+
                }
            }
        }

        impl $crate::save::record::Decode<'_> for $name {
            fn decode(input: &mut $crate::save::wire::Reader<'_>) -> $crate::error::Result<Self> {
                match input.read::<u8>()? {
                    $($tag $(if input.format() >= $format)? => Ok(Self::$variant $({ $($field: input.read()?),+ })?),)+
                    tag => Err($crate::save::wire::bad_tag(tag, $what)),
                }
            }
        }
    };
    (@read $input:ident) => { $input.read()? };
    (@read $input:ident $most:expr, $items:literal) => { $input.list($most, $items, $crate::save::wire::Reader::read)? };
}

pub(super) use record;

/// An optional field that formats before `FORMAT` lack. There it takes no bytes and reads as `None`.
pub(super) struct Since<const FORMAT: u16, T>(pub Option<T>);

impl<const FORMAT: u16, T: Encode> Encode for Since<FORMAT, T> {
    fn encode(&self, out: &mut Writer) {
        if self.0.is_some() {
            out.require_format(FORMAT);
        }
        if out.has_fields_of(FORMAT) {
            out.write(&self.0);
        }
    }
}

impl<'a, const FORMAT: u16, T: Decode<'a>> Decode<'a> for Since<FORMAT, T> {
    fn decode(input: &mut Reader<'a>) -> Result<Self> {
        Ok(Self(if input.format() >= FORMAT { input.read()? } else { None }))
    }
}

/// The lengths of the lists of names that indexes refer to.
#[derive(Clone, Copy, Default)]
pub(super) struct NameCounts {
    pub features: usize,
    pub actions: usize,
    pub classes: usize,
    pub agents: usize,
}

macro_rules! index {
    ($name:ident, $id:ident, $list:ident, $what:literal) => {
        /// A place in one of the save's lists of names. Reading checks that the list has it.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) struct $name(pub usize);

        impl From<$id> for $name {
            fn from(id: $id) -> Self {
                Self(id.index())
            }
        }

        impl Encode for $name {
            fn encode(&self, out: &mut Writer) {
                out.write(&self.0);
            }
        }

        impl Decode<'_> for $name {
            fn decode(input: &mut Reader<'_>) -> Result<Self> {
                input.index(input.name_counts.$list, $what).map(Self)
            }
        }
    };
}

index!(FeatureIndex, FeatureId, features, "feature");
index!(ActionIndex, ActionId, actions, "action kind");
index!(ClassIndex, ClassId, classes, "class");
index!(AgentIndex, AgentId, agents, "agent");

macro_rules! primitives {
    ($($type:ty),+) => {$(
        impl<'a> Encode for $type {
            fn encode(&self, out: &mut Writer) {
                out.put(*self);
            }
        }

        impl<'a> Decode<'a> for $type {
            fn decode(input: &mut Reader<'a>) -> Result<Self> {
                input.take()
            }
        }
    )+};
}

primitives!(bool, u8, u32, u64, usize, f32, [f32; 3], [f32; 4], &'a str);

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, out: &mut Writer) {
        out.write(&self.is_some());
        if let Some(item) = self {
            out.write(item);
        }
    }
}

impl<'a, T: Decode<'a>> Decode<'a> for Option<T> {
    fn decode(input: &mut Reader<'a>) -> Result<Self> {
        input.read::<bool>()?.then(|| input.read()).transpose()
    }
}

/// A list has no `Decode`, since it is read only with a limit.
impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, out: &mut Writer) {
        out.list(self, Writer::write);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::save::wire::Kind;

    record! {
        #[derive(Debug, PartialEq)]
        enum Tool as "tool" {
            0 => Spade,
            1 since 2 => Drill { bits: u8 },
        }
    }

    record! {
        struct Shed {
            tool: Tool,
            lamps: Since<2, u8>,
        }
    }

    fn shed(tool: Tool, lamps: Option<u8>) -> Shed {
        Shed { tool, lamps: Since(lamps) }
    }

    #[test]
    fn a_save_is_of_the_oldest_format_that_holds_it() {
        let cases: [(Shed, u16, &[u8]); 3] = [
            (shed(Tool::Spade, None), 1, &[0, 0]),
            (shed(Tool::Drill { bits: 7 }, None), 2, &[0, 0, 1, 7, 0]),
            (shed(Tool::Spade, Some(9)), 2, &[0, 0, 0, 1, 9]),
        ];
        for (second, format, body) in cases {
            // The first is written before the second shows which format is needed.
            let sheds = [shed(Tool::Spade, None), second];
            let file = Writer::file(Kind::Strategy, &mut |out| sheds.iter().for_each(|shed| out.write(shed)));
            let (_, mut input) = Reader::open(&file).unwrap();
            assert_eq!((input.format(), &file[24..]), (format, body));
            for written in &sheds {
                let read: Shed = input.read().unwrap();
                assert_eq!((&read.tool, read.lamps.0), (&written.tool, written.lamps.0));
            }
            input.finish().unwrap();
        }
    }

    #[test]
    fn a_tag_of_format_2_is_damage_in_format_1() {
        let file = Writer::file(Kind::Strategy, &mut |out| out.put([1u8, 7]));
        let error = Reader::open(&file).unwrap().1.read::<Tool>().unwrap_err();
        assert_eq!(error.to_string(), "the save is damaged: 1 is no tool");
    }
}
