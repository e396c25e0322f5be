//! Coloured marks: dots, arrows and words whose colour is rare in the picture.

use anyhow::Result;
use opencv::core::{Mat, Point, Size, Vec3b};
use opencv::imgproc;
use opencv::prelude::*;

use super::mask::Mask;
use super::measure::{centroid, distance, longer_side, quantile, widened};
use super::parts::{Parts, Touch};
use super::plane::Plane;

/// The colour wheel is cut into this many hues.
const HUES: usize = 16;
/// The picture is cut into this many tiles a side, to see how widely each hue is spread.
const TILES: usize = 32;
/// A colour found in more than this share of the tiles belongs to the walls, the paper or the desk.
const COMMON_SHARE: f64 = 0.08;
/// A mark is somewhere this much more vivid, out of 255, than is common for its hue.
const VIVID: u8 = 70;
/// Its blurred rim is at least this much more vivid.
const TINTED: u8 = 35;
/// Patches this close, in corridor widths or in their own size, are one mark, as letters are one word.
const JOINED: f64 = 0.6;
/// More patches than this are decoration.
const MOST_PATCHES: usize = 200;

/// One mark.
#[derive(Clone)]
pub struct Mark {
    pub centre: Point,
    pub pixels: Vec<Point>,
}

impl Mark {
    fn new(pixels: Vec<Point>) -> Self {
        let centre = centroid(&pixels);
        Self { centre, pixels }
    }

    /// How far the mark reaches from its centre.
    pub fn radius(&self) -> f64 {
        let distances = self.pixels.iter().map(|&pixel| distance(pixel, self.centre));
        distances.fold(0.0, f64::max) + 0.5
    }
}

/// The pixels of rare, vivid colour.
pub fn paint(image: &Mat) -> Result<Mask> {
    let size = image.size()?;
    let Some((hue, chroma)) = hue_and_chroma(image)? else {
        return Ok(Mask::new(size));
    };
    let common = common_chroma(&hue, &chroma);
    let excess = chroma.zip(&hue, |chroma, hue| chroma.saturating_sub(common[usize::from(hue)]));
    let patches = Parts::of(&excess.select(|excess| excess >= TINTED), Touch::Corners)?;
    let vivid = patches.overlaps(&excess.select(|excess| excess >= VIVID));
    Ok(patches.keep(|patch| vivid[patch.id] > 0.0))
}

/// Each pixel's hue, below [`HUES`], and distance from grey; `None` if nothing is vivid.
fn hue_and_chroma(image: &Mat) -> Result<Option<(Plane<u8>, Plane<u8>)>> {
    if image.channels() == 1 {
        return Ok(None);
    }
    let hsv = Plane::<Vec3b>::written_by(image.size()?, |out| {
        imgproc::cvt_color_def(image, out, imgproc::COLOR_BGR2HSV_FULL)
    })?;
    let chroma = hsv.map(|hsv| (u16::from(hsv[1]) * u16::from(hsv[2]) / 255) as u8);
    let is_vivid = chroma.pixels().iter().max() >= Some(&VIVID);
    Ok(is_vivid.then(|| (hsv.map(|hsv| hsv[0] / (256 / HUES) as u8), chroma)))
}

/// For each hue, the chroma that it and the hues beside it reach all over the picture.
fn common_chroma(hue: &Plane<u8>, chroma: &Plane<u8>) -> [u8; HUES] {
    let Size { width, height } = hue.size();
    let tile = |at: i32, length: i32| at as usize * TILES / length as usize;
    let columns: Vec<usize> = (0..width).map(|x| tile(x, width)).collect();
    let mut peaks = vec![[0_u8; HUES]; TILES * TILES];
    for y in 0..height {
        let row = &mut peaks[tile(y, height) * TILES..];
        for (x, &column) in (0..).zip(&columns) {
            let point = Point::new(x, y);
            let peak = &mut row[column][usize::from(hue[point])];
            *peak = chroma[point].max(*peak);
        }
    }
    let common: [u8; HUES] = std::array::from_fn(|hue| {
        let peaks = peaks.iter().map(|tile| tile[hue]).collect();
        quantile(peaks, 1.0 - COMMON_SHARE).unwrap_or(0.0) as u8
    });
    std::array::from_fn(|hue| {
        let (before, after) = (common[(hue + HUES - 1) % HUES], common[(hue + 1) % HUES]);
        common[hue].max(before).max(after)
    })
}

/// The marks that `paint` makes up.
pub fn group(paint: &Mask, corridor: f64) -> Result<Vec<Mark>> {
    if paint.area()? == 0.0 {
        return Ok(Vec::new());
    }
    let patches = Parts::of(paint, Touch::Corners)?;
    if patches.list.len() > MOST_PATCHES {
        return Ok(Vec::new());
    }
    let mut halos = Mask::new(paint.size());
    for patch in &patches.list {
        let own_size = longer_side(patch.extent).min(2.0 * corridor);
        let margin = (JOINED * corridor.max(own_size) / 2.0) as i32;
        halos.fill(widened(patch.extent, margin), 1)?;
    }
    let groups = Parts::of(&halos, Touch::Corners)?.group(paint);
    Ok(groups.into_iter().map(Mark::new).collect())
}
