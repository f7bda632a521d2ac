//! Users store a strategy's hash, so the values that release 1 gave are pinned.

use huddle::*;

#[test]
fn hashes_are_those_of_release_1() -> Result<()> {
    let mut schema = Schema::builder();
    let place = schema.feature("place", FeatureKind::Position2([-50.0; 2], [50.0; 2]));
    let health = schema.feature("health", FeatureKind::Scalar(0.0, 100.0));
    let sword = schema.feature("sword", FeatureKind::category(["red", "white"]));
    let alarm = schema.world_feature("alarm", FeatureKind::Flag);
    schema.health(health);
    let walk = schema.action("walk", Targeting::Move { stride: 1.0 });
    let bomb = schema.action("bomb", Targeting::Point { range: 9.0 });
    let rest = schema.action("rest", Targeting::None);
    let class = schema.class("soldier", &[place, health, sword], &[walk, bomb, rest]);
    let mut roster = Roster::builder(&schema.build()?);
    let hero = roster.member("hero", class);
    let boss = roster.enemy("boss", class);
    let roster = roster.build()?;

    let weakest = Selector::new(Rank::Lowest(health), Among::Team).of_class(class).within(7.5);
    let farthest = Selector::new(Rank::Farthest, Among::Others);
    let reddest = Selector::new(Rank::Lowest(sword), Among::Allies);
    let fittest = Selector::new(Rank::Highest(health), Among::Enemies).within(3.0);
    let saps = [
        Sap::new(hero, Action::WAIT).when(Measure::World(alarm), true).guard(0.25),
        Sap::new(class, Action::new(rest, Aim::None)).when(Measure::of(Subject::Me, health), 30.0),
        Sap::new(hero, Action::at(walk, [-0.123, 33.7])).when(Measure::of(boss, sword), 1_u8),
        Sap::new(hero, Action::at(bomb, [-0.0, 4.56])).when(Measure::of(Subject::Target, sword), Value::UNSEEN),
        Sap::new(hero, Action::on(bomb, fittest)).when(Measure::Offset(weakest.into()), [1.0, -2.0]),
        Sap::new(hero, Action::new(walk, Aim::Toward(farthest.into()))).when(Measure::distance_to(reddest), 4.0),
        Sap::new(hero, Action::new(walk, Aim::Away(Subject::NEAREST_ENEMY)))
            .when(Measure::Distance(boss.into(), Subject::Me), 4.0),
    ];
    let mut strategy = Strategy::new(&roster);
    let mut hashes = Vec::new();
    for sap in saps {
        strategy.push(sap)?;
        hashes.push(strategy.hash());
    }
    let released = [
        0xf449_5def_7533_f6a9,
        0x56b9_0ea9_cca3_f6bd,
        0xc339_4247_9aef_a304,
        0x931c_6161_a891_03e6,
        0x6ad5_c78a_0ed5_f628,
        0x1c5a_0c78_462e_b03f,
        0x64f5_f4c1_ecfe_87f2,
    ];
    assert_eq!(hashes, released);
    Ok(())
}
