//! The rows and columns of a maze of blocks, found from where its edges line up.

use anyhow::Result;
use opencv::core::{self, Mat, Point, Size};
use opencv::imgproc;
use opencv::prelude::*;

use crate::picture::mask::Mask;

/// Two lines of the grid are at least this share of a brick apart.
const NEAREST_LINES: f64 = 0.55;
/// A line of the grid has edges along at least this share of a brick's side.
const FAINTEST_LINE: f64 = 0.8;
/// On a true grid, at least this share of the pixels have the shade of their brick.
const PURITY: f64 = 0.87;

/// Where the bricks lie in a view. They need not be all of one size.
pub struct Lattice {
    columns: Strips,
    rows: Strips,
}

impl Lattice {
    /// The lattice of `blocks`, whose bricks are at least about `brick` pixels wide.
    pub fn of(blocks: &Mask, brick: f64) -> Result<Self> {
        let Size { width, height } = blocks.size();
        let turned = Mask::written_by(Size::new(height, width), |out| core::transpose(&blocks.mat()?, out))?;
        Ok(Self { columns: Strips::across(blocks, brick), rows: Strips::across(&turned, brick) })
    }

    pub fn brick(&self, point: Point) -> Point {
        Point::new(self.columns.holding(point.x), self.rows.holding(point.y))
    }

    pub fn centre(&self, brick: Point) -> Point {
        Point::new(self.columns.middle(brick.x), self.rows.middle(brick.y))
    }

    /// The shade of most of each brick, or `None` if too many pixels have the other.
    pub fn sample(&self, blocks: &Mask) -> Result<Option<Mask>> {
        let mut roads = Mask::new(Size::new(self.columns.count(), self.rows.count()));
        let mut sums = Mat::default();
        imgproc::integral_def(&blocks.mat()?, &mut sums)?;
        let sum = |x, y| sums.at_2d::<i32>(y, x).copied();
        let mut strays = 0;
        for (row, ys) in (0..).zip(self.rows.0.windows(2)) {
            for (column, xs) in (0..).zip(self.columns.0.windows(2)) {
                let free = sum(xs[1], ys[1])? - sum(xs[0], ys[1])? - sum(xs[1], ys[0])? + sum(xs[0], ys[0])?;
                let walled = (xs[1] - xs[0]) * (ys[1] - ys[0]) - free;
                roads[Point::new(column, row)] = u8::from(free > walled);
                strays += free.min(walled);
            }
        }
        // Half of a maze of blocks is road, so twice the road is the area that the maze covers.
        Ok((f64::from(strays) <= (1.0 - PURITY) * 2.0 * blocks.area()?).then_some(roads))
    }
}

/// The lines that cut one axis into strips, with both ends of the axis.
struct Strips(Vec<i32>);

impl Strips {
    /// Cuts `blocks` at the columns where most of its upright edges lie, given the width of a `brick`.
    fn across(blocks: &Mask, brick: f64) -> Self {
        let width = blocks.size().width as usize;
        let mut edges = vec![0_u32; width];
        for row in blocks.pixels().chunks(width) {
            for (count, pair) in edges[1..].iter_mut().zip(row.windows(2)) {
                *count += u32::from(pair[0] != pair[1]);
            }
        }
        let spacing = (NEAREST_LINES * brick) as usize;
        let near = |x: usize, reach: usize| x.saturating_sub(reach)..(x + reach + 1).min(width);
        let mut strongest_first: Vec<usize> = (1..width).filter(|&x| edges[x] > 0).collect();
        strongest_first.sort_by_key(|&x| std::cmp::Reverse(edges[x]));
        let mut taken = vec![false; width];
        let mut cuts = vec![0, width as i32];
        for x in strongest_first {
            if !taken[x] && f64::from(edges[near(x, spacing / 2)].iter().sum::<u32>()) >= FAINTEST_LINE * brick.floor()
            {
                taken[near(x, spacing)].fill(true);
                cuts.push(x as i32);
            }
        }
        cuts.sort_unstable();
        Self(cuts)
    }

    fn count(&self) -> i32 {
        self.0.len() as i32 - 1
    }

    fn holding(&self, at: i32) -> i32 {
        self.0.partition_point(|&cut| cut <= at) as i32 - 1
    }

    fn middle(&self, strip: i32) -> i32 {
        (self.0[strip as usize] + self.0[strip as usize + 1] - 1) / 2
    }
}
