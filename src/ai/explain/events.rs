//! Under look-ahead, the event that makes one plan worse than the best.
//!
//! The shape of a board several moves away is never given as a cause, not even a hole: once two
//! more pieces are shown, such a reason seldom still holds.

use super::clears::{BigClear, Story};
use super::costs::Cost;
use super::numbers::amount;
use super::wording::when;
use super::{Group, Scale};
use crate::ai::features::{Family, Topic};
use crate::ai::{Analysis, Candidate, Outcome};
use crate::lang::Language;
use crate::rules::{Piece, Spin};

/// One plan against the best, as far as the pieces of both are known.
pub(super) struct Comparison<'a> {
    pub analysis: &'a Analysis,
    pub own: Story<'a>,
    pub best: Story<'a>,
}

/// The least gaps that are given a cause, as shares of the [`Scale`]. Past them, nine causes in ten
/// still hold when two more pieces are shown. A short search often misses a clear that its move
/// could make, so a rough move needs a wider gap.
const LEAST_GAP: f64 = 1.0;
const LEAST_GAP_IN_ATTACK: f64 = 0.65;
const LEAST_ROUGH_GAP_IN_ATTACK: f64 = 1.2;
/// A plan that is less far behind has often only put its clears off.
const LEAST_LINES_BEHIND: u32 = 3;

