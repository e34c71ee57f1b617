//! Why one move ranks below another, as a player would say it.

use std::fmt::Display;

use super::clears::Story;
use super::facts::{Case, Clause};
use super::numbers::{against, amount, rounded};
use super::phrases::phrase;
use super::{Difference, Group, differences};
use crate::ai::features::{Family, Topic};
use crate::ai::{Analysis, Candidate, Feature, Situation};
use crate::lang::Language;
use crate::rules::Move;

const MOST_WORDS: usize = 30;
/// A second reason is given if it weighs this much of the first.
const SECOND_REASON_SHARE: f64 = 0.25;

/// Why `candidate` ranks where it does, against the best move of `analysis`.
pub(crate) fn why_not(analysis: &Analysis, candidate: &Candidate, language: Language) -> String {
    let Some(best) = analysis.best().filter(|best| best.played != candidate.played) else {
        let cancelled = analysis.situation.outcome(candidate.played).cancelled;
        let numbers: &[&dyn Display] = &[&cancelled, &analysis.situation.incoming];
        return match cancelled {
            0 => language.t("This is the best move.").into(),
            _ => language.tf("The best move cancels {0} of the {1} incoming.", numbers),
        };
    };
    if !candidate.reachable {
        return language.t("At this gravity the piece cannot get there.").into();
    }
    if candidate.fatal {
        let situation = &analysis.situation;
        let outcome = situation.outcome(candidate.played);
        if !(Situation { ready: 0, ..situation.clone() }).is_fatal(&outcome) {
            return language.t("The garbage that rises after this move ends the game.").into();
        }
        return language.t("This move ends the game, or blocks the next piece.").into();
    }
    let (Some(own), Some(leading)) = (&candidate.forecast, &best.forecast) else {
        return language.t("This move has not been searched in full yet.").into();
    };
    if let Some(last) = best.wins_in
        && best.wins_in != candidate.wins_in
    {
        return language
            .tf("Finishes later: the best line clears the last garbage at move {0}.", &[&last]);
    }
    let differences = differences(own, leading);
    let is_tie = candidate.ties_with(best);
    if !is_tie && candidate.total() > best.total() {
        return language
            .t("A longer search prefers this move; the AI did not search so far.")
            .into();
    }
    if is_tie && candidate.played < best.played {
        return language.t("A tie, to within rounding.").into();
    }
    if is_tie {
        let rule = tie_rule(best.played, candidate.played, language);
        return if analysis.full_depth > 1 && differences.iter().all(|it| it.own == it.other) {
            language
                .tf("A tie: both lines earn the same and end alike, so it goes to {0}.", &[&rule])
        } else {
            language.tf("A tie, which goes to {0}.", &[&rule])
        };
    }
    let (own, best) =
        (Story::new(&analysis.situation, own), Story::new(&analysis.situation, leading));
    let case = Case { analysis, own, best, differences };
    // Every language gives the same reasons, as many as fit in English.
    let fits_two = case.sentence(2, Language::ENGLISH).split(' ').count() <= MOST_WORDS;
    case.sentence(if fits_two { 2 } else { 1 }, language)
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

/// The groups of reasons that count against a line, the weightiest first, with what each costs.
fn groups_against(analysis: &Analysis, differences: &[Difference]) -> Vec<(Group, f64)> {
    let net = |group: Group| {
        let own = differences.iter().filter(|it| group.holds(it.feature));
        (group, own.map(|it| it.contribution).sum::<f64>())
    };
    let groups = Group::all(&analysis.weights).into_iter().chain([Group::TopOut]);
    let mut against = Vec::from_iter(groups.map(net).filter(|group| group.1 < 0.0));
    against.sort_by(|a, b| a.1.total_cmp(&b.1));
    against
}

impl Case<'_> {
    fn sentence(&self, most_reasons: usize, language: Language) -> String {
        let against = groups_against(self.analysis, &self.differences);
        let matters = |group: &&(Group, f64)| group.1 <= against[0].1 * SECOND_REASON_SHARE;
        let reasons = against.iter().filter(matters).take(most_reasons);
        let text = match &Vec::from_iter(reasons.map(|group| self.reason(group.0, language)))[..] {
            [first, second] if first.ends_on_the_best_line => {
                language.tf("{0}; this one also {1}.", &[&first.text, &second.text])
            }
            [first, second] if first.text != second.text => {
                language.tf("{0}; it also {1}.", &[&first.text, &second.text])
            }
            reasons => language.tf("{0}.", &[&reasons.first().map_or("", |first| &first.text)]),
        };
        let mut letters = text.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    fn reason(&self, group: Group, language: Language) -> Clause {
        let Some((feature, lead)) = self.lead(group) else { return self.top_out(language).into() };
        let topic = feature.topic();
        if feature.is_formula() {
            let said = phrase(topic, lead.own > lead.other, language);
            let said = said.replace("{0}", &Group::Feature(feature).name(language));
            return match (amount(lead.own), amount(lead.other)) {
                (own, other) if own == other => said.into(),
                (own, other) => language.tf("{0} ({1} against {2})", &[&said, &own, &other]).into(),
            };
        }
        let facts = match topic.family() {
            _ if matches!(topic, Topic::Cancelling | Topic::Lifting) => {
                self.cancelling(language).map(Clause::from)
            }
            Family::Attack => self.attack(topic, language),
            Family::Holes if matches!(group, Group::Family(_)) => {
                self.digging(language).map(Clause::from)
            }
            _ => None,
        };
        facts.unwrap_or_else(|| {
            let has_more = lead.own > lead.other;
            let said = match (topic, has_more) {
                (Topic::Landing, true) if self.analysis.full_depth > 1 => {
                    language.t("lands its pieces higher")
                }
                _ => phrase(topic, has_more, language),
            };
            let (own, other) = (rounded(lead.own), rounded(lead.other));
            let mut text = match topic.counted(lead.own).zip(topic.counted(lead.other)) {
                Some((own, other)) => against(said, own, other, language),
                None if own != other && matches!(group, Group::Feature(_)) => {
                    let name = group.name(language);
                    language.tf("{0} ({3}: {1} against {2})", &[&said, &own, &other, &name])
                }
                None => said.into(),
            };
            if has_more == topic.is_welcome() {
                text = language.tf("{0}, which these weights count as a cost", &[&text]);
            }
            text.into()
        })
    }

    /// The feature that speaks for a group: the costliest of the topic that costs most once its
    /// features are netted. Topics that a player would also count against the line come first.
    fn lead(&self, group: Group) -> Option<(Feature, Difference)> {
        let named = self.differences.iter().filter_map(|it| Some((it.feature?, *it)));
        let own = Vec::from_iter(named.filter(|it| group.holds(Some(it.0))));
        let net = |topic: Topic| -> f64 {
            own.iter().filter(|it| it.0.topic() == topic).map(|it| it.1.contribution).sum()
        };
        let order = |&(feature, it): &(Feature, Difference)| {
            let is_odd = (it.own > it.other) == feature.topic().is_welcome();
            (is_odd, net(feature.topic()), it.contribution)
        };
        let costs = own.iter().filter(|it| it.1.contribution < 0.0 && net(it.0.topic()) < 0.0);
        costs
            .min_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal))
            .copied()
    }

    fn top_out(&self, language: Language) -> String {
        let risk = self.differences.last().map_or(0.0, |top_out| top_out.own);
        match (100.0 * risk).round().max(1.0) {
            100.0 => language.t("tops out within the next few pieces").into(),
            percent => {
                language.tf("risks topping out ({0}% of the pieces that can come)", &[&percent])
            }
        }
    }
}
