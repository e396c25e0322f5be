//! One way of seeing a picture as a maze: its walls, body, corridors and gaps.

use anyhow::Result;
use opencv::core::Point;

use super::ink::Ink;
use super::mask::Mask;
use super::measure::{longer_side, widened};
use super::parts::{Parts, Touch};
use super::structure::Structure;
use super::{body, gaps};

/// The radius, in corridor widths, of the disc that finds the body. It must not fit into a gap.
const DISC: f64 = 1.5;
/// The radius for a maze whose gaps are so wide that the first disc sinks in and splits them.
const LARGE_DISC: f64 = 4.0;
/// So many gaps may be two that were split.
const SPLIT_GAPS: std::ops::RangeInclusive<usize> = 3..=10;
/// A maze has at least this many squares of corridor.
const FEWEST_CELLS: f64 = 6.0;
/// Ink is firm above this strength; see [`Ink::level`].
const FIRM: f64 = 1.3;
/// Ink that is nowhere firm and spans less than this, in corridor widths, is noise.
const SPECK: f64 = 0.3;
/// What lies within a ring is a whole maze if it has no more gaps than this.
const MOST_GAPS_WITHIN_FRAME: usize = 3;
/// In a well-read maze, one network holds at least this share of the corridors.
const WHOLE: f64 = 0.7;

/// The picture at one threshold.
pub struct Survey {
    /// The threshold; see [`Ink::level`].
    pub strength: f64,
    /// All the ink, less the marks.
    pub walls: Mask,
    pub body: Mask,
    /// The separate networks of corridors within the body.
    pub networks: Parts,
    /// The largest of them.
    pub network: Mask,
    /// Where that one leaves the body.
    pub gaps: Vec<Point>,
    /// The usual width of a corridor, in pixels.
    pub corridor: f64,
    /// The usual width of a wall, in pixels.
    pub wall_width: f64,
    /// The areas of the two largest networks, as shares of all.
    pub shares: [f64; 2],
}

impl Survey {
    /// Takes ink above `strength` for wall, except under `paint`. `None` if that makes no maze.
    pub fn of(ink: &Ink, strength: f64, paint: &Mask) -> Result<Option<Self>> {
        let structure = Structure::of(&ink.darker_than(strength).without(paint), &ink.darker_than(FIRM))?;
        let within = |left_out| Self::within(&structure, left_out, strength);
        if structure.ring.is_some()
            && let Some(framed) = within(structure.ring)?
            && framed.is_whole()
            && (1..=MOST_GAPS_WITHIN_FRAME).contains(&framed.gaps.len())
        {
            return Ok(Some(framed));
        }
        within(None)
    }

    fn within(structure: &Structure, left_out: Option<usize>, strength: f64) -> Result<Option<Self>> {
        let Some(main_walls) = structure.main_walls(left_out)? else { return Ok(None) };
        let Some(corridor) = body::corridor_width(&main_walls)? else { return Ok(None) };
        let with_disc = |radius: f64| {
            let body = body::around(&main_walls, radius * corridor, corridor)?;
            Self::of_body(structure.without_specks(SPECK * corridor), body, [corridor, structure.wall_width], strength)
        };
        let survey = with_disc(DISC)?;
        if survey.as_ref().is_some_and(|survey| survey.is_whole() && SPLIT_GAPS.contains(&survey.gaps.len()))
            && let Some(wider) = with_disc(LARGE_DISC)?.filter(|wider| wider.gaps.len() == 2)
        {
            return Ok(Some(wider));
        }
        Ok(survey)
    }

    fn of_body(walls: Mask, body: Mask, [corridor, wall_width]: [f64; 2], strength: f64) -> Result<Option<Self>> {
        let networks = Parts::of(&body.without(&walls), Touch::Sides)?;
        let largest = networks.best(|network| network.area);
        let Some(main) = largest.filter(|main| main.area >= FEWEST_CELLS * corridor.powi(2)) else {
            return Ok(None);
        };
        let network = networks.only(main.id);
        Ok(Some(Self {
            gaps: gaps::mouths(&network, &body, corridor)?,
            shares: networks.largest_shares(),
            wall_width,
            strength,
            walls,
            body,
            networks,
            network,
            corridor,
        }))
    }

    /// The same walls with the picture's edge for an outer wall, if they run off all its sides.
    pub fn without_outer_wall(&self) -> Result<Option<Self>> {
        if self.body.extent()? != self.body.bounds() {
            return Ok(None);
        }
        let open = Self::of_body(
            self.walls.clone(),
            self.body.select(|_| true),
            [self.corridor, self.wall_width],
            self.strength,
        )?;
        Ok(open.map(|open| Self { gaps: Vec::new(), ..open }))
    }

    /// Whether nearly all the corridors hang together.
    pub fn is_whole(&self) -> bool {
        self.shares[0] >= WHOLE
    }

    /// How much this looks like a maze, and not like the negative of one: about 1 for a good maze.
    ///
    /// It does not ask whether there is a route, or a maze without one would be read inside out.
    pub fn likeness(&self) -> Result<f64> {
        let cohesion = |[first, second]: [f64; 2]| first + second / 2.0;
        let mut together = cohesion(self.shares);
        if !self.is_whole()
            && let Some(open) = self.without_outer_wall()?
        {
            together = together.max(cohesion(open.shares));
        }
        let sealed = (2.0 / self.gaps.len().max(2) as f64).sqrt();
        let slender = (self.corridor / self.wall_width).clamp(0.1, 3.0).powf(0.25);
        // In a negative, the margin turns into a wall all round the picture.
        let bounds = self.walls.bounds();
        let walls = self.walls.and(&self.body);
        let inland = widened(bounds, -1);
        let rim = f64::from(bounds.area() - inland.area());
        let walled = (walls.area()? - walls.window(inland).area()?) / rim;
        let large = (longer_side(self.body.extent()?) / longer_side(bounds)).powf(0.3);
        Ok(together * sealed * slender * (1.0 - 0.25 * walled) * large)
    }
}
