use std::collections::VecDeque;

use crate::game::handling::ButtonEvent::{Press, Release};
use crate::game::handling::{Button, ButtonEvent, Controller, Handling};
use crate::game::{Gravity, Input};

/// The tick of each `wanted` input over 40 ticks.
fn ticks_of(wanted: Input, handling: Handling, script: &[(u32, ButtonEvent)]) -> Vec<u32> {
    let mut controller = Controller::default();
    let mut ticks = Vec::new();
    for tick in 0..40 {
        let mut inputs = VecDeque::new();
        let events = script.iter().filter(|entry| entry.0 == tick).map(|entry| entry.1);
        controller.begin_frame();
        controller.tick(&handling, Some(Gravity::at_level(1)), events, &mut inputs);
        ticks.extend(inputs.into_iter().filter(|&input| input == wanted).map(|_| tick));
    }
    ticks
}

fn timed(repeat_delay_ms: u32, repeat_rate_ms: u32) -> Handling {
    Handling { repeat_delay_ms, repeat_rate_ms, ..Handling::default() }
}

#[test]
fn auto_repeat_follows_the_settings_in_ticks() {
    let held_until = |end, handling| {
        ticks_of(Input::Left, handling, &[(0, Press(Button::Left)), (end, Release(Button::Left))])
    };
    assert_eq!(held_until(0, Handling::default()), [0]);
    assert_eq!(held_until(17, Handling::default()), [0, 10, 12, 14, 16]);
    assert_eq!(held_until(10, timed(100, 17)), [0, 6, 7, 8, 9]);
    assert_eq!(held_until(31, timed(300, 100)), [0, 18, 24, 30]);
    assert_eq!(held_until(13, timed(100, 25)), [0, 6, 8, 9, 11, 12]);
    assert_eq!(held_until(6, timed(83, 0)), [&[0][..], &[5; 16]].concat());
}

#[test]
fn the_last_direction_pressed_wins_and_the_other_resumes() {
    let script = [
        (0, Press(Button::Left)),
        (13, Press(Button::Right)),
        (16, Release(Button::Right)),
        (29, Release(Button::Left)),
    ];
    assert_eq!(ticks_of(Input::Right, Handling::default(), &script), [13]);
    assert_eq!(ticks_of(Input::Left, Handling::default(), &script), [0, 10, 12, 26, 28]);
    let keeping = Handling { keep_charge: true, ..Handling::default() };
    assert_eq!(ticks_of(Input::Left, keeping, &script), [0, 10, 12, 16, 18, 20, 22, 24, 26, 28]);
}

#[test]
fn soft_drop_is_a_multiple_of_gravity_or_instant() {
    let script = [(0, Press(Button::SoftDrop)), (10, Release(Button::SoftDrop))];
    assert_eq!(ticks_of(Input::Down, Handling::default(), &script), [0, 2, 5, 8]);
    let instant = Handling { soft_drop_factor: 0, ..Handling::default() };
    assert_eq!(ticks_of(Input::SoftDrop, instant, &script).first(), Some(&0));
}

#[test]
fn a_hard_drop_just_after_a_piece_locked_by_itself_is_ignored() {
    let drops_after = |waited: usize| {
        let (mut controller, mut inputs) = (Controller::default(), VecDeque::new());
        controller.piece_locked_by_itself();
        for events in
            std::iter::repeat_n(None, waited).chain([Some(Press(Button::Once(Input::HardDrop)))])
        {
            controller.tick(&Handling::default(), None, events, &mut inputs);
        }
        inputs.len()
    };
    assert_eq!([drops_after(0), drops_after(7), drops_after(8)], [0, 0, 1]);
}
