//! Which tests and manners suit a hint's action. The library is the judge.

use huddle::{Manner, Roster, Sap, Strategy};

/// Whether the library would take a hint's action and facts with one more part, and nothing else.
pub fn suits(roster: &Roster, sap: &Sap, add_part: impl FnOnce(&mut Sap)) -> bool {
    let mut bare = sap.clone();
    bare.tests.clear();
    bare.manner = Manner::default();
    add_part(&mut bare);
    Strategy::new(roster).push(bare).is_ok()
}

/// Takes out the parts that no longer suit a hint's action and facts, and names each.
pub fn drop_unsuitable(roster: &Roster, sap: &mut Sap) -> Vec<String> {
    type CopyPart = fn(&mut Manner, Manner);
    const PARTS: [(&str, CopyPart); 6] = [
        ("being taken in order", |to, from| to.in_order = from.in_order),
        ("walking into range", |to, from| to.approach = from.approach),
        ("the preference among targets", |to, from| to.prefer = from.prefer),
        ("keeping at it", |to, from| to.keep = from.keep),
        ("sharing targets out", |to, from| to.share = from.share),
        ("the limit on how many do it", |to, from| to.only = from.only),
    ];
    let whole = sap.clone();
    let mut dropped = Vec::new();
    sap.tests.retain(|&test| {
        let is_kept = suits(roster, &whole, |bare| bare.tests.push(test));
        dropped.extend((!is_kept).then(|| format!("the condition that {}", roster.describe_test(test))));
        is_kept
    });
    for (name, copy) in PARTS {
        if !suits(roster, &whole, |bare| copy(&mut bare.manner, whole.manner)) {
            copy(&mut sap.manner, Manner::default());
            dropped.push(name.to_owned());
        }
    }
    dropped
}
