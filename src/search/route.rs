//! The way from the entrance to the exit.

use std::iter;

use crate::geometry::{Brick, Direction};
use crate::maze::Maze;

/// A chain of neighbouring bricks. It takes a byte a brick, as it may be a hundred million long.
#[derive(Clone, Debug)]
pub struct Route {
    first: Brick,
    last: Brick,
    /// Last move first, the order in which a search's notes give them.
    moves_backwards: Vec<Direction>,
}

impl Route {
    pub(super) fn new(first: Brick, last: Brick, moves_backwards: Vec<Direction>) -> Self {
        Self { first, last, moves_backwards }
    }

    /// The number of bricks, both ends included.
    pub fn length(&self) -> usize {
        self.moves_backwards.len() + 1
    }

    /// The exit that the search reached.
    pub fn end(&self) -> Brick {
        self.last
    }

    /// Gives the route's bricks `shade` in the maze that was searched.
    pub(crate) fn paint(&self, maze: &mut Maze, shade: u8) {
        let (mut here, stride) = (maze.index(self.last) as u32, maze.stride() as u32);
        let cells = maze.cells_mut();
        cells[here as usize] = shade;
        for direction in &self.moves_backwards {
            here = here.wrapping_sub(direction.offset(stride));
            cells[here as usize] = shade;
        }
    }

    /// The bricks from the entrance to the exit.
    pub fn bricks(&self) -> impl Iterator<Item = Brick> + Clone {
        let rest = self.moves_backwards.iter().rev().scan(self.first, |brick, &direction| {
            *brick = brick.neighbour(direction);
            Some(*brick)
        });
        iter::once(self.first).chain(rest)
    }
}
