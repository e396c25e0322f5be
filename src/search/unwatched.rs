//! The fast board: the maze's own Mat, one byte a brick, searched in place through its slice.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::Continue;

use super::Step;
use super::board::{Board, Flow};
use super::route::Route;
use crate::geometry::{Brick, Direction};
use crate::maze::{Ends, Maze, Tile};

// The search keeps its notes in the low bits of each shade, so it needs no second array.
/// Set on an exit, before and after it turns grey.
const EXIT: u8 = 0b100;
/// On a grey brick, the direction of the step onto it.
const DIRECTION: u8 = 0b011;
/// Added to a road, this gives a grey near the article's with `EXIT` kept and `DIRECTION` clear.
const TO_GREY: u8 = 120 - Tile::Road as u8;

/// A board whose spots are indices into [`Maze::cells`].
pub struct Unwatched<'a, F> {
    cells: &'a mut [u8],
    stride: u32,
    visited: usize,
    /// Hears of each brick as it turns grey. An empty closure compiles to nothing.
    on_step: F,
}

impl<'a, F: FnMut(Step)> Unwatched<'a, F> {
    pub fn new(maze: &'a mut Maze, ends: &Ends, on_step: F) -> Self {
        let stride = maze.stride() as u32;
        let board = Self { cells: maze.cells_mut(), stride, visited: 0, on_step };
        for exit in ends.exit_bricks() {
            board.cells[board.spot(exit) as usize] |= EXIT;
        }
        board
    }

    pub fn spot(&self, brick: Brick) -> u32 {
        (brick.row + 1) as u32 * self.stride + (brick.col + 1) as u32
    }

    fn brick(&self, spot: u32) -> Brick {
        // The stride is never 0. Saying so lets the compiler drop these divisions when nobody listens.
        let stride = self.stride.max(1);
        Brick { col: (spot % stride) as i32 - 1, row: (spot / stride) as i32 - 1 }
    }

    /// Follows the notes back from `exit`.
    pub fn route(&self, ends: &Ends, exit: u32) -> Route {
        let mut moves = Vec::new();
        let (mut here, start) = (exit, self.spot(ends.start));
        // Stopping at the start leaves out the loop by which a neighbour stepped back onto it.
        while here != start {
            let direction = Direction::CLOCKWISE[usize::from(self.cells[here as usize] & DIRECTION)];
            moves.push(direction);
            here = here.wrapping_sub(direction.offset(self.stride));
        }
        moves.extend(Direction::CLOCKWISE.into_iter().find(|&way| ends.entrance.neighbour(way) == ends.start));
        Route::new(ends.entrance, self.brick(exit), moves)
    }

    /// Takes the marks off the exits that were not reached, and returns how many bricks turned grey.
    pub fn finish(self, ends: &Ends) -> usize {
        for exit in ends.exit_bricks() {
            self.cells[self.spot(exit) as usize] &= !EXIT;
        }
        self.visited
    }

    /// Greys `spot` if it is road. There is no branch on whether it is: see [`Queue`](super::queue::Queue).
    #[inline]
    fn take(&mut self, spot: u32, from: u32, note: u8) -> bool {
        let cell = &mut self.cells[spot as usize];
        let is_road = *cell < Tile::ROAD_BELOW;
        *cell = select_unpredictable(is_road, cell.wrapping_add(TO_GREY + note), *cell);
        self.visited += usize::from(is_road);
        if is_road {
            let step = Step { brick: self.brick(spot), from: self.brick(from) };
            (self.on_step)(step);
        }
        is_road
    }
}

impl<F: FnMut(Step)> Board for Unwatched<'_, F> {
    type Spot = u32;

    #[inline]
    fn neighbour(&self, from: u32, direction: Direction) -> u32 {
        from.wrapping_add(direction.offset(self.stride))
    }

    #[inline]
    fn is_exit(&self, spot: u32) -> bool {
        self.cells[spot as usize] & EXIT != 0
    }

    #[inline]
    fn claim(&mut self, from: u32, direction: Direction) -> Flow<bool> {
        Continue(self.take(self.neighbour(from, direction), from, direction as u8))
    }

    fn grey(&mut self, spot: u32) -> Flow {
        self.take(spot, spot, 0);
        Continue(())
    }
}
