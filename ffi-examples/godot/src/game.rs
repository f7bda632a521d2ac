//! The resource that holds a game's description.

use std::rc::Rc;

use godot::classes::FileAccess;
use godot::prelude::*;
use huddle::{CheckOptions, Error, GameDescription, Goal, Result, Roster};

use crate::convert::{message_of, or_push_error};
use crate::simulation::ScriptSimulation;
use crate::state::HuddleState;
use crate::strategy::read_sap;
use crate::vocabulary::vocabulary;

/// A description, with its names interned once for the hot path. The lists are in the order of ids.
pub struct Game {
    pub roster: Roster,
    pub goal: Goal,
    pub agent_names: Vec<StringName>,
    pub action_names: Vec<StringName>,
}

impl Game {
    fn read(path: &GString) -> Result<Self> {
        if path.is_empty() {
            return Err(Error::host("the game has no description: set its `file`"));
        }
        let described = Self::read_description(path).map_err(|cause| Error::host(format_args!("{path}: {cause}")))?;
        let GameDescription { roster, goal, .. } = described;
        Ok(Self {
            agent_names: roster.slots().iter().map(|slot| StringName::from(&slot.name)).collect(),
            action_names: roster.schema().actions().iter().map(|action| StringName::from(&action.name)).collect(),
            roster,
            goal,
        })
    }

    fn read_description(path: &GString) -> Result<GameDescription> {
        if !FileAccess::file_exists(path) {
            return Err(Error::host("there is no such file"));
        }
        let bytes = FileAccess::get_file_as_bytes(path);
        let text = str::from_utf8(bytes.as_slice());
        GameDescription::from_json(text.map_err(|cause| Error::host(format_args!("save it as UTF-8: {cause}")))?)
    }

    pub fn agent(&self, name: &StringName) -> Result<huddle::AgentId> {
        index_of("agent", &self.agent_names, name).map(huddle::AgentId::new)
    }

    pub fn action(&self, name: &StringName) -> Result<huddle::ActionId> {
        index_of("action", &self.action_names, name).map(huddle::ActionId::new)
    }
}

pub fn index_of(what: &str, names: &[StringName], name: &StringName) -> Result<usize> {
    names.iter().position(|known| known == name).ok_or_else(|| {
        let choices: Vec<String> = names.iter().map(|known| format!("'{known}'")).collect();
        Error::host(format_args!("there is no {what} '{name}'; the choices are {}", choices.join(", ")))
    })
}

/// One encounter: its features, actions, classes, agents and goal.
///
/// They are read from a JSON file, which the inspector edits and checks as you type.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct HuddleGame {
    /// The game's description.
    #[export(file = "*.json")]
    #[var(set = set_file)]
    file: GString,
    #[init(val = Game::read(&GString::new()).map(Rc::new))]
    game: Result<Rc<Game>>,
    base: Base<Resource>,
}

impl HuddleGame {
    pub fn game(&self) -> Result<Rc<Game>> {
        self.game.clone()
    }
}

#[godot_api]
impl HuddleGame {
    /// The game that a file describes. If the file is wrong, `get_error` says why.
    #[func]
    fn from_file(path: GString) -> Gd<Self> {
        let mut game = Self::new_gd();
        game.bind_mut().set_file(path);
        game
    }

    /// What is wrong with the text of a description, or an empty string.
    #[func(rename = _check_json)]
    fn check_json(text: GString) -> GString {
        message_of(GameDescription::from_json(&text.to_string()))
    }

    /// Sets the file, and reads it.
    #[func]
    fn set_file(&mut self, path: GString) {
        self.file = path;
        self.reload();
    }

    /// Reads the file again.
    #[func(rename = _reload)]
    fn reload(&mut self) {
        self.game = Game::read(&self.file).map(Rc::new);
        self.base_mut().emit_changed();
    }

    /// What is wrong with the description, or an empty string.
    #[func]
    fn get_error(&self) -> GString {
        message_of(self.game())
    }

    /// All that the game declares, or an empty dictionary if its description is wrong.
    ///
    /// `features`, `actions`, `classes` and `agents` are dictionaries by name, with the keys of the file. `position`
    /// and `health` name those features or are empty, `up_axis` is 0, 1, 2 or -1, and `step_seconds` is a number.
    #[func(rename = _get_vocabulary)]
    fn get_vocabulary(&self) -> VarDictionary {
        self.game.as_ref().map(|game| vocabulary(&game.roster, None)).unwrap_or_default()
    }

    /// Why a SAP in its JSON form does not fit this game, or an empty string.
    #[func(rename = _check_sap)]
    fn check_sap(&self, sap: AnyDictionary) -> GString {
        message_of(self.game().and_then(|game| read_sap(&game.roster, &sap)))
    }

    /// A SAP in English, without its owner.
    #[func(rename = _describe_sap)]
    fn describe_sap(&self, sap: AnyDictionary) -> String {
        let words = self.game().and_then(|game| Ok(game.roster.describe_sap(&read_sap(&game.roster, &sap)?)));
        or_push_error(words).unwrap_or_default()
    }

    /// A state with nothing seen or learned. If the description is wrong, it pushes an error and returns null.
    #[func(gd_self, rename = _make_state)]
    fn make_state(this: Gd<Self>) -> Option<Gd<HuddleState>> {
        let game = or_push_error(this.bind().game())?;
        Some(HuddleState::wrap(this, game))
    }

    /// Plays random orders on a simulation. Returns where it is not deterministic, does not reset fully or leaves
    /// the declared bounds, or else an empty string. Call it from the game's tests.
    #[func(gd_self)]
    fn check_simulation(this: Gd<Self>, simulation: Variant) -> GString {
        let game = this.bind().game();
        message_of(game.and_then(|game| {
            let mut simulation = ScriptSimulation::new(&game, simulation, VarArray::new())?;
            let fault = huddle::check_host(&game.roster, &mut simulation, &CheckOptions::default())?;
            fault.map_or(Ok(()), |fault| Err(Error::host(fault)))
        }))
    }
}
