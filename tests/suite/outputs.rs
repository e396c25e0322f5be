//! What the solvers write, and that nothing is lost in the writing.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use opencv::prelude::*;

use crate::command::{BEND, folder_with};
use crate::support::{Folder, ROUTE, bgr_at};

/// The delay and the size of each frame.
fn gif_frames(bytes: &[u8]) -> Vec<(u16, (u16, u16))> {
    let decoder = gif::DecodeOptions::new().read_info(bytes).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    decoder.into_iter().map(Result::unwrap).map(|frame| (frame.delay, (frame.width, frame.height))).collect()
}

#[test]
fn the_last_frame_has_the_route_over_the_grey_unless_it_is_left_off() {
    let folder = folder_with(BEND);
    for name in ["out.png", "out.bmp"] {
        for (flag, centre) in [("", ROUTE), ("--no-route", [125; 3])] {
            folder.run(&format!("dfs -o {name} {flag}")).done();
            let frame = folder.image(name);
            assert_eq!((frame.cols(), frame.rows()), (500, 500));
            assert_eq!([(62, 37), (51, 37), (12, 12)].map(|(x, y)| bgr_at(&frame, x, y)), [centre, [125; 3], [255; 3]]);
        }
    }
}

#[test]
fn at_one_pixel_a_brick_the_route_is_exactly_its_bricks_and_the_walls_keep_their_shade() {
    let folder = Folder::new();
    folder.run("generate --size 103x61 --brick 1 --walls dark --loops 5").done();
    let result = folder.run("bfs maze.png -o out.png --json").done().json();
    let (input, frame) = (folder.image("maze.png"), folder.image("out.png"));
    let route: Vec<[i32; 2]> = serde_json::from_value(result["route"].clone()).unwrap();
    for (x, y) in (0..61).flat_map(|y| (0..103).map(move |x| (x, y))) {
        assert_eq!(bgr_at(&frame, x, y) == ROUTE, route.contains(&[x, y]));
        assert_eq!(bgr_at(&frame, x, y) == [0; 3], bgr_at(&input, x, y) == [0; 3]);
    }
}

#[test]
fn the_last_frame_is_saved_with_no_route_too_and_a_race_has_both() {
    let folder = folder_with("##.# ##.# .#.#");
    assert_eq!(folder.run("compare -o out.png").status, 1);
    let frame = folder.image("out.png");
    assert_eq!([62, 570].map(|x| bgr_at(&frame, x, 60)), [[125; 3]; 2]);
}

#[test]
fn a_gif_has_one_brick_a_frame_at_45_ms_and_is_small() {
    let folder = Folder::new();
    folder.run("bfs --gif walk.gif").done();
    let bytes = folder.read("walk.gif");
    let frames = gif_frames(&bytes);
    assert_eq!(frames.len(), 1 + 183 + 1);
    assert!(frames[1..=183].iter().all(|&(_, size)| size == (25, 25)));
    assert_eq!(frames[..4].iter().map(|&(delay, _)| delay).collect::<Vec<_>>(), [4, 5, 4, 5]);
    assert!(bytes.len() < 60_000);
}

#[test]
fn the_gif_of_a_huge_maze_fits_the_screen_and_lasts_no_longer_than_the_articles() {
    let folder = Folder::new();
    folder.run("generate --size 1501x901 --seed 1").done();
    folder.run("compare maze.png --explain --gif race.gif").done();
    let frames = gif_frames(&folder.read("race.gif"));
    let (width, height) = frames[0].1;
    assert!(width <= 1366 && height <= 720, "{width}x{height}");
    assert!((1700..=2050).contains(&frames.iter().map(|&(delay, _)| delay).sum::<u16>()));
}

#[test]
fn no_output_replaces_the_input_however_it_is_named() {
    let folder = folder_with(BEND);
    let before = folder.read("maze.jpg");
    symlink("maze.jpg", folder.path("soft.jpg")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    fs::hard_link(folder.path("maze.jpg"), folder.path("hard.jpg")).unwrap();
    for name in ["maze.jpg", "./here/maze.jpg", "soft.jpg", "hard.jpg"] {
        for command in ["bfs -o", "dfs --trace", "compare --gif", "import maze.jpg --force -o"] {
            folder.run(&format!("{command} {name}")).refused("it is the input");
        }
    }
    folder.run("bfs -o a.png --trace here/a.png").refused("two outputs");
    assert!(folder.read("maze.jpg") == before);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_any_other_is() {
    let folder = folder_with(BEND);
    folder
        .run("bfs --trace t.txt --gif nowhere/a.gif")
        .refused("cannot write nowhere/a.gif: its folder does not exist");
    folder.run("bfs --trace t.txt -o a.xyz").refused(".png");
    folder.run("bfs --trace t.txt --gif .").refused("folder");
    folder.run("draw nowhere/a.jpg").refused("its folder does not exist");
    assert_eq!(folder.names(), ["maze.jpg"]);
}

#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.run("generate --size 301x301 --seed 1").done();
    for (command, name) in [
        ("bfs -o", "a.png"),
        ("bfs -o", "b.jpg"),
        ("bfs --gif", "c.gif"),
        ("bfs --trace", "d.txt"),
        ("generate --size 301x301 --force -o", "e.png"),
    ] {
        folder.write(name, "old");
        folder
            .shell(&format!("trap '' XFSZ; ulimit -f 1; $0 {command} {name}"))
            .refused(&format!("cannot write {name}"));
        assert_eq!(folder.read(name), b"old");
    }
    assert_eq!(folder.names(), ["a.png", "b.jpg", "c.gif", "d.txt", "e.png", "maze.jpg"]);
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    let folder = folder_with(BEND);
    folder.write("real.txt", "old");
    fs::set_permissions(folder.path("real.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", folder.path("link.txt")).unwrap();
    folder.run("bfs --trace link.txt").done();
    assert_eq!(folder.read("real.txt"), b"2 0\n2 2\n2 1\n1 2\n0 2\n");
    assert_eq!(fs::metadata(folder.path("real.txt")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_trace_can_go_to_stdout_wherever_that_leads() {
    let folder = folder_with(BEND);
    let piped = folder.shell("$0 bfs --trace /dev/stdout > out.txt; $0 bfs --trace /dev/stdout").done().stdout;
    assert_eq!(piped, "2 0\n2 2\n2 1\n1 2\n0 2\nBFS: route of 5 bricks, 5 visited\n");
    assert_eq!(folder.read("out.txt"), piped.as_bytes());
}
