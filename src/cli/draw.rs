//! `maze draw`.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::args::{Draw, Shape};
use super::{console, files};
use crate::input::Source;
use crate::maze::{BrickMaze, Maze, Walls};
use crate::output::MazeFile;
use crate::window::{self, editor};

pub fn run(args: &Draw) -> Result<()> {
    let (grid, side) = files::shape(&args.shape);
    let path = files::name(args.file.as_deref(), side);
    let is_reopened = path.exists() && !args.new;
    let bricks = if is_reopened {
        reopen(path, &args.shape)?
    } else {
        files::ensure_new(path, args.force)?;
        BrickMaze::checked_size(grid, side)?;
        BrickMaze { maze: Maze::new(grid)?, side, walls: Walls::Light }
    };
    let file = MazeFile::new(path, bricks.maze.grid(), bricks.side)?;
    window::check_display().context("cannot open a window to draw in")?;

    console::say("right button: road, left: wall, middle: grey. Esc saves and quits; H lists the keys");
    editor::edit(bricks, &mut |bricks, has_changed| {
        // An untouched file keeps its bytes.
        if has_changed || !is_reopened || !path.exists() {
            file.save(bricks).inspect_err(|error| {
                console::complain(error);
                console::say("the drawing is still open; mend that, then press Esc again");
            })?;
        }
        console::say(format_args!("saved {}", path.display()));
        Ok(())
    })
}

fn reopen(path: &Path, shape: &Shape) -> Result<BrickMaze> {
    let name = path.display();
    let Source::Bricks(bricks) = files::open(path, None)? else {
        bail!("{name} is not a brick maze, so it is not edited in place; `maze import` makes a copy that is");
    };
    let (grid, side) = (bricks.maze.grid(), bricks.side);
    ensure!(
        shape.size.is_none_or(|size| size == grid) && shape.brick.is_none_or(|brick| brick == side),
        "{name} has {grid} bricks of {side} px; for another size give another name, or --new --force"
    );
    Ok(bricks)
}
