//! Estimates, risks, post-mortems, diagnoses and experiments.

use serde_json::{Value, json};

use super::{Lab, number};

const FEW: &str = "--height 6 --games 30";

#[test]
fn an_estimate_is_the_same_on_any_threads_and_in_parts() {
    let (lab, estimate) = (Lab::new(), "estimate --weights bcts --height 8");
    let whole = lab.json(&format!("{estimate} --games 6 --threads 1"));
    assert_eq!(whole, lab.json(&format!("{estimate} --games 6 --threads 3")));
    lab.save("a.json", &format!("{estimate} --games 2"));
    lab.save("b.json", &format!("{estimate} --games 4 --first-game 2"));
    assert_eq!(whole, lab.json("estimate --merge b.json a.json"));
    lab.save("c.json", "bench --weights lee --games 2");
    lab.assert_refused("estimate --merge c.json", "not the --json output of this command");
    lab.assert_refused("estimate --merge a.json a.json", "overlaps");
    lab.assert_refused("estimate --mode sprint", "a game with a goal");
    lab.assert_refused("estimate --bot true", "too many for --bot");
}

#[test]
fn an_estimate_stops_at_its_precision_or_says_why_not() {
    let lab = Lab::new();
    let report = lab.json("estimate --weights lee --precision 0.2");
    let [low, high] = [0, 1].map(|end| number(&report["lines"]["ci95"][end]));
    assert!(high - low <= 0.4 * number(&report["lines"]["mean"]));
    assert_eq!(report["options"]["rules"]["height"], 20);
    assert!(
        lab.text("estimate --weights lee --max-pieces 50000").contains("short of the precision")
    );
    assert!(lab.text("estimate --weights bcts --pieces O").contains("no run reached a top-out"));
    assert!(
        lab.text("bench --weights bcts --games 2 --max-pieces 9").contains("stacklens estimate")
    );
}

#[test]
fn compare_and_tune_can_go_by_estimates() {
    let lab = Lab::new();
    let compared = lab.json("compare bcts lee --estimate --height 8");
    assert_eq!(compared["verdict"], "first_is_better");
    assert_eq!(compared["a"]["lines"], lab.json("estimate --weights bcts --height 8")["lines"]);
    let tuned = lab
        .json("tune --from lee --estimate --height 7 --population 8 --generations 6 --out w.toml");
    let before = lab.json("estimate --weights lee --height 7");
    assert!(number(&tuned["held_out"]["lines"]["mean"]) > number(&before["lines"]["ci95"][1]));
    lab.write("old.toml.checkpoint", include_str!("../../formats/checkpoint-4.json"));
    let resumed = lab.json("tune --out old.toml --resume --generations 6");
    assert_eq!(resumed["weights"], tuned["weights"]);
}

