//! What the core's choices are called on the command line.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::game::Mode;
use crate::lab::Objective;

impl ValueEnum for Mode {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.about))
    }
}

impl ValueEnum for Objective {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Lines, Self::Attack, Self::Dig, Self::Sprint, Self::Wins]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, about) = match self {
            Self::Lines => ("lines", "The most lines in a game"),
            Self::Attack => (
                "attack",
                "The most attack for each piece; a top-out loses the rest of the game and half its \
                 attack",
            ),
            Self::Wins => ("wins", "For tune: the most games won against --opponent"),
            Self::Dig => ("dig", "The fewest pieces for 100 rows of cheese"),
            Self::Sprint => {
                ("sprint", "The fewest pieces for 40 lines, with a low stack on the way")
            }
        };
        Some(PossibleValue::new(name).help(about))
    }
}
