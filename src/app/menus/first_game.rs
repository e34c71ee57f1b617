//! The three steps that the first game teaches: play, switch the AI on, and click a move.

use bevy::prelude::*;
use egui::{Align, Align2, Layout, Rect, Stroke, StrokeKind, Ui, vec2};

use crate::app::inspector::Selection;
use crate::app::play::{Assistance, Pause, PlayerSeat};
use crate::app::shared::widgets::{card, strong};
use crate::app::shared::{Screen, UiView, dialog, edit, names, t, tf, theme};
use crate::game::Scoreboard;
use crate::host::storage::{Control, Settings};

const PIECES_TO_PLAY: u64 = 3;
const WIDTH: f32 = 360.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Play,
    SwitchOn,
    Click,
    /// The click has paused the game, and the person must learn how to go on.
    Resume,
}

#[derive(Resource, Default)]
pub(crate) struct Lesson {
    pub(super) is_over: bool,
    step: Option<Step>,
}

impl Lesson {
    fn end(&mut self) {
        *self = Self { is_over: self.is_over || self.step.is_some(), step: None };
    }
}

/// In the game that has just been started, unless it has been given before.
pub(super) fn begin_lesson(world: &mut World) {
    let mut lesson = world.resource_mut::<Lesson>();
    lesson.step = (!lesson.is_over).then_some(Step::Play);
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lesson>()
        .add_systems(Update, follow.run_if(in_state(Screen::Game)))
        .add_systems(OnEnter(Screen::Title), |mut lesson: ResMut<Lesson>| lesson.end());
}

fn follow(
    mut lesson: ResMut<Lesson>,
    (seat, scoreboard): (Res<PlayerSeat>, Res<Scoreboard>),
    (selection, pause): (Res<Selection>, Res<Pause>),
) {
    match lesson.step {
        Some(Step::Play | Step::SwitchOn) if seat.is_ai_on() => lesson.step = Some(Step::Click),
        Some(Step::Play) if scoreboard.pieces >= PIECES_TO_PLAY => {
            lesson.step = Some(Step::SwitchOn)
        }
        Some(Step::Click) if selection.selected.is_some() && pause.is_paused => {
            lesson.step = Some(Step::Resume);
        }
        Some(Step::Resume) if !pause.is_paused => lesson.end(),
        _ => {}
    }
}

/// Beside the thing to use, or else under the board's `area`.
pub(crate) fn show_lesson(ui: &Ui, view: &mut UiView, area: Rect) {
    let step = view.get::<Lesson>().step.filter(|_| view.get::<Assistance>().shows_panel);
    let Some(step) = step else { return };
    let target = match step {
        Step::SwitchOn => view.landmarks.ai_switch,
        Step::Click => view.landmarks.second_move.filter(Rect::is_positive),
        Step::Play | Step::Resume => None,
    };
    let place = match target {
        Some(target) => {
            let ring = Stroke::new(2.0, theme::CHOSEN);
            ui.painter().rect_stroke(target.expand(2.0), 8.0, ring, StrokeKind::Outside);
            dialog::floating("lesson", target.left_bottom() + vec2(0.0, 8.0), Align2::LEFT_TOP)
        }
        None => {
            dialog::floating("lesson", area.center_bottom() + vec2(0.0, 2.0), Align2::CENTER_TOP)
        }
    };
    let frame = card().stroke((1.5, theme::CHOSEN)).inner_margin(10);
    dialog::show_card(ui, place, frame, WIDTH, |ui| show_step(ui, view, step));
}

fn show_step(ui: &mut Ui, view: &mut UiView, step: Step) {
    let keys = &view.get::<Settings>().keys;
    let key = |control| keys.names(control).first().map_or("–".into(), |code| names::key(code));
    let (title, text) = match step {
        Step::Play => {
            let [left, right, turn, drop] =
                [Control::Left, Control::Right, Control::Cw, Control::HardDrop].map(key);
            let text = tf(
                "Move with {0} and {1}, turn with {2}, and drop with {3}.",
                &[&left, &right, &turn, &drop],
            );
            (t("1 of 3: play a few pieces"), text)
        }
        Step::SwitchOn => (
            t("2 of 3: switch the AI on"),
            tf("Click this switch, or press {0}. It takes over your game.", &[&key(Control::Ai)]),
        ),
        Step::Click => (
            t("3 of 3: click a move"),
            t("This list has every move that the AI could make, best first. Click one to ask why not.")
                .into(),
        ),
        Step::Resume => (
            t("That is all there is to it"),
            t("The game waits, and the Why tab has the answer. Click other moves, or Resume.").into(),
        ),
    };
    ui.horizontal(|ui| {
        ui.label(strong(title, 14.0).color(theme::CHOSEN));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let end = ui.button(if step == Step::Resume { t("Done") } else { t("Skip") });
            view.on_click(end, edit(Lesson::end));
            if step == Step::Play {
                let next = edit(|lesson: &mut Lesson| lesson.step = Some(Step::SwitchOn));
                view.on_click(ui.button(t("Next")), next);
            }
        });
    });
    ui.label(text);
}
