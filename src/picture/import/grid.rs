//! Bricks for a maze on a square grid: one for each cell and one for each wall.

use anyhow::Result;
use opencv::core::{self, Mat, Point, Point2f, Rect, Vector};
use opencv::imgproc;

use super::Bricks;
use super::lattice::Lattice;
use crate::picture::finding::Finding;
use crate::picture::mask::{Contour, Mask};
use crate::picture::measure::{distance, line, nearest, widened};
use crate::picture::{roads, shapes};

/// A side of the maze may bow by this share of its perimeter and still count as straight.
const BOW: f64 = 0.02;

/// The maze seen square on.
struct View {
    free: Mask,
    places: Vec<Point>,
}

/// `None` if the maze is not on a square grid, or if bricks would change its solution.
pub fn fit(finding: &Finding, places: &[Point]) -> Result<Option<Bricks>> {
    let survey = &finding.survey;
    let free = survey.body.without(&survey.walls);
    let frame = widened(survey.body.extent()?, 1);
    let upright = View { free: free.window(frame), places: places.iter().map(|&place| place - frame.tl()).collect() };
    if let Some(bricks) = fit_view(finding, &upright)? {
        return Ok(Some(bricks));
    }
    for shape in [&survey.body, &survey.network] {
        if let Some(corners) = four_corners(shape)? {
            let view = square_on(&free, places, corners, survey.corridor + survey.wall_width)?;
            if let Some(bricks) = fit_view(finding, &view)? {
                return Ok(Some(bricks));
            }
        }
    }
    Ok(None)
}

/// The corners of a four-sided shape, clockwise from the top left.
fn four_corners(shape: &Mask) -> Result<Option<[Point; 4]>> {
    let (hull, mut corners) = (shape.hull()?, Contour::new());
    shapes::approx_poly_dp(&hull, &mut corners, BOW * shapes::arc_length(&hull, true)?, true)?;
    Ok(<[Point; 4]>::try_from(corners.as_slice()).ok().map(|mut corners| {
        let top_left = (0..4).min_by_key(|&index| corners[index].x + corners[index].y);
        corners.rotate_left(top_left.unwrap_or(0));
        corners
    }))
}

/// Undoes the perspective, so that `corners` become those of a rectangle with `margin` around it.
fn square_on(free: &Mask, places: &[Point], corners: [Point; 4], margin: f64) -> Result<View> {
    let side = |a: usize, b: usize| distance(corners[a], corners[b]) as i32;
    let margin = margin as i32 + 1;
    let to = Rect::new(margin, margin, side(0, 1).max(side(2, 3)), side(1, 2).max(side(3, 0)));
    let upright = [to.tl(), to.tl() + Point::new(to.width, 0), to.br(), to.tl() + Point::new(0, to.height)];
    let floats = |points: &[Point]| -> Vector<Point2f> {
        points.iter().map(|point| Point2f::new(point.x as f32, point.y as f32)).collect()
    };
    let warp: Mat = shapes::get_perspective_transform_def(&floats(&corners), &floats(&upright))?;
    let size = widened(to, margin).size();
    let free = Mask::written_by(size, |out| imgproc::warp_perspective_def(&free.mat()?, out, &warp, size))?;
    let mut moved = Vector::<Point2f>::new();
    if !places.is_empty() {
        core::perspective_transform(&floats(places), &mut moved, &warp)?;
    }
    Ok(View { free, places: moved.iter().map(|point| Point::new(point.x as i32, point.y as i32)).collect() })
}

fn fit_view(finding: &Finding, view: &View) -> Result<Option<Bricks>> {
    let (corridor, wall) = (finding.survey.corridor, finding.survey.wall_width);
    // Thin walls are thickened until they are as wide as the corridors, which seals cracks too.
    let thickening = ((corridor - wall) / 4.0).max(0.0) as i32;
    let blocks = view.free.morphed(imgproc::MORPH_ERODE, thickening)?;
    let brick = (corridor - f64::from(2 * thickening)).min(wall + f64::from(2 * thickening));
    let lattice = Lattice::of(&blocks, brick)?;
    let Some(mut roads) = lattice.sample(&blocks)? else { return Ok(None) };
    let places: Vec<Point> = view.places.iter().map(|&place| lattice.brick(place)).collect();
    close_gaps(&mut roads, &places)?;
    if roads.area()? == 0.0 || !has_same_solution(finding, view, &lattice, &roads, &places)? {
        return Ok(None);
    }
    let frame = widened(roads.extent()?, 1);
    Ok(Some(Bricks { roads: roads.window(frame), places: places.iter().map(|&place| place - frame.tl()).collect() }))
}

/// Walls up the gaps: they are the only roads in the outermost row or column that has any.
fn close_gaps(roads: &mut Mask, places: &[Point]) -> Result<()> {
    let Rect { x, y, width, height } = roads.extent()?;
    let rows = [y, y + height - 1].map(|y| Rect::new(x, y, width, 1));
    let columns = [x, x + width - 1].map(|x| Rect::new(x, y, 1, height));
    for side in rows.into_iter().chain(columns).filter(|side| !side.empty()) {
        let open = roads.window(side).points();
        let is_at_place = |&brick: &Point| places.iter().any(|&place| distance(place, brick + side.tl()) < 2.0);
        if open.iter().all(is_at_place) {
            roads.fill(side, 0)?;
        }
    }
    Ok(())
}

/// Whether the bricks have a route just when the picture has, and it is a route in the picture too.
fn has_same_solution(
    finding: &Finding,
    view: &View,
    lattice: &Lattice,
    roads: &Mask,
    places: &[Point],
) -> Result<bool> {
    let Some(footing) = &finding.footing else { return Ok(true) };
    let all_roads = roads.points();
    let ends = [0, 1].map(|end| nearest(all_roads.iter().copied(), places[end]).unwrap_or_default());
    let Some(route) = roads::shortest(roads, ends)? else { return Ok(!footing.is_joined) };
    let is_clear = |step: &[Point]| line(lattice.centre(step[0]), lattice.centre(step[1])).all(|at| view.free.has(at));
    Ok(footing.is_joined && route.windows(2).all(is_clear))
}
