//! The nearest-neighbour rule.
