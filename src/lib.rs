//! Paint a maze, or bring a picture of one, and watch DFS and BFS walk it.
//!
//! A [`Puzzle`] is a [`Maze`] with its ends. Solving one gives a [`Solution`], and a [`Show`] turns
//! the walk into frames. None of this opens a window.
//!
//! ```
//! use opencv_maze::{Algorithm, Puzzle, Recipe};
//!
//! let maze = Recipe { seed: 7, ..Recipe::default() }.generate()?;
//! // Or, from any picture: Puzzle::open("photo.jpg", &Hints::default())
//! let solution = Puzzle::new(maze)?.solve(Algorithm::Bfs)?;
//! assert_eq!(solution.polyline().count(), solution.length());
//! println!("{solution}");
//! # anyhow::Ok(())
//! ```

mod cli;
mod geometry;
mod groups;
mod input;
mod maze;
mod output;
mod picture;
mod puzzle;
mod search;
mod show;
mod solution;
mod window;

#[doc(hidden)]
pub use cli::main as run_command;
pub use geometry::{Brick, Grid, Pixel};
pub use maze::{Generator, Maze, Recipe, Tile, Walls};
pub use output::Gif;
#[doc(hidden)]
pub use picture::stages as picture_stages;
pub use puzzle::{Hints, Puzzle};
pub use search::{Algorithm, Route, Step};
pub use show::{Show, ShowOptions};
pub use solution::Solution;
