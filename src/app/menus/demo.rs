//! The small game that plays itself beside the title menu.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::{
    App, IntoScheduleConfigs, Real, Res, ResMut, Resource, Time, Update, World, in_state,
};
use egui::{Align2, Rect, Ui};

use crate::ai::{Analysis, Situation, presets};
use crate::app::shared::mini_board::MiniBoard;
use crate::app::shared::widgets::Pen;
use crate::app::shared::{Screen, UiView, t, theme};
use crate::game::{Game, Mode, Setup};
use crate::host::storage::Settings;
use crate::rules::{Cell, Move, Rules};

/// Each piece wakes the window from its rest.
const TIME_A_PIECE: Duration = Duration::from_millis(800);

#[derive(Resource)]
pub(crate) struct Demo {
    game: Game,
    /// Best first.
    moves: Vec<Move>,
    shown_for: Duration,
}

pub(super) fn plugin(app: &mut App) {
    // Some garbage gives the AI something to work on.
    let setup =
        Setup { mode: Mode::Dig, ..Setup::new(Rules { hold: false, ..Rules::modern() }, 3) };
    let mut demo = Demo { game: Game::new(setup), moves: Vec::new(), shown_for: Duration::ZERO };
    (0..24).for_each(|_| demo.play_one());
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
        if let Some(&best) = self.moves.first() {
            self.game.play().place(best);
        }
        if self.game.scoreboard.ending.is_some() {
            self.game =
                Game::new(Setup { game: self.game.setup.game + 1, ..self.game.setup.clone() });
        }
        let weights = presets::named("el-tetris").map(Arc::new);
        let question = Situation::of(self.game.view()).zip(weights);
        self.moves =
            question.map_or(Vec::new(), |(now, weights)| Analysis::new(now, weights).moves());
        self.shown_for = Duration::ZERO;
    }

    pub fn show(&self, ui: &Ui, view: &UiView, area: Rect) {
        let painter = ui.painter();
        let board = &self.game.board;
        let room = area.with_max_y(area.bottom() - 26.0);
        let mini = MiniBoard::around(painter, room, board.bits(), 20, &[]);
        mini.paint_cells(painter, |x, y| {
            let cell = board.get(x as usize, y as usize);
            (cell != Cell::Empty)
                .then(|| theme::cell_colour(cell, view.colour_blind()).gamma_multiply(0.8))
        });
        for (rank, &Move { placement, .. }) in self.moves.iter().take(3).enumerate().rev() {
            let colour = if rank == 0 { theme::CHOSEN } else { theme::FAINT };
            mini.outline(painter, placement, (2.0, colour));
            let centre = mini.cell_rect(placement.x, placement.y);
            painter.rect_filled(centre.shrink(3.0), 0.0, theme::WELL);
            let pen = Pen::bold(14.0, colour);
            pen.write(painter, centre.center(), Align2::CENTER_CENTER, rank + 1);
        }
        let pen = Pen::regular(12.0, theme::DIM);
        pen.write(
            painter,
            area.center_bottom(),
            Align2::CENTER_BOTTOM,
            t("The AI's three best moves"),
        );
    }
}
