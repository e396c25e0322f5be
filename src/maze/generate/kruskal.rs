//! Kruskal's algorithm: walls fall in random order, unless their two sides are already connected.

use fastrand::Rng;

use super::cells::{Cell, Cells};

pub fn carve(cells: &mut Cells, rng: &mut Rng) {
    let mut walls: Vec<_> = cells.walls().collect();
    let mut parents: Vec<Cell> = (0..cells.table_length() as u32).collect();
    // Shuffled by 32-bit draws, so that a seed gives the same order on any machine.
    for last in 1..walls.len() {
        walls.swap(last, rng.u32(..=last as u32) as usize);
    }
    for (cell, direction) in walls {
        let (ours, theirs) = (root(&mut parents, cell), root(&mut parents, cells.neighbour(cell, direction)));
        if ours != theirs {
            parents[ours.max(theirs) as usize] = ours.min(theirs);
            cells.join(cell, direction);
        }
    }
}

/// The cell that stands for all those connected to `cell`. Each look halves the way for the next.
fn root(parents: &mut [Cell], mut cell: Cell) -> Cell {
    while parents[cell as usize] != cell {
        parents[cell as usize] = parents[parents[cell as usize] as usize];
        cell = parents[cell as usize];
    }
    cell
}
