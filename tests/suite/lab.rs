//! `bench`, `compare`, `tune` and `perft` from the command line.

mod figures;
mod library;
mod life;
mod mishaps;
#[cfg(unix)]
mod outside_bots;
mod recording;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder to run the program in.
struct Lab(TempDir);

impl Lab {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stacklens"));
        command.current_dir(self.0.path()).args(arguments.split(' '));
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Without the timings, which differ from run to run.
    fn json(&self, arguments: &str) -> Value {
        let mut report = serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap();
        drop_timings(&mut report);
        report
    }

    fn save(&self, name: &str, arguments: &str) {
        self.write(name, self.text(&format!("{arguments} --json")));
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Standard error, of a call that succeeds.
    fn warnings(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{arguments}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn assert_refused(&self, arguments: &str, cause: &str) {
        let output = self.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(cause),
            "{arguments}: {message}"
        );
    }
}

#[cfg(unix)]
fn signal(child: &std::process::Child, name: &str) {
    let kill = format!("kill -s {name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn drop_timings(report: &mut Value) {
    report
        .get_mut("rows")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .for_each(drop_timings);
    if let Some(fields) = report.as_object_mut() {
        fields.retain(|name, _| !name.contains("second"));
        fields.values_mut().for_each(drop_timings);
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn bench_gives_the_known_mean_of_a_published_ai() {
    let report = Lab::new().json("bench --weights lee --games 1500");
    let lines = &report["lines"];
    assert!((number(&lines["mean"]) / 108.0 - 1.0).abs() < 0.07, "{lines}");
    assert!(number(&lines["median"]) < number(&lines["ci95"][0]));
    assert_eq!((&report["top_outs"], &report["capped"]), (&json!(1500), &json!(0)));
    assert_eq!(report["options"]["rules"], "classic");
    assert_eq!(report["options"]["height"], 10);
}

#[test]
fn threads_and_shards_do_not_change_the_result() {
    let lab = Lab::new();
    for run in [
        "bench --weights lee --seed 3",
        "bench --weights lee --depth 2 --height 6",
        "bench --weights el-tetris --garbage 0.5 --max-pieces 60",
        "compare lee lattice",
    ] {
        let whole = lab.json(&format!("{run} --games 9 --threads 1"));
        assert_eq!(lab.json(&format!("{run} --games 9 --threads 4")), whole);
        lab.save("early.json", &format!("{run} --games 4"));
        lab.save("late.json", &format!("{run} --games 5 --first-game 4"));
        let command = run.split(' ').next().unwrap();
        assert_eq!(lab.json(&format!("{command} --merge late.json early.json")), whole);
    }
}

#[test]
fn merge_reads_what_powershell_saves_and_refuses_what_does_not_belong() {
    let lab = Lab::new();
    lab.save("a.json", "bench --weights lee --games 4");
    let wide = format!("\u{feff}{}\r\n", lab.read("a.json"));
    lab.write("wide.json", wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(lab.json("bench --merge wide.json"), lab.json("bench --merge a.json"));

    lab.save("overlap.json", "bench --weights lee --games 4 --first-game 3");
    lab.save("seed.json", "bench --weights lee --games 4 --first-game 4 --seed 1");
    lab.write("cut.json", &lab.read("a.json")[..100]);
    lab.assert_refused("bench --merge a.json overlap.json", "both have game 3");
    lab.assert_refused("bench --merge a.json seed.json", "its seed is 1, not 0");
    lab.assert_refused("bench --merge a.json cut.json", "cut.json");
    lab.assert_refused("compare --merge a.json", "not the --json output of this command");
    lab.assert_refused("bench --merge a.json --seed 1", "cannot be used with");
}

#[test]
fn capped_games_are_never_passed_off_as_finished() {
    let (lab, capped) = (Lab::new(), "--height 20 --games 8 --max-pieces 500");
    let report = lab.json(&format!("bench {capped}"));
    assert_eq!([&report["capped"], &report["top_outs"], &report["pieces"]], [8, 0, 4000]);
    assert!(lab.text(&format!("bench {capped}")).contains("a lower bound"));
    assert!(
        lab.text(&format!("compare bcts dellacherie {capped}")).contains("hides any difference")
    );
}

#[test]
fn dig_counts_the_pieces_used() {
    let report = Lab::new().json("bench --mode dig --weights el-tetris --games 1");
    assert_eq!(report["finished"], 1);
    assert_eq!(number(&report["pieces_used"]["mean"]), number(&report["pieces"]));
    assert!(number(&report["lines"]["mean"]) >= 100.0);
}

#[test]
fn compare_says_which_is_better_or_that_it_cannot_tell() {
    let lab = Lab::new();
    let report = lab.json("compare lee bcts --height 7 --games 100");
    let gap = number(&report["a"]["lines"]["mean"]) - number(&report["b"]["lines"]["mean"]);
    assert!((number(&report["difference"]["mean"]) - gap).abs() < 1e-9);
    assert!(number(&report["difference"]["ci95"][1]) < 0.0);
    assert!(lab.text("compare lee bcts --height 7 --games 100").contains("B (bcts) is better"));
    assert!(lab.text("compare lee lattice --games 5").contains("Cannot tell yet"));
}

const TUNE: &str = "tune --height 6 --features holes,landing_height,row_transitions,wells \
                    --population 12 --games 4 --held-out 20 --generations 60";

#[test]
fn tuning_that_is_killed_resumes_to_the_same_weights() {
    let (whole, cut) = (Lab::new(), Lab::new());
    let expected = whole.json(&format!("{TUNE} --out w.toml --threads 1"));
    let bench = whole.json("bench --height 6 --weights w.toml --games 20");
    assert_eq!(expected["held_out"]["per_game"], bench["per_game"]);

    let endless = TUNE.replace("60", "10000");
    let mut command = cut.command(&format!("{endless} --out w.toml"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(child.stderr.as_mut().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first_line.unwrap().unwrap().starts_with("generation 1/10000"));
    cut.assert_refused(&format!("{TUNE} --out w.toml"), "add --resume");
    cut.assert_refused(&format!("{TUNE} --out w.toml --resume --seed 1"), "its seed is 0, not 1");
    // The kill may land late, so both runs go on to a generation that neither has passed.
    let checkpoint: Value = serde_json::from_str(&cut.read("w.toml.checkpoint")).unwrap();
    let generations = checkpoint["tuner"]["history"].as_array().unwrap().len().max(60) + 1;
    let resume = format!("tune --out w.toml --resume --generations {generations}");
    assert_eq!(cut.json(&resume), whole.json(&resume));
    assert_eq!(cut.read("w.toml"), whole.read("w.toml"));
}

#[test]
fn tuning_keeps_frozen_weights_and_the_search_budget() {
    let lab = Lab::new();
    let report = lab.json(
        "tune --out w.toml --objective dig --from lee --features wells --freeze holes --depth 2 \
         --nodes 200 --population 4 --games 1 --max-pieces 10 --generations 1 --held-out 1",
    );
    assert_eq!(report["weights"].as_object().unwrap().len(), 2);
    assert_eq!(report["weights"]["holes"], -0.35663);
    assert!(lab.read("w.toml").contains("depth = 2\nnodes = 200"));
}

#[test]
fn a_damaged_checkpoint_is_reported_and_kept() {
    let lab = Lab::new();
    lab.write("w.toml.checkpoint", "{\"format\": 1");
    lab.assert_refused("tune --out w.toml", "w.toml.checkpoint");
    assert_eq!(lab.read("w.toml.checkpoint"), "{\"format\": 1");
}

#[test]
fn perft_gives_the_known_counts_on_any_number_of_threads() {
    let lab = Lab::new();
    for (arguments, nodes) in [("O", 9), ("iol --threads 1", 5_266), ("ZSTT --threads 3", 392_417)]
    {
        assert_eq!(lab.json(&format!("perft {arguments}"))["nodes"], nodes);
    }
}

#[test]
fn a_wrong_call_is_refused_with_its_cause() {
    let lab = Lab::new();
    for (arguments, cause) in [
        ("bench --games 0", "from 1 to 1000000"),
        ("bench --garbage nan", "from 0 to 4"),
        ("bench --mode ultra", "endless, dig or sprint"),
        ("bench --mode dig --rules classic", "dig needs modern rules"),
        ("bench --mode dig --garbage 1", "its own garbage"),
        ("bench --bot mine --rules classic", "only modern or ppt rules"),
        ("bench --bot mine --weights lee", "cannot be used with"),
        ("compare", "required"),
        ("compare lee bcts --objective dig --mode sprint", "another --mode"),
        ("tune --out w.toml --features hole", "holes"),
        ("tune --out w.toml --features ,", "no weight to tune"),
        ("tune --out w.toml --resume", "no checkpoint"),
        ("tune --out missing/w.toml", "a folder that exists"),
        ("perft IOX", "not a piece"),
        ("perft IOTLJSZIOT", "1 to 9 pieces"),
    ] {
        lab.assert_refused(arguments, cause);
    }
}
