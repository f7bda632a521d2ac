//! After a random patch to any game, every save decides as it did, or its load says what changed.

mod draft;

use gauntlet::games::{self, Entry};
use gauntlet::kit::{Dice, Family, Stream};
use gauntlet::{AnyGame, Party};
use huddle::OnMissing::{Drop, Refuse};
use huddle::*;

use self::draft::{Draft, Edit, List, MARK};
use crate::whole_strategies::whole_strategy;

const PATCHES: u64 = 40;
const FRAMES: usize = 40;
/// Two distances this near are a tie, which rounding may break either way.
const ROUNDING: f32 = 1e-5;

/// Frames from all over a real fight.
fn sample_fight(game: &dyn AnyGame, roster: &Roster) -> Trace {
    let (_, fight) = game.record(roster, Party::Script, Family::Tuning.brain(0), 0).unwrap();
    let mut recorder = Recorder::new(roster, FRAMES).unwrap();
    for frame in frames(&fight).step_by(fight.frame_count().div_ceil(FRAMES)) {
        recorder.record(&frame).unwrap();
    }
    recorder.finish()
}

fn frames(trace: &Trace) -> impl Iterator<Item = Frame> {
    (0..trace.frame_count()).map(|step| {
        let mut frame = Frame::new(trace.roster());
        trace.read(step, &mut frame).unwrap();
        frame
    })
}

/// SAPs that compete by distance: what `whole` did at moments of the fight, with some of the facts of each.
fn imitation(whole: &Strategy, fight: &Trace, dice: &mut Dice) -> Strategy {
    let roster = whole.roster();
    let mut strategy = Strategy::new(roster);
    let mut pilot = Pilot::new(whole);
    for frame in frames(fight) {
        pilot.decide(&frame).unwrap();
        let followers = roster.agents().filter(|(_, slot)| slot.controller == Controller::Strategy);
        let (agent, slot) = dice.pick(followers).unwrap();
        let Decision { situation, fired, .. } = pilot.explain(&frame, agent).unwrap();
        let action = fired.map_or(Action::WAIT, |fired| whole.saps()[fired.sap].action);
        let mut sap = Sap::new(if dice.chance(0.5) { Owner::Agent(agent) } else { slot.class.into() }, action);
        for &(measure, value) in situation.readings().iter().filter(|_| dice.chance(0.6)) {
            sap.situation.set(measure, value);
        }
        match dice.below(4) {
            0 => sap.guard = Some(dice.range(0.0, 0.1)),
            // A fact that no similarity measures.
            1 => sap = sap.when(Measure::Count(Selector::any(Among::Enemies).into()), 1.0),
            _ => sap.origin = Origin::Learned,
        }
        strategy.push(sap).unwrap();
    }
    strategy
}

/// One game before and after one patch.
struct Trial<'a> {
    /// What a failure prints.
    title: String,
    edits: &'a [Edit],
    then: &'a Roster,
    now: Roster,
    /// The fight, as each version sees it. Neither sees what the other lacks.
    fight_then: Trace,
    fight_now: Trace,
}

#[derive(Debug, Default)]
struct Tally {
    same: usize,
    /// Fights that were compared only up to a difference that has a reason.
    parted: usize,
    dropped: usize,
    rescaled: usize,
}

