//! Runs the real binary in a folder of its own.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use opencv::core::{Mat, Vec3b, Vector};
use opencv::imgcodecs;
use opencv::prelude::*;
use opencv_maze::{Hints, Maze, Puzzle};
use tempfile::TempDir;

pub const MAZE: &str = env!("CARGO_BIN_EXE_maze");
/// The route's colour, in BGR.
pub const ROUTE: [u8; 3] = [30, 30, 230];

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

pub fn encode(image: &Mat, extension: &str, parameters: &[i32]) -> Vec<u8> {
    let mut bytes = Vector::new();
    assert!(imgcodecs::imencode(extension, image, &mut bytes, &Vector::from_slice(parameters)).unwrap());
    bytes.into()
}

pub fn bgr_at(image: &Mat, x: i32, y: i32) -> [u8; 3] {
    image.at_2d::<Vec3b>(y, x).unwrap().0
}

pub struct Folder(TempDir);

pub struct Finished {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Saves `image` as another program would, with no tag.
    pub fn write_image(&self, name: &str, image: &Mat) {
        self.write(name, encode(image, &name[name.rfind('.').unwrap()..], &[]));
    }

    pub fn image(&self, name: &str) -> Mat {
        imgcodecs::imdecode(&Vector::from_slice(&self.read(name)), imgcodecs::IMREAD_COLOR).unwrap()
    }

    pub fn maze(&self, name: &str) -> Maze {
        Puzzle::open(self.path(name), &Hints::default()).unwrap().maze().clone()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    /// `program`, to be run in this folder with no display.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs `maze` with the words of `line`.
    pub fn run(&self, line: &str) -> Finished {
        self.command(MAZE).args(line.split_whitespace()).output().unwrap().into()
    }

    /// Runs a line of shell in which `$0` is `maze`.
    pub fn shell(&self, script: &str) -> Finished {
        self.command("bash").args(["-c", script, MAZE]).output().unwrap().into()
    }
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { status: output.status.code().unwrap_or_else(|| panic!("{}: {stderr}", output.status)), stdout, stderr }
    }
}

impl Finished {
    #[track_caller]
    pub fn done(self) -> Self {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self
    }

    /// Checks for status 2, no result, and a last line that names `cause`, with no noise from a library.
    #[track_caller]
    pub fn refused(&self, cause: &str) {
        assert_eq!((self.status, &*self.stdout), (2, ""), "{}", self.stderr);
        assert!(self.stderr.lines().last().unwrap().contains(cause), "{}", self.stderr);
        assert!(
            self.stderr.lines().all(|line| line.starts_with("maze: ") && !line.contains("OpenCV")),
            "{}",
            self.stderr
        );
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON: {}", self.stderr))
    }
}
