//! Depth-first search: the article's `Maze_DFS`.

use std::hint::black_box;
use std::ops::ControlFlow::{Break, Continue};

use super::board::{Board, Flow, Stop};

/// The deepest that the recursion goes, in bricks.
pub const MAX_DEPTH: u32 = 60_000_000;

/// Follows each corridor from `start` to its end before trying the next, and returns the first exit.
pub fn dfs<B: Board>(board: &mut B, start: B::Spot) -> Flow<Option<B::Spot>> {
    let mut search = Dfs { board, exit: None, depth: 0 };
    search.visit(start)?;
    if search.exit.is_none() || search.board.is_exit(start) {
        // The article greys a dead end or an exit as it stands there. Only the start is not grey by then.
        search.board.grey(start)?;
    }
    Continue(search.exit)
}

/// What all the calls share, as the article's globals. It keeps each call's own frame small.
struct Dfs<'a, B: Board> {
    board: &'a mut B,
    /// The article's `Locate_Exit`.
    exit: Option<B::Spot>,
    depth: u32,
}

impl<B: Board> Dfs<'_, B> {
    fn visit(&mut self, here: B::Spot) -> Flow {
        if self.board.is_exit(here) {
            self.exit = Some(here);
            return Continue(());
        }
        self.board.look_ahead(here);
        while let Some(direction) = self.board.first_way(here) {
            self.board.claim(here, direction)?;
            // As in the article, a call still greys its other neighbours once the exit is found.
            if self.exit.is_none() {
                self.descend(self.board.neighbour(here, direction))?;
            }
        }
        Continue(())
    }

    /// [`visit`](Self::visit), one call deeper. Every thousand calls it sees to the stack.
    #[inline]
    fn descend(&mut self, next: B::Spot) -> Flow {
        self.depth += 1;
        let flow = if self.depth.is_multiple_of(1024) { self.visit_with_room(next) } else { self.visit(next) };
        self.depth -= 1;
        flow
    }

    #[cold]
    #[inline(never)]
    fn visit_with_room(&mut self, here: B::Spot) -> Flow {
        /// Enough for those calls and, on top of them, a window's event loop.
        const NEEDED: usize = 1 << 20;
        const NEW_PIECE: usize = 256 << 20;
        // `stacker` panics if it cannot have the memory, so ask for it first.
        let is_short = stacker::remaining_stack().is_none_or(|left| left < NEEDED);
        if self.depth > MAX_DEPTH
            || (is_short && black_box(&mut Vec::<u8>::new()).try_reserve_exact(NEW_PIECE).is_err())
        {
            return Break(Stop::TooDeep);
        }
        stacker::maybe_grow(NEEDED, NEW_PIECE, || self.visit(here))
    }
}
