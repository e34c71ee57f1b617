//! Everything that keys and clicks can ask for, carried out in the order asked.

use std::path::PathBuf;

use bevy::prelude::*;

use super::exit::Exit;
use super::hands::Hands;
use super::history::History;
use super::inspector::Inspector;
use super::keys::{Device, KeyFocus};
use super::notices::Notices;
use super::planner::Planner;
use super::rival::{Adviser, Rival};
use super::schedule::BeforeTicks;
use super::session::{Driver, Screen, Session, Step};
use super::{archive, coach, positions, travel, viewer};
use crate::ai::Weights;
use crate::game::handling::{Button, ButtonEvent};
use crate::game::{Input, Mode, Scoreboard, Setup};
use crate::position::Position;
use crate::rules::Move;
use crate::storage::{Action as Control, Settings};

pub(super) enum Action {
    Button(ButtonEvent),
    LoseFocus,
    ToggleAi,
    TogglePanel,
    /// With the panel open a pause is for looking around, and brings no menu unless asked to.
    TogglePause {
        menu: bool,
    },
    Pause,
    Hint,
    SetPace(f64),

    StartFromMenu(Mode, Driver),
    /// A preset by its name, under classic rules.
    WatchClassic(&'static str),
    StartFromPanel(Box<Setup>),
    Restart,
    Step(Step),
    GoTo(usize),
    Undo,
    Redo,

    Select(Option<Move>),
    StepThroughRows(isize),
    PlaySelected,
    LoadWeights(Weights),
    EditWeights(Weights),
    LeaveThePast,
    LoadWeightsFile(PathBuf),
    SaveWeights(PathBuf),
    Consult(Option<Adviser>),
    RunUntilDisagreement,

    Edit {
        position: Box<Position>,
        continues: bool,
    },
    Paste(String),
    OpenFile(PathBuf),
    TurnToPage(usize),

    OpenReplay(PathBuf),
    TakeOver,
    Review,
    /// Each with the rank of one of the review's costliest moves.
    Retry(usize),
    Inspect(usize),

    Show(Screen),
    Back,
    ChangeSettings(Box<Settings>),
    SaveSettings,
    Rebind(Control, Device),
    Tell(&'static str),
    Quit,
}

#[derive(Resource, Default)]
pub(super) struct Actions(pub Vec<Action>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Actions>()
        .add_systems(RunFixedMainLoop, carry_out_all.in_set(BeforeTicks::Act));
}

fn carry_out_all(world: &mut World) {
    archive::speak(world.resource());
    for action in std::mem::take(&mut world.resource_mut::<Actions>().0) {
        carry_out(world, action);
        if !world.resource::<Session>().takes_buttons() {
            world.resource_mut::<Hands>().release_all();
        }
    }
}

fn carry_out(world: &mut World, action: Action) {
    let history = world.resource::<History>();
    let (cursor, moments) = (history.cursor(), history.len());
    let is_over = world.resource::<Scoreboard>().ending.is_some();
    let mut session = world.resource_mut::<Session>();
    match action {
        Action::Button(event) => press(world, event),
        Action::LoseFocus if session.takes_buttons() && !is_over => {
            session.pause();
            session.pause_menu = !session.panel;
        }
        Action::LoseFocus => {}
        Action::ToggleAi => toggle_ai(world),
        Action::TogglePanel => {
            session.panel = !session.panel;
            session.assisted |= session.panel && !is_over && session.driver != Driver::Replay;
            session.pause_menu = false;
        }
        Action::TogglePause { .. } if session.paused => session.resume(),
        Action::TogglePause { menu } => {
            session.pause();
            session.pause_menu = (menu || !session.panel) && !is_over;
        }
        Action::Pause => session.pause(),
        Action::Hint => {
            session.hint = !session.hint && !is_over;
            session.assisted |= session.hint && session.driver != Driver::Replay;
        }
        Action::SetPace(pace) => (session.pace, session.paces_replay) = (pace, true),

        Action::StartFromMenu(mode, driver) => travel::start_from_menu(world, mode, driver),
        Action::WatchClassic(preset) => travel::watch_classic(world, preset),
        Action::StartFromPanel(setup) => travel::start_from_panel(world, *setup),
        Action::Restart => travel::restart(world),
        Action::Step(step) => {
            session.pause();
            (session.step, session.pause_menu, session.countdown) =
                (Some(step).filter(|_| !is_over), false, 0.0);
        }
        Action::GoTo(index) => travel::go_to(world, index),
        Action::Undo => travel::go_to(world, cursor.saturating_sub(1)),
        Action::Redo if cursor + 1 < moments => travel::go_to(world, cursor + 1),
        Action::Redo => {}

        Action::Select(played) => {
            session.pause();
            world.resource_mut::<Inspector>().select(played);
        }
        Action::StepThroughRows(by) if session.panel => {
            session.pause();
            world.resource_mut::<Inspector>().step_through_rows(by);
        }
        Action::StepThroughRows(_) => {}
        Action::PlaySelected => play_selected(world),
        Action::LoadWeights(weights) => world.resource_mut::<Planner>().load_weights(weights),
        Action::EditWeights(weights) => world.resource_mut::<Planner>().edit_weights(weights),
        Action::LeaveThePast => world.resource_mut::<Planner>().leave_the_past(),
        Action::LoadWeightsFile(path) => positions::load_weights(world, &path),
        Action::SaveWeights(path) => positions::save_weights(world, &path),
        Action::Consult(adviser) => world.insert_resource(Rival::new(adviser)),
        Action::RunUntilDisagreement => {
            if session.driver != Driver::Ai {
                toggle_ai(world);
            }
            world.resource_mut::<Session>().resume();
            world.resource_mut::<Rival>().watch();
        }

        Action::Edit { position, continues } => positions::edit(world, &position, continues),
        Action::Paste(text) => positions::paste(world, &text),
        Action::OpenFile(path) => positions::open_file(world, &path),
        Action::TurnToPage(index) => positions::turn_to_page(world, index),

        Action::OpenReplay(path) => viewer::open_file(world, &path),
        Action::TakeOver => viewer::take_over(world),
        Action::Review => coach::review(world),
        Action::Retry(number) => coach::retry(world, number),
        Action::Inspect(number) => coach::inspect(world, number),

        Action::Show(screen) => show(world, screen),
        Action::Back => {
            let screen = match session.screen {
                Screen::Settings => session.previous_screen,
                Screen::Review => Screen::Game,
                _ => Screen::Title,
            };
            show(world, screen);
        }
        Action::ChangeSettings(settings) => world.insert_resource(*settings),
        Action::SaveSettings => archive::save_settings(world),
        Action::Rebind(control, device) => {
            world.resource_mut::<KeyFocus>().rebinding = Some((control, device))
        }
        Action::Tell(text) => world.resource_mut::<Notices>().tell(text),
        Action::Quit => world.resource_mut::<Exit>().ask(),
    }
}

fn press(world: &mut World, event: ButtonEvent) {
    let mut session = world.resource_mut::<Session>();
    if session.takes_buttons() {
        session.presses +=
            u64::from(matches!(event, ButtonEvent::Press(_)) && session.countdown == 0.0);
        return world.resource_mut::<Hands>().events.push(event);
    }
    let (ButtonEvent::Press(button), true) =
        (event, session.is_inspecting() && session.step.is_none())
    else {
        return;
    };
    let input = match button {
        Button::Left => Input::Left,
        Button::Right => Input::Right,
        Button::SoftDrop => Input::SoftDrop,
        Button::Once(input) => input,
    };
    if let Some(plan) = world.resource::<Planner>().current().cloned() {
        let mut inspector = world.resource_mut::<Inspector>();
        if input != Input::HardDrop || inspector.selected.is_none() {
            inspector.steer_probe(&plan, input);
        } else {
            play_selected(world);
        }
    }
}

fn toggle_ai(world: &mut World) {
    let was = world.resource::<Session>().driver;
    if was == Driver::Replay {
        return viewer::take_over(world);
    }
    let mut session = world.resource_mut::<Session>();
    session.driver = if was == Driver::Ai { Driver::Person } else { Driver::Ai };
    if session.driver == Driver::Ai {
        session.countdown = 0.0;
        session.resume();
    }
}

fn play_selected(world: &mut World) {
    let inspecting = world.resource::<Session>().is_inspecting()
        && world.resource::<Planner>().current().is_some();
    let Some(played) = world.resource::<Inspector>().selected.filter(|_| inspecting) else {
        return;
    };
    if world.resource::<Session>().driver == Driver::Replay {
        viewer::take_over(world);
    }
    world.resource_mut::<Planner>().overrule(played);
    carry_out(world, Action::Step(Step::Piece));
}

fn show(world: &mut World, screen: Screen) {
    archive::save_settings(world);
    world.resource_mut::<KeyFocus>().rebinding = None;
    if matches!(screen, Screen::Title | Screen::Replays) {
        archive::list_games(world);
    }
    let is_over = world.resource::<Scoreboard>().ending.is_some();
    let mut session = world.resource_mut::<Session>();
    (session.previous_screen, session.screen) = (session.screen, screen);
    session.pause();
    session.pause_menu = !session.panel && !is_over;
}
