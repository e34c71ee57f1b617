//! Each mode's top ten and plot, and the list of every game.

use egui::{Align, ComboBox, Layout, ScrollArea, Ui, vec2};

use super::archive::Archive;
use super::importing::open_replays;
use super::plot::show_plot;
use super::rows::{GAME_HEIGHT, show_game, show_ranked};
use crate::app::shared::widgets::{card, dim, strong};
use crate::app::shared::{UiView, cards, names, page_heading, path_field, t, tf, theme};
use crate::game::Mode;
use crate::host::IS_BROWSER;
use crate::host::storage::Standings;

const LIST_WIDTH: f32 = 420.0;
const TALLEST_CARD: f32 = 530.0;

type CardContents = fn(&mut Ui, &mut UiView);

pub(crate) fn show_replays(ui: &mut Ui, view: &mut UiView) {
    page_heading(ui, view, t("Records and replays"), true);
    let room = ui.available_size().min(vec2(f32::INFINITY, TALLEST_CARD));
    let rest = room.x - LIST_WIDTH - ui.spacing().item_spacing.x;
    let parts: [(f32, CardContents); 2] = if theme::is_upright(ui) {
        [(room.x - 6.0, show_games), (room.x - 6.0, show_progress)]
    } else {
        [(rest, show_progress), (LIST_WIDTH, show_games)]
    };
    cards(ui, |ui| {
        for (width, contents) in parts {
            card().show(ui, |ui| {
                ui.vertical(|ui| {
                    let size = vec2(width, room.y) - card().total_margin().sum();
                    ui.set_min_size(size);
                    ui.set_max_size(size);
                    contents(ui, view);
                });
            });
        }
    });
}

fn show_opening(ui: &mut Ui, view: &mut UiView) {
    let memory = ui.id().with("path");
    let mut path: String = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    let hint = if IS_BROWSER {
        t("Open a replay, also of TETR.IO or Jstris")
    } else {
        t("Path of a replay, a .ttrm or a folder")
    };
    let words = [hint, t("Open")];
    let chosen = path_field(ui, &mut path, ui.available_width() - 66.0, words);
    view.ask(chosen.map(|path| open_replays(vec![path.into()])));
    ui.data_mut(|data| data.insert_temp(memory, path));
}

/// The AI's games are listed apart, so that they never crowd out a person's.
fn show_games(ui: &mut Ui, view: &mut UiView) {
    let (of_ai, own): (Vec<_>, Vec<_>) =
        view.get::<Archive>().games.iter().flatten().partition(|game| game.is_of_ai);
    #[cfg(target_family = "wasm")]
    egui::Panel::bottom("backup")
        .frame(egui::Frame::NONE)
        .resizable(false)
        .show_separator_line(false)
        .exact_size(62.0)
        .show(ui, |ui| super::downloads::offer_backup(ui, view));
    ui.horizontal(|ui| show_opening(ui, view));

    let choice = ui.id().with("lists the AI's games");
    let chosen = ui.data(|data| data.get_temp(choice));
    let lists_ai = chosen.unwrap_or(own.is_empty() && !of_ai.is_empty());
    ui.horizontal(|ui| {
        for (is_of_ai, name) in [
            (false, tf("Your games ({0})", &[&names::count(own.len() as u64)])),
            (true, tf("The AI's games ({0})", &[&of_ai.len()])),
        ] {
            if ui.selectable_label(lists_ai == is_of_ai, strong(name, 14.0)).clicked() {
                ui.data_mut(|data| data.insert_temp(choice, is_of_ai));
            }
        }
    });
    let (games, note) = if lists_ai {
        (of_ai, t("The last 100 games that the AI played alone are kept here."))
    } else {
        (own, t("Every game that you play is kept here."))
    };
    if games.is_empty() {
        ui.label(dim(note));
    }
    let list = ScrollArea::vertical().id_salt(lists_ai).auto_shrink(false);
    list.show_rows(ui, GAME_HEIGHT, games.len(), |ui, in_view| {
        ui.set_max_width(ui.available_width() - 8.0);
        games[in_view].iter().for_each(|game| show_game(ui, view, game));
    });
}

fn kind_name(standings: &Standings) -> String {
    let game = &standings.games[0].summary;
    format!("{} · {}", names::mode_with_goal(game.mode, game.goal), names::conditions(game))
}

/// It opens on the kind of game that was played last.
fn show_progress(ui: &mut Ui, view: &mut UiView) {
    let all = &view.get::<Archive>().standings;
    let latest = all.first().and_then(|kind| kind.games.last()).map(|game| game.summary);
    let memory = ui.id().with(("mode and kind", latest.map(|game| game.date)));
    let modes = Vec::from_iter(Mode::in_menu_order().into_iter().filter(|it| !it.has_opponent()));
    let first = (latest.map_or(modes[0], |game| game.mode), 0);
    let (mut mode, mut place): (Mode, usize) = ui.data(|it| it.get_temp(memory)).unwrap_or(first);
    ui.horizontal_wrapped(|ui| {
        for other in modes {
            if ui.selectable_label(mode == other, strong(t(other.title), 14.0)).clicked() {
                (mode, place) = (other, 0);
            }
        }
    });
    let kinds: Vec<_> = all.iter().filter(|kind| kind.games[0].summary.mode == mode).collect();
    if let Some(shown) = kinds.get(place).or(kinds.first()) {
        ui.horizontal(|ui| {
            if kinds.len() == 1 {
                ui.label(kind_name(shown));
            } else {
                ComboBox::from_id_salt("kind").selected_text(kind_name(shown)).show_ui(ui, |ui| {
                    for (index, kind) in kinds.iter().enumerate() {
                        ui.selectable_value(&mut place, index, kind_name(kind));
                    }
                });
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(dim(tf("Games: {0}", &[&names::count(shown.games.len() as u64)])));
            });
        });
        show_standings(ui, view, shown);
    } else {
        ui.label(dim(t("Finish a game with no help to set a record.")));
    }
    ui.data_mut(|data| data.insert_temp(memory, (mode, place)));
}

fn show_standings(ui: &mut Ui, view: &mut UiView, standings: &Standings) {
    const TOP_TEN_HEIGHT: f32 = 268.0;
    show_plot(ui, standings, ui.available_height() - TOP_TEN_HEIGHT);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(strong(t("Top ten"), 15.0));
    for (rank, game) in (1..).zip(&standings.top_ten) {
        show_ranked(ui, view, rank, game);
    }
}
