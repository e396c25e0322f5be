//! Where there is no sure answer, there is no answer.

use anyhow::Result;
use opencv::core::{self, CV_8UC3, Mat, Scalar};
use opencv_maze::{Algorithm, Hints, Pixel};

use crate::plan::Plan;
use crate::sketch::{Sketch, Style};
use crate::support::{GREEN, GRID, RED, SHAPES, WOOD, open, pixel, refusal, with_gaps};

#[test]
fn unclear_ends_say_what_was_found_and_what_settles_it() -> Result<()> {
    for (doors, found) in [(&[][..], "no gap"), (&[3], "1 gap"), (&[2, 9, 120, 126], "4 gaps")] {
        let sketch = Sketch::new(&Plan::new(GRID, 1).with_doors(doors), Style::PRINT)?;
        let message = refusal(&sketch.image, &Hints::default());
        assert!(message.contains(found) && message.contains("--start X,Y and --end X,Y"), "{message}");
    }
    Ok(())
}

#[test]
fn a_crisp_maze_with_a_wall_across_the_way_has_no_route() -> Result<()> {
    let (plan, ends) = with_gaps(GRID, 2);
    let sketch = Sketch::new(&plan.blocked(ends), Style { wall: 6, ..Style::PRINT })?;
    assert!(open(&sketch.image, &Hints::default())?.solve(Algorithm::Bfs)?.route().is_none());
    Ok(())
}

/// With a wall across the way, the walls all hang together and so make a perfect maze themselves.
#[test]
fn thick_walls_are_not_walked_when_the_corridors_have_no_route() -> Result<()> {
    for (seed, shape) in (0..).zip(SHAPES.repeat(8)) {
        let (open_plan, ends) = with_gaps(shape, seed);
        let plan = if seed % 2 == 0 { open_plan } else { Plan::new(shape, seed) }.blocked(ends);
        let mut sketch = Sketch::new(&plan, Style { cell: 16, wall: 7, ..Style::PRINT })?;
        for (end, colour) in ends.into_iter().zip([GREEN, RED]) {
            sketch = sketch.marked(plan.centre(end), colour)?;
        }
        let solution = open(&sketch.image, &Hints::default()).and_then(|puzzle| puzzle.solve(Algorithm::Bfs));
        assert!(!solution.is_ok_and(|solution| solution.route().is_some()), "seed {seed}");
    }
    Ok(())
}

#[test]
fn a_photo_of_a_maze_with_no_route_is_declined() -> Result<()> {
    let (plan, ends) = with_gaps(GRID, 2);
    let sketch = Sketch::new(&plan.blocked(ends), Style::PRINT)?.warped(WOOD)?.shaded()?.compressed(60)?;
    let message = refusal(&sketch.image, &Hints::default());
    assert!(message.contains("too unclear to be sure"), "{message}");
    Ok(())
}

#[test]
fn a_given_point_must_be_on_the_picture_and_near_a_corridor() -> Result<()> {
    let plan = Plan::new(GRID, 1);
    let sketch = Sketch::new(&plan, Style::PRINT)?;
    for (x, y, cause) in
        [(-1, 5, "--start -1,5 is off the picture"), (5, 9000, "is off the picture"), (2, 2, "outside the maze")]
    {
        let hints = Hints { start: Some(Pixel { x, y }), end: Some(pixel(&plan, &sketch, 50)), walls: None };
        let message = refusal(&sketch.image, &hints);
        assert!(message.contains(cause), "{message}");
    }
    Ok(())
}

#[test]
fn blank_pictures_and_noise_hold_no_maze() -> Result<()> {
    core::set_rng_seed(1)?;
    for (rows, cols) in [(1, 1), (1, 20_000), (3000, 2), (6, 6), (300, 400)] {
        let mut image = Mat::new_rows_cols_with_default(rows, cols, CV_8UC3, Scalar::new(250.0, 200.0, 100.0, 0.0))?;
        let blank = refusal(&image, &Hints::default());
        assert!(blank.ends_with("found no maze in the picture"), "{blank}");
        core::randu(&mut image, &Scalar::all(0.0), &Scalar::all(256.0))?;
        let noise = refusal(&image, &Hints::default());
        assert!(noise.contains("found no"), "{noise}");
    }
    Ok(())
}
