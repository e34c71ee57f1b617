//! Taking what a browser keeps out of it, and the warning that it keeps nothing.

use std::path::Path;

use bevy::prelude::{App, OnEnter, ResMut, Resource, World};
use egui::{Align2, Area, Context, Frame, Id, Order, Stroke, Ui};

use super::archive::Archive;
use crate::app::shared::edit;
use crate::app::shared::widgets::dim;
use crate::app::shared::{JobQueue, Request, Screen, UiView, t, theme};
use crate::host::storage::StoredGame;
use crate::host::time::local_date;
use crate::host::{disk, page};

fn download(path: &Path, name: &str) -> Result<(), String> {
    let file = disk::open(path).map_err(|_| t("There is nothing to download yet."))?;
    page::download(name, file.get_ref());
    Ok(())
}

/// `None` for the latest.
pub(super) fn download_game(game: Option<StoredGame>) -> impl Request {
    move |world: &mut World| {
        let storage = world.resource::<Archive>().storage.clone();
        let mut jobs = world.resource_mut::<JobQueue>();
        if game.is_none() {
            jobs.closer.do_exit_tasks();
        }
        jobs.add(move || {
            let game = game.or_else(|| storage?.replays().value.into_iter().next());
            let StoredGame { path, summary, .. } =
                game.ok_or(t("There is nothing to download yet."))?;
            let when = local_date(summary.date).replace([' ', ':'], "-");
            download(&path, &format!("stacklens-{}-{when}.json", summary.mode.name()))
        });
    }
}

fn download_backup(world: &mut World) {
    let Some(storage) = world.resource::<Archive>().storage.clone() else { return };
    let mut jobs = world.resource_mut::<JobQueue>();
    jobs.closer.do_exit_tasks();
    jobs.add(move || {
        storage.backup().map(|text| page::download("stacklens.backup", text.as_bytes()))
    });
}

pub(super) fn offer_backup(ui: &mut Ui, view: &mut UiView) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        view.on_click(ui.button(t("Download everything")), download_backup);
        if ui.button(t("Restore a backup…")).clicked() {
            page::pick_file(None);
        }
    });
    ui.label(dim(t("A browser may clear what it stores: Safari after a week away, a private window when it closes.")));
}

#[derive(Resource, Default)]
pub(crate) struct StorageWarning {
    /// Once the storage has refused, whether it is full or else blocked.
    pub is_full: Option<bool>,
    /// Until the title menu is next opened.
    is_closed: bool,
}

pub(crate) fn plugin(app: &mut App) {
    let reopen = |mut warning: ResMut<StorageWarning>| warning.is_closed = false;
    app.init_resource::<StorageWarning>().add_systems(OnEnter(Screen::Title), reopen);
}

pub(crate) fn show_storage_warning(context: &Context, view: &mut UiView) {
    let StorageWarning { is_full: Some(is_full), is_closed: false } = view.get() else { return };
    let text = if *is_full {
        t("This browser's storage is full, so new games and settings last only for this visit.")
    } else {
        t("This browser blocks storage, so games and settings last only for this visit.")
    };
    let area = Area::new(Id::new("storage warning")).order(Order::Foreground);
    area.anchor(Align2::RIGHT_BOTTOM, [-12.0, -12.0]).show(context, |ui| {
        let frame = Frame::new().fill(theme::PANEL).stroke(Stroke::new(1.0, theme::WORSE));
        frame.corner_radius(6).inner_margin(10).show(ui, |ui| {
            ui.set_width((context.viewport_rect().width() - 46.0).min(380.0));
            ui.label(text);
            ui.horizontal_wrapped(|ui| {
                let mut is_clicked = |name| ui.button(name).clicked();
                view.ask(is_clicked(t("Download the last game")).then_some(download_game(None)));
                view.ask(is_clicked(t("Download everything")).then_some(download_backup));
                view.ask(
                    is_clicked(t("Dismiss"))
                        .then_some(edit(|it: &mut StorageWarning| it.is_closed = true)),
                );
            });
        });
    });
}
