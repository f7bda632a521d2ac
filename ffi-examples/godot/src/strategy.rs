//! The resource that holds hints, or a whole strategy.

use godot::prelude::*;
use huddle::{Error, Knowledge, OnMissing, Origin, Result, Roster, Sap, Strategy};

use crate::convert::{dictionary, index_from, list, message_of, or_push_error, parse_json, put, to_json};
use crate::game::HuddleGame;

pub fn read_sap(roster: &Roster, sap: &AnyDictionary) -> Result<Sap> {
    let file = format!(r#"{{ "saps": [{}] }}"#, to_json(&sap.to_variant()));
    let read = Strategy::from_json(roster, &file, OnMissing::Refuse);
    read.map_err(|error| Error::host(error.to_string().trim_start_matches("SAP 1: ")))?.value.remove(0)
}

pub fn describe_sap(roster: &Roster, sap: &Sap) -> VarDictionary {
    dictionary! {
        owner: roster.describe_owner(sap.owner),
        text: roster.describe_sap(sap),
        learned: sap.origin == Origin::Learned,
    }
}

pub fn hint_faults(hints: &Strategy, known: Option<&Knowledge>) -> VarArray {
    let faults = hints.check_hints(known).into_iter();
    list(faults.map(|fault| dictionary! { index: fault.sap as i64, message: fault.message }))
}

/// A list of situation-action pairs (SAPs): the player's hints, and any that were learned.
///
/// A SAP is given as a dictionary in the form of a hint's JSON, such as
/// `{"agent": "mage", "do": "walk", "to": Vector2(40, 90)}`. A method that cannot change the strategy pushes an
/// error that names the cause, and returns false.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct HuddleStrategy {
    /// The game that it is for.
    #[export]
    #[var(set = set_game)]
    game: Option<Gd<HuddleGame>>,
    /// The SAPs as JSON, which every other language's Huddle reads too.
    #[export(multiline)]
    #[var(set = set_json)]
    json: GString,
    base: Base<Resource>,
}

impl HuddleStrategy {
    pub fn wrap(game: &Gd<HuddleGame>, strategy: &Strategy) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { game: Some(game.clone()), json: GString::from(&strategy.to_json()), base })
    }

    /// The text is all that the resource keeps, so that a mistake in it is never lost.
    pub fn read_for(&self, roster: &Roster) -> Result<Strategy> {
        if self.json.is_empty() {
            return Ok(Strategy::new(roster));
        }
        Ok(Strategy::from_json(roster, &self.json.to_string(), OnMissing::Refuse)?.value)
    }

    fn read(&self) -> Result<Strategy> {
        let game = self.game.as_ref().ok_or_else(|| Error::host("the strategy has no `game`"))?;
        self.read_for(&game.bind().game()?.roster)
    }

    fn edit(&mut self, change: impl FnOnce(&mut Strategy) -> Result<()>) -> bool {
        let edited = self.read().and_then(|mut strategy| change(&mut strategy).map(|()| strategy));
        or_push_error(edited).map(|strategy| self.set_json(GString::from(&strategy.to_json()))).is_some()
    }
}

#[godot_api]
impl HuddleStrategy {
    /// Sets the game.
    #[func]
    fn set_game(&mut self, game: Option<Gd<HuddleGame>>) {
        self.game = game;
        self.base_mut().emit_changed();
    }

    /// Sets the text. If it is wrong, `get_error` says why.
    #[func]
    fn set_json(&mut self, json: GString) {
        self.json = json;
        self.base_mut().emit_changed();
    }

    /// What is wrong with the text or the game, or an empty string.
    #[func]
    fn get_error(&self) -> GString {
        message_of(self.read())
    }

    /// A dictionary for each SAP: the `sap` itself, its `owner` and `text` in English, and whether it was `learned`.
    /// It is empty while `get_error` is not.
    #[func]
    fn get_saps(&self) -> VarArray {
        let Ok(strategy) = self.read() else { return VarArray::new() };
        let forms: VarArray = parse_json(&strategy.to_json()).to::<VarDictionary>().at("saps").to();
        list(strategy.saps().iter().zip(forms.iter_shared()).map(|(sap, form)| {
            let mut described = describe_sap(strategy.roster(), sap);
            put(&mut described, "sap", form);
            described
        }))
    }

    /// What is wrong with its hints, as far as can be told without playing: the `index` of a hint and a `message` each.
    #[func]
    fn check_hints(&self) -> VarArray {
        self.read().map(|strategy| hint_faults(&strategy, None)).unwrap_or_default()
    }

    /// Adds a SAP at the end.
    #[func]
    fn add_sap(&mut self, sap: AnyDictionary) -> bool {
        self.edit(|strategy| strategy.push(read_sap(strategy.roster(), &sap)?))
    }

    /// Puts a SAP in place of another.
    #[func]
    fn replace_sap(&mut self, index: i64, sap: AnyDictionary) -> bool {
        self.edit(|strategy| strategy.replace(index_from(index)?, read_sap(strategy.roster(), &sap)?).map(drop))
    }

    /// Takes a SAP out.
    #[func]
    fn remove_sap(&mut self, index: i64) -> bool {
        self.edit(|strategy| strategy.remove(index_from(index)?).map(drop))
    }

    /// Gives a SAP another place in the list.
    #[func]
    fn move_sap(&mut self, from: i64, to: i64) -> bool {
        self.edit(|strategy| {
            let sap = strategy.remove(index_from(from)?)?;
            strategy.insert(index_from(to)?, sap)
        })
    }
}
