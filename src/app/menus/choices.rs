//! Keeping what was chosen in the menus for the next start.

use bevy::prelude::*;

use super::first_game::Lesson;
use crate::ai::weights_file::{parse, to_toml};
use crate::app::play::{GameDefaults, MatchTerms, MyWeights, ROUNDS_TO_WIN, adopt_weights};
use crate::app::replays::OwnNames;
use crate::app::shared::{JobQueue, Request, StorageFaults};
use crate::game::GOALS;
use crate::host::storage::{Choices, Storage};
use crate::player::{Kind, Player};
use crate::rules::{RuleSet, Rules};

/// Missing if there is nowhere to keep them, or their file cannot be read.
#[derive(Resource)]
struct ChoicesFile {
    storage: Storage,
    last: Choices,
}

fn present_choices(world: &World) -> Choices {
    let (defaults, terms) = (world.resource::<GameDefaults>(), world.resource::<MatchTerms>());
    let opponent = terms.opponent.as_ref();
    let is_kept = |own: &&_| world.resource::<MyWeights>().all().contains(own);
    Choices {
        goals: defaults.goals.clone(),
        weights: defaults.own_weights.as_ref().filter(is_kept).map(|own| own.name.clone()),
        level: Some(terms.level),
        first_to: Some(terms.first_to),
        match_rules: terms.set.map(|set| set.name.clone()),
        ai_on_the_left: terms.is_ai_on,
        opponent: opponent.and_then(|player| match &player.kind {
            Kind::Ai { weights, .. } => Some(to_toml(weights)),
            _ => None,
        }),
        bot: opponent.and_then(Player::invocation).map(|bot| bot.command.clone()),
        has_had_lesson: world.resource::<Lesson>().is_over,
        own_names: world.resource::<OwnNames>().0.clone(),
    }
}

/// Whatever the command line has asked for stays.
pub(crate) fn load_choices(world: &mut World, storage: &Storage) {
    let stored = match storage.load_choices() {
        Ok(stored) => stored,
        Err(fault) => return StorageFaults::tell([fault]).carry_out(world),
    };
    world.resource_mut::<Lesson>().is_over |= stored.has_had_lesson;
    world.insert_resource(OwnNames(stored.own_names));
    let mut defaults = world.resource_mut::<GameDefaults>();
    for (mode, goal) in stored.goals {
        if !mode.goals.is_empty() && GOALS.contains(&goal) {
            defaults.goals.entry(mode).or_insert(goal);
        }
    }
    let name = stored.weights.filter(|_| defaults.weights.is_none());
    let has_usual_rules = defaults.setup.rules == Rules::modern();
    let mut own = world.resource::<MyWeights>().all().iter();
    if let Some(own) = own.find(|it| Some(&it.name) == name.as_ref()).cloned() {
        adopt_weights(world, &own);
    }
    let (usual, mut terms) = (MatchTerms::default(), world.resource_mut::<MatchTerms>());
    if terms.opponent.is_none() && (terms.level, terms.first_to) == (usual.level, usual.first_to) {
        let weights = stored.opponent.and_then(|text| parse(&text, "").ok());
        let set = stored.match_rules.as_deref().and_then(RuleSet::named);
        *terms = MatchTerms {
            opponent: weights.map(Player::from).or(stored.bot.map(MatchTerms::outside_bot)),
            level: stored.level.unwrap_or(usual.level),
            first_to: stored
                .first_to
                .filter(|it| ROUNDS_TO_WIN.contains(it))
                .unwrap_or(usual.first_to),
            set: set.filter(|set| has_usual_rules && set.attack.counts),
            is_ai_on: stored.ai_on_the_left,
        };
    }
    world.insert_resource(ChoicesFile { storage: storage.clone(), last: present_choices(world) });
}

pub(super) fn plugin(app: &mut App) {
    let may_differ = resource_changed::<GameDefaults>
        .or_eager(resource_changed::<MatchTerms>)
        .or_eager(resource_changed::<Lesson>)
        .or_eager(resource_changed::<OwnNames>);
    app.add_systems(Last, save.run_if(may_differ));
}

fn save(world: &mut World) {
    let choices = present_choices(world);
    let Some(mut file) = world.get_resource_mut::<ChoicesFile>().filter(|it| it.last != choices)
    else {
        return;
    };
    file.last = choices.clone();
    let storage = file.storage.clone();
    world
        .resource_mut::<JobQueue>()
        .add(move || StorageFaults::tell(storage.save_choices(&choices).err()));
}
