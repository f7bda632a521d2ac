//! Saves find what the designer says was renamed.

use huddle::OnMissing::{Drop, Refuse};
use huddle::*;

use crate::game::Game;
use crate::uses::whole;
use crate::{old_learners, samples};

/// The game with `rename` applied to every name. Each thing keeps its id.
fn renamed(old: &Roster, rename: fn(&str) -> String) -> Roster {
    let mut schema = Schema::builder();
    let mut old_names = Vec::new();
    for Feature { name, kind, of_world, .. } in old.schema().features() {
        let mut kind = kind.clone();
        if let FeatureKind::Category(values) = &mut kind {
            old_names.extend(values.iter().cloned());
            values.iter_mut().for_each(|value| *value = rename(value));
        }
        _ = if *of_world { schema.world_feature(rename(name), kind) } else { schema.feature(rename(name), kind) };
        old_names.push(name.clone());
    }
    schema.health(old.schema().health().unwrap());
    for action in old.schema().actions() {
        schema.action(rename(&action.name), action.targeting);
        old_names.push(action.name.clone());
    }
    for class in old.schema().classes() {
        schema.class(rename(&class.name), &class.features, &class.actions);
        old_names.push(class.name.clone());
    }
    old_names.iter().for_each(|name| schema.renamed(name, rename(name)));
    let mut roster = Roster::builder(&schema.build().unwrap());
    for slot in old.slots() {
        roster.agent(rename(&slot.name), slot.class, slot.side, slot.controller);
        roster.renamed(&slot.name, rename(&slot.name));
    }
    roster.build().unwrap()
}

fn with_mark(name: &str) -> String {
    format!("{name}2")
}

#[test]
fn every_kind_of_save_outlives_the_renaming_of_everything() {
    let game = Game::original();
    let now = renamed(&game.roster, with_mark);
    let undone = renamed(&now, |name| name.trim_end_matches('2').to_owned());
    let strategy = samples::strategy(&game, 1, 200);
    assert_eq!(whole(Strategy::from_bytes(&now, &strategy.to_bytes(), Refuse)).saps(), strategy.saps());
    assert_eq!(whole(Strategy::from_json(&now, &strategy.to_json(), Refuse)).saps(), strategy.saps());

    let file = samples::huddle(&game, 1, 40).to_bytes();
    let patched = whole(Huddle::from_bytes(&now, &file, Refuse)).to_bytes();
    assert!(patched != file && whole(Huddle::from_bytes(&undone, &patched, Refuse)).to_bytes() == file);
    let file = samples::pilot(&game, 1, 40).to_bytes();
    let patched = whole(Pilot::from_bytes(&now, &file, Refuse)).to_bytes();
    assert!(patched != file && whole(Pilot::from_bytes(&undone, &patched, Refuse)).to_bytes() == file);
}

#[test]
fn a_learner_of_either_format_goes_on_after_a_rename() {
    let game = Game::original();
    let now = renamed(&game.roster, with_mark);
    for file in [samples::learner(&game, samples::options(0), 200).to_bytes(), old_learners::golden("searching", "bin")]
    {
        let [found, wanted] = [&now, &game.roster].map(|roster| Learner::from_bytes(roster, &file).unwrap());
        let [found, wanted] = [found, wanted].map(|learner| learner.run(&mut game.brawl()).unwrap());
        assert_eq!((found.strategy.saps(), found.rollouts), (wanted.strategy.saps(), wanted.rollouts));
    }
}

fn party(names: &[&str], renames: &[(&str, &str)]) -> Result<Roster> {
    let mut schema = Schema::builder();
    let class = schema.class("hero", &[], &[]);
    let mut roster = Roster::builder(&schema.build()?);
    names.iter().for_each(|&name| _ = roster.member(name, class));
    renames.iter().for_each(|&(old, new)| roster.renamed(old, new));
    roster.build()
}

#[test]
fn a_rename_that_fits_nothing_or_is_ambiguous_is_refused() {
    let refusal = |renames: &[(&str, &str)]| party(&["ann", "bob"], renames).unwrap_err().to_string();
    assert_eq!(refusal(&[("anne", "an")]), "'anne' cannot have been renamed to 'an': no agent has that name");
    assert!(refusal(&[("bob", "ann")]).ends_with("the old name is still in use, so a save could mean either"));
    assert_eq!(refusal(&[("al", "ann"), ("al", "bob")]), "'al' is renamed to both 'ann' and 'bob'");
    assert!(refusal(&[("\u{1b}[2J", "ann")]).contains("has a control character"));
}

#[test]
fn two_agents_of_one_binary_save_never_become_one() {
    let mut strategy = Strategy::new(&party(&["anne", "ann"], &[]).unwrap());
    (0..2).for_each(|agent| strategy.push(Sap::new(AgentId::new(agent), Action::WAIT)).unwrap());
    let now = party(&["ann"], &[("anne", "ann")]).unwrap();
    let loaded = Strategy::from_bytes(&now, &strategy.to_bytes(), Drop).unwrap();
    assert_eq!(loaded.dropped, ["SAP 1: there is no agent 'anne'; dropped the SAP"]);
}
