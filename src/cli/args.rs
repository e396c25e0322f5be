//! The command line. The comments on the fields are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};

use crate::geometry::{Grid, Pixel};
use crate::maze::{Generator, Walls};

/// Paint a maze, or bring a picture of one, and watch DFS and BFS walk it
#[derive(Parser)]
#[command(
    name = "maze",
    after_help = "\
Examples:
  maze compare         race the two searches on the built-in maze
  maze draw            paint maze.jpg; then: maze dfs, maze bfs
  maze bfs photo.jpg   solve a picture

Exit status: 0 done, 1 the maze has no route, 2 anything else."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Paint a maze with the mouse
    #[command(after_help = "\
Right button: road. Left: wall. Middle: grey. Esc saves and quits; H lists the other keys.

Examples:
  maze draw
  maze draw lesson.png --size 15x11 --brick 40")]
    Draw(Draw),

    /// Watch the depth-first search
    #[command(after_help = "\
Examples:
  maze dfs --explain
  maze dfs lesson.png --headless --gif dfs.gif --trace dfs.txt")]
    Dfs(Search),

    /// Watch the breadth-first search, which finds a shortest route
    #[command(after_help = "\
Examples:
  maze bfs photo.jpg
  maze bfs photo.jpg --start 40,12 --end 610,455 --headless --json -o solved.png")]
    Bfs(Search),

    /// Race DFS against BFS in one window
    #[command(after_help = "\
Examples:
  maze compare --explain
  maze compare lesson.png --headless --gif race.gif")]
    Compare(Solve),

    /// Turn a picture of a maze into bricks that `draw` can edit
    #[command(after_help = "\
Examples:
  maze import photo.jpg
  maze import chalk.png --walls light -o bricks.png")]
    Import(Import),

    /// Make a random maze
    #[command(after_help = "\
Examples:
  maze generate --loops 10 --seed 7
  maze generate -o big.png --size 2001x2001 --brick 1 --walls dark")]
    Generate(Generate),

    /// Print completions for a shell
    #[command(after_help = "\
Examples:
  source <(maze completions bash)
  maze completions fish > ~/.config/fish/completions/maze.fish")]
    Completions {
        /// The shell to write them for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Shape {
    /// The size in bricks [default: 20x20]
    #[arg(long, value_name = "COLSxROWS")]
    pub size: Option<Grid>,
    /// The side of a brick in pixels [default: 25, less for a big maze]
    #[arg(long, value_name = "PX", value_parser = value_parser!(i32).range(1..))]
    pub brick: Option<i32>,
}

#[derive(Args)]
pub struct Draw {
    /// The maze to open, or to start if there is no such file [default: maze.jpg]
    pub file: Option<PathBuf>,
    /// Start from a blank canvas
    #[arg(long)]
    pub new: bool,
    #[command(flatten)]
    pub shape: Shape,
    /// Let --new replace an existing file
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    pub solve: Solve,
    /// Write `column row` for each brick as it turns grey
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
}

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Solve {
    /// A maze, or any picture of one [default: maze.jpg, or else a built-in maze]
    pub file: Option<PathBuf>,
    /// Open no window
    #[arg(long)]
    pub headless: bool,
    /// Show every step and wait this long after it [default: 45, with several steps at once in a big maze]
    #[arg(long, value_name = "MS")]
    pub delay: Option<u32>,
    /// Print the result as JSON, with the route in pixels
    #[arg(long)]
    pub json: bool,
    /// Save the last frame, at the input's size
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Save the walk as a looping GIF
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Leave the route off the last frame
    #[arg(long)]
    pub no_route: bool,
    /// Show the call stack or the queue, and the walker with its probes
    #[arg(long)]
    pub explain: bool,
    /// Start at this pixel
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub start: Option<Pixel>,
    /// End at this pixel
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub end: Option<Pixel>,
    /// Which shade the walls are [default: found by looking]
    #[arg(long)]
    pub walls: Option<Walls>,
}

#[derive(Args)]
pub struct NewFile {
    /// Where to save the maze [default: maze.jpg, or maze.png if the bricks are too small for JPEG]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace an existing file
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Import {
    /// Any picture of a maze
    pub picture: PathBuf,
    /// Which shade the picture's walls are [default: found by looking]
    #[arg(long)]
    pub walls: Option<Walls>,
    #[command(flatten)]
    pub file: NewFile,
}

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    pub shape: Shape,
    /// How to carve the passages
    #[arg(long, value_name = "NAME", default_value = "backtracker")]
    pub algorithm: Generator,
    /// Knock through this share of the inner walls, for alternative routes
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0)]
    pub loops: f64,
    /// The same seed gives the same maze [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The walls' shade. With dark and --brick 1 the exit is at the bottom, where other solvers look for it
    #[arg(long, default_value = "light")]
    pub walls: Walls,
    #[command(flatten)]
    pub file: NewFile,
}
