//! Which pieces and which boards kill some weights, over many games that are near their end.

use serde::{Deserialize, Serialize};

use crate::ai::Feature;
use crate::ai::drops::Stack;
use crate::ai::risk::{Life, Walker};
use crate::lang::Language;
use crate::numbers::whole_percent;
use crate::rules::{Piece, Rules};

/// How long each board is played on.
pub(crate) const PIECES_ON: usize = 40;
/// So many of a lost game's last pieces are counted.
pub(crate) const LAST_PIECES: usize = 10;

/// Something that a player can see on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Flaw {
    DeepWell,
    NoPlaceForSOrZ,
    NoPlaceForO,
    OpenLid,
    HighColumn,
    NoReadyRow,
}

impl Flaw {
    const ALL: [Self; 6] = [
        Self::DeepWell,
        Self::NoPlaceForSOrZ,
        Self::NoPlaceForO,
        Self::OpenLid,
        Self::HighColumn,
        Self::NoReadyRow,
    ];

    pub fn in_words(self, language: Language) -> &'static str {
        match self {
            Self::DeepWell => language.t("a well that only an I fills"),
            Self::NoPlaceForSOrZ => language.t("no snug place for an S, or none for a Z"),
            Self::NoPlaceForO => language.t("no flat place for an O"),
            Self::OpenLid => language.t("a half-empty row on the highest hole"),
            Self::HighColumn => language.t("a column within a row of the top"),
            Self::NoReadyRow => language.t("no row that one piece could clear"),
        }
    }

    fn is_on(self, stack: &Stack, rules: &Rules) -> bool {
        let count =
            |name| Feature::named(name).map_or(0, |it| it.count_by_rows(&stack.views(rules)));
        let top = |x: u8| stack.rows.iter().rposition(|row| row >> x & 1 == 1).map_or(0, |y| y + 1);
        let height = usize::from(rules.height);
        match self {
            Self::DeepWell => count("deep_wells") > 0,
            Self::NoPlaceForSOrZ => count("snug_sz_places") < 2,
            Self::NoPlaceForO => {
                !(1..rules.width).any(|x| top(x - 1) == top(x) && top(x) + 2 <= height)
            }
            Self::OpenLid => 2 * count("lid_gaps") >= rules.width.into(),
            Self::HighColumn => stack.height + 1 >= height,
            Self::NoReadyRow => count("ready_rows") == 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PieceShare {
    pub piece: Piece,
    /// Of the last pieces of the lost games, and of the very last.
    pub last_pieces: f64,
    pub fatal: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FlawShare {
    pub flaw: Flaw,
    /// Of the boards, those that have it; and the share that are lost with it, and without.
    pub boards: f64,
    pub lost_with: f64,
    pub lost_without: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deaths {
    pub near_deaths: usize,
    pub top_outs: usize,
    /// Both with the deadliest first.
    pub pieces: Vec<PieceShare>,
    pub boards: Vec<FlawShare>,
}

impl Deaths {
    /// Plays on from each of `stacks`.
    pub(super) async fn of(walker: &mut Walker, stacks: &[Stack], rules: &Rules) -> Self {
        let (mut losses, mut is_lost) = (Vec::<Vec<Piece>>::new(), Vec::new());
        for stack in stacks {
            let dealt = Vec::from_iter((0..PIECES_ON).map(|_| walker.draw()));
            let before = walker.pieces;
            let life = Life::Drops(stack.clone(), dealt.clone().into());
            let tops_out = walker.is_lost_within(life, PIECES_ON as u32).await;
            let placed = dealt[..(walker.pieces - before) as usize].iter().rev();
            losses.extend(tops_out.then(|| placed.take(LAST_PIECES).copied().collect()));
            is_lost.push(tops_out);
        }
        let of_piece = |piece| PieceShare {
            piece,
            last_pieces: share(losses.iter().flatten().map(|&it| it == piece)),
            fatal: share(losses.iter().map(|last| last[0] == piece)),
        };
        let of_flaw = |flaw: Flaw| {
            let has = Vec::from_iter(stacks.iter().map(|stack| flaw.is_on(stack, rules)));
            let lost = |wanted| {
                share(has.iter().zip(&is_lost).filter(|it| *it.0 == wanted).map(|it| *it.1))
            };
            FlawShare {
                flaw,
                boards: share(has.iter().copied()),
                lost_with: lost(true),
                lost_without: lost(false),
            }
        };
        let mut pieces = Vec::from_iter(rules.pieces.iter().map(of_piece));
        pieces.sort_by(|a, b| b.last_pieces.total_cmp(&a.last_pieces));
        // One that nearly all boards have, or nearly none, tells little apart.
        let mut boards = Vec::from_iter(
            Flaw::ALL.map(of_flaw).into_iter().filter(|it| (0.02..0.98).contains(&it.boards)),
        );
        boards.sort_by(|a, b| {
            (b.lost_with - b.lost_without).total_cmp(&(a.lost_with - a.lost_without))
        });
        Self { near_deaths: stacks.len(), top_outs: losses.len(), pieces, boards }
    }

    /// The deadliest pieces, and the deadliest board.
    pub fn in_words(&self, language: Language) -> Vec<String> {
        let mut sentences = Vec::new();
        if let [first, second, _, ..] = self.pieces[..] {
            let (share, fair) =
                (first.last_pieces + second.last_pieces, 2.0 / self.pieces.len() as f64);
            sentences.push(language.tf(
                "{0} and {1} are {2} of the last pieces before a top-out, against {3} of all pieces.",
                &[&first.piece, &second.piece, &whole_percent(share), &whole_percent(fair)],
            ));
        }
        sentences.extend(self.boards.first().map(|worst| {
            language.tf(
                "Near the top, {0} of the boards with {1} are lost, and {2} of the others.",
                &[
                    &whole_percent(worst.lost_with),
                    &worst.flaw.in_words(language),
                    &whole_percent(worst.lost_without),
                ],
            )
        }));
        sentences
    }
}

fn share(cases: impl Iterator<Item = bool>) -> f64 {
    let (yes, all) = cases.fold((0, 0), |(yes, all), case| (yes + u32::from(case), all + 1));
    f64::from(yes) / f64::from(all.max(1))
}
