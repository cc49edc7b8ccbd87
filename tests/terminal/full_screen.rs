//! `--tui`, played with keys and the mouse.

use vt100::Color;

use crate::pty::Terminal;

const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";

#[test]
fn a_lost_game_by_arrows_letters_and_mouse_is_explained_and_scored() {
    let mut terminal = Terminal::engine("--size 3 --tui");
    terminal.shows("never loses").shows("start--> (1)");
    terminal.press(UP).press(LEFT).shows("X to move: A1").press("\r");
    terminal.shows("2. O B2").shows("(1) --1--> (2)").shows("state 2 plays 5");
    terminal.press("l ").shows("4. O C1");
    terminal.click("  9  ").shows("O wins with C1 B2 A3").shows("[O]");
    terminal.shows("X lost the game with move 5").shows("O   1  the computer");
    terminal.press("n").shows("O moves first").shows("1. O B2").shows("O   1  the computer");
}

#[test]
fn undo_and_redo_move_the_automaton_too_and_a_hint_moves_the_cursor() {
    let mut terminal = Terminal::engine("--size 3 --tui");
    terminal.shows("X to move").press("1\r").shows("2. O B2");
    terminal.press("u").shows("Back at the start").shows("start--> (1)");
    terminal.press("r").shows("Forward to move 2").shows("(1) --1--> (2)");
    terminal.press(":b2\r").shows("is taken").press(":what\r").shows("'what' is not a move");
    terminal.press("2\r").shows("4. O C1").press("i").shows("blocks a line").shows("X to move: A3");
    terminal.press("?").shows("undo and redo").press("x").shows("X to move");
    terminal.press("g").shows("Give this game up?").press("x").shows("X to move");
    terminal.press("gy").shows("X resigns");
}

#[test]
fn the_tint_shows_each_value_with_colour_and_without() {
    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let arguments = "--size 3 --o human --tui";
        let mut terminal = Terminal::start(env!("CARGO_BIN_EXE_engine"), arguments, no_color);
        terminal.shows("X to move").press("1\r").shows("O to move").press("t");
        // After a corner only the centre holds.
        let (lost, drawn) = (terminal.cell("L6  ").bgcolor(), terminal.cell("D   ").bgcolor());
        assert_eq!(terminal.shows("estimates").screen().contents().matches("  L6").count(), 7);
        assert_eq!((lost != drawn, lost != Color::Default), (is_coloured, is_coloured));
        terminal.press("t").until("no values", |screen| !screen.contents().contains("L6"));
    }
}

#[test]
fn it_answers_keys_while_the_computer_thinks_for_an_hour() {
    let mut terminal = Terminal::engine("--game gomoku --time 3600000 --tui");
    terminal.shows("X to move").press("\r").shows("O is thinking");
    terminal.press("l\r").shows("it is O's turn");
    terminal.press("u").shows("Back at the start").press("\r").shows("O is thinking");
    assert_eq!(terminal.press("q").exit_code(), 0);
}

#[test]
fn it_survives_any_size_and_scrolls_a_large_board() {
    let mut terminal = Terminal::engine("--size 100 --o human --tui");
    terminal.shows("of 100x100").press(":view cv100\r").shows("to CV100 of").press("\r");
    terminal.shows("1. X CV100");
    for (columns, rows) in [(2, 2), (9, 3), (57, 6), (20, 50)] {
        terminal.resize(columns, rows).press("t?x:a\x7f\rkh");
    }
    terminal.resize(400, 120).shows("O to move: CR96");
    terminal.until("the whole board", |screen| !screen.contents().contains("Showing"));
    terminal.resize(80, 24).shows("Showing").press(&"HK".repeat(20)).shows("Showing A1 to");
}

#[test]
fn a_game_is_saved_and_is_not_left_by_one_stray_key() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.txt").display().to_string();
    let mut terminal = Terminal::engine("--size 3 --tui");
    terminal.shows("X to move").press("1\r").shows("2. O B2").press("q").shows("unfinished?");
    terminal.press("x").shows("X to move").press(&format!("s{file}\r")).shows("Saved to");
    assert_eq!(terminal.press("qy").exit_code(), 0);
    Terminal::engine(&format!("--tui --load '{file}'")).shows("2. O B2").shows("Resumed");
}

#[test]
fn a_nested_game_leads_the_cursor_to_the_right_board() {
    let mut terminal = Terminal::engine("--game ultimate --o human --tui");
    terminal.shows("X to move").press(":d4\r").shows("O to move, in the top left").shows(": B2");
    terminal.press(":i9\r").shows("wrong board").press(":c3\r").shows("2. O C3");
}

#[test]
fn two_computers_play_by_themselves() {
    Terminal::engine("--size 3 --opponent watch --delay 1 --tui").shows("=   1  drawn");
}

#[test]
fn a_typed_coordinate_plays_its_cell_even_where_the_letter_is_a_key() {
    let mut terminal = Terminal::engine("--game gomoku --o human --tui");
    terminal.shows("X to move").press("c3\rh9\rG7\ri12\r5\r");
    terminal.shows("1. X C3").shows("2. O H9").shows("3. X G7").shows("4. O I12").shows("5. X E1");
}

#[test]
fn the_panel_gives_way_to_the_board() {
    let mut terminal = Terminal::engine("--game gomoku --o human --tui");
    terminal.shows("Score").resize(56, 24).shows("N  O");
    terminal.until("no panel", |screen| !screen.contents().contains("Score"));
}

#[test]
fn a_lost_game_is_stepped_through_with_a_graph() {
    let mut terminal = Terminal::engine("--size 3 --tui");
    terminal.shows("X to move").press("1\r").shows("2. O B2").press("2\r").shows("4. O C1");
    terminal.press("4\r").shows("v reviews").press("v").shows("move 5 of 6");
    terminal.shows("did not block A3").shows("██████").shows("??");
    terminal.press(LEFT).shows("move 4 of 6").shows("threw nothing away");
    terminal.resize(9, 3).press("lh").resize(100, 30).press("n").shows("move 5 of 6");
    terminal.press("q").shows("n plays again");
}

#[test]
fn layers_stand_side_by_side_and_the_mark_that_goes_next_is_dimmed() {
    let mut terminal = Terminal::engine("--size 3x3x3 --o human --tui");
    terminal.shows("X to move").press("1\r").shows("O to move").press("lll").shows("O to move: D1");
    terminal.press("\r").shows("2. O D1").click("27").shows("3. X I3");

    let mut terminal = Terminal::engine("--marks 3 --size 3 --o human --tui");
    terminal.shows("X to move").press("1\r2\r3\r5\r8\r7\r").shows("6. O A3");
    assert!(terminal.cell("x   ").dim());
}

#[test]
fn a_move_that_is_tried_loses_nothing() {
    let mut terminal = Terminal::engine("--size 3 --tui");
    terminal.shows("X to move").press("1\r").shows("2. O B2").press("2\r").shows("4. O C1");
    terminal.press("v").shows("Review: move 4 of 4").press(LEFT).shows("Review: move 3 of 4");
    terminal.press("\r").shows("Back to move 2. The game is kept.");
    terminal.press("4\r").shows("4. O A3").shows("Variations").shows("3. B1 C1");
    terminal.press("w").shows("In another variation").shows("4. O C1").shows("3. A2 A3");
}
