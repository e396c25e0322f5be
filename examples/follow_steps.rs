//! Loads a picture, solves it, and follows the steps, with no window.
//!
//!     cargo run --release --example follow_steps docs/images/2-maze.png

use anyhow::{Context, Result};
use opencv_maze::{Algorithm, Hints, Puzzle};

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("name a picture of a maze")?;
    let puzzle = Puzzle::open(path, &Hints::default())?;

    let mut steps = Vec::new();
    let solution = puzzle.clone().solve_with(Algorithm::Bfs, |step| steps.push(step))?;
    for step in steps.iter().take(10) {
        println!("from pixel {} to {}", puzzle.pixel(step.from), puzzle.pixel(step.brick));
    }
    println!("{solution}");
    Ok(())
}
