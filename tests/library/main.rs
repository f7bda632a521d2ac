//! The library through its public API, in one binary to keep linking short.

mod armies;
mod army;
mod bad_input;
mod description;
mod flat;
mod forecast;
mod goal;
mod hash;
mod host_check;
mod lanes;
mod learner;
mod opponent;
mod pilot;
mod random_games;
mod search;
mod similarity;
mod theories;
mod toy;
mod view;
