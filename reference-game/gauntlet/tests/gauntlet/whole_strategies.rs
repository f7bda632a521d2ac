//! A test of the vocabulary: hints alone, with no learning, can play each game about as well as its script.

use gauntlet::{Party, games};
use huddle::{Controller, OnMissing, Owner, Roster, Strategy};

use crate::games::share_won;

const MOST_HINTS_A_CLASS: usize = 12;
/// How far a strategy's share of wins may fall below the script's.
const MARGIN: f64 = 0.05;

pub fn whole_strategy(name: &str, roster: &Roster) -> Strategy {
    let file = match name {
        "minions" | "boss" => format!("dungeon/{name}.json"),
        _ => format!("{name}/strategy.json"),
    };
    let text = std::fs::read_to_string(format!("{}/src/games/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    Strategy::from_json(roster, &text, OnMissing::Refuse).unwrap().value
}

#[test]
fn a_dozen_hints_a_class_win_about_as_often_as_the_script() {
    for entry in games::all().into_iter().filter(|entry| !entry.is_variant) {
        let name = entry.name;
        let roster = entry.game.roster(Controller::Model).unwrap();
        let strategy = whole_strategy(name, &roster);
        assert_eq!(strategy.check_hints(None), [], "{name}");
        let class_of = |owner| match owner {
            Owner::Agent(agent) => Owner::Class(roster.slots()[agent.index()].class),
            class => class,
        };
        for slot in roster.slots() {
            let hints = strategy.saps().iter().filter(|sap| class_of(sap.owner) == slot.class.into()).count();
            assert!(hints <= MOST_HINTS_A_CLASS, "{name}: the class of {} has {hints} hints", slot.name);
        }
        let script = share_won(&*entry.game, Party::Script);
        let hints = share_won(&*entry.game, Party::Strategy(&strategy));
        assert!(hints >= script - MARGIN, "{name}: the hints win {hints}, and the script {script}");
    }
}
