//! Draws a maze, "photographs" it, and saves the stages by which the picture reader solves it.
//!
//!     cargo run --release --example picture_stages [FOLDER]
//!
//! The folder is `docs/images` unless one is given.

// The tests draw their pictures with the same code, and use more of it.
#[allow(dead_code)]
#[path = "../tests/pictures/plan.rs"]
mod plan;
#[allow(dead_code)]
#[path = "../tests/pictures/sketch.rs"]
mod sketch;

use anyhow::{Result, ensure};
use opencv::core::{self, Mat, Size, Vector};
use opencv::{imgcodecs, imgproc};
use opencv_maze::Hints;

use plan::{Plan, Shape};
use sketch::{Sketch, Style};

fn main() -> Result<()> {
    let folder = std::env::args().nth(1).unwrap_or("docs/images".into());
    let plan = Plan::new(Shape::Round { rings: 9 }, 5);
    let [door, _] = plan.far_cells();
    let plan = plan.with_doors(&[door]);
    let style = Style { cell: 27, wall: 3, margin: 80, paper: [240, 250, 255], ink: [70, 40, 25] };
    let page = Sketch::new(&plan, style)?.captioned("Find the way to the middle")?;
    let photo = page.warped([40, 58, 85])?.shaded()?.image;
    save(&format!("{folder}/picture-photo.jpg"), &photo)?;

    let mut row = Mat::default();
    core::hconcat(&Vector::<Mat>::from_iter(opencv_maze::picture_stages(&photo, &Hints::default())?), &mut row)?;
    let mut small = Mat::default();
    imgproc::resize(&row, &mut small, Size::default(), 0.5, 0.5, imgproc::INTER_AREA)?;
    save(&format!("{folder}/picture-stages.jpg"), &small)
}

fn save(path: &str, image: &Mat) -> Result<()> {
    let settings = Vector::from_slice(&[imgcodecs::IMWRITE_JPEG_QUALITY, 80]);
    ensure!(imgcodecs::imwrite(path, image, &settings)?, "cannot write {path}");
    println!("saved {path}");
    Ok(())
}
