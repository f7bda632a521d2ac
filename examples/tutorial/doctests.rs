// The examples in the API docs include this file, so that they can play the tutorial's game.

mod game;
mod player;

use game::*;
use huddle::*;
use player::*;
