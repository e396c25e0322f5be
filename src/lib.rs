//! Paint a maze, or bring a picture of one, and watch DFS and BFS walk it.
#![allow(dead_code, unused_imports, clippy::unused_self)]

mod geometry;
mod maze;
mod picture;
mod search;

pub use geometry::{Brick, Grid, Pixel};
pub use maze::{Maze, Tile, Walls};
pub use search::{Algorithm, Route, Step};

/// What the user knows about a picture. Whatever is `None` is found by looking.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// Where to start.
    pub start: Option<Pixel>,
    /// Where to stop.
    pub end: Option<Pixel>,
    /// Which shade the walls are.
    pub walls: Option<Walls>,
}
