//! Whether the drawing can be solved, worked out on the side so that a huge one never holds up the mouse.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::maze::Maze;
use crate::puzzle::Puzzle;
use crate::search::Algorithm;

pub struct Verdict {
    text: String,
    is_stale: bool,
    coming: Option<Receiver<String>>,
}

impl Verdict {
    pub fn new() -> Self {
        Self { text: "checking".to_owned(), is_stale: true, coming: None }
    }

    pub fn maze_changed(&mut self) {
        self.is_stale = true;
    }

    /// The latest verdict. One search runs at a time; the next begins when it is done.
    pub fn poll(&mut self, maze: &Maze) -> &str {
        if let Some(text) = self.coming.as_ref().and_then(|coming| coming.try_recv().ok()) {
            (self.text, self.coming) = (text, None);
        }
        if self.is_stale && self.coming.is_none() {
            let ((answer, coming), maze) = (mpsc::channel(), maze.clone());
            thread::spawn(move || answer.send(judge(maze)));
            (self.is_stale, self.coming) = (false, Some(coming));
        }
        &self.text
    }
}

fn judge(maze: Maze) -> String {
    let Ok(puzzle) = Puzzle::new(maze) else { return "no entrance".to_owned() };
    if puzzle.ends.exits.is_empty() {
        return "no exit".to_owned();
    }
    match puzzle.solve(Algorithm::Bfs).map_or(0, |solution| solution.length()) {
        0 => "no route".to_owned(),
        length => format!("solvable in {length} bricks"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_names_what_is_missing_or_the_shortest_route() {
        let verdicts =
            ["### ### ###", "#.# #.# ###", "#.# ### #.#", "#.# ..# ###"].map(|maze| judge(maze.parse().unwrap()));
        assert_eq!(verdicts, ["no entrance", "no exit", "no route", "solvable in 3 bricks"]);
    }
}
