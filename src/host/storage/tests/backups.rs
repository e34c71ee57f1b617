use super::*;
use crate::ai::presets;

const STORED: &str = include_str!("../../../../tests/formats/backup-1.backup");

fn restore(storage: &Storage, text: &str) -> Result<(), String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    storage.restore(file.path()).map_err(|fault| fault.to_string())
}

#[test]
fn a_backup_and_choices_of_format_1_open_whole() {
    let root = tempdir().unwrap();
    let mut storage = storage(root.path());
    restore(&storage, STORED).unwrap();
    assert_eq!(storage.backup().unwrap(), STORED);
    assert_ne!(storage.load_settings().value, Settings::default());
    assert_eq!(
        (storage.all_games().value.len(), storage.own_weights().value.weights().count()),
        (1, 1)
    );
    storage.save_choices(&storage.load_choices().unwrap()).unwrap();
    let written = fs::read_to_string(root.path().join("choices.json")).unwrap();
    assert_eq!(written, include_str!("../../../../tests/formats/choices-1.json"));
}

#[test]
fn a_backup_adds_what_is_missing_once_and_takes_nothing_away() {
    let roots = [(); 2].map(|()| tempdir().unwrap());
    let [old, new] = roots.each_ref().map(|root| storage(root.path()));
    for score in [10, 30] {
        old.save_game(&game(Mode::Endless, score));
    }
    new.save_game(&game(Mode::Endless, 20));
    let backup = old.backup().unwrap();
    restore(&new, &backup).unwrap();
    fs::rename(roots[1].path().join("replays"), roots[1].path().join("history")).unwrap();
    restore(&new, &backup).unwrap();
    let mut all = scores(new.all_games());
    all.sort();
    assert_eq!((all, scores(new.records())), (vec![10, 20, 30], vec![30]));
}

#[test]
fn a_backup_that_is_damaged_or_names_another_place_changes_nothing() {
    let root = tempdir().unwrap();
    for (text, cause) in [
        (&STORED[..900], "EOF"),
        (&STORED.replacen(":1,", ":2,", 1), "newer"),
        (&STORED.replace("weights/0", "weights/../0"), "weights/../0"),
        (&STORED.replace("weights/0", "/tmp/0"), "/tmp/0"),
    ] {
        let fault = restore(&storage(root.path()), text).unwrap_err();
        assert!(fault.contains("is not a backup") && fault.contains(cause), "{fault}");
    }
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 0);
}

#[test]
fn a_backup_brings_no_command_to_run() {
    let roots = [(); 2].map(|()| tempdir().unwrap());
    let [old, new] = roots.each_ref().map(|root| storage(root.path()));
    let choices = Choices { first_to: Some(3), ..Choices::default() };
    old.save_choices(&Choices { bot: Some("./bot".into()), ..choices.clone() }).unwrap();
    restore(&new, &old.backup().unwrap()).unwrap();
    assert_eq!(new.load_choices(), Ok(choices));
}

#[test]
fn two_copies_that_edit_the_same_weights_both_keep_their_edit() {
    let root = tempdir().unwrap();
    let storage = storage(root.path());
    let [first, one, other] = ["lee", "bcts", "dt-10"].map(|name| presets::named(name).unwrap());
    storage.own_weights().value.save(&[first]).unwrap();
    fs::write(root.path().join("weights/damaged.toml"), "[").unwrap();
    let [mut a, mut b] = [(); 2].map(|()| storage.own_weights().value);
    a.save(&[one]).unwrap();
    b.save(&[other]).unwrap();
    let kept = storage.own_weights();
    let mut names = Vec::from_iter(kept.value.weights().map(|weights| &*weights.name));
    names.sort();
    assert_eq!((names, kept.problems.len()), (vec!["bcts", "dt-10"], 1));
}
