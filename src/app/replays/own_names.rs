//! Which player of an imported match is the person.

use std::collections::BTreeSet;

use bevy::prelude::Resource;

#[derive(Resource, Clone, Default)]
pub(crate) struct OwnNames(pub BTreeSet<String>);
