//! The difference between two moves, as one plain sentence.

use super::{Difference, differences};
use crate::ai::features::Stage;
use crate::ai::{Analysis, Candidate};
use crate::lang::Language;
use crate::rules::Move;

/// More terms than this on one side no longer read as a sentence.
const MOST_TERMS: usize = 3;

/// A feature's value, with no needless decimals.
pub(crate) fn amount(value: f64) -> String {
    let scale = if value.abs() < 1.0 { 1000.0 } else { 100.0 };
    ((value * scale).round() / scale + 0.0).to_string()
}

/// A signed change in score, with enough decimals that it does not read as zero.
pub(crate) fn points(change: f64) -> String {
    match change.abs() {
        0.0 => "0".into(),
        ..0.0005 | 1e6.. => format!("{change:+.1e}"),
        ..0.05 => format!("{change:+.3}"),
        ..1.0 => format!("{change:+.2}"),
        ..1000.0 => format!("{change:+.1}"),
        _ => format!("{change:+.0}"),
    }
}

/// Why `candidate` ranks where it does, against the best move of `analysis`.
pub(crate) fn why_not(analysis: &Analysis, candidate: &Candidate, language: Language) -> String {
    let Some(best) = analysis.best().filter(|best| best.played != candidate.played) else {
        return language.t("This is the best move.").into();
    };
    if !candidate.reachable {
        return language.t("At this gravity the piece cannot get there.").into();
    }
    if candidate.fatal {
        return language.t("This move ends the game, or blocks the next piece.").into();
    }
    if candidate.total() == best.total() && candidate.depth == best.depth {
        return language.tf(
            "A tie. The tie goes to {0}.",
            &[&tie_rule(best.played, candidate.played, language)],
        );
    }
    let mut terms = differences(analysis, candidate, best);
    terms.sort_by(|a, b| b.contribution.abs().total_cmp(&a.contribution.abs()));
    let side = |sign: f64| -> Vec<Difference> {
        terms.iter().copied().filter(|term| term.contribution * sign > 0.0).collect()
    };
    let (costs, gains) = (side(-1.0), side(1.0));
    let mut clauses: Vec<String> =
        [&costs, &gains].into_iter().filter_map(|side| clause(side, language)).collect();
    let minor: f64 = [&costs, &gains]
        .iter()
        .flat_map(|side| side.iter().skip(MOST_TERMS))
        .map(|term| term.contribution)
        .sum();
    if minor != 0.0 {
        clauses.push(language.tf("differs in smaller terms ({0})", &[&points(minor)]));
    }
    let ahead = candidate.lookahead - best.lookahead;
    let future = match ahead {
        _ if candidate.depth < best.depth => {
            Some(language.tf("was cut from the search at depth {0}", &[&candidate.depth]))
        }
        0.0 => None,
        ..0.0 => Some(language.tf("does worse with the next pieces ({0})", &[&points(ahead)])),
        _ => Some(language.tf("does better with the next pieces ({0})", &[&points(ahead)])),
    };
    if let Some(future) = future {
        let decides = ahead < candidate.score - best.score || candidate.score >= best.score;
        clauses.insert(if decides { 0 } else { clauses.len() }, future);
    }
    let text = language.tf("{0}.", &[&clauses.join(language.t("; "))]);
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn tie_rule(winner: Move, loser: Move, language: Language) -> &'static str {
    let (won, lost) = (winner.placement, loser.placement);
    if winner.hold != loser.hold {
        language.t("the move without hold")
    } else if won.rotation != lost.rotation {
        language.t("the fewest clockwise turns")
    } else if won.x != lost.x {
        language.t("the leftmost move")
    } else if won.y != lost.y {
        language.t("the lowest move")
    } else {
        language.t("the move with the lesser spin")
    }
}

/// The largest terms of one side; those that share a verb say it once.
fn clause(terms: &[Difference], language: Language) -> Option<String> {
    let mut phrases: Vec<(&str, String)> =
        terms.iter().take(MOST_TERMS).map(|term| phrase(term, language)).collect();
    let verbs: Vec<&str> = phrases.iter().map(|phrase| phrase.0).collect();
    phrases.sort_by_key(|phrase| verbs.iter().position(|&verb| verb == phrase.0));
    let mut previous = "";
    let mut parts: Vec<String> = Vec::new();
    for (verb, object) in phrases {
        parts.push(if verb == previous { object } else { format!("{verb}{object}") });
        previous = verb;
    }
    let last = parts.pop()?;
    Some(if parts.is_empty() {
        last
    } else {
        language.tf("{0} and {1}", &[&parts.join(language.t(", ")), &last])
    })
}

fn phrase(term: &Difference, language: Language) -> (&'static str, String) {
    let (count, more) = (amount(term.value.abs()), term.value > 0.0);
    let counted = |plural: &str| {
        let singular = plural
            .strip_suffix(if plural.ends_with("ches") { "es" } else { "s" })
            .filter(|stem| !stem.ends_with('s') && !plural.contains(" with "));
        // A translation has one form of each name.
        let noun = singular
            .filter(|_| count == "1" && language.t(plural) == plural)
            .unwrap_or(language.t(plural));
        match (more, singular.is_some() || plural.contains("s ")) {
            (true, _) => language.tf("{0} more {1}", &[&count, &noun]),
            (false, true) => language.tf("{0} fewer {1}", &[&count, &noun]),
            (false, false) => language.tf("{0} less {1}", &[&count, &noun]),
        }
    };
    let (verb, object) = match (term.feature.name(), term.feature.stage()) {
        ("landing_height", _) => {
            let rows = if count == "1" {
                language.t("1 row").into()
            } else {
                language.tf("{0} rows", &[&count])
            };
            (
                language.t("lands "),
                if more {
                    language.tf("{0} higher", &[&rows])
                } else {
                    language.tf("{0} lower", &[&rows])
                },
            )
        }
        ("lines_cleared", _) => (language.t("clears "), counted("lines")),
        (_, Stage::Placed) => (language.t("has "), counted(&term.feature.noun())),
        (_, Stage::Cleared) => (language.t("leaves "), counted(&term.feature.noun())),
    };
    (verb, language.tf("{0} ({1})", &[&object, &points(term.contribution)]))
}
