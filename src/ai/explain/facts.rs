//! What two lines do differently, where their moves say more than their features can.

use super::Difference;
use super::clears::{BigClear, Story};
use super::numbers::against;
use crate::ai::features::Topic;
use crate::ai::{Analysis, Outcome};
use crate::lang::Language;
use crate::rules::{Bitboard, Piece, Spin};

/// One line against the best.
pub(super) struct Case<'a> {
    pub analysis: &'a Analysis,
    pub own: Story<'a>,
    pub best: Story<'a>,
    pub differences: Vec<Difference>,
}

/// One reason, as a part of a sentence about the line that ranks lower.
pub(super) struct Clause {
    pub text: String,
    /// Whether it speaks of the best line last, so that an "it" after it would mean the wrong line.
    pub ends_on_the_best_line: bool,
}

impl From<String> for Clause {
    fn from(text: String) -> Self {
        Self { text, ends_on_the_best_line: false }
    }
}

impl Case<'_> {
    /// Why the line attacks less well, if its moves show it.
    pub(super) fn attack(&self, topic: Topic, language: Language) -> Option<Clause> {
        let sent = |story: &Story<'_>| story.total(|outcome| outcome.award.attack.into());
        let fewer = sent(&self.best) - sent(&self.own);
        let is_wasted = |piece: Piece| {
            move |it: &Outcome| {
                it.played.placement.piece == piece && it.award.chain.back_to_back * it.lines() == 0
            }
        };
        let sure = |happens: &dyn Fn(&Outcome) -> bool| {
            self.own.extra(&self.best, happens).filter(|it| it.is_sure).map(|it| it.number)
        };
        let wasted_t = sure(&is_wasted(Piece::T));
        let missed = self.missed_clear(language);
        // One piece deep, what was missed is said of "the best move".
        let about_best =
            |text| Clause { text, ends_on_the_best_line: self.analysis.full_depth > 1 };
        if fewer >= 0.5 {
            let count = fewer.round();
            let sends = if (fewer - count).abs() < 0.01 {
                language.tf("sends {0} fewer", &[&count])
            } else {
                language.tf("sends about {0} fewer", &[&count])
            };
            let Some(missed) = missed else { return Some(sends.into()) };
            return Some(if wasted_t.is_some() {
                language.tf("{0}: {1}, and this one wastes its T", &[&sends, &missed]).into()
            } else if sure(&|it| BigClear::of(it) == Some(BigClear::SpinSingle)).is_some() {
                let kind = BigClear::SpinSingle.name(language);
                language.tf("{0}: {1}, and this one only {2}", &[&sends, &missed, &kind]).into()
            } else {
                about_best(language.tf("{0}: {1}", &[&sends, &missed]))
            });
        }
        let text = match topic {
            Topic::WastedT => language.tf("wastes a T at move {0}", &[&wasted_t?]),
            Topic::WastedI => {
                let number = sure(&is_wasted(Piece::I))?;
                language.tf("uses an I at move {0} without clearing four lines", &[&number])
            }
            Topic::MiniSpins => {
                let is_t = |it: &Outcome| it.played.placement.piece == Piece::T;
                let number =
                    sure(&|it| is_t(it) && it.played.spin == Spin::Mini && it.lines() > 0)?;
                language.tf("spends a T on a mini spin at move {0}", &[&number])
            }
            Topic::OtherSpins => return None,
            Topic::Burns | Topic::Chain | Topic::Charge => {
                let burns = |it: &Outcome| it.lines() > 0 && it.award.chain.back_to_back == 0;
                match sure(&|it| burns(it) && it.chain.back_to_back > 0) {
                    Some(number) => language.tf("breaks back to back at move {0}", &[&number]),
                    None => {
                        language.tf("burns lines on a small clear at move {0}", &[&sure(&burns)?])
                    }
                }
            }
            _ => {
                return Some(about_best(
                    language.tf("gets less from its clears: {0}", &[&missed?]),
                ));
            }
        };
        Some(text.into())
    }

    /// What the two first moves do about the incoming garbage, if this one cancels less of it.
    pub(super) fn cancelling(&self, language: Language) -> Option<String> {
        let cancelled = |story: &Story<'_>| story.total(|outcome| outcome.cancelled.into());
        let (own, best) = (cancelled(&self.own), cancelled(&self.best));
        let incoming = self.analysis.situation.incoming;
        let say = || {
            language.tf("cancels {0} of the {1} incoming, against {2}", &[&own, &incoming, &best])
        };
        (own < best).then(say)
    }

    /// The greatest clear of the best line that this one lacks.
    fn missed_clear(&self, language: Language) -> Option<String> {
        let extra = |kind: BigClear| {
            Some((kind, self.best.extra(&self.own, |outcome| BigClear::of(outcome) == Some(kind))?))
        };
        let missed = BigClear::ALL.into_iter().filter_map(extra);
        let (kind, occasion) = missed.min_by_key(|it| !it.1.is_sure)?;
        let (name, number) = (kind.name(language), occasion.number);
        Some(match (occasion.is_sure, self.analysis.full_depth) {
            (_, 1) => language.tf("the best move is {0}", &[&name]),
            (true, _) => language.tf("the best line makes {0} at move {1}", &[&name, &number]),
            (false, _) => language.tf("the best line may make {0} at move {1}", &[&name, &number]),
        })
    }

    /// Garbage that stays is full of holes, but a player would speak of the digging.
    pub(super) fn digging(&self, language: Language) -> Option<String> {
        let digs = |it: &Difference| it.feature.is_some_and(|it| it.topic() == Topic::GarbageGaps);
        self.differences.iter().find(|it| digs(it) && it.contribution < 0.0)?;
        let rows = garbage_rows(&self.analysis.situation.board);
        let (own, best) = (self.own.dug(rows), self.best.dug(rows));
        (best - own >= 0.25)
            .then(|| against(language.t("clears fewer garbage rows"), own, best, language))
    }
}

/// The rows at the bottom that have one gap each.
fn garbage_rows(board: &Bitboard) -> u32 {
    board.rows().take_while(|row| row.count_ones() + 1 == u32::from(board.width())).count() as u32
}
