//! Bricks for a maze of any shape: its centre lines, on a coarser grid.

use std::collections::HashMap;

use anyhow::Result;
use opencv::core::{Point, Size};

use super::Bricks;
use crate::picture::finding::Finding;
use crate::picture::mask::Mask;
use crate::picture::measure::{beside, line};
use crate::picture::roads::Roads;

/// The largest cell, in corridor widths: the centre lines of two corridors seldom share one.
const CELL: f64 = 0.55;
/// A cell takes two bricks each way, so one smaller than this, in pixels, saves nothing.
const SMALLEST_CELL: i32 = 3;
/// A closed-off space of at least this many corridor squares is kept, for the user to open.
const SEALED_ROOM: f64 = 2.0;

pub fn fit(finding: &Finding, places: &[Point]) -> Result<Bricks> {
    let Roads { frame, lines } = Roads::through(finding, &corridors(finding)?, places)?;
    let walls = finding.survey.walls.window(frame);
    let places = places.iter().map(|&place| place - frame.tl());
    let points = lines.points();
    let largest = (CELL * finding.survey.corridor) as i32;
    let Some(cell) = (SMALLEST_CELL..=largest).rev().find(|&cell| keeps_apart(&points, &walls, cell)) else {
        return Ok(Bricks { roads: lines, places: places.collect() });
    };
    // Each cell is a brick, and so is the space between two cells, which a line opens by crossing it.
    let brick = |point: Point| point / cell * 2 + Point::new(1, 1);
    let mut roads = Mask::new(frame.size() / cell * 2 + Size::new(3, 3));
    for &point in &points {
        roads[brick(point)] = 1;
        for next in beside(point).filter(|&next| lines.has(next)) {
            roads[(brick(point) + brick(next)) / 2] = 1;
        }
    }
    Ok(Bricks { roads, places: places.map(brick).collect() })
}

/// The networks that the ends stand in, the largest one, and those that are sealed off inside.
fn corridors(finding: &Finding) -> Result<Mask> {
    let survey = &finding.survey;
    let contacts = survey.networks.overlaps(&survey.body.brink()?);
    let least = SEALED_ROOM * survey.corridor.powi(2);
    let sealed = survey.networks.keep(|network| contacts[network.id] == 0.0 && network.area >= least);
    Ok(match &finding.footing {
        Some(footing) if footing.is_joined => footing.corridors.or(&sealed.without(&survey.network)),
        Some(footing) => footing.corridors.or(&sealed),
        None => survey.network.or(&sealed),
    })
}

/// Whether no cell of this size holds `points` from both sides of a wall.
fn keeps_apart(points: &[Point], walls: &Mask, cell: i32) -> bool {
    let mut firsts = HashMap::new();
    points.iter().all(|&point| {
        let first = *firsts.entry((point.x / cell, point.y / cell)).or_insert(point);
        !line(first, point).any(|between| walls.has(between))
    })
}
