//! The ring of wall round a maze's Mat, which spares the searches every test for the edge.

use anyhow::Result;
use opencv::core::{self, CV_8UC1, Mat, Rect, Scalar, Size};
use opencv::imgproc;
use opencv::prelude::*;

use super::Tile;

/// A black `CV_8UC1` Mat with one spare pixel all round, so that [`surround`] need not copy it.
pub fn with_room(size: Size) -> Result<Mat> {
    let mut mat = in_huge_pages(size.height + 2, size.width + 2)?;
    mat.set_to_def(&Scalar::default())?;
    mat.adjust_roi(-1, -1, -1, -1)?;
    Ok(mat)
}

/// An unfilled Mat that Linux is asked to back with 2 MB pages. With its 4 kB ones, merely touching
/// a huge maze for the first time takes longer than decoding it.
#[expect(unsafe_code, reason = "the benchmark shows that it pays")]
fn in_huge_pages(rows: i32, cols: i32) -> Result<Mat> {
    // SAFETY: the one caller fills the Mat before anything reads it.
    let mut mat = unsafe { Mat::new_rows_cols(rows, cols, CV_8UC1) }?;
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let (start, skip) = (mat.data_mut(), mat.data().align_offset(HUGE_PAGE));
        if let Some(length) = mat.total().checked_sub(skip) {
            // SAFETY: the range lies in the Mat, and this advice changes no byte of it. It may be ignored.
            unsafe { libc::madvise(start.add(skip).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    Ok(mat)
}

/// Puts a ring of wall round `bricks`.
pub fn surround(mut bricks: Mat) -> Result<Mat> {
    let wall = Scalar::all(f64::from(Tile::Wall as u8));
    let (mut whole, mut corner) = (Size::default(), core::Point::default());
    bricks.locate_roi(&mut whole, &mut corner)?;
    if whole == bricks.size()? + Size::new(2, 2) {
        bricks.adjust_roi(1, 1, 1, 1)?;
        let ring = Rect::from_point_size(core::Point::default(), whole);
        imgproc::rectangle_def(&mut bricks, ring, wall)?;
        return Ok(bricks);
    }
    let mut surrounded = Mat::default();
    core::copy_make_border(&bricks, &mut surrounded, 1, 1, 1, 1, core::BORDER_CONSTANT, wall)?;
    Ok(surrounded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mat_with_room_gets_its_ring_where_it_lies() {
        let bricks = with_room(Size::new(2, 1)).unwrap();
        let first_brick = bricks.data();
        let surrounded = surround(bricks).unwrap();
        assert_eq!(surrounded.data_bytes().unwrap(), [[255; 4], [255, 0, 0, 255], [255; 4]].concat());
        assert_eq!(surrounded.ptr_2d(1, 1).unwrap(), first_brick);
    }
}
