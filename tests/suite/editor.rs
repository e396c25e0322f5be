//! `maze draw`, with a real mouse and keyboard.

use std::fs;

use opencv_maze::{Brick, Tile};

use crate::command::{BEND, folder_with};
use crate::desktop::{Desktop, until};
use crate::support::Folder;

const LEFT: u8 = 1;
const MIDDLE: u8 = 2;
const RIGHT: u8 = 3;

#[test]
fn a_maze_is_painted_by_clicks_saved_with_esc_and_solved_by_both_searches() {
    let (desktop, folder) = (Desktop::new(), Folder::new());
    let editor = desktop.start(&folder, "draw");
    let canvas = desktop.window("迷宫地图 · no entrance");
    desktop.shows(canvas, "#### #### ####");
    assert_eq!((canvas.width, canvas.height, desktop.window_count()), (500, 500, 1));
    let clicks = [
        (RIGHT, 2, 0),
        (RIGHT, 2, 1),
        (RIGHT, 2, 2),
        (RIGHT, 1, 2),
        (RIGHT, 0, 2),
        (RIGHT, 3, 1),
        (LEFT, 3, 1),
        (MIDDLE, 3, 2),
    ];
    for (button, col, row) in clicks {
        desktop.drag(canvas, button, &[(col * 25 + 3, row * 25 + 20)]);
    }
    desktop.shows(canvas, "##.# ##.# ...o");
    desktop.keys(desktop.window("solvable in 5 bricks"), "Escape");
    assert!(editor.finish().done().stderr.contains("saved maze.jpg"));

    for (search, leave) in [("dfs", "Escape"), ("bfs", "q")] {
        let mut player = desktop.start(&folder, search);
        assert_eq!(player.first_line(), format!("{}: route of 5 bricks, 5 visited", search.to_uppercase()));
        let (map, walk) = (desktop.window("迷宫地图"), desktop.window("迷宫游戏 · step 5/5 · done"));
        assert!(map.left + map.width <= walk.left && map.top == walk.top, "{map:?} {walk:?}");
        desktop.shows(map, "##.# ##.# ...o");
        desktop.shows(walk, "##*# ##*# ***o");
        desktop.keys(walk, leave);
        assert_eq!(player.finish().done().stdout, "");
    }
}

#[test]
fn a_fast_drag_has_no_holes_and_is_undone_and_redone_whole() {
    let (desktop, folder) = (Desktop::new(), Folder::new());
    let editor = desktop.start(&folder, "draw");
    let canvas = desktop.window("no entrance");
    desktop.drag(canvas, RIGHT, &[(37, 5), (37, 62), (900, 62)]);
    desktop.window("solvable in 21 bricks");
    desktop.drag(canvas, MIDDLE, &[(87, 62), (112, 62)]);
    desktop.shows(canvas, "#.#### #.#### #..oo.");
    desktop.window("no route");
    desktop.keys(canvas, "z z");
    desktop.shows(canvas, "###### ###### ######");
    desktop.keys(canvas, "y g");
    desktop.shows(canvas, "#.#### #.#### #.....");
    until("the grid shows", || (desktop.bgr_at(canvas, 300, 310)? == [180; 3]).then_some(()));
    desktop.keys(canvas, "Escape");
    editor.finish().done();
    assert!(crate::support::bgr_at(&folder.image("maze.jpg"), 300, 310)[0] > 250, "the grid was saved");
    assert_eq!(folder.run("bfs --json").json()["length"], 21);
}

#[test]
fn a_reopened_maze_is_played_and_left_untouched() {
    let (desktop, folder) = (Desktop::new(), folder_with(BEND));
    let before = folder.read("maze.jpg");
    let editor = desktop.start(&folder, "draw");
    let canvas = desktop.window("solvable in 5 bricks");
    for (key, title) in [("d", "DFS route 5"), ("b", "BFS route 5")] {
        desktop.keys(canvas, key);
        desktop.shows(desktop.window(title), "##*# ##*# ***#");
        desktop.drag(canvas, RIGHT, &[(5, 5)]);
        desktop.keys(canvas, "Escape");
        desktop.shows(desktop.window("solvable in 5 bricks"), BEND);
    }
    desktop.keys(canvas, "Escape");
    editor.finish().done();
    assert!(folder.read("maze.jpg") == before);
}

#[test]
fn the_drawing_survives_every_way_of_leaving() {
    let (desktop, folder) = (Desktop::new(), folder_with(BEND));
    let ways = ["X", "INT", "TERM", "HUP"].into_iter().flat_map(|way| [(way, false), (way, true)]);
    for (col, (way, is_playing)) in (5..).zip(ways) {
        let mut editor = desktop.start(&folder, "draw");
        let canvas = desktop.window("solvable");
        desktop.drag(canvas, MIDDLE, &[(col * 25, 260)]);
        until("the brick is laid", || (desktop.bgr_at(canvas, col * 25, 260)? == [125; 3]).then_some(()));
        if is_playing {
            desktop.keys(canvas, "d");
            desktop.window("DFS");
        }
        if way == "X" {
            desktop.close(canvas);
        } else {
            editor.signal(way);
        }
        editor.finish().done();
        assert_eq!(folder.maze("maze.jpg").tile(Brick { col, row: 10 }), Tile::Grey, "{way}");
        until("the window is gone", || (desktop.window_count() == 0).then_some(()));
    }
}

#[test]
fn when_a_save_fails_the_editor_says_why_and_stays_open() {
    let (desktop, folder) = (Desktop::new(), Folder::new());
    fs::create_dir(folder.path("stick")).unwrap();
    let editor = desktop.start(&folder, "draw stick/a.png");
    let canvas = desktop.window("no entrance");
    desktop.drag(canvas, RIGHT, &[(37, 5), (37, 37)]);
    desktop.window("no exit");
    fs::remove_dir(folder.path("stick")).unwrap();
    desktop.close(canvas);

    let canvas = desktop.window("NOT SAVED: No such file");
    desktop.shows(canvas, "#.# #.#");
    desktop.drag(desktop.window("NOT SAVED"), RIGHT, &[(5, 37)]);
    desktop.window("solvable");
    fs::create_dir(folder.path("stick")).unwrap();
    desktop.keys(canvas, "Escape");
    assert!(editor.finish().done().stderr.contains("cannot write stick/a.png"));
    assert_eq!(folder.run("bfs stick/a.png --json").json()["length"], 3);
}
