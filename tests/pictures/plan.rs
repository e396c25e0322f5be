//! Perfect mazes on square, hexagonal and round cells, with their one solution.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use opencv::core::Point2d;

/// A straight piece of wall, in cell widths.
pub type Side = [Point2d; 2];

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Grid {
        cols: i32,
        rows: i32,
    },
    Hexagons {
        cols: i32,
        rows: i32,
    },
    /// Rings of cells around a room, which is cell 0.
    Round {
        rings: i32,
    },
}

pub struct Plan {
    /// The outline of each cell.
    pub cells: Vec<Vec<Point2d>>,
    /// Each side with the one or two cells that it bounds.
    sides: Vec<(Side, Vec<usize>)>,
    /// The cell from which each cell was carved.
    parents: Vec<Option<usize>>,
    /// The cells that have a gap in the outer wall.
    doors: Vec<usize>,
}

impl Plan {
    /// A maze with a closed outer wall.
    pub fn new(shape: Shape, seed: u64) -> Self {
        let cells = shape.cells();
        let mut sides = BTreeMap::<_, (Side, Vec<usize>)>::new();
        for (cell, outline) in cells.iter().enumerate() {
            for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let middle = [a.x + b.x, a.y + b.y].map(|sum| (sum * 1000.0 + 0.25).floor() as i64);
                sides.entry(middle).or_insert(([a, b], Vec::new())).1.push(cell);
            }
        }
        let sides: Vec<_> = sides.into_values().collect();
        Self { parents: carve(cells.len(), &sides, seed), cells, sides, doors: Vec::new() }
    }

    /// Two cells on the rim, far apart.
    pub fn far_cells(&self) -> [usize; 2] {
        let rim = self.sides.iter().filter(|(_, cells)| cells.len() == 1).map(|(_, cells)| cells[0]);
        let slant = |&cell: &usize| ((self.centre(cell).x + 2.0 * self.centre(cell).y) * 1000.0) as i64;
        [rim.clone().min_by_key(slant).unwrap(), rim.max_by_key(slant).unwrap()]
    }

    pub fn with_doors(self, doors: &[usize]) -> Self {
        Self { doors: doors.to_vec(), ..self }
    }

    /// Walls up the middle of the way between two cells.
    pub fn blocked(mut self, [start, end]: [usize; 2]) -> Self {
        let way = self.way(start, end);
        let (a, b) = (way[way.len() / 2], way[way.len() / 2 + 1]);
        let child = if self.parents[a] == Some(b) { a } else { b };
        self.parents[child] = None;
        self
    }

    pub fn centre(&self, cell: usize) -> Point2d {
        let outline = &self.cells[cell];
        outline.iter().fold(Point2d::default(), |sum, &corner| sum + corner) / outline.len() as f64
    }

    pub fn walls(&self) -> impl Iterator<Item = Side> {
        let is_open = |side: &Side, cells: &[usize]| match *cells {
            [a, b] => self.parents[a] == Some(b) || self.parents[b] == Some(a),
            _ => self.doors.contains(&cells[0]) && self.is_door(side, cells[0]),
        };
        self.sides.iter().filter(move |(side, cells)| !is_open(side, cells)).map(|(side, _)| *side)
    }

    /// A door takes one side at the top or the bottom of a cell, or the whole of its arc.
    fn is_door(&self, [a, b]: &Side, cell: usize) -> bool {
        let outwards = (*a + *b) / 2.0 - self.centre(cell);
        self.cells[cell].len() > 6 || (outwards.y.abs() > outwards.x.abs() && outwards.x * outwards.y > -0.01)
    }

    /// The cells of the only way between two cells.
    pub fn way(&self, start: usize, end: usize) -> Vec<usize> {
        let to_root = |cell| std::iter::successors(Some(cell), |&cell: &usize| self.parents[cell]);
        let down: Vec<usize> = to_root(end).collect();
        without_detours(to_root(start).chain(down.into_iter().rev()))
    }
}

/// `cells` without the stretches that come back to where they began.
pub fn without_detours(cells: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut way = Vec::new();
    for cell in cells {
        way.truncate(way.iter().position(|&earlier| earlier == cell).unwrap_or(way.len()));
        way.push(cell);
    }
    way
}

/// A random spanning tree, by backtracking from the last cell.
fn carve(count: usize, sides: &[(Side, Vec<usize>)], seed: u64) -> Vec<Option<usize>> {
    let mut neighbours = vec![Vec::new(); count];
    for (_, cells) in sides {
        if let [a, b] = cells[..]
            && !neighbours[a].contains(&b)
        {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut parents, root) = (vec![None; count], count - 1);
    let mut trail = vec![root];
    while let Some(&cell) = trail.last() {
        let fresh: Vec<usize> =
            neighbours[cell].iter().copied().filter(|&next| next != root && parents[next].is_none()).collect();
        if let Some(next) = random.choice(fresh) {
            parents[next] = Some(cell);
            trail.push(next);
        } else {
            trail.pop();
        }
    }
    parents
}

impl Shape {
    fn cells(self) -> Vec<Vec<Point2d>> {
        let places = |cols: i32, rows: i32| (0..rows).flat_map(move |row| (0..cols).map(move |col| (col, row)));
        match self {
            Self::Grid { cols, rows } => places(cols, rows).map(square).collect(),
            Self::Hexagons { cols, rows } => places(cols, rows).map(hexagon).collect(),
            Self::Round { rings } => {
                let room = (0..ARCS).map(|arc| on_circle(ROOM, arc)).collect();
                std::iter::once(room).chain((0..rings).flat_map(ring)).collect()
            }
        }
    }
}

fn square((col, row): (i32, i32)) -> Vec<Point2d> {
    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| Point2d::new((col + x).into(), (row + y).into())).into()
}

fn hexagon((col, row): (i32, i32)) -> Vec<Point2d> {
    let radius = 0.7;
    let (across, down) = (f64::from(2 * col + row % 2) * 0.75_f64.sqrt(), f64::from(row) * 1.5);
    let corner = |index: i32| (f64::from(index) * TAU / 6.0).sin_cos();
    (0..6).map(corner).map(|(sin, cos)| Point2d::new(across + sin, down + cos) * radius).collect()
}

/// Circles are drawn in this many straight pieces.
const ARCS: i32 = 192;
/// The radius of the central room.
const ROOM: f64 = 1.5;

fn on_circle(radius: f64, arc: i32) -> Point2d {
    let (sin, cos) = (f64::from(arc % ARCS) * TAU / f64::from(ARCS)).sin_cos();
    Point2d::new(cos, sin) * radius
}

fn ring(index: i32) -> impl Iterator<Item = Vec<Point2d>> {
    let radius = ROOM + f64::from(index);
    let count = 6 << (radius as u32).ilog2();
    (0..count).map(move |cell| {
        let arcs = cell * ARCS / count..=(cell + 1) * ARCS / count;
        let inner = arcs.clone().map(|arc| on_circle(radius, arc));
        inner.chain(arcs.rev().map(|arc| on_circle(radius + 1.0, arc))).collect()
    })
}
