//! Coach a squad instead of micromanaging it.

pub mod nearest;