impl Trial<'_> {
    /// What the patch takes from old saves, each with its name.
    fn losses(&self) -> Vec<(List, &str)> {
        let mut losses = Vec::new();
        for edit in self.edits {
            if let Edit::Remove(list, name) | Edit::RenameSilently(list, name) = edit {
                losses.push((*list, &**name));
            }
            if let Edit::Remove(List::Classes, name) = edit {
                let members =
                    self.then.slots().iter().filter(|slot| Some(slot.class) == self.then.schema().find_class(name));
                losses.extend(members.map(|slot| (List::Agents, &*slot.name)));
            }
        }
        losses
    }

    fn feature_name(&self, feature: FeatureId) -> String {
        self.then.schema().features()[feature.index()].name.clone()
    }

    /// Every line must be about something that the patch did.
    fn assert_exact<T>(&self, loaded: &Loaded<T>) {
        let mut causes: Vec<String> = self.losses().iter().map(|(_, name)| format!("'{name}'")).collect();
        if !causes.is_empty() {
            causes.extend(["its SAP was dropped", "span of counts", "another move"].map(String::from));
        }
        for edit in self.edits {
            if matches!(edit, Edit::Rescale(feature, _) if Some(*feature) == self.then.schema().position()) {
                causes.push("the map has other bounds".to_owned());
            }
            causes.extend(match edit {
                Edit::Rescale(feature, _) if Some(*feature) == self.then.schema().position() => {
                    Some("span of distances".to_owned())
                }
                Edit::Rescale(feature, _) => Some(format!("span of '{}", self.feature_name(*feature))),
                Edit::Add(List::Values(feature))
                | Edit::Reorder(List::Values(feature))
                | Edit::RenameSilently(List::Values(feature), _) => Some(format!("'{}", self.feature_name(*feature))),
                Edit::Add(List::Agents) => Some("span of counts".to_owned()),
                Edit::Reorder(List::Agents) => Some("agents are in another order".to_owned()),
                Edit::Add(List::Actions) | Edit::Reorder(List::Actions) => Some("another move".to_owned()),
                _ => None,
            });
        }
        for line in loaded.dropped.iter().chain(&loaded.changed) {
            assert!(causes.iter().any(|cause| line.contains(cause)), "{}: {line}", self.title);
        }
    }

    /// Whether a SAP holds the id of something that is gone. A value has no id of its own.
    fn names_a_loss(&self, sap: &Sap) -> bool {
        let schema = self.then.schema();
        let ids = self.losses().into_iter().filter_map(|(list, name)| match list {
            List::Features => Some(format!("{:?}", schema.find_feature(name)?)),
            List::Actions => Some(format!("{:?}", schema.find_action(name)?)),
            List::Classes => Some(format!("{:?}", schema.find_class(name)?)),
            List::Agents => Some(format!("{:?}", self.then.find_agent(name)?)),
            List::Values(_) => None,
        });
        ids.into_iter().any(|id| format!("{sap:?}").contains(&id))
    }

    fn check_strategy(
        &self,
        saved: &Strategy,
        load: &dyn Fn(OnMissing) -> Result<Loaded<Strategy>>,
        tally: &mut Tally,
    ) {
        let loaded = load(Drop).unwrap();
        self.assert_exact(&loaded);
        assert_eq!(load(Refuse).is_ok(), loaded.dropped.is_empty(), "{}", self.title);
        let mut survivors = Strategy::new(self.then);
        for (index, sap) in saved.saps().iter().enumerate() {
            if loaded.dropped.iter().all(|line| !line.starts_with(&format!("SAP {}:", index + 1))) {
                assert!(!self.names_a_loss(sap), "{}: SAP {} was kept", self.title, index + 1);
                survivors.push(sap.clone()).unwrap();
            }
        }
        assert_eq!(survivors.saps().len(), loaded.value.saps().len(), "{}", self.title);
        tally.dropped += loaded.dropped.len();
        tally.rescaled += loaded.changed.iter().filter(|line| line.contains("span")).count();
        self.compare(Pilot::new(&survivors), Pilot::new(&loaded.value), &loaded.changed, tally);
    }

    /// An order in the names of the unpatched game, with its point.
    fn words(roster: &Roster, order: Option<Order>) -> Option<(String, Point)> {
        let order = order?;
        let target = order.target.map_or("", |target| &roster.slots()[target.index()].name);
        let action = &roster.schema().actions()[order.action.index()].name;
        Some((format!("{action} {target}").replace(MARK, ""), order.point))
    }

    fn compare(&self, mut before: Pilot, mut after: Pilot, changed: &[String], tally: &mut Tally) {
        let says = |words| changed.iter().any(|line| line.contains(words));
        let is_announced = says("another order") || says("another move");
        for (frame_then, frame_now) in frames(&self.fight_then).zip(frames(&self.fight_now)) {
            let orders_then = before.decide(&frame_then).unwrap().to_vec();
            let orders_now = after.decide(&frame_now).unwrap().to_vec();
            for (agent, slot) in self.now.agents().filter(|&(agent, _)| frame_now.status(agent) == Status::Ready) {
                let old_agent = self.then.find_agent(&slot.name.replace(MARK, "")).unwrap();
                let then = Self::words(self.then, orders_then[old_agent.index()]);
                let now = Self::words(&self.now, orders_now[agent.index()]);
                if then == now {
                    tally.same += usize::from(now.is_some());
                    continue;
                }
                let Decision { fired, runner_up, .. } = before.explain(&frame_then, old_agent).unwrap();
                let is_tie = fired.as_ref().zip(runner_up).is_some_and(|(first, second)| {
                    first.reason != Reason::Order && (first.distance - second.distance).abs() < ROUNDING
                });
                let is_deflected = |pilot: &Pilot, fired: &Option<Match>| {
                    let aim = fired.as_ref().map(|fired| pilot.strategy().saps()[fired.sap].action.aim);
                    matches!(aim, Some(Aim::Away(_) | Aim::Place(_)))
                };
                let uses_new_ground = says("the map has other bounds")
                    && (is_deflected(&before, &fired)
                        || is_deflected(&after, &after.explain(&frame_now, agent).unwrap().fired));
                assert!(
                    is_announced || is_tie || uses_new_ground,
                    "{}: {} did {then:?}, and does {now:?}",
                    self.title,
                    slot.name
                );
                // From here on their commitments may differ.
                tally.parted += 1;
                return;
            }
        }
    }

    /// One that has lost something remembers another fight than the saved one, so only its lines are checked.
    fn check_pilot(&self, saved: &Pilot, tally: &mut Tally) {
        let loaded = Pilot::from_bytes(&self.now, &saved.to_bytes(), Drop).unwrap();
        self.assert_exact(&loaded);
        if loaded.dropped.is_empty() {
            self.compare(saved.clone(), loaded.value, &loaded.changed, tally);
        }
    }

    fn check_huddle(&self, saved: &Huddle, tally: &mut Tally) {
        let loaded = Huddle::from_bytes(&self.now, &saved.to_bytes(), Drop).unwrap();
        self.assert_exact(&loaded);
        assert!(loaded.value.view.traces() == std::slice::from_ref(&self.fight_now), "{}", self.title);
        let says = |words| loaded.dropped.iter().chain(&loaded.changed).any(|line| line.contains(words));
        if !says("the hints") {
            self.compare(Pilot::new(&saved.hints), Pilot::new(&loaded.value.hints), &loaded.changed, tally);
        }
        let goal = &loaded.value.goal;
        if says("dropped the whole goal") {
            return assert_eq!(goal.conditions, [], "{}", self.title);
        }
        assert_eq!(goal.conditions.len(), saved.goal.conditions.len(), "{}", self.title);
        for (then, now) in frames(&self.fight_then).zip(frames(&self.fight_now)) {
            // A goal about a group that is now empty is an error where it is used.
            let is_met = goal.is_met(&now).ok();
            let is_same = is_met == saved.goal.is_met(&then).ok();
            assert!(is_same || (is_met.is_none() && says("that the goal is about")), "{}", self.title);
        }
    }

    fn check_learner(&self, file: &[u8]) {
        let only_renames = self.edits.iter().all(|edit| matches!(edit, Edit::Rename(..)));
        let may_change_nothing = self.edits.iter().all(|edit| matches!(edit, Edit::Rename(..) | Edit::Reorder(_)));
        match Learner::from_bytes(&self.now, file) {
            Ok(_) => assert!(may_change_nothing, "{}", self.title),
            Err(error) => assert!(error.kind() == ErrorKind::Mismatch && !only_renames, "{}: {error}", self.title),
        }
    }
}

