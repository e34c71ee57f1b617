//! The small game that plays itself beside the title menu.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::{
    App, IntoScheduleConfigs, Real, Res, ResMut, Resource, Time, Update, World, in_state,
};
use egui::text::LayoutJob;
use egui::{Align, Rect, Ui, vec2};

use crate::ai::explain::plan;
use crate::ai::{Analysis, Situation, presets};
use crate::app::shared::mini_board::MiniBoard;
use crate::app::shared::{Screen, UiView, language, tf, theme};
use crate::game::{Game, Setup};
use crate::host::storage::Settings;
use crate::rules::{Cell, Rules};

/// Long enough to read its sentence.
const TIME_A_PIECE: Duration = Duration::from_millis(2500);

#[derive(Resource)]
pub(crate) struct Demo {
    game: Game,
    analysis: Option<Analysis>,
    shown_for: Duration,
}

pub(super) fn plugin(app: &mut App) {
    // The picture has no box for a held piece.
    let setup = Setup::new(Rules { hold: false, ..Rules::modern() }, 5);
    let mut demo = Demo { game: Game::new(setup), analysis: None, shown_for: Duration::ZERO };
    (0..15).for_each(|_| demo.play_one());
    app.insert_resource(demo).add_systems(Update, advance.run_if(in_state(Screen::Title)));
}

fn advance(time: Res<Time<Real>>, settings: Res<Settings>, mut demo: ResMut<Demo>) {
    demo.shown_for += time.delta();
    // The frame that is woken for it may come a little early.
    if demo.shown_for > TIME_A_PIECE.mul_f32(0.8) && !settings.reduced_motion {
        demo.play_one();
    }
}

impl Demo {
    /// How often it needs a frame, if it is playing.
    pub fn pace(world: &World) -> Option<Duration> {
        let is_playing =
            Screen::of(world) == Screen::Title && !world.resource::<Settings>().reduced_motion;
        is_playing.then_some(TIME_A_PIECE)
    }

    fn play_one(&mut self) {
        if let Some(best) = self.analysis.as_ref().and_then(Analysis::best) {
            self.game.play().place(best.played);
        }
        if self.game.scoreboard.ending.is_some() {
            self.game =
                Game::new(Setup { game: self.game.setup.game + 1, ..self.game.setup.clone() });
        }
        let analyse = |now| Analysis::new(now, Arc::new(presets::plain()));
        self.analysis = Situation::of(self.game.view()).map(analyse);
        self.shown_for = Duration::ZERO;
    }

    pub fn show(&self, ui: &Ui, view: &UiView, area: Rect) {
        let painter = ui.painter();
        let board = &self.game.board;
        let room = area.with_max_y(area.bottom() - 48.0);
        let mini = MiniBoard::around(painter, room, board.bits(), 20, &[]);
        mini.paint_cells(painter, |x, y| {
            let cell = board.get(x as usize, y as usize);
            (cell != Cell::Empty)
                .then(|| theme::cell_colour(cell, view.colour_blind()).gamma_multiply(0.8))
        });
        let Some((analysis, best)) = self.analysis.as_ref().and_then(|it| Some((it, it.best()?)))
        else {
            return;
        };
        mini.outline(painter, best.played.placement, (2.0, theme::CHOSEN));
        let sentence = tf("The AI: {0}", &[&plan(analysis, best, language())]);
        let mut text =
            LayoutJob::simple(sentence, theme::regular(13.0), theme::CHOSEN, area.width());
        text.halign = Align::Center;
        painter.galley(
            room.center_bottom() + vec2(0.0, 8.0),
            painter.layout_job(text),
            theme::CHOSEN,
        );
    }
}