fn column(report: &Value, field: &str) -> Vec<Value> {
    report["rows"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn each_row_of_a_table_is_that_players_bench() {
    let lab = Lab::new();
    lab.write("heavy.toml", "based_on = 'Dellacherie'\n[weights]\nholes = -8");
    lab.write("none.toml", "based_on = 'dellacherie'\nweights.holes = 0");
    let games = |weights| lab.json(&format!("bench --weights {weights} {FEW}"))["per_game"].clone();
    let three = lab.json(&format!("compare lee bcts heavy.toml {FEW}"));
    assert_eq!(column(&three, "per_game"), ["lee", "bcts", "heavy.toml"].map(games));
    assert_eq!(column(&three, "verdict")[..2], [Value::Null, json!("first_is_better")]);

    let sweep = lab.json(&format!("compare dellacherie --sweep holes=-8:0:3 {FEW}"));
    assert_eq!(column(&sweep, "weight"), [-8.0, -4.0, 0.0]);
    assert_eq!(column(&sweep, "per_game"), ["heavy.toml", "dellacherie", "none.toml"].map(games));

    let ablated = lab.json(&format!("compare dellacherie --ablate {FEW}"));
    assert_eq!(
        (column(&ablated, "name").len(), &ablated["rows"][5]["name"]),
        (7, &json!("without holes"))
    );
    assert_eq!(ablated["rows"][5]["per_game"], games("none.toml"));

    lab.save("a.json", "compare dellacherie --sweep holes=-8:0:3 --height 6 --games 10");
    lab.save(
        "b.json",
        "compare dellacherie --sweep holes=-8:0:3 --height 6 --games 20 --first-game 10",
    );
    assert_eq!(lab.json("compare --merge a.json b.json"), sweep);
    for (arguments, cause) in [
        ("lee", "name another player"),
        ("lee bcts --ablate", "name only one"),
        ("lee --sweep holes=1:2", "as in holes=-12:-4:5"),
        ("lee --sweep holes=1:2:1", "from 2 to 50"),
        ("lee --sweep hoels=1:2:3", "the nearest is `holes`"),
        ("lee bcts --plot a.pdf", ".png"),
    ] {
        lab.assert_refused(&format!("compare {arguments}"), cause);
    }
}

#[test]
fn results_go_into_tables_and_pictures() {
    let lab = Lab::new();
    lab.write("w.toml", "based_on = 'lee'\nname = '=1+1'");
    let table = lab.text(&format!("compare bcts w.toml {FEW} --csv --plot a.png"));
    assert!(table.lines().nth(2).unwrap().starts_with("'=1+1,,30,"), "{table}");
    assert_eq!(
        lab.text(&format!("bench --weights lee {FEW} --csv --plot b.png")).lines().count(),
        31
    );
    let tune = "tune --from lee --height 6 --generations 2 --out t.toml --csv --plot c.png";
    assert_eq!(lab.text(tune).lines().count(), 3);
    assert!(
        lab.warnings(&format!("compare lee --ablate {FEW} --plot a.png")).contains("a.png.old")
    );
    for name in ["a.png", "b.png", "c.png"] {
        assert_eq!(image::open(lab.0.path().join(name)).unwrap().width(), 1600);
    }
}

#[test]
fn a_printed_preset_plays_as_the_preset_does() {
    let lab = Lab::new();
    assert!(lab.text("presets").contains("dellacherie"));
    lab.write("copy.toml", lab.text("presets ELDER"));
    let games = |weights| lab.json(&format!("bench --weights {weights} {FEW}"))["per_game"].clone();
    assert_eq!(games("copy.toml"), games("elder"));
    lab.assert_refused("presets bcst", "the nearest is `bcts`");
    lab.write("w.toml", "based_on = 'duelst'");
    lab.assert_refused("bench --weights w.toml", "the nearest is `duelist`");
}

#[test]
fn analyze_gives_each_move_a_risk() {
    let lab = Lab::new();
    lab.write("board.txt", "queue: I\nheight: 6\n####.#####\n####.#####\n####.#####\n####.#####\n");
    let analyze = "analyze board.txt --rules classic --weights bcts --playouts 300 --horizon 5";
    let report = lab.json(analyze);
    assert_eq!(report, lab.json(&format!("{analyze} --threads 1")));
    for candidate in report["candidates"].as_array().unwrap() {
        let risk = number(&candidate["risk"]["mean"]);
        match (candidate["lines"] == 4, candidate["fatal"] == true) {
            (true, _) => assert_eq!(risk, 0.0),
            (_, true) => assert_eq!(risk, 1.0),
            _ => assert!(risk > 0.0 && risk < 1.0, "{risk}"),
        }
    }
    assert!(lab.text(&format!("{analyze} --csv")).contains("risk,risk_low,risk_high\n"));
}

#[test]
fn the_lost_games_of_a_run_are_named_and_have_post_mortems() {
    let lab = Lab::new();
    let advice = |run: &str| {
        let text = lab.text(run);
        text.lines()
            .find_map(|line| line.split_once("to see why: stacklens "))
            .unwrap()
            .1
            .to_owned()
    };
    let solo = advice("bench --weights lee --games 2 --record solo");
    let report = lab.json(&solo);
    assert_eq!(report["moves"].as_array().unwrap().last().unwrap()["move"], report["pieces"]);
    assert!(!lab.text(&solo.replace("--postmortem", "--review")).contains("Accuracy"));

    let versus = advice("match attacker lee --nodes 300 --height 10 --games 1 --record versus");
    let (named, found) = (lab.json(&versus), lab.json(&versus.replace(" --player 2", "")));
    assert_eq!(named, found);
    assert!(named["moves"].as_array().unwrap().iter().any(|it| number(&it["garbage"]) > 0.1));
    lab.assert_refused(&versus.replace("--player 2", "--player 1"), "did not end in a top-out");
}

#[test]
fn a_diagnosis_writes_weights_that_are_better() {
    let lab = Lab::new();
    let report =
        lab.json("diagnose --weights lattice --height 7 --precision 0.3 --out better.toml");
    assert!(number(&report["suggestions"][0]["gain"]["ci95"][0]) > 1.0);
    assert!(
        lab.read("better.toml").contains(report["suggestions"][0]["feature"].as_str().unwrap())
    );
    assert_eq!(lab.json("compare better.toml lattice --height 7")["verdict"], "first_is_better");
    lab.assert_refused("diagnose --weights lee --rules modern", "needs classic rules");
    lab.assert_refused("fit --from attacker --out w.toml", "look ahead");
}
