//! How strong an opponent is. A weak one is slower and sees less, but always plays its best move.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Pacing;
use crate::ai::features::Topic;
use crate::ai::{Situation, Weights};
use crate::rules::{RuleSet, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub(crate) struct Level(u8);

struct Handicap {
    /// Ticks added to every piece.
    hesitation: u32,
    previews: u8,
    depth: u8,
    nodes: u64,
    heeds_incoming: bool,
}

/// From level 1. The last level has none.
const HANDICAPS: [Handicap; 9] = [
    Handicap { hesitation: 136, previews: 1, depth: 2, nodes: 200, heeds_incoming: false },
    Handicap { hesitation: 88, previews: 1, depth: 2, nodes: 600, heeds_incoming: false },
    Handicap { hesitation: 64, previews: 2, depth: 3, nodes: 900, heeds_incoming: false },
    Handicap { hesitation: 44, previews: 2, depth: 3, nodes: 1500, heeds_incoming: false },
    Handicap { hesitation: 32, previews: 3, depth: 4, nodes: 1500, heeds_incoming: false },
    Handicap { hesitation: 21, previews: 3, depth: 4, nodes: 2500, heeds_incoming: true },
    Handicap { hesitation: 14, previews: 4, depth: 5, nodes: 2500, heeds_incoming: true },
    Handicap { hesitation: 8, previews: 4, depth: 5, nodes: 4000, heeds_incoming: true },
    Handicap { hesitation: 3, previews: 5, depth: 6, nodes: 5000, heeds_incoming: true },
];

impl Level {
    pub const NUMBERS: RangeInclusive<u8> = 1..=10;
    pub const FULL: Self = Self(10);

    pub fn new(number: u8) -> Option<Self> {
        Self::NUMBERS.contains(&number).then_some(Self(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    fn handicap(self) -> Option<&'static Handicap> {
        HANDICAPS.get(usize::from(self.0) - 1)
    }

    /// `weights`, searched no further than this level does.
    pub fn weights(self, weights: &Weights) -> Weights {
        let mut weaker = weights.clone();
        if let Some(handicap) = self.handicap() {
            weaker.depth = weights.depth.min(handicap.depth);
            weaker.nodes = Some(weights.nodes.unwrap_or(u64::MAX).min(handicap.nodes));
            for &(feature, _) in weights.terms().iter().filter(|_| !handicap.heeds_incoming) {
                if matches!(feature.topic(), Topic::Cancelling | Topic::Lifting) {
                    weaker.remove(feature);
                }
            }
        }
        weaker
    }

    pub fn pacing(self, set: RuleSet) -> Pacing {
        Pacing { hesitation: self.handicap().map_or(0, |it| it.hesitation), ..Pacing::usual(set) }
    }

    /// `rules`, with only the previews that this level reads.
    pub fn rules(self, rules: Rules) -> Rules {
        let preview = self.handicap().map_or(rules.preview, |it| it.previews.min(rules.preview));
        Rules { preview, ..rules }
    }

    /// What would be known of the same game under [`Self::rules`].
    pub fn narrow(self, mut situation: Situation) -> Situation {
        situation.rules = self.rules(situation.rules);
        let kept = usize::from(situation.rules.preview).min(situation.previews.len());
        let all = situation.rules.pieces;
        for piece in situation.previews.split_off(kept).into_iter().rev() {
            if situation.bag_empties {
                // Before a fresh bag, the last one had only this piece left.
                let others = situation.bag.iter().filter(|_| situation.bag != all);
                situation.bag = others.chain([piece]).collect();
            }
        }
        situation
    }
}

impl TryFrom<u8> for Level {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        Self::new(number).ok_or_else(|| format!("a level is from 1 to 10, not {number}"))
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Setup};

    #[test]
    fn a_narrowed_view_is_that_of_a_game_with_fewer_previews() {
        let rules = Rules { hold: false, height: 40, ..Rules::modern() };
        for level in Level::NUMBERS.filter_map(Level::new) {
            let mut games = [rules, level.rules(rules)].map(|it| Game::new(Setup::new(it, 3)));
            for piece in 0..16 {
                let [whole, part] = games.each_ref().map(|it| Situation::of_game(it).unwrap());
                let played = part.moves()[piece % 9];
                assert_eq!(level.narrow(whole), part);
                games.iter_mut().for_each(|game| _ = game.play().place(played));
            }
        }
    }
}
