//! The files that several commands read and write in the same way.

use std::path::Path;

use anyhow::{Result, ensure};

use super::args::Shape;
use super::console;
use crate::geometry::Grid;
use crate::input::Source;
use crate::maze::{BrickMaze, Walls};
use crate::output::{Destination, MazeFile};

pub const DEFAULT: &str = "maze.jpg";

/// The name for a new maze with bricks of `side` pixels, unless the user gave one.
pub fn name(given: Option<&Path>, side: i32) -> &Path {
    given.unwrap_or(Path::new(if side < MazeFile::SMALLEST_JPEG_BRICK { "maze.png" } else { DEFAULT }))
}

/// The grid and the side of a brick, with their defaults filled in.
pub fn shape(shape: &Shape) -> (Grid, i32) {
    let grid = shape.size.unwrap_or(Grid::ARTICLE);
    (grid, shape.brick.unwrap_or(BrickMaze::default_side(grid)))
}

/// Reads a file. libjpeg, libpng and OpenCV write their own remarks to stderr, so that is shut meanwhile.
pub fn open(path: &Path, walls: Option<Walls>) -> Result<Source> {
    console::busy("reading", || {
        let _gag = gag::Gag::stderr();
        Source::open(path, walls)
    })
}

pub fn ensure_new(path: &Path, force: bool) -> Result<()> {
    ensure!(force || !path.exists(), "{} exists; give another name, or --force to replace it", path.display());
    Ok(())
}

pub fn ensure_spares(input: &Path, output: &Destination) -> Result<()> {
    ensure!(!output.replaces(input), "cannot write {}: it is the input", output.path().display());
    Ok(())
}
