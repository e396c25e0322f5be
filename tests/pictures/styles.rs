//! However a maze is drawn, printed or photographed, its route is the same.

use anyhow::Result;
use opencv::core::{self, Mat, Point2d};
use opencv_maze::Hints;

use crate::plan::Shape;
use crate::sketch::{Sketch, Style};
use crate::support::{GRID, SHAPES, WOOD, assert_solves, with_gaps};

/// Checks mazes of `shapes`, drawn in `style` and then put through `treat`.
fn check(shapes: &[Shape], style: Style, treat: impl Fn(Sketch) -> Result<Sketch>) -> Result<()> {
    for &shape in shapes {
        for seed in 0..3 {
            println!("{shape:?}, seed {seed}");
            let (plan, ends) = with_gaps(shape, seed);
            assert_solves(&plan, &treat(Sketch::new(&plan, style)?)?, ends, &Hints::default())?;
        }
    }
    Ok(())
}

#[test]
fn square_hexagonal_and_round_cells() -> Result<()> {
    check(&SHAPES, Style::PRINT, Ok)
}

#[test]
fn hairlines_with_no_margin() -> Result<()> {
    check(&SHAPES, Style { cell: 11, wall: 1, margin: 0, ..Style::PRINT }, Ok)
}

#[test]
fn walls_as_wide_as_the_corridors() -> Result<()> {
    check(&[GRID], Style { cell: 20, wall: 9, ..Style::PRINT }, Ok)
}

#[test]
fn a_grid_ruled_over_walls_and_corridors_alike() -> Result<()> {
    check(&[GRID], Style { cell: 24, wall: 11, ..Style::PRINT }, |mut sketch| {
        for at in (0..26).map(|line| 0.25 + f64::from(line) / 2.0) {
            sketch.stroke([Point2d::new(at, 0.0), Point2d::new(at, 10.0)], [170; 3], 1)?;
            sketch.stroke([Point2d::new(0.0, at.min(9.75)), Point2d::new(13.0, at.min(9.75))], [170; 3], 1)?;
        }
        Ok(sketch)
    })
}

#[test]
fn walls_of_any_colour() -> Result<()> {
    for (paper, ink) in [([255; 3], [60, 225, 245]), ([70, 25, 10], [255, 240, 200]), ([150, 220, 150], [20, 90, 20])] {
        check(&[GRID], Style { paper, ink, ..Style::PRINT }, Ok)?;
    }
    Ok(())
}

#[test]
fn a_caption_and_a_frame_open_no_way_round_the_outside() -> Result<()> {
    check(&SHAPES, Style { margin: 30, ..Style::PRINT }, |sketch| sketch.captioned("Puzzle 12: find the way"))
}

#[test]
fn a_poor_jpeg() -> Result<()> {
    check(&SHAPES, Style::PRINT, |sketch| sketch.compressed(25))
}

#[test]
fn a_photo_with_tilt_and_shadow() -> Result<()> {
    check(&SHAPES, Style::PRINT, |sketch| sketch.captioned("Sunday puzzle")?.warped(WOOD)?.shaded()?.compressed(70))
}

#[test]
fn a_large_picture_is_read_shrunk_and_solved_at_full_size() -> Result<()> {
    let (plan, ends) = with_gaps(GRID, 1);
    let sketch = Sketch::new(&plan, Style { cell: 200, wall: 2, ..Style::PRINT })?;
    assert_solves(&plan, &sketch, ends, &Hints::default())
}

#[test]
fn mirroring_changes_nothing() -> Result<()> {
    check(&SHAPES, Style::PRINT, |mut sketch| {
        for layer in [&mut sketch.image, &mut sketch.cells] {
            let mut mirrored = Mat::default();
            core::transpose(layer, &mut mirrored)?;
            *layer = mirrored;
        }
        Ok(sketch)
    })
}

/// Checks a maze in which `spoil` has been at every fifth inner wall.
fn check_spoilt(spoil: impl Fn(&mut Sketch, [Point2d; 2]) -> Result<()>) -> Result<()> {
    let (plan, ends) = with_gaps(GRID, 5);
    let mut sketch = Sketch::new(&plan, Style { cell: 40, ..Style::PRINT })?;
    let is_inner =
        |side: &[Point2d; 2]| side.iter().all(|at| (1.0..13.0).contains(&at.x) && (1.0..10.0).contains(&at.y));
    for side in plan.walls().filter(is_inner).step_by(5) {
        spoil(&mut sketch, side)?;
    }
    assert_solves(&plan, &sketch, ends, &Hints::default())
}

#[test]
fn a_faded_wall_is_still_a_wall() -> Result<()> {
    check_spoilt(|sketch, [a, b]| sketch.stroke([a + (b - a) * 0.2, a + (b - a) * 0.8], [195; 3], 5))
}

#[test]
fn a_crack_is_no_short_cut() -> Result<()> {
    check_spoilt(|sketch, [a, b]| sketch.stroke([(a + b) / 2.0; 2], [255; 3], 7))
}
