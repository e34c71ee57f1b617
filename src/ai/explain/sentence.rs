//! Why one move ranks below the best: first what can be seen of it, and then what decides.

use super::clears::Story;
use super::costs::{Cost, costs, families};
use super::effects::Effects;
use super::events::Comparison;
use super::sights::sights;
use super::wording::{listed, sentence, within};
use super::{Difference, Group, Scale, Verdict, differences, plan};
use crate::ai::features::Topic;
use crate::ai::{Analysis, Candidate};
use crate::lang::Language;
use crate::rules::Move;

const MOST_WORDS: usize = 30;
/// One piece deep, a second reason is given if it weighs this much of the first.
const SECOND_REASON_SHARE: f64 = 0.25;
/// A gap under this share of the [`Scale`] is called small.
const CLOSE: f64 = 0.1;

pub(crate) struct Explanation {
    pub text: String,
    pub verdict: Verdict,
    /// The family, or the top-out, that the text gives as the cause of the gap.
    pub cause: Option<Group>,
}

pub(crate) fn why_not(analysis: &Analysis, candidate: &Candidate, language: Language) -> String {
    explain(analysis, candidate, language).text
}

/// Why `candidate` ranks where it does. Of the best move, that is its [`plan`].
pub(crate) fn explain(
    analysis: &Analysis,
    candidate: &Candidate,
    language: Language,
) -> Explanation {
    let (scale, best) = (Scale::of(analysis), &analysis.candidates[0]);
    let verdict = scale.verdict(analysis, candidate);
    let plainly = |text: String| Explanation { text, verdict, cause: None };
    if verdict == Verdict::Best {
        return plainly(plan(analysis, candidate, language));
    }
    if !candidate.is_viable() {
        return plainly(why_it_is_out(analysis, candidate, language));
    }
    let (Some(own), Some(leading)) = (&candidate.forecast, &best.forecast) else {
        return plainly(plan(analysis, candidate, language));
    };
    let differences = differences(own, leading);
    let effects = [candidate, best].map(|it| Effects::of(analysis, it.played));
    let [own, leading] = Story::pair(&analysis.situation, [own, leading]);
    let comparison = Comparison { analysis, own, best: leading };
    let is_close = analysis.gap(candidate).is_some_and(|gap| -gap < CLOSE * scale.0);
    let case = Case { candidate, best, verdict, is_close, effects, comparison };
    let costs = case.costs(scale, &differences);
    let text =
        within(MOST_WORDS, language, |brevity, language| case.text(&costs, brevity, language));
    let family = |cost: &Cost| cost.topic().map_or(Group::TopOut, |it| Group::Family(it.family()));
    Explanation { text, verdict, cause: costs.first().map(family) }
}

fn why_it_is_out(analysis: &Analysis, candidate: &Candidate, language: Language) -> String {
    if !candidate.reachable {
        language.t("At this gravity the piece cannot get there.")
    } else if analysis.situation.is_fatal_by_itself(candidate.played) {
        language.t("This move ends the game, or blocks the next piece.")
    } else {
        language.t("The garbage that rises after this move ends the game.")
    }
    .into()
}

struct Case<'a> {
    candidate: &'a Candidate,
    best: &'a Candidate,
    verdict: Verdict,
    is_close: bool,
    /// Of the move, and of the best.
    effects: [Effects; 2],
    comparison: Comparison<'a>,
}

