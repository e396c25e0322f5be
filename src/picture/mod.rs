//! Reads a maze out of any picture.

use anyhow::{Result, bail};
use opencv::core::Mat;

use crate::Hints;
use crate::geometry::{Brick, Pixel};
use crate::maze::Maze;

/// A picture, read into a maze whose roads are the corridors' centre lines.
pub struct Reading {
    pub maze: Maze,
    pub start: Brick,
    pub end: Brick,
    pub placement: Placement,
}

/// Where a reading's bricks lie in the picture.
pub struct Placement;

impl Placement {
    pub fn pixel(&self, brick: Brick) -> Pixel {
        brick.centre(1)
    }

    pub fn corridor_width(&self) -> f64 {
        1.0
    }

    pub fn checked_polyline(&self, _route: &[Brick]) -> Result<Vec<Pixel>> {
        bail!("it is not a brick maze")
    }
}

/// The maze was found, but not where it starts and ends.
#[derive(Debug)]
pub struct EndsUnclear;

impl std::fmt::Display for EndsUnclear {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("cannot tell where it starts and ends; give --start X,Y and --end X,Y")
    }
}

impl std::error::Error for EndsUnclear {}

/// A picture, fitted with bricks that a person can edit.
pub struct Imported {
    pub maze: Maze,
    pub ends: Option<(Brick, Brick)>,
}

pub fn read(_image: &Mat, _hints: &Hints) -> Result<Reading> {
    bail!("it is not a brick maze")
}

pub fn import(_image: &Mat, _hints: &Hints) -> Result<Imported> {
    bail!("it is not a brick maze")
}
