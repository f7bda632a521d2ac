//! The self-check finds each kind of fault, and none in a sound host.

use huddle::*;

use crate::toy::*;

/// A skirmish in which Mog's rage is whatever a function makes of the game and of a memory that
/// no reset clears.
struct Tampered<F>(Skirmish, u32, F);

impl<F: FnMut(&Skirmish, &mut u32) -> f32> Simulation for Tampered<F> {
    fn reset(&mut self, seed: u64, known: &Knowledge) -> Result<()> {
        self.0.reset(seed, known)
    }

    fn observe(&mut self, frame: &mut Frame) -> Result<()> {
        self.0.observe(frame)?;
        frame.agent(MOG, frame.status(MOG)).set(RAGE, self.2(&self.0, &mut self.1));
        Ok(())
    }

    fn step(&mut self, orders: &[Option<Order>]) -> Result<()> {
        self.0.step(orders)
    }
}

fn check(deterministic: bool, rage: impl FnMut(&Skirmish, &mut u32) -> f32) -> Result<Option<HostFault>> {
    let mut options = CheckOptions::default();
    (options.max_steps, options.deterministic) = (STEPS, deterministic);
    check_host(&roster(), &mut Tampered(Skirmish::default(), 0, rage), &options)
}

#[track_caller]
fn assert_finds(fault: Result<Option<HostFault>>, kind: HostFaultKind, step: usize) {
    let fault = fault.unwrap().unwrap();
    assert_eq!((fault.kind, fault.step, fault.agent, fault.feature), (kind, step, Some(MOG), Some(RAGE)));
    assert!(fault.to_string().contains(&format!("at step {step} of seed {}, mog's rage is", fault.seed)), "{fault}");
}

#[test]
fn a_sound_host_passes() {
    assert_eq!(check(true, |game, _| game.health[3] / 10.0), Ok(None));
}

#[test]
fn randomness_of_the_hosts_own_is_found_unless_it_is_declared() {
    let noisy = || {
        let mut dice = Dice(1);
        move |game: &Skirmish, _: &mut u32| if game.time < 7 { 0.0 } else { dice.between(0.0, 10.0) }
    };
    assert_finds(check(true, noisy()), HostFaultKind::NotDeterministic, 7);
    assert_eq!(check(false, noisy()), Ok(None));
}

#[test]
fn what_survives_a_reset_is_found() {
    assert_finds(check(true, |game, _| game.resets as f32 / 10.0), HostFaultKind::IncompleteReset, 0);
    let grudge = |game: &Skirmish, roused: &mut u32| {
        *roused |= u32::from(game.time == 20);
        if game.time >= 5 { *roused as f32 } else { 0.0 }
    };
    assert_finds(check(true, grudge), HostFaultKind::IncompleteReset, 5);
}

#[test]
fn a_value_outside_the_schema_is_found() {
    assert_finds(check(false, |game, _| game.time as f32), HostFaultKind::OutOfSchema, 11);
}

#[test]
fn a_nan_is_an_error_that_names_the_step() {
    assert_fails(check(true, |game, _| 0.0 / (game.time as f32 - 3.0)), ErrorKind::Host, "step 3 of seed");
}

#[test]
fn a_check_longer_than_any_trace_is_refused() {
    let mut options = CheckOptions::default();
    options.max_steps = limits::FRAMES as u32;
    assert_eq!(check_host(&roster(), &mut Skirmish::default(), &options).unwrap_err().kind(), ErrorKind::Limit);
}
