//! Writes the folder of the linked OpenCV into the binary's run-time search path,
//! so that one outside the system's folders is found with no `LD_LIBRARY_PATH`.

use std::env;
use std::path::PathBuf;

fn main() {
    for name in ["OPENCV_LINK_PATHS", "OPENCV_PKGCONFIG_NAME", "PKG_CONFIG_PATH"] {
        println!("cargo::rerun-if-env-changed={name}");
    }
    if env::var_os("CARGO_CFG_UNIX").is_none() {
        return;
    }
    for folder in library_folders() {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{}", folder.display());
    }
}

/// Asks the same two sources as the `opencv` crate. A leading `+` adds to what pkg-config finds.
fn library_folders() -> Vec<PathBuf> {
    let given = env::var("OPENCV_LINK_PATHS").unwrap_or_default();
    let paths = given.trim_start_matches('+').split(',').map(str::trim);
    let mut folders: Vec<PathBuf> = paths.filter(|path| !path.is_empty()).map(PathBuf::from).collect();
    if folders.is_empty() || given.starts_with('+') {
        let name = env::var("OPENCV_PKGCONFIG_NAME").ok();
        let mut names = name.as_deref().into_iter().chain(["opencv5", "opencv4"]);
        let mut config = pkg_config::Config::new();
        // The system's own folders need no entry, and one would slow the search for every library.
        config.cargo_metadata(false).print_system_libs(false);
        folders.extend(names.find_map(|name| config.probe(name).ok()).into_iter().flat_map(|found| found.link_paths));
    }
    folders
}
