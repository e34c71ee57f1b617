//! What a bot is told beyond the plain protocol, if it names our feature.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::ToldGame;
use crate::ai::Situation;
use crate::game::Setup;
use crate::rules::Rules;

pub(crate) const FEATURE: &str = "stacklens";

pub(crate) type Fields = Map<String, Value>;

fn fields(object: Value) -> Fields {
    if let Value::Object(fields) = object { fields } else { Fields::new() }
}

/// For the `rules` message.
pub(crate) fn of_rules(rules: &Rules) -> Fields {
    fields(json!({ "game": rules }))
}

/// The rules that a `rules` message names; `None` in the plain protocol.
pub(super) fn rules_in(message: &Value) -> Result<Option<Rules>, String> {
    let Some(game) = message.get("game").filter(|game| game.get("set").is_some()) else {
        return Ok(None);
    };
    let rules = Rules::deserialize(game).map_err(|error| error.to_string())?;
    Setup::new(rules, 0).check().map_err(|error| error.to_string())?;
    Ok(Some(rules))
}

fn of_side(side: &Situation) -> Fields {
    fields(json!({
        "back_to_back_count": side.chain.back_to_back,
        "meter": side.incoming,
        "meter_ready": side.ready,
        "position": side.to_position().to_text(),
    }))
}

/// For the `start` or `play` that leads to `situation`.
pub(crate) fn of_position(situation: &Situation, opponent: Option<&Situation>) -> Fields {
    let whole = |side: &Situation| {
        let mut all = fields(json!(ToldGame::of_situation(side).to_start()));
        all.retain(|key, _| ["board", "queue", "combo", "back_to_back"].contains(&key.as_str()));
        all.insert("hold".into(), json!(side.held));
        all.extend(of_side(side));
        all
    };
    let mut all = of_side(situation);
    all.insert("opponents".into(), opponent.into_iter().map(whole).collect());
    all
}
