//! The small board on the settings page, on which to try one's handling and keys.

use bevy::prelude::*;
use bevy::window::WindowFocused;
use egui::{Align2, Color32, Painter, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::app::shared::mini_board::{MiniBoard, paint_piece};
use crate::app::shared::widgets::{Pen, dim, primary, strong};
use crate::app::shared::{BeforeTicks, KeyFocus, Request, Screen, UiView, go_back, t, theme};
use crate::game::handling::ButtonEvent;
use crate::game::{Game, Setup};
use crate::host::storage::{Control, Settings};
use crate::player::{self, Driver, Person, Seat, Side};
use crate::rules::{Cell, Rules};

pub(super) const WIDTH: f32 = 150.0;
/// The board, and the rows in which a piece comes in.
const ROWS: i8 = 22;

/// A game of its own, played through the same seat and tick as the real one.
#[derive(Resource)]
pub(crate) struct TrialBoard {
    pub game: Game,
    /// Present while the board has the keys, which are otherwise the menu's.
    sitting: Option<(Seat, Person)>,
}

pub(super) fn plugin(app: &mut App) {
    let game = Game::new(Setup::new(Rules { preview: 1, ..Rules::modern() }, 0));
    let leave = |mut trial: ResMut<TrialBoard>| trial.sitting = None;
    app.insert_resource(TrialBoard { game, sitting: None })
        .add_systems(RunFixedMainLoop, begin_frame.in_set(BeforeTicks::Settle))
        .add_systems(FixedUpdate, tick)
        .add_systems(OnExit(Screen::Settings), leave);
}

impl TrialBoard {
    pub fn has_keys(&self) -> bool {
        self.sitting.is_some()
    }

    fn clear(&mut self) {
        self.game = Game::new(Setup { game: self.game.setup.game + 1, ..self.game.setup.clone() });
    }
}

fn begin_frame(
    settings: Res<Settings>,
    focus: Res<KeyFocus>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut trial: ResMut<TrialBoard>,
) {
    if focus_changes.read().last().is_some_and(|change| !change.focused) {
        trial.sitting = None;
    }
    let Some((_, person)) = &mut trial.sitting else { return };
    person.handling = settings.handling;
    person.begin_frame();
    // A key that is bound anew while it is down would never be seen to come up.
    if focus.rebinding.is_some() {
        person.release_all();
    }
}

fn tick(mut trial: ResMut<TrialBoard>) {
    let TrialBoard { game, sitting: Some((seat, person)) } = &mut *trial else { return };
    let _ = player::tick(&mut [Side { game: game.play(), seat, driver: Driver::Keys(person) }]);
    if game.scoreboard.ending.is_some() {
        trial.clear();
    }
}

fn toggle_trial(world: &mut World) {
    let is_in_settings = Screen::of(world) == Screen::Settings;
    let mut trial = world.resource_mut::<TrialBoard>();
    trial.sitting = (is_in_settings && !trial.has_keys()).then(default);
}

pub(crate) fn steer_trial(event: ButtonEvent) -> impl Request {
    move |world: &mut World| {
        if let Some((_, person)) = &mut world.resource_mut::<TrialBoard>().sitting {
            person.add(event);
        }
    }
}

/// A key or button pressed on any screen but the game's.
pub(crate) fn press_on_page(control: Option<Control>, is_back: bool) -> impl Request {
    move |world: &mut World| {
        if !world.resource::<TrialBoard>().has_keys() {
            is_back.then_some(go_back).carry_out(world);
        } else if let Some(button) = control.and_then(Control::button) {
            steer_trial(ButtonEvent::Press(button)).carry_out(world);
        } else if is_back || control == Some(Control::Pause) {
            toggle_trial(world);
        } else if control == Some(Control::Restart) {
            world.resource_mut::<TrialBoard>().clear();
        }
    }
}

pub(super) fn show_trial_board(ui: &mut Ui, view: &mut UiView) {
    let trial = view.get::<TrialBoard>();
    view.menu_has_keys &= !trial.has_keys();
    ui.label(strong(t("Test board"), 15.0));
    let (boxes, _) = ui.allocate_exact_size(vec2(WIDTH, 40.0), Sense::hover());
    paint_hold_and_next(ui.painter(), boxes, &trial.game, view.colour_blind());
    let (rect, board) = ui.allocate_exact_size(vec2(WIDTH, 15.0 * f32::from(ROWS)), Sense::CLICK);
    paint_board(ui.painter(), rect, trial, view.get());
    let (button, help) = if trial.has_keys() {
        (egui::Button::new(t("Done")), t("Play with your keys. Esc gives them back to the menu."))
    } else {
        (primary(t("Try it")), t("Feel your handling and keys as you change them."))
    };
    if ui.add_sized([WIDTH, 26.0], button).clicked() || (board.clicked() && !trial.has_keys()) {
        view.ask(toggle_trial);
    }
    ui.label(dim(help));
}

fn paint_board(painter: &Painter, within: egui::Rect, trial: &TrialBoard, settings: &Settings) {
    let Game { board, active, .. } = &trial.game;
    let colour = |cell| theme::cell_colour(cell, settings.colour_blind);
    let piece = active.0.map(|falling| falling.placement);
    let ghost = if settings.ghost { piece.map(|piece| board.bits().dropped(piece)) } else { None };
    let mini = MiniBoard::around(painter, within, board.bits(), ROWS, &[]);
    let brightness = if trial.has_keys() { 1.0 } else { 0.5 };
    mini.paint_cells(painter, |x, y| {
        let falling = [(piece, 1.0), (ghost, 0.3)].into_iter().find_map(|(placement, strength)| {
            let placement = placement.filter(|it| it.cells().contains(&(x, y)))?;
            Some(colour(Cell::Piece(placement.piece)).gamma_multiply(strength))
        });
        let shown: Color32 = match board.get(x as usize, y as usize) {
            Cell::Empty => falling.unwrap_or(theme::GRID.gamma_multiply(0.6)),
            cell => colour(cell),
        };
        Some(shown.gamma_multiply(brightness))
    });
    let edge = if trial.has_keys() { theme::BETTER } else { theme::WALL };
    painter.rect_stroke(mini.rect, 2.0, Stroke::new(1.5, edge), StrokeKind::Outside);
}

fn paint_hold_and_next(painter: &Painter, within: egui::Rect, game: &Game, colour_blind: bool) {
    const CELL: f32 = 9.0;
    let boxes =
        [(0.25, t("HOLD"), game.queue.held), (0.75, t("NEXT"), game.queue.previews().next())];
    for (across, caption, piece) in boxes {
        let top = within.lerp_inside([across, 0.0]);
        Pen::bold(10.0, theme::DIM).write(painter, top, Align2::CENTER_TOP, caption);
        let Some(piece) = piece else { continue };
        paint_piece(painter, top + vec2(0.0, 26.0), CELL, piece, colour_blind);
    }
}