#[test]
fn every_save_decides_as_before_or_says_what_changed() {
    for Entry { name, game, .. } in games::all().into_iter().filter(|entry| !entry.is_variant) {
        let shipped = game.roster(Controller::Model).unwrap();
        let then = Draft::new(&shipped).build();
        let fight = Trace::from_bytes(&then, &sample_fight(&*game, &shipped).to_bytes(), Refuse).unwrap().value;
        let whole = whole_strategy(name, &then);
        let imitation = imitation(&whole, &fight, &mut Dice::new(0, Stream::Player));
        let mut pilot = Pilot::new(&whole);
        pilot.replay(&fight, fight.frame_count() / 2, &mut Frame::new(&then)).unwrap();
        let mut huddle = Huddle::new(&then, game.goal());
        huddle.hints = Strategy::from_bytes(&then, &game.hints(&shipped).unwrap().to_bytes(), Refuse).unwrap().value;
        huddle.view.add(fight.clone()).unwrap();
        let learner = huddle.learner(None).unwrap().to_bytes();

        let mut tally = Tally::default();
        for seed in 0..PATCHES {
            let mut dice = Dice::new(seed, Stream::Design);
            let mut draft = Draft::new(&then);
            while draft.edits.len() <= seed as usize % 3 {
                draft.edit(&mut dice);
            }
            let now = draft.build();
            let seen = Trace::from_bytes(&now, &fight.to_bytes(), Drop).unwrap();
            let trial = Trial {
                title: format!("{name}, patch {seed}, {:?}", draft.edits),
                edits: &draft.edits,
                then: &then,
                fight_then: Trace::from_bytes(&draft.undone(), &seen.value.to_bytes(), Refuse).unwrap().value,
                fight_now: seen.value.clone(),
                now,
            };
            trial.assert_exact(&seen);
            for strategy in [&whole, &imitation] {
                trial.check_strategy(
                    strategy,
                    &|missing| Strategy::from_bytes(&trial.now, &strategy.to_bytes(), missing),
                    &mut tally,
                );
                trial.check_strategy(
                    strategy,
                    &|missing| Strategy::from_json(&trial.now, &strategy.to_json(), missing),
                    &mut tally,
                );
            }
            trial.check_pilot(&pilot, &mut tally);
            trial.check_huddle(&huddle, &mut tally);
            trial.check_learner(&learner);
        }
        println!("{name}: {tally:?}");
        assert!(
            tally.same > 100 * tally.parted.max(10) && tally.dropped > 0 && tally.rescaled > 0,
            "{name}: {tally:?}"
        );
    }
}
