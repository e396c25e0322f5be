//! What one survey of a picture comes to, and how far to trust it.

use std::rc::Rc;

use anyhow::Result;

use super::ends::{self, End, EndsUnclear, Sign};
use super::footing::Footing;
use super::ink::Ink;
use super::mask::Mask;
use super::parts::{Parts, Touch};
use super::sheet::{Scale, Sheet};
use super::survey::Survey;
use super::{gaps, marks};
use crate::Hints;

/// How far a finding got, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    EndsUnclear,
    /// An end has no corridor near it.
    Stranded,
    /// No corridor joins the ends.
    Parted,
    /// There is a route, but much of the maze is cut off from it: something may be misread.
    Patchy,
    /// There is a route to a central room, which a second gap would overrule.
    ToRoom,
    Solved,
}

/// A survey, with the ends found in it.
pub struct Finding {
    pub scale: Scale,
    pub ink: Rc<Ink>,
    /// The pixels of coloured marks.
    pub paint: Mask,
    pub survey: Survey,
    pub ends: Result<[End; 2], EndsUnclear>,
    pub footing: Option<Footing>,
}

impl Finding {
    pub fn of(sheet: &Sheet, ink: Rc<Ink>, survey: Survey, hints: &Hints) -> Result<Self> {
        let finding = Self::within_body(sheet, ink, survey, hints)?;
        if finding.verdict() < Verdict::ToRoom
            && let Some(open) = finding.survey.without_outer_wall()?
        {
            let open = Self::within_body(sheet, Rc::clone(&finding.ink), open, hints)?;
            if open.verdict() == Verdict::Solved && open.ends.iter().flatten().all(End::is_pointed_out) {
                return Ok(open);
            }
        }
        Ok(finding)
    }

    fn within_body(sheet: &Sheet, ink: Rc<Ink>, survey: Survey, hints: &Hints) -> Result<Self> {
        let given = [hints.start, hints.end].map(|pixel| pixel.map(|pixel| sheet.locate(pixel.into())));
        let marks = marks::group(&sheet.paint, survey.corridor)?;
        let ends = ends::find(&survey, &marks, given)?;
        let footing = match &ends {
            Ok(ends) => Footing::of(&survey, &sheet.paint, ends)?,
            Err(_) => None,
        };
        Ok(Self { scale: sheet.scale, ink, paint: sheet.paint.clone(), survey, ends, footing })
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.ends, &self.footing) {
            (Err(_), _) => Verdict::EndsUnclear,
            (_, None) => Verdict::Stranded,
            (_, Some(footing)) if !footing.is_joined => Verdict::Parted,
            _ if !self.survey.is_whole() => Verdict::Patchy,
            (Ok([_, End { sign: Sign::Room, .. }]), _) => Verdict::ToRoom,
            _ => Verdict::Solved,
        }
    }

    /// Whether the ends are apart beyond doubt: the picture is crisp, the two sides do not even
    /// touch at a corner, and neither has a second gap, which might be meant as part of the way.
    pub fn is_surely_parted(&self) -> Result<bool> {
        let Some(footing) = self.footing.as_ref().filter(|_| self.ink.is_crisp()) else {
            return Ok(false);
        };
        let Survey { body, walls, corridor, .. } = &self.survey;
        let sides = Parts::of(&body.without(walls), Touch::Corners)?;
        let [Some(one), Some(other)] = footing.feet.map(|foot| sides.at(foot)) else {
            return Ok(false);
        };
        let gaps = |side| gaps::mouths(&sides.only(side), body, *corridor).map(|gaps| gaps.len());
        let holds_main = sides.overlaps(&self.survey.network);
        Ok(one != other && holds_main[one] + holds_main[other] > 0.0 && gaps(one)? <= 1 && gaps(other)? <= 1)
    }
}
