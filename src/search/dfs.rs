//! Depth-first search: the article's `Maze_DFS`.

use std::ops::ControlFlow::{Break, Continue};

use super::board::{Board, Flow, Stop};
use crate::geometry::Direction;

/// The deepest that the recursion goes, in bricks.
pub const MAX_DEPTH: u32 = 60_000_000;

/// Follows each corridor from `start` to its end before trying the next, and returns the first exit.
pub fn dfs<B: Board>(board: &mut B, start: B::Spot) -> Flow<Option<B::Spot>> {
    let exit = visit(board, start, 0)?;
    if exit.is_none() || board.is_exit(start) {
        // The article greys a dead end or an exit as it stands there. Only the start is not grey by then.
        board.grey(start)?;
    }
    Continue(exit)
}

fn visit<B: Board>(board: &mut B, here: B::Spot, depth: u32) -> Flow<Option<B::Spot>> {
    if board.is_exit(here) {
        return Continue(Some(here));
    }
    let mut exit = None;
    for direction in Direction::CLOCKWISE {
        // As in the article, a call still greys its other neighbours once the exit is found.
        if board.claim(here, direction)? && exit.is_none() {
            let next = board.neighbour(here, direction);
            exit = if depth.is_multiple_of(CHECK_EVERY) {
                visit_with_room(board, next, depth + 1)?
            } else {
                visit(board, next, depth + 1)?
            };
        }
    }
    Continue(exit)
}

/// Calls between two looks at the stack.
const CHECK_EVERY: u32 = 1024;

/// [`visit`], on a new piece of stack if this one is nearly full.
#[cold]
#[inline(never)]
fn visit_with_room<B: Board>(board: &mut B, here: B::Spot, depth: u32) -> Flow<Option<B::Spot>> {
    /// Enough for `CHECK_EVERY` calls and, on top of them, a window's event loop.
    const NEEDED: usize = 1 << 20;
    const PIECE: usize = 64 << 20;
    if depth > MAX_DEPTH {
        return Break(Stop::TooDeep);
    }
    stacker::maybe_grow(NEEDED, PIECE, || visit(board, here, depth))
}
