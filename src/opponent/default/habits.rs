//! What an enemy always did in a context. Most of its decisions are such, and need no search.

use crate::sap::Action;

/// The contexts that are kept track of. The rest are left to the search.
const CONTEXTS: usize = 32;

/// Whether hostilities have begun, in bit 0, and which of the kinds seen are legal, in the bits above.
/// Each bit weighs as much as the whole similarity, so the search too keeps to the same context. A
/// finer one would overrule it.
pub(super) type Context = u64;

/// Each context seen, with its action if it had only one.
#[derive(Debug, Default)]
pub(super) struct Habits(Vec<(Context, Option<Action>)>);

impl Habits {
    pub fn merged<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        let mut merged = Self::default();
        all.flat_map(|habits| &habits.0).for_each(|&(context, action)| merged.observe(context, action));
        merged
    }

    /// `None` stands for several actions.
    pub fn observe(&mut self, context: Context, action: Option<Action>) {
        if let Some((_, habit)) = self.0.iter_mut().find(|known| known.0 == context) {
            habit.take_if(|habit| Some(*habit) != action);
        } else if self.0.len() < CONTEXTS {
            self.0.push((context, action));
        }
    }

    #[inline]
    pub fn of(&self, context: Context) -> Option<&Action> {
        self.0.iter().find(|known| known.0 == context)?.1.as_ref()
    }
}
