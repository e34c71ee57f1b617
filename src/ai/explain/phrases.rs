//! What a player says of a line that has more of something, or less.

use crate::ai::features::Topic;
use crate::lang::Language;

pub(super) fn phrase(topic: Topic, has_more: bool, language: Language) -> &'static str {
    let t = |english| language.t(english);
    let (more, less) = match topic {
        Topic::Sent => (t("makes more big clears"), t("makes fewer big clears")),
        Topic::MiniSpins => {
            (t("spends a T on a mini spin, which sends little"), t("makes fewer mini spins"))
        }
        Topic::Burns => {
            (t("burns more lines on small clears"), t("burns fewer lines on small clears"))
        }
        Topic::Chain => (t("ends with back to back"), t("ends without back to back")),
        Topic::WastedT => (t("risks wasting a T"), t("wastes fewer Ts")),
        Topic::WastedI => {
            (t("risks using an I without clearing four lines"), t("uses fewer Is for stacking"))
        }
        Topic::ReadySpins => (t("leaves more T-spins ready"), t("leaves fewer T-spins ready")),
        Topic::Slots => {
            (t("gets further towards the next T-spin"), t("gets less far towards the next T-spin"))
        }
        Topic::SlotGaps => {
            (t("leaves more to fill beside its T-slot"), t("leaves less to fill beside its T-slot"))
        }
        Topic::Holes => (t("leaves more holes"), t("leaves fewer holes")),
        Topic::Overhangs => {
            (t("leaves more cells under an overhang"), t("leaves fewer cells under an overhang"))
        }
        Topic::Roofs | Topic::Layers => {
            (t("leaves more covered gaps"), t("leaves fewer covered gaps"))
        }
        Topic::HoledRows => (t("leaves more rows with a hole"), t("leaves fewer rows with a hole")),
        Topic::HighHoles => (t("leaves holes higher up"), t("leaves holes lower down")),
        Topic::Cover => (t("stacks more on top of holes"), t("stacks less on top of holes")),
        Topic::Lids => (
            t("leaves more to fill before its holes open up"),
            t("leaves less to fill before its holes open up"),
        ),
        Topic::GarbageGaps => {
            (t("leaves more garbage gaps to dig to"), t("leaves fewer garbage gaps to dig to"))
        }
        Topic::Blockers => (
            t("leaves more to clear above the next garbage gaps"),
            t("leaves less to clear above the next garbage gaps"),
        ),
        Topic::Ragged | Topic::RowGaps => (
            t("leaves more separate gaps in its rows"),
            t("leaves fewer separate gaps in its rows"),
        ),
        Topic::Bumps => (t("leaves a bumpier surface"), t("leaves a flatter surface")),
        Topic::Pits => (t("leaves deeper narrow pits"), t("leaves shallower narrow pits")),
        Topic::Fits => (
            t("leaves more clean places for the next piece"),
            t("leaves fewer clean places for the next piece"),
        ),
        Topic::Landing => (t("lands higher"), t("lands lower")),
        Topic::Lines => (t("clears more lines"), t("clears fewer lines")),
        Topic::Eroded => {
            (t("clears away more of what it places"), t("clears away less of what it places"))
        }
        Topic::Stack => (t("leaves the stack higher"), t("leaves the stack lower")),
        Topic::Cells => (t("leaves more cells on the board"), t("leaves fewer cells on the board")),
        Topic::LowCells => {
            (t("has more of its cells low down"), t("has fewer of its cells low down"))
        }
        Topic::ReadyRows => {
            (t("leaves more rows close to clearing"), t("leaves fewer rows close to clearing"))
        }
        Topic::WellRows => (t("has more rows ready for an I"), t("has fewer rows ready for an I")),
        Topic::SpareWell => (
            t("builds its well deeper than one I can clear"),
            t("builds less of its well past four rows"),
        ),
        Topic::WallWell => (
            t("keeps its well nearer the wall, where T-spins fit badly"),
            t("keeps its well farther from the wall"),
        ),
        Topic::OtherSpins => {
            (t("spins more of its other pieces"), t("spins fewer of its other pieces"))
        }
        Topic::Charge => (
            t("ends with a longer back-to-back chain"),
            t("ends with a shorter back-to-back chain"),
        ),
        Topic::Steering => (t("takes more shifts and turns"), t("takes fewer shifts and turns")),
        Topic::SoftDrop => {
            (t("spends more time on soft drops"), t("spends less time on soft drops"))
        }
        Topic::Exposure => {
            (t("stays high for longer, where garbage is dangerous"), t("comes down sooner"))
        }
        Topic::Cancelling => {
            (t("cancels more of the incoming garbage"), t("cancels less of the incoming garbage"))
        }
        Topic::Lifting => (
            t("lets the incoming garbage lift it nearer the top"),
            t("leaves more room for the incoming garbage"),
        ),
        Topic::Delay => (t("takes longer"), t("takes less time")),
        Topic::Shaft => {
            (t("keeps more of a shaft for a combo"), t("keeps less of a shaft for a combo"))
        }
        // The sentence puts the formula's name in.
        Topic::Formula(_) => (t("has more of “{0}”"), t("has less of “{0}”")),
    };
    if has_more { more } else { less }
}
