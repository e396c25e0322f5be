//! Reads a maze out of any picture.
//!
//! The stages, in order:
//!
//! 1. `sheet` shrinks a large picture, and `marks` finds its coloured marks.
//! 2. `ink` divides out the lighting.
//! 3. `survey` thresholds the ink. Within it `structure` picks the maze's walls, `body` finds what
//!    they enclose, and `gaps` finds the ways out.
//! 4. `ends` decides where the route runs, and `footing` stands each end in a corridor.
//! 5. `trials` repeats 2 to 4 with other settings until a `finding` is convincing.
//! 6. `roads` turns the corridors into a [`Maze`], by `thinning` them and stopping `leaks`.
//! 7. `placement` lays a route back on the picture and checks it there.

mod body;
mod ends;
mod finding;
mod footing;
mod gaps;
mod import;
mod ink;
mod leaks;
mod marks;
mod mask;
mod measure;
mod parts;
mod placement;
mod plane;
mod roads;
mod sheet;
mod structure;
mod survey;
mod thinning;
mod trials;

use anyhow::{Context, Result, bail, ensure};
use opencv::core::Mat;
use opencv::prelude::*;

pub use self::ends::EndsUnclear;
use self::finding::Finding;
pub use self::import::Imported;
pub use self::placement::Placement;
use self::roads::Roads;
use crate::Hints;
use crate::geometry::Brick;
use crate::maze::Maze;

// OpenCV 5 moved the functions on contours and point sets to a module of their own.
opencv::opencv_branch_5! { use opencv::geometry as shapes; }
opencv::not_opencv_branch_5! { use opencv::imgproc as shapes; }

/// A picture, read into a maze whose roads are the corridors' centre lines.
pub struct Reading {
    pub maze: Maze,
    pub start: Brick,
    pub end: Brick,
    pub placement: Placement,
}

/// Reads the maze in an upright, opaque picture, grey or BGR.
///
/// The ends are joined unless it is certain that the maze has no route. The error is an
/// [`EndsUnclear`] where giving the ends would help.
pub fn read(picture: &Mat, hints: &Hints) -> Result<Reading> {
    let finding = find(picture, hints)?;
    let ends = finding.ends.as_ref().map_err(|&unclear| unclear)?;
    let footing = finding.footing.as_ref().context(
        "an end lies outside the maze, or far from any corridor\n\
         give two points in the corridors with --start X,Y and --end X,Y",
    )?;
    if !footing.is_joined && !finding.is_surely_parted()? {
        let [start, end] = footing.feet.map(|foot| crate::Pixel::from(finding.scale.up(foot)));
        bail!(
            "found no way from {start} to {end}, but the picture is too unclear to be sure that there is none\n\
             check the ends (--start, --end) and the shade of the walls (--walls), or repair it after `maze import`"
        );
    }
    let roads = Roads::of(&finding)?;
    let [start, end] = footing.feet.map(|foot| roads::brick(foot - roads.frame.tl()));
    let placement = Placement::new(picture, &finding, ends, roads.frame)?;
    Ok(Reading { maze: roads::maze_of(&roads.lines)?, start, end, placement })
}

/// Fits the maze in a picture with bricks. It needs neither a route nor clear ends.
pub fn import(picture: &Mat, hints: &Hints) -> Result<Imported> {
    import::of(&find(picture, hints)?)
}

fn find(picture: &Mat, hints: &Hints) -> Result<Finding> {
    let (width, height) = (picture.cols(), picture.rows());
    for (flag, pixel) in [("--start", hints.start), ("--end", hints.end)] {
        if let Some(pixel) = pixel {
            let is_on_picture = (0..width).contains(&pixel.x) && (0..height).contains(&pixel.y);
            ensure!(is_on_picture, "{flag} {pixel} is off the picture, which is {width}x{height} pixels");
        }
    }
    trials::best(picture, hints)?.context("found no maze in the picture")
}
