//! The layout of the files of 2024 and before, relabelled as that of version 1.

use serde_json::{Value, json};

pub(super) fn is_old(file: &Value) -> bool {
    file.get("replay").is_none() && file.get("data").is_some()
}

/// Null if it is not there.
fn take(value: &mut Value, pointer: &str) -> Value {
    value.pointer_mut(pointer).map(Value::take).unwrap_or_default()
}

fn take_list(value: &mut Value, pointer: &str) -> Vec<Value> {
    if let Value::Array(items) = take(value, pointer) { items } else { Vec::new() }
}

pub(super) fn relabel(mut file: Value) -> Value {
    let replay = match take(&mut file, "/data") {
        Value::Array(rounds) => json!({"rounds": Value::from_iter(rounds.into_iter().map(round))}),
        solo => game(solo),
    };
    let mut relabelled = json!({"ts": file["ts"], "users": [file["user"]]});
    relabelled["replay"] = replay;
    relabelled
}

/// The results need not be in the order of the replays.
fn round(mut round: Value) -> Value {
    let results = take_list(&mut round, "/board");
    let side = |replay| {
        let replay = game(replay);
        let name = &replay["options"]["username"];
        let is_own = |it: &&Value| [&it["user"]["username"], &it["username"]].contains(&name);
        let result = results.iter().find(is_own).filter(|_| name.is_string());
        let mut side = json!({"alive": result.map(|it| &it["success"])});
        side["replay"] = replay;
        side
    };
    take_list(&mut round, "/replays").into_iter().map(side).collect()
}

fn game(mut old: Value) -> Value {
    let mut game = json!({"frames": old["frames"]});
    let mut events = take_list(&mut old, "/events");
    for event in &mut events {
        let data = match event["type"].as_str() {
            // Later ones are snapshots.
            Some("full") if game["options"].is_null() => {
                game["options"] = options(take(event, "/data/options"));
                Value::Null
            }
            Some("ige") => message(take(event, "/data/data")),
            Some("end") => {
                let (stats, reason) =
                    (take(event, "/data/export/stats"), take(event, "/data/reason"));
                game["results"] = json!({"stats": stats, "gameoverreason": reason});
                json!({"game": take(event, "/data/export/game")})
            }
            _ => continue,
        };
        event["data"] = data;
    }
    game["events"] = events.into();
    game
}

/// An attack's number stands beside its packet.
fn message(mut message: Value) -> Value {
    let id = take(&mut message, "/cid");
    if let Some(packet) = message.get_mut("data").and_then(Value::as_object_mut) {
        packet.insert("iid".into(), id);
    }
    message
}

fn options(old: Value) -> Value {
    let Value::Object(mut options) = old else { return old };
    let renamed = [
        ("infinitemovement", "infinite_movement"),
        ("gbase", "levelgbase"),
        ("gspeed", "levelgspeed"),
    ];
    for (old, new) in renamed {
        options.remove(old).map(|value| options.insert(new.into(), value));
    }
    if let Some(Value::Object(objective)) = options.remove("objective") {
        options
            .extend(objective.into_iter().map(|(key, value)| (format!("objective_{key}"), value)));
    }
    for (name, value) in &mut options {
        *value = match (name.as_str(), &*value) {
            ("bagtype", bag) if bag == "7bag" => json!("7-bag"),
            ("garbagephase" | "garbageabsolutecap" | "garbageattackcap", Value::Bool(false)) => {
                json!(0)
            }
            ("passthrough", Value::Bool(_)) => json!("full"),
            _ => continue,
        };
    }
    options.into()
}
