//! `maze generate`.

use std::io::Write;

use anyhow::Result;

use super::args::Generate;
use super::{console, files};
use crate::maze::{BrickMaze, Recipe, Walls};
use crate::output::MazeFile;

pub fn run(args: &Generate) -> Result<()> {
    let (grid, side) = files::shape(&args.shape);
    let path = files::name(args.file.output.as_deref(), side);
    let file = MazeFile::new(path, grid, side)?;
    files::ensure_new(path, args.file.force)?;

    // Short enough to copy from a blackboard.
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let exit_at_bottom = args.walls == Walls::Dark && side == 1;
    let recipe = Recipe { grid, generator: args.algorithm, loops: args.loops, exit_at_bottom, seed };
    let maze = console::busy("carving", || recipe.generate())?;
    console::busy("saving", || file.save(&BrickMaze { maze, side, walls: args.walls }))?;
    console::print(|out| writeln!(out, "saved {}: {grid} bricks of {side} px, seed {seed}", path.display()))
}
