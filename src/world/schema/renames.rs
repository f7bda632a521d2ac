//! The names that things had before a patch, by which older saves still refer to them.

use super::check_names;
use crate::error::{Result, ensure, error};

#[derive(Clone, Debug, Default)]
pub(crate) struct Renames(Vec<Rename>);

#[derive(Clone, Debug)]
struct Rename {
    old: String,
    new: String,
}

impl Renames {
    pub fn add(&mut self, old: String, new: String) {
        self.0.push(Rename { old, new });
    }

    /// What a saved name is today, in the list whose names `is_listed` knows.
    pub fn current<'a>(&'a self, name: &'a str, is_listed: &dyn Fn(&str) -> bool) -> &'a str {
        let applies = |rename: &&Rename| rename.old == name && is_listed(&rename.new) && !is_listed(name);
        self.0.iter().find(applies).map_or(name, |rename| &rename.new)
    }

    /// Each rename must apply in one of the `lists` of today's names, which are those of `what`.
    pub fn check(&self, what: &str, lists: &[Vec<&str>]) -> Result<()> {
        for Rename { old, new } in &self.0 {
            check_names("rename", [old].into_iter(), 1)?;
            check_names("rename", [new].into_iter(), 1)?;
            let refuse = |cause: &str| error!(Invalid, "'{old}' cannot have been renamed to '{new}': {cause}");
            let mut with_new = lists.iter().filter(|list| list.contains(&&**new)).peekable();
            with_new.peek().ok_or_else(|| refuse(&format!("no {what} has that name")))?;
            let mut renamed = with_new.filter(|list| !list.contains(&&**old)).peekable();
            renamed.peek().ok_or_else(|| refuse("the old name is still in use, so a save could mean either"))?;
            for list in renamed {
                let first = self.current(old, &|name| list.contains(&name));
                ensure!(first == new, Invalid, "'{old}' is renamed to both '{first}' and '{new}'");
            }
        }
        Ok(())
    }
}
