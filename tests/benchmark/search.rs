//! The searches alone, through the library, route included.

use std::thread;

use opencv::core::{Point, Scalar};
use opencv::imgproc;
use opencv::prelude::*;
use opencv_maze::{Algorithm, Puzzle, Walls};

use crate::{best_of, heading, mazes, timed, yardsticks};

pub fn run(sides: &[i32]) {
    heading("maze | BFS ms | vs `VecDeque` | vs `floodFill` | vs `pathfinding` | DFS ms | vs plain DFS");
    for (kind, side) in mazes::cases(sides) {
        row(kind, side);
    }
}

fn row(kind: &str, side: i32) {
    let puzzle = Puzzle::new(mazes::make(kind, side)).unwrap();
    let (image, width) = (puzzle.maze().picture(1, Walls::Dark).unwrap(), side as usize);
    let cells = image.data_bytes().unwrap();
    let shortest = puzzle.clone().solve(Algorithm::Bfs).unwrap().length();
    let checked = |(time, length): (f64, usize)| {
        assert_eq!(length, shortest);
        time
    };
    let ours = |algorithm| {
        let puzzle = puzzle.clone();
        let (time, solution) = timed(|| puzzle.solve(algorithm));
        solution.map_or(f64::INFINITY, |_| time)
    };
    let mut plain_bfs = || {
        let mut cells = cells.to_vec();
        checked(timed(|| yardsticks::bfs(&mut cells, width)))
    };
    let mut flood = || {
        let (mut image, x) = (image.clone(), cells.iter().position(|&cell| cell != 0).unwrap());
        timed(|| imgproc::flood_fill_def(&mut image, Point::new(x as i32, 0), Scalar::all(125.0)).unwrap()).0
    };
    let plain_dfs = || {
        let (mut cells, deep) = (cells.to_vec(), thread::Builder::new().stack_size(cells.len() * 80 + (1 << 20)));
        // A tiny search is over long before its thread has been started, so only a big one pays for its stack's return.
        let (whole, (inner, _)) =
            timed(|| deep.spawn(move || timed(|| yardsticks::dfs(&mut cells, width))).unwrap().join().unwrap());
        if side < 100 { inner } else { whole }
    };

    let rounds = if side < 100 { 1000 } else { 3 };
    let [bfs, plain, flood] = best_of(rounds, [&mut || ours(Algorithm::Bfs), &mut plain_bfs, &mut flood]);
    // At the largest size its hash map would take many gigabytes, and so would the deepest recursions.
    let pathfinding = (side < 10_000)
        .then(|| best_of(rounds / 3, [&mut || checked(timed(|| yardsticks::pathfinding(cells, width)))])[0]);
    let dfs = (side < 10_000 || kind == "perfect")
        .then(|| best_of(rounds, [&mut || ours(Algorithm::Dfs), &mut || plain_dfs()]));

    let ratio = |theirs: f64, ours: f64| format!("{:.1}x", theirs / ours);
    let time = |time: f64| if time < 1.0 { format!("{time:.4}") } else { format!("{time:.0}") };
    let pathfinding = pathfinding.map_or("-".to_owned(), |theirs| ratio(theirs, bfs));
    let dfs = dfs.map_or("- | -".to_owned(), |[ours, theirs]| format!("{} | {}", time(ours), ratio(theirs, ours)));
    println!(
        "| {kind} {side} | {} | {} | {} | {pathfinding} | {dfs} |",
        time(bfs),
        ratio(plain, bfs),
        ratio(flood, bfs)
    );
}
