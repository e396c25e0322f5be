//! Trying one way of seeing the picture after another, until one is convincing.

use std::rc::Rc;

use anyhow::Result;
use opencv::core::Mat;
use opencv::prelude::*;

use super::finding::{Finding, Verdict};
use super::ink::{Colour, Ink, Light, Look};
use super::mask::Mask;
use super::sheet::{Scale, Sheet};
use super::survey::Survey;
use crate::Hints;
use crate::maze::Walls;

/// The threshold at which the shade of the walls is decided; see [`Ink::level`].
const PLAIN: f64 = 1.0;
/// Most mazes have dark walls, so a negative's [`Survey::likeness`] counts for this much.
const LIGHT_WALLS_ODDS: f64 = 0.85;
/// A trial whose corridors are this many times wider than the plain ones has lost walls.
const WALLS_LOST: f64 = 1.5;
/// Dark walls with this [`Survey::likeness`] are taken without a look at the negative.
const PLAINLY_A_MAZE: f64 = 0.9;
/// Below this likeness, a picture holds no maze.
const HARDLY_A_MAZE: f64 = 0.2;
/// Two thresholds are the same trial if they differ on less than this share of the ink.
const SAME_INK: f64 = 0.005;
/// A shrunk picture is not trusted with corridors narrower than this, in pixels.
const NARROWEST_SHRUNK: f64 = 6.0;
/// With corridors this wide, in pixels, a closer look would show nothing new.
const AMPLE: f64 = 14.0;
/// A later trial beats an earlier one of the same verdict by joining this much more of the maze.
const CLEARLY_MORE: f64 = 0.1;

/// The best finding, at the coarsest scale that serves; `None` if there is no maze.
pub fn best(picture: &Mat, hints: &Hints) -> Result<Option<Finding>> {
    let mut best = None;
    for scale in Scale::ladder(picture.size()?) {
        let sheet = Sheet::new(picture, scale)?;
        let Some((ink, survey)) = first_survey(&sheet, hints)? else { continue };
        let corridor = survey.corridor;
        if scale != Scale::FULL && corridor < NARROWEST_SHRUNK {
            continue;
        }
        let finding = best_on(&sheet, ink, survey, hints)?;
        let is_enough = corridor >= AMPLE || finding.verdict() >= Verdict::ToRoom;
        best = Some(finding);
        if is_enough {
            break;
        }
    }
    Ok(best)
}

/// The plain survey with dark walls or with light ones, whichever is more like a maze.
fn first_survey(sheet: &Sheet, hints: &Hints) -> Result<Option<(Ink, Survey)>> {
    let mut best = None;
    let mut to_beat = HARDLY_A_MAZE;
    for walls in hints.walls.map_or(vec![Walls::Dark, Walls::Light], |walls| vec![walls]) {
        let look = Look { walls, colour: Colour::Ink, light: Light::Even };
        let Some(ink) = Ink::of(&sheet.image, look)? else { continue };
        let Some(survey) = Survey::of(&ink, PLAIN, &sheet.paint)? else { continue };
        let likeness = survey.likeness()? * if walls == Walls::Light { LIGHT_WALLS_ODDS } else { 1.0 };
        if likeness > to_beat {
            (to_beat, best) = (likeness, Some((ink, survey)));
        }
        if likeness >= PLAINLY_A_MAZE {
            break;
        }
    }
    Ok(best)
}

/// The looks to try after the plain one, in order, each with its thresholds.
///
/// Pale thresholds come first: a wall that is missed gives a wrong route, where a smudge that is
/// taken for a wall only gives none. A crisp picture has no shadow or blur to see through.
fn trials(ink: &Ink, plain: &Survey) -> Vec<(Look, &'static [f64])> {
    let shadowed = Look { light: Light::Shadowed(plain.wall_width as i32), ..ink.look };
    let with = |colour| Look { colour, ..ink.look };
    let mut trials: Vec<(Look, &[f64])> = if ink.is_crisp() {
        vec![(ink.look, &[0.6, 0.3])]
    } else {
        vec![(ink.look, &[0.6, 0.3, 1.25]), (shadowed, &[0.6, PLAIN, 1.25]), (with(Colour::Ignored), &[PLAIN])]
    };
    trials.push((with(Colour::Paper), &[0.6]));
    trials
}

/// Runs the [`trials`] on one sheet, given the plain one.
fn best_on(sheet: &Sheet, plain_ink: Ink, plain: Survey, hints: &Hints) -> Result<Finding> {
    let plain_ink = Rc::new(plain_ink);
    let mut tried = vec![plain_ink.darker_than(PLAIN)];
    let (trials, widest) = (trials(&plain_ink, &plain), WALLS_LOST * plain.corridor + 1.0);
    let mut best = Finding::of(sheet, Rc::clone(&plain_ink), plain, hints)?;
    for (look, strengths) in trials {
        let is_plain = look == plain_ink.look;
        let ink = if is_plain { Some(Rc::clone(&plain_ink)) } else { Ink::of(&sheet.image, look)?.map(Rc::new) };
        let Some(ink) = ink else { continue };
        for &strength in strengths {
            let inked = ink.darker_than(strength);
            if is_new(&inked, &tried)? {
                tried.push(inked);
                if let Some(survey) =
                    Survey::of(&ink, strength, &sheet.paint)?.filter(|survey| survey.corridor <= widest)
                {
                    let finding = Finding::of(sheet, Rc::clone(&ink), survey, hints)?;
                    best = better(best, finding);
                }
            }
            if best.verdict() == Verdict::Solved {
                return Ok(best);
            }
        }
        if best.verdict() == Verdict::ToRoom {
            break;
        }
    }
    Ok(best)
}

fn is_new(inked: &Mask, tried: &[Mask]) -> Result<bool> {
    let least = SAME_INK * inked.area()?;
    for earlier in tried {
        if inked.zip(earlier, |a, b| a ^ b).area()? <= least {
            return Ok(false);
        }
    }
    Ok(true)
}

fn better(earlier: Finding, later: Finding) -> Finding {
    let gain = later.survey.shares[0] - earlier.survey.shares[0];
    let is_paler = later.survey.strength < earlier.survey.strength && later.ink.look == earlier.ink.look;
    let wins_tie = gain > CLEARLY_MORE || (is_paler && gain > -CLEARLY_MORE);
    let wins = later.verdict() > earlier.verdict() || (later.verdict() == earlier.verdict() && wins_tie);
    if wins { later } else { earlier }
}
