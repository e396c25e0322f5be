//! `maze dfs`, `maze bfs` and `maze compare`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::args::Solve;
use super::console::{self, busy, say};
use super::{Status, files};
use crate::input::Source;
use crate::maze::{BrickMaze, Maze};
use crate::output::{Destination, Format, report, still};
use crate::picture::EndsUnclear;
use crate::puzzle::{Hints, Puzzle};
use crate::search::Algorithm;
use crate::show::{Show, ShowOptions};
use crate::solution::Solution;
use crate::window::{self, picker, player};

pub fn run(args: &Solve, algorithms: &[Algorithm], trace: Option<&Path>) -> Result<Status> {
    let input = args.file.as_deref().or(Some(Path::new(files::DEFAULT)).filter(|path| path.symlink_metadata().is_ok()));
    let cannot_solve = || format!("cannot solve {}", input.unwrap_or(Path::new("the built-in maze")).display());
    let [output, gif, trace] = destinations([args.output.as_deref(), args.gif.as_deref(), trace], input)?;
    let source = open(input, args)?;
    let output = output.map(|file| anyhow::Ok((Format::of(file.path(), source.size()?)?, file))).transpose()?;
    let has_window = !args.headless && has_display();
    let puzzle = find_ends(source, args, has_window).with_context(cannot_solve)?;
    remark_on_exits(&puzzle);

    // Every file is written before the window opens, so that leaving early loses nothing.
    if let Some(file) = trace {
        busy("tracing", || file.write(|out| report::write_trace(out, puzzle.clone(), algorithms[0])))?;
    }
    let save_last_frame = |solutions: Vec<&mut Solution>| match &output {
        Some((format, file)) => {
            busy("saving", || file.write(|out| still::write(out, *format, solutions, !args.no_route)))
        }
        None => Ok(()),
    };
    if !has_window && gif.is_none() {
        let puzzles = std::iter::repeat_n(puzzle, algorithms.len());
        let searches = puzzles.zip(algorithms).map(|(puzzle, &algorithm)| puzzle.solve(algorithm));
        let mut solutions: Vec<Solution> =
            busy("searching", || searches.collect::<Result<_>>()).with_context(cannot_solve)?;
        save_last_frame(solutions.iter_mut().collect())?;
        return print_result(args, solutions.iter());
    }

    let delay = args.delay.map(|delay| Duration::from_millis(delay.into()));
    let options = ShowOptions { explain: args.explain, no_route: args.no_route, delay };
    let mut show = busy("searching", || Show::new(&puzzle, algorithms, options)).with_context(cannot_solve)?;
    save_last_frame(show.solutions_mut().collect())?;
    if let Some(file) = gif {
        busy("recording", || file.write(|out| show.write_gif(out)))?;
    }
    let mut status = None;
    if has_window {
        player::play(&puzzle, &mut show, &mut |show| {
            print_result(args, show.solutions()).map(|done| status = Some(done))
        })?;
    }
    status.map_or_else(|| print_result(args, show.solutions()), Ok)
}

/// Checks that each output can be written, and would replace neither the input nor another output.
fn destinations<const N: usize>(paths: [Option<&Path>; N], input: Option<&Path>) -> Result<[Option<Destination>; N]> {
    let mut checked = [const { None }; N];
    for (nth, path) in paths.into_iter().enumerate() {
        let Some(path) = path else { continue };
        let file = Destination::new(path)?;
        input.map_or(Ok(()), |input| files::ensure_spares(input, &file))?;
        let is_taken = paths[..nth].iter().flatten().any(|other| file.replaces(other));
        ensure!(!is_taken, "cannot write {}: two outputs have that name", path.display());
        checked[nth] = Some(file);
    }
    Ok(checked)
}

fn open(input: Option<&Path>, args: &Solve) -> Result<Source> {
    if let Some(path) = input {
        return files::open(path, args.walls);
    }
    say(format_args!("there is no {}, so this is the built-in maze; `maze draw` makes your own", files::DEFAULT));
    Ok(Source::Bricks(BrickMaze::new(Maze::built_in())))
}

fn has_display() -> bool {
    window::check_display().inspect_err(|why| say(format_args!("no display ({why}), so running headless"))).is_ok()
}

/// Where a picture does not show its ends, a window asks for them.
fn find_ends(source: Source, args: &Solve, has_window: bool) -> Result<Puzzle> {
    let hints = Hints { start: args.start, end: args.end, walls: args.walls };
    let look = |source, hints| busy("looking", || Puzzle::from_source(source, &hints));
    let Source::Picture(image) = &source else { return look(source, hints) };
    match look(source.clone(), hints) {
        Err(error) if has_window && error.is::<EndsUnclear>() => {
            say("cannot tell where the maze starts and ends; click them in the window");
            let hints = picker::pick_ends(image, hints)?.ok_or(error)?;
            if let Hints { start: Some(start), end: Some(end), .. } = hints {
                say(format_args!("the same ends next time: --start {start} --end {end}"));
            }
            look(source, hints)
        }
        puzzle => puzzle,
    }
}

fn remark_on_exits(puzzle: &Puzzle) {
    match puzzle.ends.exits.len() {
        0 => say("the maze has no exit; lay another road brick on its border, or give --end X,Y"),
        1 => {}
        exits => say(format_args!(
            "{exits} openings lead out; the search stops at the first exit it reaches, unless --end X,Y names one"
        )),
    }
}

fn print_result<'a>(args: &Solve, solutions: impl Iterator<Item = &'a Solution>) -> Result<Status> {
    let solutions: Vec<&Solution> = solutions.collect();
    console::print(
        |out| if args.json { report::write_json(out, &solutions) } else { report::write_text(out, &solutions) },
    )?;
    Ok(if solutions.iter().all(|solution| solution.route().is_some()) { Status::Done } else { Status::NoRoute })
}
