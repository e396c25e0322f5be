//! The ring of wall round a maze's Mat, which spares the searches every test for the edge.

use anyhow::Result;
use opencv::core::{self, CV_8UC1, Mat, Rect, Scalar, Size};
use opencv::imgproc;
use opencv::prelude::*;

use super::Tile;

/// A `CV_8UC1` Mat with one spare pixel all round, so that [`surround`] need not copy it.
pub fn with_room(size: Size) -> Result<Mat> {
    let mut mat = Mat::new_rows_cols_with_default(size.height + 2, size.width + 2, CV_8UC1, Scalar::all(0.0))?;
    mat.adjust_roi(-1, -1, -1, -1)?;
    Ok(mat)
}

/// Puts a ring of wall round `bricks`.
pub fn surround(mut bricks: Mat) -> Result<Mat> {
    let wall = Scalar::all(f64::from(Tile::Wall as u8));
    if bricks.is_submatrix() {
        bricks.adjust_roi(1, 1, 1, 1)?;
        let ring = Rect::from_point_size(core::Point::default(), bricks.size()?);
        imgproc::rectangle_def(&mut bricks, ring, wall)?;
        return Ok(bricks);
    }
    let mut surrounded = Mat::default();
    core::copy_make_border(&bricks, &mut surrounded, 1, 1, 1, 1, core::BORDER_CONSTANT, wall)?;
    Ok(surrounded)
}
