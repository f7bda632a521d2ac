//! The files in `descriptions` say just what the games' own code declares.

use gauntlet::games;
use huddle::{Controller, GameDescription};

#[test]
fn a_description_gives_the_roster_and_the_goal_of_its_game() {
    for name in ["raid", "football"] {
        let game = games::all().into_iter().find(|entry| entry.name == name).unwrap().game;
        let text = std::fs::read_to_string(format!("{}/descriptions/{name}.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let described = GameDescription::from_json(&text).unwrap();
        let declared = game.roster(Controller::Model).unwrap();
        assert_eq!(format!("{:#?}", described.roster), format!("{declared:#?}"), "{name}");
        assert_eq!(described.goal, game.goal(), "{name}");
    }
}
