//! The `maze` command. All of it lives in the library's `cli` module.

fn main() -> std::process::ExitCode {
    opencv_maze::run_command()
}
