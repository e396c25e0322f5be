//! Telling the maze's walls from captions, arrows, frames and the desk.

use anyhow::Result;
use opencv::core::{Point, Rect};
use opencv::imgproc;

use super::mask::{Contour, Mask};
use super::measure::{longer_side, middle, quantile, widened};
use super::parts::{Part, Parts, Touch};
use super::shapes;

/// Ink this many wall widths thick is a surface, not a wall.
const SURFACE: f64 = 3.0;
/// A piece of ink is a main wall if it spans this share of what the longest spans.
const MAIN_WALL_SPAN: f64 = 0.25;
/// A faint piece that spans less than this many wall widths is a smudge.
const SMUDGE: f64 = 4.0;
/// A frame's hole is no more ragged than this: its perimeter over that of its convex hull.
const FRAME_RAGGEDNESS: f64 = 1.15;
/// The wall width is sampled on this many rows and as many columns.
const SAMPLED_LINES: i32 = 97;

/// The pieces of ink in a picture, sorted by what they are.
pub struct Structure {
    pieces: Parts,
    /// The length of each piece's edge; zero for a piece of backdrop.
    lengths: Vec<f64>,
    /// How much of each piece is firm.
    firm_areas: Vec<f64>,
    /// A closed ring with no wall attached: a frame around the maze, or else its outer wall.
    pub ring: Option<usize>,
    /// The usual width of a wall, in pixels.
    pub wall_width: f64,
}

impl Structure {
    /// Sorts `ink`, of which `firm` is the part too dark to be noise.
    pub fn of(ink: &Mask, firm: &Mask) -> Result<Self> {
        let pieces = Parts::of(ink, Touch::Corners)?;
        let edge = ink.edge()?;
        let mut structure = Self {
            lengths: pieces.overlaps(&edge),
            firm_areas: pieces.overlaps(firm),
            pieces,
            ring: None,
            wall_width: wall_width(ink),
        };
        structure.drop_backdrop(ink, &edge)?;
        structure.ring = structure.find_ring()?;
        Ok(structure)
    }

    /// The main walls and whatever lies among them, less the piece `left_out`.
    pub fn main_walls(&self, left_out: Option<usize>) -> Result<Option<Mask>> {
        let counts = |piece: &Part| Some(piece.id) != left_out && self.lengths[piece.id] > 0.0;
        let length = |piece: &Part| if counts(piece) { self.lengths[piece.id] } else { 0.0 };
        let Some(longest) = self.pieces.best(length).filter(counts) else {
            return Ok(None);
        };
        let span = MAIN_WALL_SPAN * longer_side(longest.extent);
        let is_main = |piece: &Part| counts(piece) && longer_side(piece.extent) >= span;
        let main = self.pieces.keep(is_main);
        let among = Mask::filled(main.size(), main.hull()?)?;
        let is_among = |piece: &Part| {
            counts(piece) && among.has(middle(piece.extent)) && !self.is_speck(piece, SMUDGE * self.wall_width)
        };
        Ok(Some(self.pieces.keep(|piece| is_main(piece) || is_among(piece))))
    }

    /// All the ink, less the pieces that are nowhere firm and span less than `span` pixels.
    pub fn without_specks(&self, span: f64) -> Mask {
        self.pieces.keep(|piece| !self.is_speck(piece, span))
    }

    fn is_speck(&self, piece: &Part, span: f64) -> bool {
        self.firm_areas[piece.id] == 0.0 && longer_side(piece.extent) < span
    }

    /// Forgets the pieces that reach the picture's edge and are mostly surface.
    fn drop_backdrop(&mut self, ink: &Mask, edge: &Mask) -> Result<()> {
        let radius = (SURFACE * self.wall_width / 2.0).ceil().min(50.0) as i32;
        let surface = ink.morphed(imgproc::MORPH_OPEN, radius)?;
        let shores = self.pieces.overlaps(&surface.and(edge));
        let inland = widened(ink.bounds(), -1);
        for piece in &self.pieces.list {
            if !encloses(inland, piece.extent) && shores[piece.id] > self.lengths[piece.id] / 2.0 {
                self.lengths[piece.id] = 0.0;
            }
        }
        Ok(())
    }

    fn find_ring(&self) -> Result<Option<usize>> {
        let size = |piece: &Part| f64::from(piece.extent.area()) * self.lengths[piece.id].min(1.0);
        let Some(widest) = self.pieces.best(size) else {
            return Ok(None);
        };
        // A ring has two edges; a piece much longer than that is not worth tracing.
        let around = 2.0 * f64::from(widest.extent.width + widest.extent.height);
        if self.lengths[widest.id] > 3.0 * around {
            return Ok(None);
        }
        let mut plain_contours = 0;
        for contour in self.pieces.only(widest.id).contours()? {
            if shapes::contour_area_def(&contour)? > size(&widest) / 3.0 {
                let mut hull = Contour::new();
                shapes::convex_hull_def(&contour, &mut hull)?;
                let plain = FRAME_RAGGEDNESS * shapes::arc_length(&hull, true)?;
                plain_contours += usize::from(shapes::arc_length(&contour, true)? <= plain);
            }
        }
        Ok((plain_contours == 2).then_some(widest.id))
    }
}

fn encloses(outer: Rect, inner: Rect) -> bool {
    outer & inner == inner
}

/// The median length of the runs of ink along rows and columns: most runs cross a wall.
fn wall_width(ink: &Mask) -> f64 {
    let (width, height) = (ink.size().width, ink.size().height);
    let mut runs = Vec::new();
    let mut scan = |line: Vec<u8>| {
        let inked = line.chunk_by(|a, b| a == b).filter(|run| run[0] != 0);
        runs.extend(inked.map(|run| run.len() as u32));
    };
    for line in 0..SAMPLED_LINES {
        let (x, y) = (line * width / SAMPLED_LINES, line * height / SAMPLED_LINES);
        scan((0..width).map(|x| ink[Point::new(x, y)]).collect());
        scan((0..height).map(|y| ink[Point::new(x, y)]).collect());
    }
    quantile(runs, 0.5).unwrap_or(1.0)
}
