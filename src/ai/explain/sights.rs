//! What a move can be seen to do that the best move does not.

use super::clears::BigClear;
use super::effects::Effects;
use super::events::Comparison;
use crate::ai::features::{Family, Topic};
use crate::lang::Language;

pub(super) struct Sight {
    pub phrase: String,
    /// Whether it accounts for a cost of that topic, which then needs no words of its own.
    pub explains: fn(Topic) -> bool,
}

/// `effects` are those of the move and of the best. A new hole is named even if both make one.
pub(super) fn sights(
    effects @ [own, best]: &[Effects; 2],
    comparison: &Comparison<'_>,
    is_brief: bool,
    language: Language,
) -> Vec<Sight> {
    let mut sights = Vec::from_iter(hole(effects, is_brief, language));
    if own.blocks_the_slot && !best.blocks_the_slot {
        let explains = |topic: Topic| topic.family() == Family::SpinSetups;
        sights.push(Sight { phrase: language.t("blocks the T-slot").into(), explains });
    }
    if let Some(clear) = best.clear(language).filter(|_| clears_less(effects)) {
        let passes_up = || language.tf("passes up {0}", &[&clear]);
        let explains =
            |topic| matches!(topic, Topic::Lines | Topic::Eroded | Topic::Sent | Topic::Cells);
        sights.push(Sight {
            phrase: comparison.put_off(language).unwrap_or_else(passes_up),
            explains,
        });
    }
    if sights.is_empty() && own.buries_a_hole && !best.buries_a_hole {
        let explains = |topic| matches!(topic, Topic::Cover | Topic::Blockers | Topic::Lids);
        sights.push(Sight { phrase: language.t("stacks on top of a hole").into(), explains });
    }
    sights
}

fn hole([own, best]: &[Effects; 2], is_brief: bool, language: Language) -> Option<Sight> {
    let hole = own.hole_phrase(language)?;
    let phrase = if is_brief {
        hole
    } else if own.blocked_well.is_some() && best.blocked_well.is_none() {
        language.tf("blocks the well, so it {0}", &[&hole])
    } else if best.hole_phrase(language).as_ref() == Some(&hole) {
        language.tf("like the best move, it {0}", &[&hole])
    } else {
        hole
    };
    let of_holes: fn(Topic) -> bool = |topic| topic.family() == Family::Holes;
    let explains = if own.holes.count() > best.holes.count() { of_holes } else { |_| false };
    Some(Sight { phrase, explains })
}

fn clears_less([own, best]: &[Effects; 2]) -> bool {
    match [own, best].map(|it| BigClear::of(&it.outcome)) {
        [None, Some(_)] => true,
        _ => own.outcome.lines() < best.outcome.lines(),
    }
}
