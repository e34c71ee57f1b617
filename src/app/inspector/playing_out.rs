//! "Play it out": each move's chance of topping out, which grows surer as games are added.

use std::sync::Arc;

use bevy::prelude::*;
use egui::Ui;

use crate::ai::risk::Playouts;
use crate::ai::{Analysis, Weights};
use crate::app::play::{Assistance, Planner, pause_game, update_plan};
use crate::app::shared::widgets::dim;
use crate::app::shared::{Job, UiView, edit, t, tf};
use crate::rules::Move;

const GAMES: u64 = 1000;
/// For a move of weights that look ahead. Their own budget would take hours.
const NODES: u64 = 1000;

pub(super) struct Risks {
    /// As the table has them.
    weights: Arc<Weights>,
    playouts: Playouts,
    games: u64,
    top_outs: Vec<u64>,
    /// With the number of games that there will be once it is done.
    job: Option<(u64, Job<Vec<u64>>)>,
}

#[derive(Resource, Default)]
pub(super) struct PlayingOut(Option<Risks>);

impl PlayingOut {
    pub fn of(&self, analysis: &Analysis) -> Option<&Risks> {
        self.0.as_ref().filter(|it| {
            it.playouts.situation == analysis.situation && it.weights == analysis.weights
        })
    }
}

impl Risks {
    fn new(analysis: &Analysis) -> Self {
        let mut playouts = Playouts::new(analysis);
        if analysis.weights.depth > 1 {
            Arc::make_mut(&mut playouts.weights).nodes = Some(NODES);
        }
        let top_outs = vec![0; playouts.moves.len()];
        Self { weights: analysis.weights.clone(), playouts, games: 0, top_outs, job: None }
    }

    /// `None` until a game has been played.
    pub fn of(&self, played: Move) -> Option<f64> {
        let index = self.playouts.moves.iter().position(|&it| it == played)?;
        (self.games > 0).then(|| self.top_outs[index] as f64 / self.games as f64)
    }

    pub fn in_words(&self) -> String {
        let meaning = tf(
            "Risk is how often these weights top out within {0} pieces after the move, in {1} games.",
            &[&self.playouts.horizon, &self.games],
        );
        match self.weights.depth {
            1 => meaning,
            _ => tf("{0} {1}", &[&meaning, &t("They think less than usual in those games.")]),
        }
    }

    fn go_on(&mut self) {
        if let Some((games, job)) = &mut self.job
            && let Some(top_outs) = job.poll()
        {
            self.top_outs.iter_mut().zip(top_outs).for_each(|(sum, count)| *sum += count);
            (self.games, self.job) = (*games, None);
        }
        if self.job.is_none() && self.games < GAMES {
            let (playouts, numbers) =
                (self.playouts.clone(), self.games..GAMES.min(self.games + 1 + self.games / 4));
            self.job = Some((numbers.end, Job::thinking(|| playouts.top_outs(numbers))));
        }
    }
}

pub(super) fn offer_playing_out(ui: &mut Ui, view: &mut UiView, analysis: &Analysis) {
    let risks = view.get::<PlayingOut>().of(analysis);
    ui.horizontal_wrapped(|ui| {
        if ui.add(egui::Button::new(t("Play it out")).selected(risks.is_some())).clicked() {
            let started = risks.is_none().then(|| Risks::new(analysis));
            view.ask((pause_game, edit(|it: &mut PlayingOut| it.0 = started)));
        }
        let usual = || t("Gives each move in the table its chance of topping out.").into();
        ui.label(dim(risks.map_or_else(usual, Risks::in_words)));
    });
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PlayingOut>().add_systems(Update, play_out.after(update_plan));
}

fn play_out(planner: Res<Planner>, help: Res<Assistance>, mut playing: ResMut<PlayingOut>) {
    let on_show = planner.shown.as_ref().filter(|_| help.shows_panel);
    if on_show.and_then(|plan| playing.of(&plan.analysis)).is_none() {
        playing.0 = None;
    }
    playing.0.iter_mut().for_each(Risks::go_on);
}
