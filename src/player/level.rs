//! How strong an opponent is. A weak one is slower and sees less, but always plays its best move.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::ai::features::Topic;
use crate::ai::{Feature, Weights};
use crate::game::{GameRef, Position};
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub(crate) struct Level(u8);

struct Handicap {
    /// Ticks added to every piece.
    hesitation: u32,
    previews: u8,
    depth: u8,
    nodes: u64,
    /// Whether it heeds the incoming garbage, its height, and what it stacks on holes.
    is_careful: bool,
}

impl Handicap {
    fn heeds(&self, feature: Feature) -> bool {
        use Topic::*;
        match feature.topic() {
            // A combo down a shaft ends a round before a person has seen it coming.
            Shaft => false,
            Cancelling | Lifting | Exposure => self.is_careful,
            // Weights for the classic game have little else to go by.
            Stack | Cover | Blockers => self.is_careful || feature.goes_by_rows(),
            _ => true,
        }
    }
}

/// From level 1. The last level has none.
const HANDICAPS: [Handicap; 9] = [
    Handicap { hesitation: 104, previews: 1, depth: 1, nodes: 200, is_careful: false },
    Handicap { hesitation: 88, previews: 1, depth: 2, nodes: 600, is_careful: false },
    Handicap { hesitation: 68, previews: 2, depth: 3, nodes: 900, is_careful: false },
    Handicap { hesitation: 44, previews: 2, depth: 3, nodes: 1500, is_careful: false },
    Handicap { hesitation: 37, previews: 3, depth: 4, nodes: 1500, is_careful: false },
    Handicap { hesitation: 28, previews: 3, depth: 4, nodes: 2500, is_careful: true },
    Handicap { hesitation: 16, previews: 4, depth: 5, nodes: 2500, is_careful: true },
    Handicap { hesitation: 7, previews: 4, depth: 5, nodes: 4000, is_careful: true },
    Handicap { hesitation: 0, previews: 5, depth: 6, nodes: 5000, is_careful: true },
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

    /// `weights`, searched no further than this level does, and without what it does not play for.
    pub fn weights(self, weights: &Weights) -> Weights {
        let mut weaker = weights.clone();
        if let Some(handicap) = self.handicap() {
            weaker.depth = weights.depth.min(handicap.depth);
            weaker.nodes = Some(weights.nodes.unwrap_or(u64::MAX).min(handicap.nodes));
            let terms = weights.terms().iter().filter(|term| !handicap.heeds(term.0));
            terms.for_each(|term| weaker.remove(term.0));
        }
        weaker
    }

    /// Ticks that every piece takes on top of the rest.
    pub fn hesitation(self) -> u32 {
        self.handicap().map_or(0, |handicap| handicap.hesitation)
    }

    /// What this level sees of a game: fewer previews, and perhaps no garbage.
    pub fn look(self, game: GameRef<'_>) -> (Rules, Position) {
        let (mut rules, mut position) = (game.setup.rules, game.position());
        if let Some(handicap) = self.handicap() {
            rules.preview = rules.preview.min(handicap.previews);
            position.incoming.is_ignored = !handicap.is_careful && position.incoming.rows > 0;
        }
        (rules, position.seen_under(&rules))
    }
}

impl TryFrom<u8> for Level {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        Self::new(number).ok_or_else(|| format!("a level is from 1 to 10, not {number}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::Situation;
    use crate::game::{Game, Setup};

    #[test]
    fn a_narrowed_view_is_that_of_a_game_with_fewer_previews() {
        let rules = Rules { hold: false, height: 40, ..Rules::modern() };
        for level in Level::NUMBERS.filter_map(Level::new) {
            let (fewer, _) = level.look(Game::new(Setup::new(rules, 3)).view());
            let mut games = [rules, fewer].map(|it| Game::new(Setup::new(it, 3)));
            for piece in 0..16 {
                let (part, (_, seen)) =
                    (Situation::of_game(&games[1]).unwrap(), level.look(games[0].view()));
                let played = part.moves()[piece % 9];
                assert_eq!(Situation::of_position(fewer, &seen), Some(part));
                games.iter_mut().for_each(|game| _ = game.play().place(played));
            }
        }
    }
}
