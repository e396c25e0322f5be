//! The way from the entrance to the exit.

use std::iter;

use crate::geometry::{Brick, Direction};

/// A chain of neighbouring bricks. It takes a byte a brick, as it may be a hundred million long.
#[derive(Clone, Debug)]
pub struct Route {
    first: Brick,
    /// Last move first, the order in which a search's notes give them.
    moves_backwards: Vec<Direction>,
}

impl Route {
    pub(super) fn new(first: Brick, moves_backwards: Vec<Direction>) -> Self {
        Self { first, moves_backwards }
    }

    /// The number of bricks, both ends included.
    pub fn length(&self) -> usize {
        self.moves_backwards.len() + 1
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
