//! The nearest-neighbour cases and their contenders, for both `nnr` and `compare`.

mod case;
mod contenders;
pub mod fights;
mod games;
mod peers;

pub use case::Case;
#[allow(unused_imports, reason = "only `nnr` lists the families")]
pub use contenders::{contenders, families};

pub struct Plan {
    pub name: &'static str,
    /// The least ratio of the best peer's time to ours.
    #[allow(dead_code, reason = "only `compare` reads it")]
    pub target: Option<f64>,
    pub make: fn() -> Case,
}

const fn plan(name: &'static str, target: Option<f64>, make: fn() -> Case) -> Plan {
    Plan { name, target, make }
}

pub const PLANS: &[Plan] = &[
    plan("16 SAPs", Some(2.0), || fights::saps(16)),
    plan("16 SAPs without AVX-512", Some(1.5), || fights::saps(16).without_avx512()),
    plan("16 SAPs without AVX-512, a pilot in minions", Some(1.5), || games::party("minions", 16).without_avx512()),
    plan("16 SAPs without AVX-512, a pilot in heist", Some(1.5), || games::party("heist", 16).without_avx512()),
    plan("16 SAPs without AVX-512, a pilot in skirmish", Some(1.5), || games::party("skirmish", 16).without_avx512()),
    plan("1,000 observed SAPs", Some(10.0), || fights::observed(1_000)),
    plan("10,000 observed SAPs", Some(40.0), || fights::observed(10_000)),
    plan("10,000 observed SAPs, an enemy in minions", None, || games::enemy("minions", 10_000)),
    plan("10,000 observed SAPs, an enemy in raid", None, || games::enemy("raid", 10_000)),
    plan("10,000 observed SAPs, an enemy in skirmish", None, || games::enemy("skirmish", 10_000)),
    plan("100,000 observed SAPs", Some(40.0), || fights::observed(100_000)),
    plan("10,000, shuffled queries", Some(4.0), || fights::shuffled(10_000)),
    plan("10,000, uniform points", Some(4.0), || fights::uniform(10_000)),
    plan("10,000, no repeated query", None, || fights::without_repeats(10_000)),
    plan("10,000, Euclidean positions", None, || fights::euclidean(10_000)),
    plan("1,000, legality masks", None, || fights::decisions(1_000)),
];
