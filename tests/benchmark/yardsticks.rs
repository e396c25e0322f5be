//! The plain ways to search a byte slice of black walls and white roads. Each returns the route's length.

use std::collections::VecDeque;

const ROAD: u8 = 255;

fn entrance(cells: &[u8]) -> usize {
    cells.iter().position(|&cell| cell == ROAD).unwrap()
}

fn moves(width: usize) -> [usize; 4] {
    [width.wrapping_neg(), 1, width, usize::MAX]
}

/// `baseline.cpp`'s search: a visited cell notes the move that reached it.
pub fn bfs(cells: &mut [u8], width: usize) -> usize {
    let (start, last_row, moves) = (entrance(cells), cells.len() - width, moves(width));
    let mut queue = VecDeque::from([start]);
    cells[start] = 4;
    while let Some(mut here) = queue.pop_front() {
        if here >= last_row {
            let mut route = vec![here];
            while here != start {
                here = here.wrapping_sub(moves[usize::from(cells[here])]);
                route.push(here);
            }
            return std::hint::black_box(route).len();
        }
        for (note, step) in (0..).zip(moves) {
            let next = here.wrapping_add(step);
            if cells.get(next) == Some(&ROAD) {
                cells[next] = note;
                queue.push_back(next);
            }
        }
    }
    0
}

/// Needs a thread with a deep stack.
pub fn dfs(cells: &mut [u8], width: usize) -> usize {
    fn visit(cells: &mut [u8], width: usize, here: usize, route: &mut Vec<usize>) -> bool {
        cells[here] = 125;
        let mut found = here >= cells.len() - width;
        for step in moves(width) {
            let next = here.wrapping_add(step);
            found = found || (cells.get(next) == Some(&ROAD) && visit(cells, width, next, route));
        }
        if found {
            route.push(here);
        }
        found
    }
    let mut route = Vec::new();
    visit(cells, width, entrance(cells), &mut route);
    std::hint::black_box(route).len()
}

pub fn pathfinding(cells: &[u8], width: usize) -> usize {
    let roads = |&here: &usize| {
        moves(width).map(|step| here.wrapping_add(step)).into_iter().filter(|&next| cells.get(next) == Some(&ROAD))
    };
    pathfinding::prelude::bfs(&entrance(cells), roads, |&here| here >= cells.len() - width)
        .map_or(0, |route| route.len())
}