impl Case<'_> {
    fn is_one_deep(&self) -> bool {
        self.comparison.analysis.full_depth == 1
    }

    /// Those that are given as reasons, the weightiest first.
    fn costs(&self, scale: Scale, differences: &[Difference]) -> Vec<Cost> {
        let analysis = self.comparison.analysis;
        let is_worse = matches!(self.verdict, Verdict::SlightlyWorse | Verdict::Worse);
        if !is_worse || analysis.gap(self.candidate).is_none() {
            return Vec::new();
        }
        if self.is_one_deep() {
            let mut costs = costs(Group::all(&analysis.weights), differences);
            let least = costs.first().map_or(0.0, |first| first.points * SECOND_REASON_SHARE);
            costs.retain(|cost| cost.points <= least);
            return costs;
        }
        let costs = costs(families(&analysis.weights), differences);
        Vec::from_iter(self.comparison.cause(&costs, self.candidate, scale))
    }

    fn text(&self, costs: &[Cost], brevity: usize, language: Language) -> String {
        let mut sights = sights(&self.effects, &self.comparison, brevity == 2, language);
        sights.truncate(if brevity == 0 { 2 } else { 1 });
        let seen = Vec::from_iter(sights.iter().map(|sight| sight.phrase.clone()));
        let is_seen = |cost: &&Cost| {
            // Under look-ahead, what is seen now may be mended later, and is no cause.
            let explains = |topic| sights.iter().any(|sight| (sight.explains)(topic));
            self.is_one_deep() && cost.topic().is_some_and(explains)
        };
        let most = if brevity == 2 || !seen.is_empty() { 1 } else { 2 };
        let unseen = costs.iter().take(if brevity == 2 { 1 } else { 2 }).filter(|it| !is_seen(it));
        let mut reasons =
            Vec::from_iter(unseen.filter_map(|it| self.reason(it, language)).take(most));
        reasons.dedup();
        let mut sentences = Vec::new();
        if !seen.is_empty() {
            sentences.push(listed(&seen, language));
        }
        for reason in reasons {
            // What is seen need not be what it loses by, and may even count in its favour.
            let decides = self.is_one_deep() && !costs.first().is_some_and(|it| is_seen(&it));
            sentences.push(match sentences.len() {
                0 if self.is_close => language.tf("nearly as good, but it {0}", &[&reason]),
                0 => reason,
                1 if !seen.is_empty() && decides => {
                    language.tf("it loses mostly because it {0}", &[&reason])
                }
                _ => language.tf("it also {0}", &[&reason]),
            });
        }
        sentences.extend(costs.is_empty().then(|| self.standing(!seen.is_empty(), language)));
        let is_tie =
            self.candidate.ties_with(self.best) && self.best.played < self.candidate.played;
        if is_tie && !self.is_one_deep() && brevity == 0 {
            let rule = tie_rule(self.best.played, self.candidate.played, language);
            sentences.push(language.tf("the tie goes to {0}", &[&rule]));
        }
        let sentences = sentences.iter().map(|it| sentence(it, language));
        sentences.reduce(|text, next| language.tf("{0} {1}", &[&text, &next])).unwrap_or_default()
    }

    fn reason(&self, cost: &Cost, language: Language) -> Option<String> {
        if !self.is_one_deep() {
            return self.comparison.event(cost, language);
        }
        let is_of_garbage = matches!(cost.topic(), Some(Topic::Cancelling | Topic::Lifting));
        let cancelling = self.comparison.cancelling(language).filter(|_| is_of_garbage);
        cancelling.or_else(|| cost.phrase(self.effects.each_ref().map(|it| &it.outcome), language))
    }

    /// What is said where no cause is claimed.
    fn standing(&self, has_a_sight: bool, language: Language) -> String {
        let Self { candidate, best, .. } = *self;
        let moves = self.comparison.analysis.full_depth;
        match (self.verdict, best.wins_in) {
            (_, Some(last)) if best.wins_in != candidate.wins_in => language
                .tf("finishes later: the best plan clears the last garbage at move {0}", &[&last]),
            (Verdict::Same, _) => {
                language.t("the same moves as the best plan, in another order").into()
            }
            (Verdict::AboutEqual, _) if self.is_one_deep() && candidate.played < best.played => {
                language.t("a tie, to within rounding").into()
            }
            (Verdict::AboutEqual, _) if self.is_one_deep() => {
                let rule = tie_rule(best.played, candidate.played, language);
                language.tf("a tie, which goes to {0}", &[&rule])
            }
            _ if !candidate.ties_with(best) && candidate.total() > best.total() => {
                language.t("a longer search prefers this move; the AI did not search so far").into()
            }
            (Verdict::AboutEqual, _) => language.t("about equal to the best move").into(),
            (verdict, _) => {
                let worse = match verdict {
                    Verdict::SlightlyWorse => {
                        language.tf("slightly worse over {0} moves", &[&moves])
                    }
                    _ => language.tf("worse over {0} moves", &[&moves]),
                };
                if has_a_sight {
                    worse
                } else {
                    language.tf("{0}, with no one clear cause", &[&worse])
                }
            }
        }
    }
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
