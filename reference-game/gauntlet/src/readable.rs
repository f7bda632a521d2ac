//! How readable the learned SAPs of a strategy are. Each figure is `None` if nothing was learned.

use huddle::{Controller, Frame, Origin, Pilot, Result, Sap, Status, Strategy, Trace};

/// A SAP with facts fires where it says within this share of the similarity's weight.
const NEAR: f32 = 0.1;

fn learned(strategy: &Strategy) -> impl Iterator<Item = &Sap> {
    strategy.saps().iter().filter(|sap| sap.origin == Origin::Learned)
}

fn mean(numbers: impl Iterator<Item = usize>) -> Option<f64> {
    let numbers: Vec<_> = numbers.collect();
    (!numbers.is_empty()).then(|| numbers.iter().sum::<usize>() as f64 / numbers.len() as f64)
}

/// The mean number of learned SAPs in the sets that have any.
pub fn saps_a_set(strategy: &Strategy) -> Option<f64> {
    let mut owners = Vec::new();
    for sap in learned(strategy) {
        if !owners.contains(&sap.owner) {
            owners.push(sap.owner);
        }
    }
    mean(owners.into_iter().map(|owner| learned(strategy).filter(|sap| sap.owner == owner).count()))
}

/// The mean number of tests and facts of a learned SAP.
pub fn conditions(strategy: &Strategy) -> Option<f64> {
    mean(learned(strategy).map(|sap| sap.tests.len() + sap.situation.readings().len()))
}

/// The share of learned SAPs that fire in these fights, and mostly where their sentences say.
/// Tests and commitments hold whenever a SAP fires, so only facts can be far from the moment.
pub fn grounded(strategy: &Strategy, fights: impl Iterator<Item = Result<Trace>>) -> Result<Option<f64>> {
    let roster = strategy.roster();
    let has_facts = |sap: &Sap| !sap.situation.readings().is_empty();
    let needs_distances = learned(strategy).any(has_facts);
    let mut fires = vec![0; strategy.saps().len()];
    let mut far_fires = fires.clone();
    let mut frame = Frame::new(roster);
    for fight in fights {
        let fight = fight?;
        let mut pilot = Pilot::new(strategy);
        // Nobody acts on the last frame.
        for step in 0..fight.frame_count() - 1 {
            fight.read(step, &mut frame)?;
            pilot.decide(&frame)?;
            for (agent, slot) in roster.agents() {
                if needs_distances && slot.controller == Controller::Strategy && frame.status(agent) == Status::Ready {
                    let Some(fired) = pilot.explain(&frame, agent)?.fired else { continue };
                    far_fires[fired.sap] += u32::from(has_facts(&strategy.saps()[fired.sap]) && fired.distance > NEAR);
                }
            }
        }
        fires.iter_mut().zip(pilot.fires()).for_each(|(total, more)| *total += more);
    }
    let indexes = (0..fires.len()).filter(|&index| strategy.saps()[index].origin == Origin::Learned);
    Ok(mean(indexes.map(|index| usize::from(fires[index] > 2 * far_fires[index]))))
}
