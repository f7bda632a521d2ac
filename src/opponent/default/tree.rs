//! A decision tree that gives the chance of doing one thing now.

/// A question about one signal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    /// An index into the group's signals.
    pub signal: u16,
    pub value: f32,
    /// Whether it asks if the signal equals the value. Otherwise it asks if it is below it.
    pub is_equality: bool,
}

impl Test {
    #[inline]
    pub fn passes(self, signal: f32) -> bool {
        if self.is_equality { signal == self.value } else { signal < self.value }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Node {
    Chance(f32),
    /// The node of a pass is at `next`, and that of a failure follows it.
    Branch {
        test: Test,
        next: u16,
    },
}

/// The root comes first.
#[derive(Clone, Debug)]
pub(super) struct Tree(pub Vec<Node>);

impl Tree {
    /// Reads only the signals that it asks about.
    #[inline]
    pub fn chance(&self, read: impl Fn(usize) -> f32) -> f32 {
        let mut node = 0;
        loop {
            match self.0[node] {
                Node::Chance(chance) => return chance,
                Node::Branch { test, next } => {
                    node = usize::from(next) + usize::from(!test.passes(read(test.signal.into())));
                }
            }
        }
    }
}
