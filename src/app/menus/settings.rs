//! Loading, changing and saving the settings.

use std::sync::Arc;

use bevy::prelude::*;
use parking_lot::Mutex;

use crate::app::shared::{
    Device, ExitTask, JobQueue, KeyFocus, Notice, Request, Screen, StorageFaults, edit,
    follow_language, names, tf,
};
use crate::host::storage::{Control, Settings, Storage};
use crate::lang;

/// Shared with the jobs that save, since it remembers what was saved last.
#[derive(Resource)]
struct SettingsFile(Option<Arc<Mutex<Storage>>>);

/// Before the first frame, which needs them.
pub(crate) fn load_settings(world: &mut World, mut storage: Option<Storage>, locale: Option<&str>) {
    let loaded = storage.as_mut().map(Storage::load_settings).unwrap_or_default();
    let mut settings = loaded.value;
    settings.language = settings.language.or_else(|| Some(lang::find(locale?)?.tag.into()));
    follow_language(&settings);
    world.insert_resource(settings);
    world.insert_resource(SettingsFile(storage.map(|storage| Arc::new(Mutex::new(storage)))));
    StorageFaults::tell(loaded.problems).carry_out(world);
}

pub(super) fn save_settings(world: &mut World) {
    if let Some(save) = saving(world) {
        world.resource_mut::<JobQueue>().add(save);
    }
}

fn saving(world: &World) -> Option<impl FnOnce() -> StorageFaults + use<>> {
    let storage = world.resource::<SettingsFile>().0.clone()?;
    let settings = world.resource::<Settings>().clone();
    Some(move || StorageFaults::tell(storage.lock().save_settings(&settings).err()))
}

fn keep_for_exit(world: &World) {
    if let Some(save) = saving(world) {
        world.resource::<JobQueue>().keep_for_exit(ExitTask::Settings, save);
    }
}

/// Has the next press bound to a control.
pub(crate) fn await_binding(control: Control, device: Device) -> impl Request {
    edit(move |focus: &mut KeyFocus| focus.rebinding = Some((control, device)))
}

pub(crate) fn bind(control: Control, device: Device, name: String) -> impl Request {
    move |world: &mut World| {
        let mut settings = world.resource_mut::<Settings>();
        let bindings = match device {
            Device::Keyboard => &mut settings.keys,
            Device::Gamepad => &mut settings.gamepad,
        };
        let loser = bindings.action_of(&name).filter(|&other| other != control);
        bindings.bind(control, &name);
        if let Some(loser) = loser {
            let shown = names::binding(device, &name);
            let text = tf("{0} was taken from: {1}", &[&shown, &names::control(loser)]);
            Notice::warning(text).carry_out(world);
        }
        save_settings(world);
    }
}

pub(super) fn plugin(app: &mut App) {
    let stop_binding = |mut focus: ResMut<KeyFocus>| focus.rebinding = None;
    app.add_systems(OnExit(Screen::Settings), (save_settings, stop_binding))
        .add_systems(Last, keep_for_exit.run_if(resource_changed::<Settings>));
}
