//! Kills, full disks and read-only folders, each met by a process of its own.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::*;

fn with_something_stored() -> TempDir {
    let root = tempdir().unwrap();
    let mut storage = storage(root.path());
    storage.save_settings(&all_changed()).unwrap();
    storage.save_game(&game(Mode::Ultra, 1));
    root
}

const CHILD_ROOT: &str = "STACKLENS_TEST_ROOT";

/// Runs the calling test again in a process of its own, after the shell commands `limits`.
fn child(root: &Path, limits: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{limits} exec \"$0\" --exact \"$1\"")]);
    command.arg(std::env::current_exe().unwrap()).arg(thread::current().name().unwrap());
    command.env(CHILD_ROOT, root).stdout(Stdio::piped());
    command
}

#[test]
fn a_kill_in_the_middle_of_saving_loses_nothing() {
    if let Some(root) = std::env::var_os(CHILD_ROOT) {
        let mut storage = storage(root.as_ref());
        let mut settings = storage.load_settings().value;
        let best = scores(storage.records())[0];
        for score in best + 1..best + 1000 {
            settings.volume = (score % 100) as u8;
            storage.save_settings(&settings).unwrap();
            storage.save_game(&game(Mode::Ultra, score));
        }
        return;
    }
    let root = with_something_stored();
    let mut storage = storage(root.path());
    for round in 0..20 {
        let (best, start) = (scores(storage.records())[0], Instant::now());
        let mut saver = child(root.path(), "").spawn().unwrap();
        while scores(storage.records())[0] == best && start.elapsed().as_secs() < 60 {
            thread::sleep(Duration::from_millis(2));
        }
        thread::sleep(Duration::from_micros(170 * round));
        saver.kill().unwrap();
        saver.wait().unwrap();
        let Loaded { value: settings, problems } = storage.load_settings();
        assert_eq!((Settings { volume: 25, ..settings }, problems), (all_changed(), vec![]));
        assert!(scores(storage.records())[0] > best && !scores(storage.replays()).is_empty());
    }
}

fn fail_to_save(root: &Path) {
    let mut storage = storage(root);
    assert_eq!(storage.load_settings().value, all_changed());
    assert!(
        storage
            .save_settings(&Settings::default())
            .unwrap_err()
            .to_string()
            .contains("cannot write")
    );
    let saved = storage.save_game(&game(Mode::Ultra, 2));
    assert!(saved.old_record.is_some() && saved.problems.len() == 2);
}

fn assert_nothing_lost(root: &Path, saver: &std::process::Output) {
    assert!(String::from_utf8_lossy(&saver.stdout).contains("1 passed"), "{saver:?}");
    let mut storage = storage(root);
    assert_eq!(storage.load_settings().value, all_changed());
    assert_eq!((scores(storage.records()), scores(storage.replays())), (vec![1], vec![1]));
    assert_eq!(fs::read_dir(root.join("replays")).unwrap().count(), 1);
}

#[test]
fn a_full_disk_is_reported_and_leaves_what_was_stored() {
    if let Some(root) = std::env::var_os(CHILD_ROOT) {
        return fail_to_save(root.as_ref());
    }
    let root = with_something_stored();
    // With a file size limit of 0, files can be made but every write fails, as on a full disk.
    let output = child(root.path(), "trap '' XFSZ; ulimit -f 0;").output().unwrap();
    assert_nothing_lost(root.path(), &output);
}

#[test]
#[cfg(target_os = "linux")]
fn a_read_only_folder_is_reported_and_still_reads() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    if let Some(root) = std::env::var_os(CHILD_ROOT) {
        return fail_to_save(root.as_ref());
    }
    let root = with_something_stored();
    let set_mode = |mode| {
        for folder in ["", "replays", "records"] {
            fs::set_permissions(root.path().join(folder), fs::Permissions::from_mode(mode))
                .unwrap();
        }
    };
    set_mode(0o555);
    // By this name another user can run the tests, wherever they were built.
    let mut saver = Command::new("/proc/self/exe");
    saver.args(["--exact", thread::current().name().unwrap()]).env(CHILD_ROOT, root.path());
    if root.path().metadata().unwrap().uid() == 0 {
        // Nothing is read-only to root.
        saver.uid(65534);
    }
    let output = saver.output().unwrap();
    set_mode(0o755);
    assert_nothing_lost(root.path(), &output);
}
