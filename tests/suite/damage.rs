//! Random and damaged pictures, through the reader and both searches: a sound answer or a plain error.

use std::ops::Range;

use fastrand::Rng;
use opencv::core::{self, Mat, Point, Scalar, Size};
use opencv::prelude::*;
use opencv::{Result, imgproc};
use opencv_maze::{Algorithm, Grid, Hints, Pixel, Puzzle, Recipe, Show, ShowOptions, Walls};

use crate::support::{Folder, encode};
use crate::walk::checked_route;

#[test]
fn a_few_hundred_pictures() {
    try_seeds(0..300);
}

#[test]
#[ignore = "takes over a minute: tests/run.sh --release -- --ignored"]
fn ten_thousand_pictures() {
    try_seeds(300..10_300);
}

fn try_seeds(seeds: Range<u64>) {
    let (folder, _no_codec_noise) = (Folder::new(), gag::Gag::stderr());
    let (mut solved, mut refused) = (0, 0);
    for seed in seeds.clone() {
        let rng = &mut Rng::with_seed(seed);
        let image = picture(rng).unwrap();
        let bytes = encode(&image, [".png", ".png", ".jpg", ".jpg", ".bmp", ".webp", ".tiff"][rng.usize(..7)], &[]);
        folder.write("picture", if rng.u8(..3) == 0 { damage(bytes, rng) } else { bytes });
        let mut point =
            || (rng.u8(..4) == 0).then(|| Pixel { x: rng.i32(-1..=image.cols()), y: rng.i32(-1..=image.rows()) });
        let hints = Hints { start: point(), end: point(), walls: (rng.u8(..6) == 0).then_some(Walls::Dark) };
        match std::panic::catch_unwind(|| solve(&folder, &hints)).unwrap_or_else(|_| panic!("seed {seed}")) {
            Ok(has_route) => solved += usize::from(has_route),
            Err(error) => {
                assert!(!error.chain().any(<dyn std::error::Error>::is::<opencv::Error>), "seed {seed}: {error:#}");
                refused += 1;
            }
        }
    }
    println!("{solved} solved, {refused} refused");
    assert!(solved.min(refused) * 10 > seeds.count(), "both outcomes should be common");
}

fn solve(folder: &Folder, hints: &Hints) -> anyhow::Result<bool> {
    let puzzle = Puzzle::open(folder.path("picture"), hints)?;
    let (dfs, bfs) = (puzzle.clone().solve(Algorithm::Dfs)?, puzzle.clone().solve(Algorithm::Bfs)?);
    assert_eq!(checked_route(puzzle.maze(), &dfs).is_some(), checked_route(puzzle.maze(), &bfs).is_some());
    let mut show =
        Show::new(&puzzle, &[Algorithm::Dfs, Algorithm::Bfs], ShowOptions { explain: true, ..ShowOptions::default() })?;
    for steps in [0, 1, show.steps() / 2, show.steps(), show.steps() + 1] {
        show.frame(steps)?;
    }
    Ok(bfs.route().is_some())
}

/// A maze or plain noise, then a few mishaps.
fn picture(rng: &mut Rng) -> Result<Mat> {
    let mut image = if rng.u8(..6) == 0 {
        let (cols, rows, mask) = (rng.i32(1..90), rng.i32(1..90), [0x00, 0x80, 0xFF][rng.usize(..3)]);
        let noise: Vec<u8> = (0..cols * rows).map(|_| rng.u8(..) & mask).collect();
        Mat::new_rows_cols_with_data(rows, cols, &noise)?.try_clone()?
    } else {
        let recipe = Recipe {
            grid: Grid { cols: rng.i32(5..30), rows: rng.i32(5..30) },
            seed: rng.u64(..),
            ..Recipe::default()
        };
        recipe.generate().unwrap().picture(rng.i32(1..10), if rng.bool() { Walls::Dark } else { Walls::Light }).unwrap()
    };
    for _ in 0..rng.u8(..4) {
        image = mishap(&image, rng)?;
    }
    Ok(image)
}

fn mishap(image: &Mat, rng: &mut Rng) -> Result<Mat> {
    let mut next = Mat::default();
    let colour = Scalar::new(rng.f64() * 255.0, rng.f64() * 255.0, rng.f64() * 255.0, 255.0);
    let [a, b] = [(); 2].map(|()| Point::new(rng.i32(0..image.cols()), rng.i32(0..image.rows())));
    match rng.u8(..7) {
        0 => imgproc::resize_def(image, &mut next, Size::new(rng.i32(1..400), rng.i32(1..400)))?,
        1 => imgproc::blur_def(image, &mut next, Size::new(rng.i32(1..6), rng.i32(1..6)))?,
        2 => {
            core::copy_make_border(
                image,
                &mut next,
                a.x / 4,
                a.y / 4,
                b.x / 4,
                b.y / 4,
                core::BORDER_CONSTANT,
                colour,
            )?;
        }
        3 => image.convert_to(&mut next, -1, rng.f64() * 1.5, rng.f64() * 60.0)?,
        4 => {
            let (cos, sin) = (rng.f64() * 0.4 + 0.6, rng.f64() * 0.4);
            let turn = Mat::from_slice_2d(&[[cos, -sin, f64::from(a.x / 3)], [sin, cos, 0.0]])?;
            imgproc::warp_affine_def(image, &mut next, &turn, image.size()?)?;
        }
        scribble => {
            next = image.try_clone()?;
            if image.channels() == 1 {
                imgproc::cvt_color_def(image, &mut next, imgproc::COLOR_GRAY2BGR)?;
            }
            for (from, to) in if scribble == 5 { vec![(a, b)] } else { vec![(a, a), (b, b)] } {
                imgproc::line(&mut next, from, to, colour, rng.i32(1..9), imgproc::LINE_8, 0)?;
            }
        }
    }
    Ok(next)
}

fn damage(mut bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    let at = rng.usize(..bytes.len());
    match rng.u8(..4) {
        0 => bytes.truncate(at),
        1 => bytes[at..].fill(0),
        2 => bytes[at] = rng.u8(..),
        _ => bytes[at % 40] ^= 1 << rng.u8(..8),
    }
    bytes
}
