//! Huddle's classes for Godot. The nodes, the drawing board and the debugger are GDScript on top of these, in
//! `addons/huddle`.
//!
//! The doc comments of registered classes are the editor's class reference, so they are written for GDScript. That
//! reference leaves out the `internal` classes and the names that begin with an underscore, which only the add-on uses.

mod convert;
mod game;
mod learner;
mod observer;
mod order;
mod pilot;
mod report;
mod simulation;
mod snapshot;
mod state;
mod strategy;
mod trace;
mod vocabulary;

use godot::prelude::*;

struct HuddleExtension;

// SAFETY: the extension is used only on the engine's main thread.
#[gdextension]
unsafe impl ExtensionLibrary for HuddleExtension {}
