//! The app as a player uses it, with no display.

mod board;
mod fight;
mod learning;
mod lesson;
mod player;
mod saves;
mod story;
mod vocabulary;