impl Comparison<'_> {
    /// Of the families that count against a move, the weightiest first, the one to give as the cause.
    pub fn cause(&self, costs: &[Cost], candidate: &Candidate, scale: Scale) -> Option<Cost> {
        let (weightiest, gap) = (costs.first()?, -self.analysis.gap(candidate)? / scale.0);
        // Holes are soon mended, but at the price of the lines that were not cleared meanwhile.
        let is_lines = |cost: &&Cost| {
            cost.group == Group::Family(Family::Height) && cost.points <= weightiest.points / 2.0
        };
        let mut causes = [weightiest].into_iter().chain(costs.iter().filter(is_lines));
        let cause = causes.find(|cost| self.event(cost, Language::ENGLISH).is_some())?;
        let least = match cause.group {
            Group::Family(Family::Attack) if candidate.is_rough => LEAST_ROUGH_GAP_IN_ATTACK,
            Group::Family(Family::Attack) => LEAST_GAP_IN_ATTACK,
            _ => LEAST_GAP,
        };
        (gap >= least).then_some(*cause)
    }

    /// What happens that accounts for `cost`, which is of a family, if anything does.
    pub fn event(&self, cost: &Cost, language: Language) -> Option<String> {
        match (cost.group, cost.topic()) {
            (Group::TopOut, _) => Some(top_out(cost.lead.own, language)),
            (_, Some(Topic::Cancelling | Topic::Lifting)) => self.cancelling(language),
            (Group::Family(Family::Attack), Some(topic)) => {
                let event = self.attack(topic, language)?;
                Some(self.with_bonus(event, cost, language))
            }
            (Group::Family(Family::Holes), _) => self.digging(language),
            (Group::Family(Family::Height), _) => self.lines(language),
            _ => None,
        }
    }

    /// If the best move makes a big clear that this plan makes only later.
    pub fn put_off(&self, language: Language) -> Option<String> {
        let kind = BigClear::of(&self.best.known()[0])?;
        let number = *self.own.times(|it| BigClear::of(it) == Some(kind)).first()?;
        let say =
            || language.tf("puts off {0} from now to move {1}", &[&kind.name(language), &number]);
        (number > 1).then(say)
    }

    pub fn cancelling(&self, language: Language) -> Option<String> {
        let [own, best] = [&self.own, &self.best].map(|story| story.total(Outcome::cancelled));
        let incoming = self.analysis.situation.incoming;
        let say = || {
            language.tf("cancels {0} of the {1} incoming, against {2}", &[&own, &incoming, &best])
        };
        (own < best).then(say)
    }

    fn attack(&self, topic: Topic, language: Language) -> Option<String> {
        let extra = |happens: &dyn Fn(&Outcome) -> bool| {
            Some(when(self.own.extra(&self.best, happens)?, language))
        };
        let is = |it: &Outcome, piece: Piece| it.played.placement.piece == piece;
        let burns = |it: &Outcome| it.lines() > 0 && it.award.chain.back_to_back == 0;
        let waste = match topic {
            Topic::WastedT => {
                extra(&|it| is(it, Piece::T) && (it.played.spin == Spin::None || it.lines() == 0))
                    .map(|when| language.tf("spends a T {0} with no T-spin clear", &[&when]))
            }
            Topic::WastedI => extra(&|it| is(it, Piece::I) && it.lines() < 4)
                .map(|when| language.tf("spends an I {0} with no four-line clear", &[&when])),
            Topic::MiniSpins => {
                extra(&|it| is(it, Piece::T) && it.played.spin == Spin::Mini && it.lines() > 0)
                    .map(|when| language.tf("spends a T {0} on a mini spin", &[&when]))
            }
            Topic::Burns | Topic::Chain | Topic::Charge => {
                match extra(&|it| burns(it) && it.chain.back_to_back > 0) {
                    Some(when) => Some(language.tf("breaks back to back {0}", &[&when])),
                    None => extra(&burns)
                        .map(|when| language.tf("burns lines {0} on a small clear", &[&when])),
                }
            }
            _ => None,
        };
        self.missed_clear(language).or(waste).or_else(|| self.sending(language))
    }

    /// The greatest clear of the best plan that this one lacks.
    fn missed_clear(&self, language: Language) -> Option<String> {
        let extra = |kind: BigClear| {
            Some((kind, self.best.extra(&self.own, |it| BigClear::of(it) == Some(kind))?))
        };
        let (kind, number) = BigClear::ALL.into_iter().find_map(extra)?;
        let (name, when) = (kind.name(language), when(number, language));
        Some(language.tf("misses {0}, which the best plan makes {1}", &[&name, &when]))
    }

    /// A perfect clear is worth more to the weights than the rows that it sends.
    fn with_bonus(&self, event: String, cost: &Cost, language: Language) -> String {
        let misses_it = self.best.extra(&self.own, |it| it.award.perfect).is_some();
        let terms = self.analysis.weights.terms();
        match terms.iter().find(|term| term.0.name() == "perfect_clears" && !term.0.is_formula()) {
            Some(&(feature, bonus)) if misses_it && cost.lead.feature == Some(feature) => {
                language.tf("{0} for a bonus of {1}", &[&event, &amount(bonus)])
            }
            _ => event,
        }
    }

    fn sending(&self, language: Language) -> Option<String> {
        let [own, best] = [&self.own, &self.best].map(|story| story.total(|it| it.award.attack));
        let moves = self.own.known().len();
        let say = || language.tf("sends {0} rows by move {2}, against {1}", &[&own, &best, &moves]);
        (own < best).then(say)
    }

    fn lines(&self, language: Language) -> Option<String> {
        let [own, best] = [&self.own, &self.best].map(|story| story.total(Outcome::lines));
        let moves = self.own.known().len();
        let say =
            || language.tf("clears {0} lines by move {2}, against {1}", &[&own, &best, &moves]);
        (own + LEAST_LINES_BEHIND <= best).then(say)
    }

    fn digging(&self, language: Language) -> Option<String> {
        let (own, best) = (self.own.digs().len(), self.best.digs());
        let (count, moves) = (best.len(), self.own.known().len());
        let say = || {
            language.tf("clears {0} garbage rows by move {2}, against {1}", &[&own, &count, &moves])
        };
        (own < count).then(say)
    }
}

fn top_out(risk: f64, language: Language) -> String {
    match (100.0 * risk).round().max(1.0) {
        100.0 => language.t("tops out within the next few pieces").into(),
        percent => language.tf("risks topping out ({0}% of the pieces that can come)", &[&percent]),
    }
}
