//! The weights that a person has edited or tuned. They are kept as they change, among the presets.

use std::sync::Arc;

use bevy::prelude::*;
use parking_lot::Mutex;

use super::defaults::GameDefaults;
use super::planner::{LoadWeights, Planner, set_weights};
use crate::ai::{Weights, presets};
use crate::app::shared::{JobQueue, Notice, Request, Screen, StorageFaults, t, tf};
use crate::host::storage::{Storage, WeightsFolder};

#[derive(Resource, Default)]
pub(crate) struct MyWeights {
    list: Vec<Weights>,
    /// The entry that the next edit on the sliders takes the place of.
    draft: Option<Weights>,
    folder: Option<Arc<Mutex<WeightsFolder>>>,
    has_changed: bool,
    /// For the save that waits its turn, so that a drag does not queue one for each frame.
    unsaved: Arc<Mutex<Option<Vec<Weights>>>>,
}

impl MyWeights {
    pub fn all(&self) -> &[Weights] {
        &self.list
    }

    pub fn entry_of(&self, weights: &Weights) -> Option<&Weights> {
        let alike = self.list.iter().filter(|entry| entry.plays_as(weights));
        alike.max_by_key(|&entry| (entry == weights, Some(entry) == self.draft.as_ref()))
    }

    /// In place of the entry `earlier`, or else as a new one with a name that is free.
    pub fn keep(&mut self, mut weights: Weights, earlier: Option<&Weights>) -> Weights {
        self.has_changed = true;
        if let Some(entry) = self.list.iter_mut().find(|entry| Some(&**entry) == earlier) {
            (weights.name, weights.origin) = (entry.name.clone(), entry.origin.clone());
            *entry = weights.clone();
            return weights;
        }
        let stem = weights.name.clone();
        let mut names =
            [stem.clone()].into_iter().chain((2_u64..).map(|it| format!("{stem} {it}")));
        let is_free =
            |name: &String| self.list.iter().chain(presets::all()).all(|it| it.name != *name);
        weights.name = names.find(is_free).expect("the names never run out");
        self.list.push(weights.clone());
        weights
    }
}

/// Before the first frame, and again after a backup has added some.
pub(crate) fn load_my_weights(world: &mut World, storage: &Storage) {
    let loaded = storage.own_weights();
    let mut stored = Vec::from_iter(loaded.value.weights().cloned());
    stored.sort_by_key(|weights| (weights.name.len(), weights.name.clone()));
    let mut mine = world.resource_mut::<MyWeights>();
    for weights in stored {
        if !mine.list.contains(&weights) {
            mine.keep(weights, None);
        }
    }
    mine.folder = Some(Arc::new(Mutex::new(loaded.value)));
    StorageFaults::tell(loaded.problems).carry_out(world);
}

fn is_made_by_edits(weights: &Weights) -> bool {
    weights.name.starts_with(t("My weights"))
}

/// Makes them the weights of the games to come. A preset lets each game have the one that fits it.
pub(crate) fn adopt_weights(world: &mut World, weights: &Weights) {
    let is_preset = presets::all().contains(weights);
    let mut mine = world.resource_mut::<MyWeights>();
    let entry = mine.entry_of(weights).filter(|_| !is_preset).cloned();
    // Tuned weights stay as they are, and their edit is kept beside them.
    mine.draft = entry.clone().filter(is_made_by_edits);
    let is_what_if =
        world.resource::<Planner>().borrowed.is_some() && Screen::of(world) == Screen::Game;
    if !is_what_if {
        let own = entry.or_else(|| (!is_preset).then(|| weights.clone()));
        world.resource_mut::<GameDefaults>().own_weights = own;
    }
}

/// A person's pick from the list or from a file.
pub(crate) struct ChooseWeights(pub Weights);

impl Request for ChooseWeights {
    fn carry_out(self, world: &mut World) {
        adopt_weights(world, &self.0);
        LoadWeights(self.0).carry_out(world);
    }
}

/// A person's change to the weights on the sliders.
pub(crate) struct EditWeights(pub Weights);

impl Request for EditWeights {
    fn carry_out(self, world: &mut World) {
        let before = world.resource::<Planner>().sliders().clone();
        let mut entry = self.0.clone();
        (entry.name, entry.origin) =
            (t("My weights").into(), tf("Edited from {0}.", &[&before.name]));
        let mut mine = world.resource_mut::<MyWeights>();
        let earlier = mine.draft.take().filter(|draft| draft.plays_as(&before));
        let entry = mine.keep(entry, earlier.as_ref());
        adopt_weights(world, &entry);
        set_weights(world, self.0);
    }
}

/// Goes back to the weights as they were loaded. The edit stays in the list.
pub(crate) fn reset_weights(world: &mut World) {
    let loaded = world.resource::<Planner>().loaded().clone();
    let mut mine = world.resource_mut::<MyWeights>();
    // The edit has taken their place there.
    if is_made_by_edits(&loaded) && mine.entry_of(&loaded).is_none() {
        let mut entry = loaded.clone();
        entry.name = t("My weights").into();
        mine.keep(entry, None);
    }
    return_to_weights(loaded).carry_out(world);
}

pub(crate) fn return_to_weights(weights: Weights) -> impl Request {
    move |world: &mut World| {
        adopt_weights(world, &weights);
        set_weights(world, weights);
    }
}

/// They stay on the sliders, so a slip can be mended.
pub(crate) fn delete_weights(entry: Weights) -> impl Request {
    move |world: &mut World| {
        let mut mine = world.resource_mut::<MyWeights>();
        mine.list.retain(|other| *other != entry);
        mine.has_changed = true;
        world.resource_mut::<GameDefaults>().own_weights.take_if(|own| *own == entry);
        let news =
            tf("“{0}” is deleted. Change a weight now to keep it after all.", &[&entry.name]);
        Notice::warning(news).carry_out(world);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MyWeights>().add_systems(Last, save);
}

fn save(mut mine: ResMut<MyWeights>, mut jobs: ResMut<JobQueue>) {
    if std::mem::take(&mut mine.has_changed)
        && let Some(folder) = mine.folder.clone()
        && mine.unsaved.lock().replace(mine.list.clone()).is_none()
    {
        let unsaved = mine.unsaved.clone();
        jobs.add(move || {
            let list = unsaved.lock().take();
            let fault = list.and_then(|list| folder.lock().save(&list).err());
            StorageFaults::tell_news(Vec::from_iter(fault))
        });
    }
}
