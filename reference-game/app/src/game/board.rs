//! The plan and the goal as the player edits them, with undo and redo.

use huddle::{Goal, Origin, Result, Sap, Strategy};

use super::fit;

#[derive(Clone, Debug, PartialEq)]
struct Sheet {
    /// The player's SAPs, and after them the learned.
    plan: Strategy,
    goal: Goal,
}

/// Every change is whole or not made at all. Changes join into one undo step until
/// [`settle`](Self::settle), so that a drag is undone at once.
#[derive(Debug)]
pub struct Board {
    sheet: Sheet,
    past: Vec<Sheet>,
    future: Vec<Sheet>,
    mid_gesture: bool,
}

impl Board {
    pub fn new(plan: Strategy, goal: Goal) -> Self {
        Self { sheet: Sheet { plan, goal }, past: Vec::new(), future: Vec::new(), mid_gesture: false }
    }

    /// What the party follows: the player's SAPs first, and then the learned.
    pub fn plan(&self) -> &Strategy {
        &self.sheet.plan
    }

    /// The player's SAPs. Each has the same index here as in the plan.
    pub fn hints(&self) -> &[Sap] {
        let saps = self.plan().saps();
        &saps[..saps.iter().take_while(|sap| sap.origin == Origin::Player).count()]
    }

    pub fn goal(&self) -> &Goal {
        &self.sheet.goal
    }

    pub fn set_goal(&mut self, goal: Goal) {
        self.commit(Sheet { goal, plan: self.plan().clone() });
    }

    /// Replaces the whole plan.
    pub fn set_plan(&mut self, strategy: &Strategy) -> Result<()> {
        self.edit(|plan| {
            *plan = strategy.hints();
            let mut learned = strategy.saps().iter().filter(|sap| sap.origin != Origin::Player);
            learned.try_for_each(|sap| plan.push(sap.clone()))
        })
    }

    /// Adds a SAP as the player's last hint, and returns its index.
    pub fn add(&mut self, mut sap: Sap) -> Result<usize> {
        sap.origin = Origin::Player;
        let index = self.hints().len();
        self.edit(|plan| plan.insert(index, sap)).map(|()| index)
    }

    /// Replaces a hint by its edited self. A new action or new facts cost it the parts that do not
    /// suit them, which are returned by name, for the player to be told.
    pub fn revise(&mut self, index: usize, mut sap: Sap) -> Result<Vec<String>> {
        let has_new_basis = |old: &Sap| old.action != sap.action || old.situation != sap.situation;
        let dropped = match self.hints().get(index).is_some_and(has_new_basis) {
            true => fit::drop_unsuitable(self.plan().roster(), &mut sap),
            false => Vec::new(),
        };
        self.edit(|plan| plan.replace(index, sap).map(drop)).map(|()| dropped)
    }

    /// Deletes a hint, or drops a learned SAP.
    pub fn remove(&mut self, index: usize) -> Result<()> {
        self.edit(|plan| plan.remove(index).map(drop))
    }

    /// Makes a learned SAP one of the player's, which no later run will alter, and returns its new index.
    pub fn keep(&mut self, index: usize) -> Result<usize> {
        let place = self.hints().len().min(index);
        self.edit(|plan| {
            let mut sap = plan.remove(index)?;
            sap.origin = Origin::Player;
            plan.insert(place, sap)
        })?;
        Ok(place)
    }

    /// The same owner's hints just before and after this one.
    pub fn neighbours(&self, index: usize) -> [Option<usize>; 2] {
        let hints = self.hints();
        let Some(hint) = hints.get(index) else { return [None; 2] };
        let is_sibling = |&other: &usize| hints[other].owner == hint.owner;
        [(0..index).rfind(is_sibling), (index + 1..hints.len()).find(is_sibling)]
    }

    /// Moves a hint to another's place. The earlier fires, of two that are taken in order or are equally near.
    pub fn reorder(&mut self, from: usize, to: usize) -> Result<()> {
        self.edit(|plan| plan.remove(from).and_then(|sap| plan.insert(to, sap)))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Strategy) -> Result<()>) -> Result<()> {
        let mut sheet = self.sheet.clone();
        change(&mut sheet.plan)?;
        self.commit(sheet);
        Ok(())
    }

    fn commit(&mut self, sheet: Sheet) {
        if sheet == self.sheet {
            return;
        }
        let before = std::mem::replace(&mut self.sheet, sheet);
        if !std::mem::replace(&mut self.mid_gesture, true) {
            self.past.push(before);
        }
        self.future.clear();
    }

    /// Ends the present undo step.
    pub fn settle(&mut self) {
        self.mid_gesture = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.settle();
        self.future.extend(self.past.pop().map(|sheet| std::mem::replace(&mut self.sheet, sheet)));
    }

    pub fn redo(&mut self) {
        self.settle();
        self.past.extend(self.future.pop().map(|sheet| std::mem::replace(&mut self.sheet, sheet)));
    }
}
