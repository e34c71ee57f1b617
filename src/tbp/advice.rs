//! All the moves that another bot suggests, with the terms that it scores them by.

use serde_json::Value;

use super::suggested;
use crate::ai::Situation;
use crate::rules::Move;
use crate::user_text::quote;

/// Different names in one suggestion.
const MOST_TERMS: usize = 64;
const LONGEST_NAME: usize = 60;
/// So that sums and differences stay finite.
const LARGEST_TERM: f64 = 1e100;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Advice {
    /// The legal ones, each once, in the bot's order. None if it has given up.
    pub moves: Vec<AdvisedMove>,
    /// The terms' names, as they first appear. They are a user's text.
    pub names: Vec<String>,
    /// Why the first of the illegal moves ahead of its choice was passed over.
    pub skipped: Option<String>,
    /// Why a move's terms were left out, for the first such move.
    pub bad_terms: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AdvisedMove {
    pub played: Move,
    /// Each contribution, after its place in [`Advice::names`].
    pub terms: Vec<(usize, f64)>,
}

impl AdvisedMove {
    /// `None` if it came with no terms. A term that it leaves out adds nothing.
    pub fn sum_of(&self, is_counted: impl Fn(usize) -> bool) -> Option<f64> {
        let counted = self.terms.iter().filter(|term| is_counted(term.0));
        (!self.terms.is_empty()).then(|| counted.fold(0.0, |sum, term| sum + term.1))
    }

    pub fn total(&self) -> Option<f64> {
        self.sum_of(|_| true)
    }
}

impl Advice {
    /// A fault in a move's terms costs it those terms and no more.
    pub fn read(suggestions: &[Value], situation: &Situation) -> Self {
        let (mut advice, legal) = (Self::default(), situation.moves());
        for suggestion in suggestions {
            match suggested::read(suggestion, situation, &legal) {
                Ok((_, played)) if advice.place_of(played).is_none() => {
                    let known = advice.names.len();
                    let terms = advice.read_terms(&suggestion["terms"]).unwrap_or_else(|fault| {
                        advice.names.truncate(known);
                        advice.bad_terms.get_or_insert(fault);
                        Vec::new()
                    });
                    advice.moves.push(AdvisedMove { played, terms });
                }
                Err(fault) if advice.moves.is_empty() => _ = advice.skipped.get_or_insert(fault),
                _ => {}
            }
        }
        advice
    }

    fn read_terms(&mut self, terms: &Value) -> Result<Vec<(usize, f64)>, String> {
        match terms {
            Value::Null => Ok(Vec::new()),
            Value::Object(terms) => terms.iter().map(|it| self.read_term(it.0, it.1)).collect(),
            _ => Err("`terms` is not an object of names and numbers".into()),
        }
    }

    fn read_term(&mut self, name: &str, number: &Value) -> Result<(usize, f64), String> {
        if name.trim().is_empty()
            || name.chars().count() > LONGEST_NAME
            || name.contains(char::is_control)
        {
            let name = quote(name);
            return Err(format!("the name {name} is not 1 to {LONGEST_NAME} printable characters"));
        }
        let Some(number) = number.as_f64().filter(|number| number.abs() <= LARGEST_TERM) else {
            let name = quote(name);
            return Err(format!(
                "{name} is not a number from -{LARGEST_TERM:e} to {LARGEST_TERM:e}"
            ));
        };
        let place = self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.into());
            self.names.len() - 1
        });
        if place >= MOST_TERMS {
            return Err(format!("the suggestion has over {MOST_TERMS} different terms"));
        }
        // Adding zero turns -0 into 0.
        Ok((place, number + 0.0))
    }

    pub fn choice(&self) -> Option<&AdvisedMove> {
        self.moves.first()
    }

    /// Where a move stands in the bot's order, from 0.
    pub fn place_of(&self, played: Move) -> Option<usize> {
        self.moves.iter().position(|it| it.played == played)
    }

    pub fn of(&self, played: Move) -> Option<&AdvisedMove> {
        self.moves.get(self.place_of(played)?)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Map, json};

    use super::*;
    use crate::game::{Game, Setup};
    use crate::rules::Rules;
    use crate::tbp::wire;

    /// Of the legal moves with these numbers and terms.
    fn advice(moves: &[(usize, Value)]) -> Advice {
        let situation = Situation::of_game(&Game::new(Setup::new(Rules::modern(), 1))).unwrap();
        let suggest = |(number, terms): &(usize, Value)| {
            let mut fields = json!(situation.moves().get(*number).map(|&it| wire::their_move(it)));
            fields["terms"] = terms.clone();
            fields
        };
        Advice::read(&Vec::from_iter(moves.iter().map(suggest)), &situation)
    }

    #[test]
    fn terms_line_up_by_name_and_a_move_counts_once() {
        let advice = advice(&[
            (999, json!({"illegal": 1})),
            (3, json!({"b": 1.5, "洞": -4})),
            (3, json!({"again": 9})),
            (0, Value::Null),
            (1, json!({"=a": 2, "b": 0.25})),
        ]);
        assert_eq!(advice.names, ["b", "洞", "=a"]);
        let totals = Vec::from_iter(advice.moves.iter().map(AdvisedMove::total));
        assert_eq!(totals, [Some(-2.5), None, Some(2.25)]);
        assert_eq!(advice.moves[2].terms, [(2, 2.0), (0, 0.25)]);
        assert!(advice.skipped.is_some() && advice.bad_terms.is_none());
    }

    #[test]
    fn terms_past_a_limit_are_left_out_with_the_reason_and_the_move_stands() {
        let many = |count| json!(Map::from_iter((0..count).map(|n| (format!("t{n}"), json!(1)))));
        assert_eq!(advice(&[(0, many(64)), (1, many(64))]).bad_terms, None);
        assert_eq!(advice(&[(0, json!({"长".repeat(60): -1e100}))]).bad_terms, None);
        for (terms, reason) in [
            (many(65), "over 64"),
            (json!([1, 2]), "not an object"),
            (json!({"fine": 1, "x": "1"}), "\"x\" is not a number"),
            (json!({"x": null}), "not a number"),
            (json!({"x": 1e101}), "not a number"),
            (json!({" ": 1}), "printable"),
            (json!({"a\u{1b}[2J": 1}), "printable"),
            (json!({"a".repeat(61): 1}), "1 to 60"),
        ] {
            let advice = advice(&[(0, terms), (1, json!({"good": 1}))]);
            assert!(advice.bad_terms.unwrap().contains(reason), "{reason}");
            assert_eq!((advice.moves[0].total(), advice.names), (None, vec!["good".to_owned()]));
        }
    }
}
