use proptest::prelude::*;

use super::{Link, fragment_of};
use crate::ai::{Situation, presets, weights_file};
use crate::game::Mode;
use crate::position::Position;
use crate::rules::{Board, Chain, Piece, RuleSet, Rules};

const FUMEN: &str = "v115@HhB8HeC8CeH8AeE8JeAgH";

fn slot(rules: Rules) -> Position {
    let rows = ["##........", "#...######", "##.#######"].map(|row| &row[..rules.width.into()]);
    let board = Board::from_rows(rules.width, rules.height, &rows).unwrap();
    Position { hold: Some(Piece::I), ..Position::new(board, Piece::parse_all("TSZO").unwrap()) }
}

fn fault(fragment: &str) -> String {
    Link::read(fragment).and_then(|link| link.setup(0)).unwrap_err().to_string()
}

#[test]
fn the_usual_link_is_a_fumen_and_a_presets_name() {
    let weights = presets::named("lattice").unwrap();
    let position = slot(Rules::modern());
    let fragment = fragment_of((Rules::modern(), &position), &weights, false, None);
    assert_eq!(fragment, format!("fumen={}&weights=lattice", position.to_fumen().unwrap()));
}

#[test]
fn a_link_brings_back_the_position_the_rules_the_formulas_and_every_move() {
    let file = "name = \"a&b=#%20 重 <b>\"\n[features]\nodd = \"columns(top(x) % 2 + 1)\"\n[weights]\nodd = -0.1";
    let weights = weights_file::parse(file, "w").unwrap();
    let own = RuleSet::from_text("based_on = \"tetrio\"\n[attack]\nplain = [0, 1, 2, 3, 5]", "own");
    for rules in [
        Rules::modern(),
        Rules::classic(),
        Rules::of(own.unwrap()),
        Rules { width: 6, height: 30, preview: 2, ..Rules::modern() },
        Rules { height: 10, ..Rules::ppt() },
    ] {
        for chain in [Chain::default(), Chain::new(3, 2)] {
            let position = Position { chain, level: Some(7), ..slot(rules) };
            for played in Situation::of_position(rules, &position).unwrap().moves() {
                let fragment = fragment_of((rules, &position), &weights, false, Some(played));
                let address = format!(" https://example.org/a/#{fragment}\n");
                let link = Link::read(Link::fragment_in(&address).unwrap()).unwrap();
                let setup = link.setup(0).unwrap().unwrap();
                assert_eq!((setup.rules, setup.level), (rules, 7));
                assert_eq!(setup.position.as_ref(), Some(&position));
                assert_eq!((link.weights.as_ref(), link.selected), (Some(&weights), Some(played)));
            }
        }
    }
}

#[test]
fn a_link_as_a_person_writes_one_is_read() {
    let link = Link::read("Seed=7&MODE=Sprint&ai=1&weights=El-Tetris&").unwrap();
    let setup = link.setup(0).unwrap().unwrap();
    assert_eq!((setup.seed, setup.mode, link.is_ai_on), (7, Mode::Sprint, true));
    assert_eq!(link.weights, presets::named("el-tetris"));
    let escaped = format!("fumen={}", FUMEN.replace('@', "%40"));
    assert_eq!(Link::read(&escaped), Link::read(&format!("fumen={FUMEN}")));
    for no_game in ["", "top", "seed=3"] {
        assert_eq!(Link::read(no_game).unwrap().setup(0), Ok(None));
    }
    assert!(Link::read("wieghts=lattice").unwrap().warnings[0].to_string().contains("`weights`"));
    assert_eq!(Link::fragment_in(&format!("https://example.org/#?d={FUMEN}")), None);
}

#[test]
fn a_pasted_address_is_a_link_whichever_key_comes_first() {
    let address = format!("https://example.org/#weights=lattice&Fumen={FUMEN}");
    let link = Link::read(Link::fragment_in(&address).unwrap()).unwrap();
    assert_eq!((link.weights, link.pages.len()), (presets::named("lattice"), 1));
}

#[test]
fn a_bad_link_names_its_cause_and_never_a_file() {
    let huge = "rules={\"set\":\"modern\",\"width\":200,\"height\":20,\"preview\":5,\"hold\":true,\"pieces\":\"IOT\"}";
    for (fragment, cause) in [
        ("weights=Cargo.toml", "`weights` is one of "),
        ("rules=assets/rules/modern.toml", "`rules` is one of "),
        ("seed=-1", "`seed` is from 0 to "),
        ("level=21", "`level` is from 1 to 20"),
        ("seed=1&seed=2", "`seed` twice"),
        ("move=T,north,4", "like T,north,4,0"),
        ("move=T,north,127,0", "like T,north,4,0"),
        ("custom=depth%3D99%0A[weights]%0Aholes%3D1", "depth"),
        (&format!("fumen={FUMEN}&{huge}"), "width must be from 4 to 16"),
        (&format!("fumen={FUMEN}&mode=versus"), "empty boards"),
        (&format!("board={}", "x".repeat(1 << 20)), "1 MiB"),
    ] {
        assert!(fault(fragment).contains(cause), "{}", fault(fragment));
    }
}

proptest! {
    #[test]
    fn a_damaged_link_is_refused_or_opens_a_sound_game(at in 0..300_usize, junk in "[ -~]{0,4}") {
        let rules = Rules { preview: 2, ..Rules::modern() };
        let played = Situation::of_position(rules, &slot(rules)).unwrap().moves()[0];
        let weights = presets::named("lattice").unwrap();
        let mut fragment = fragment_of((rules, &slot(rules)), &weights, false, Some(played));
        let at = at % fragment.len();
        fragment.replace_range(at..=at, &junk);
        if let Ok(Some(setup)) = Link::read(&fragment).and_then(|link| link.setup(0)) {
            prop_assert_eq!(setup.check(), Ok(()));
            crate::game::Game::new(setup);
        }
    }
}
