//! A figure that the games do not bear out is not given.

use serde_json::{Value, json};

use super::{Lab, number};

#[test]
fn players_that_send_little_are_played_to_the_end() {
    let report = Lab::new().json("match dt-10 lee");
    assert_eq!(report["capped"], 0);
    assert!(number(&report["elo"]["mean"]) > 300.0, "{}", report["elo"]);
}

#[test]
fn a_match_that_the_cap_decides_has_no_elo_and_no_verdict() {
    let (lab, capped) = (Lab::new(), "match dt-10 lee --max-pieces 50");
    let report = lab.json(capped);
    assert_eq!([&report["capped"], &report["elo"]], [&json!(20), &Value::Null]);
    assert!(lab.text(capped).contains("raise --max-pieces"));
    assert!(lab.text(&format!("{capped} --sprt 0,20")).contains("no verdict"));
    let tune =
        "tune --from lee --opponent dt-10 --max-pieces 20 --generations 1 --games 2 --out w.toml";
    assert!(lab.warnings(tune).contains("the cap draws many games"));
}

#[test]
fn capped_games_and_a_single_race_have_no_interval() {
    let (lab, capped) =
        (Lab::new(), "bench --weights veteran --height 20 --games 2 --max-pieces 500");
    assert_eq!(lab.json(capped)["lines"]["ci95"], Value::Null);
    let race = "bench --mode sprint --games 1 --nodes 500";
    for text in [lab.text(capped), lab.text(race)] {
        let mut means = text.lines().filter(|line| line.contains("mean")).peekable();
        assert!(means.peek().is_some() && means.all(|line| line.contains("no interval")), "{text}");
    }
    let some_capped = lab.json("bench --weights lee --games 40 --max-pieces 300");
    assert_eq!(some_capped["lines"]["ci95"][1], Value::Null);
    assert!(
        number(&some_capped["lines_per_top_out"]["mean"]) > number(&some_capped["lines"]["mean"])
    );
}

#[test]
fn attack_comes_with_the_rate_of_top_outs() {
    let text = Lab::new().text("bench --rules modern --games 20 --max-pieces 10 --nodes 200");
    // Wilson's bound for 0 of 20.
    assert!(text.contains("top-outs in 0.0% (95% interval 0.0% to 16.1%)"), "{text}");
}

#[test]
fn a_board_that_may_not_be_the_one_meant_is_named() {
    let (lab, few) = (Lab::new(), "--games 1 --max-pieces 5");
    assert!(
        lab.warnings(&format!("compare attacker duelist {few}")).contains("add --rules modern")
    );
    assert!(lab.warnings(&format!("bench --rules classic {few}")).contains("--height 10"));
    assert_eq!(lab.warnings(&format!("bench {few}")), "");
}

#[test]
fn a_copy_of_the_classic_rules_plays_the_classic_game() {
    let lab = Lab::new();
    lab.write("copy.toml", include_str!("../../../assets/rules/classic.toml"));
    let play = |rules| lab.json(&format!("bench --rules {rules} --height 8 --games 3"));
    assert_eq!(play("copy.toml"), play("classic"));
}

#[test]
fn a_rules_file_loses_no_key_and_its_name_stays_text() {
    let lab = Lab::new();
    lab.write("two.toml", include_str!("../../cases/two-sections.toml"));
    lab.assert_refused("bench --rules two.toml", "attack is given twice");
    lab.write("large.toml", "#".repeat(70_000));
    lab.assert_refused("bench --rules large.toml", "limit of 64 KiB");
    lab.write("turned.toml", "name = \"a\\u202Eb\"");

    for command in ["bench --games 1 --max-pieces 1", "match lee lee --games 1 --max-pieces 1"] {
        let output = lab.run(&format!("{command} --rules turned.toml"));
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("202e") && !text.contains('\u{202e}'), "{text}");
    }
}

#[test]
fn a_tie_goes_where_its_sentence_says() {
    let lab = Lab::new();
    lab.write("tie.txt", include_str!("../../cases/tie.txt"));
    let report = lab.json("analyze tie.txt --weights attacker");
    let [best, second] = [0, 1].map(|rank| &report["candidates"][rank]);
    assert!(second["why"].as_str().unwrap().contains("the move without hold"), "{second}");
    assert_eq!([&best["hold"], &second["hold"]], [false, true]);
    assert!(!lab.text("analyze tie.txt --weights attacker").contains("-0.00"));
}
