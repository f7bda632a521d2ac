//! The game's state and its editing logic, with no drawing.
//!
//! Start at [`Cavern`], which holds the whole loop for one encounter.

mod aiming;
mod battle;
mod board;
mod cavern;
mod comparison;
mod conditions;
mod film;
pub mod fit;
mod replay;
mod shelf;
pub mod sketch;
mod store;
mod study;
pub mod words;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use dungeon::coach::Encounter;
use dungeon::files::StrategyFile;
use dungeon::{Order, Point, Scenario, UnitId, files};
use huddle::{AgentId, Owner, Sap, Strategy};

pub use aiming::{AimKind, Example};
pub use battle::Battle;
pub use board::Board;
pub use cavern::{Cavern, Debrief, Record};
pub use comparison::Comparison;
pub use film::{Film, Pose};
pub use replay::Replay;
use shelf::Folder;
pub use shelf::Shelf;
pub use sketch::Palette;
use store::{Progress, Store};
pub use study::Study;

/// An error for the player to read.
pub type Failure = Box<dyn std::error::Error>;

/// Both caverns, and their saves.
pub struct Game {
    pub caverns: [Cavern; 2],
    /// What the player has yet to be told.
    pub notices: Vec<String>,
    pub guide_seen: bool,
    /// Whether the player is being led through a huddle.
    pub in_lesson: bool,
    current: usize,
    store: Store,
    /// A save that keeps failing is reported once.
    reported: BTreeSet<String>,
}

impl Game {
    /// Takes up the game saved in `folder`, if any. All luck comes from `seed`.
    pub fn open(folder: PathBuf, seed: u64) -> huddle::Result<Self> {
        Self::open_on(Box::new(Folder(folder)), seed)
    }

    /// As [`open`](Self::open), for saves that are not in a folder.
    pub fn open_on(shelf: Box<dyn Shelf>, seed: u64) -> huddle::Result<Self> {
        let mut caverns = [Cavern::new(&Scenario::minions(), seed)?, Cavern::new(&Scenario::boss(), seed)?];
        let (mut store, mut notices) = (Store::new(shelf), Vec::new());
        let Progress { guide_seen, in_lesson, .. } = store.load(&mut caverns, &mut notices);
        caverns[0].record.reached = true;
        Ok(Self { caverns, notices, guide_seen, in_lesson, current: 0, store, reported: BTreeSet::new() })
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn cavern(&self) -> &Cavern {
        &self.caverns[self.current]
    }

    pub fn cavern_mut(&mut self) -> &mut Cavern {
        &mut self.caverns[self.current]
    }

    pub fn has_next(&self) -> bool {
        self.current + 1 < self.caverns.len()
    }

    /// Goes to a cavern's save point.
    pub fn enter(&mut self, cavern: usize) {
        self.current = cavern.min(self.caverns.len() - 1);
        self.cavern_mut().record.reached = true;
    }

    /// Lets one frame's time pass. A real win opens the next cavern.
    pub fn advance(&mut self, seconds: f32) -> huddle::Result<()> {
        self.cavern_mut().advance(seconds)?;
        self.caverns[1].record.reached |= self.caverns[0].record.wins > 0;
        Ok(())
    }

    /// Writes whatever has changed.
    pub fn save(&mut self) {
        if self.store.stage(&mut self.caverns, self.guide_seen, self.in_lesson) {
            let texts = self.store.flush().into_iter().map(|failure| format!("Not saved: {failure}"));
            self.notices.extend(texts.filter(|text| self.reported.insert(text.clone())));
        }
    }

    /// Records a fight that is under way, saves, and returns what could not be saved.
    pub fn close(&mut self) -> Vec<Failure> {
        let failure = self.cavern_mut().retreat().err().map(Failure::from);
        self.store.stage(&mut self.caverns, self.guide_seen, self.in_lesson);
        failure.into_iter().chain(self.store.flush()).collect()
    }

    /// Where to export to, unless the player says otherwise.
    pub fn export_path(&self) -> PathBuf {
        self.store.shelf.locate(&format!("{}-strategy.json", self.cavern().encounter.scenario().name()))
    }

    /// Writes the plan for the command line, and says so.
    pub fn export(&self, path: &Path) -> Result<String, Failure> {
        let (encounter, plan) = (&self.cavern().encounter, self.cavern().board.plan());
        files::write_strategy(path, encounter, plan)?;
        Ok(format!(
            "Exported {}. Try it with: dungeon verify {}",
            words::count(plan.saps().len(), "rule"),
            path.display()
        ))
    }

    /// Makes a strategy or hints file the plan, and says so.
    pub fn import(&mut self, path: &Path) -> Result<String, Failure> {
        self.adopt(files::read_strategy(path, &self.cavern().encounter)?)
    }

    /// The text of a strategy file that holds the plan, or a part of it.
    pub fn file_text(&self, mut strategy: Strategy) -> huddle::Result<String> {
        strategy.set_label(files::label_of(self.cavern().encounter.scenario()))?;
        Ok(strategy.to_json())
    }

    /// As [`import`](Self::import), for a file that has been read already.
    pub fn import_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<String, Failure> {
        self.adopt(StrategyFile::from_bytes(Path::new(name), bytes)?.strategy(&self.cavern().encounter)?)
    }

    /// Makes the paper's hints the plan, and says so.
    pub fn import_built_in_hints(&mut self) -> Result<String, Failure> {
        self.adopt(self.cavern().encounter.built_in_hints()?)
    }

    fn adopt(&mut self, mut strategy: Strategy) -> Result<String, Failure> {
        strategy.set_label("")?;
        self.cavern_mut().adopt(&strategy)?;
        Ok(format!(
            "Imported {} as the plan. Undo brings back the one before.",
            words::count(strategy.saps().len(), "rule")
        ))
    }
}

/// A unit's slot in the roster.
pub fn agent(unit: UnitId) -> AgentId {
    AgentId::new(unit.index())
}

pub fn point([x, y, _]: huddle::Point) -> Point {
    Point::new(x, y)
}

/// Whose SAP it is. The party has one character of each class.
pub fn owner(encounter: &Encounter, sap: &Sap) -> Option<UnitId> {
    let mut agents = encounter.roster().agents();
    UnitId::new(agents.position(|(id, slot)| [Owner::Agent(id), Owner::Class(slot.class)].contains(&sap.owner))?)
}

fn order(encounter: &Encounter, order: huddle::Order) -> Option<Order> {
    let target = order.target.and_then(|target| UnitId::new(target.index()));
    Some(Order { action: encounter.action(order.action)?, target, point: point(order.point) })
}
