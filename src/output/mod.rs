//! Everything that is written: pictures, GIFs, mazes and reports.

mod destination;
mod format;
mod gif;
mod maze_file;
mod palette;
mod png;
pub mod report;
pub mod still;

pub use self::destination::Destination;
pub use self::format::Format;
pub use self::gif::Gif;
pub use self::maze_file::MazeFile;
