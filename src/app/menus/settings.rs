//! Loading, changing and saving the settings.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;

use crate::app::shared::{Device, JobQueue, KeyFocus, Request, Screen, follow_language, warn_of};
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
    warn_of(world, loaded.problems);
}

pub(super) struct ChangeSettings(pub Settings);

impl Request for ChangeSettings {
    fn carry_out(self, world: &mut World) {
        world.insert_resource(self.0);
    }
}

pub(super) struct SaveSettings;

impl Request for SaveSettings {
    fn carry_out(self, world: &mut World) {
        let Some(storage) = world.resource::<SettingsFile>().0.clone() else { return };
        let settings = world.resource::<Settings>().clone();
        world.resource_mut::<JobQueue>().add(move || {
            storage.lock().unwrap_or_else(PoisonError::into_inner).save_settings(&settings)
        });
    }
}

/// Has the next press bound to a control.
pub(crate) struct AwaitBinding(pub Control, pub Device);

impl Request for AwaitBinding {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<KeyFocus>().rebinding = Some((self.0, self.1));
    }
}

pub(crate) struct Bind {
    pub control: Control,
    pub device: Device,
    pub name: String,
}

impl Request for Bind {
    fn carry_out(self, world: &mut World) {
        let mut settings = world.resource_mut::<Settings>();
        match self.device {
            Device::Keyboard => settings.keys.bind(self.control, &self.name),
            Device::Gamepad => settings.gamepad.bind(self.control, &self.name),
        }
        SaveSettings.carry_out(world);
    }
}

pub(super) fn plugin(app: &mut App) {
    let save = |world: &mut World| SaveSettings.carry_out(world);
    let stop_binding = |mut focus: ResMut<KeyFocus>| focus.rebinding = None;
    app.add_systems(OnExit(Screen::Settings), (save, stop_binding))
        .add_systems(Last, save.run_if(on_message::<AppExit>));
}
