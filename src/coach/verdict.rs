//! Grading one move against the others that were in reach.

use super::chances::Offers;
use super::cover::{cost_of_covering, rows_piled_on};
use super::effect::Effect;
use super::fault::{MoveFault, Opportunity};
use super::taste::{Prospect, Taste};
use super::{Choice, Circumstances, Grade, Style};
use crate::ai::stack::{CellSet, SpinSlot, Well};
use crate::ai::{Allowance, Thought, route};
use crate::lang::Language;
use crate::rules::bitboard::{column_height, rows_below};
use crate::rules::{Bitboard, Move, RuleSet};

/// How many of the moves that look best are followed further.
const RIVALS: usize = 5;
/// The most that taste alone loses, which is no mistake, and the most that it adds to a fault or
/// takes from it. In digging, the line that follows is the point of a move.
const TASTE_ALONE: f64 = 1.2;
const TASTE_BESIDE_A_FAULT: f64 = 0.5;
const TASTE_IN_DIGGING: f64 = 2.0;
/// What a hole loses at least, if a move with fewer would have done.
const LEAST_FOR_A_HOLE: f64 = 0.1;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MoveVerdict {
    /// In lines; 0 or more.
    pub loss: f64,
    pub(super) fault: Option<MoveFault>,
    /// The better move and how it could go on. Empty if the move lost nothing.
    pub better: Vec<Move>,
}

impl MoveVerdict {
    pub fn grade(&self) -> Grade {
        Grade::of(self.loss)
    }

    pub fn is_mistake(&self) -> bool {
        self.grade() >= Grade::Mistake
    }

    /// Whether the move is good, or at most a matter of taste.
    pub fn is_sound(&self) -> bool {
        let is_taste = matches!(self.fault, Some(MoveFault::Taste(_)));
        self.grade() == Grade::Good || is_taste && !self.is_mistake()
    }

    /// Such as "covers two cells"; `None` if the move lost nothing.
    pub fn phrase(&self, language: Language) -> Option<String> {
        self.fault.map(|fault| fault.phrase(language))
    }

    /// Such as "This move covers two cells."
    pub fn why(&self, language: Language) -> String {
        match self.phrase(language) {
            Some(phrase) => language.tf("This move {0}.", &[&phrase]),
            None => language.t("No move would have been better.").into(),
        }
    }

    pub(super) fn missed_chance(&self) -> Option<Opportunity> {
        match self.fault? {
            MoveFault::Misses(chance) => Some(chance),
            MoveFault::SpoilsSpin => Some(Opportunity::Spin(2)),
            _ => None,
        }
    }
}

/// A move, with all that counts against it.
struct Appraisal {
    /// How many cells it covers, the slot of a spin aside.
    holes: u32,
    /// Its holes, the rows that it piles on old ones, its height, and any chance that it loses.
    faults: [Option<(MoveFault, f64)>; 4],
    at_once: Prospect,
    line: Option<Prospect>,
}

impl Appraisal {
    fn first(&self) -> Move {
        self.at_once.moves[0]
    }

    fn cost_of(&self, kind: usize) -> f64 {
        self.faults[kind].map_or(0.0, |fault| fault.1)
    }

    fn harm(&self) -> f64 {
        self.faults.iter().flatten().map(|fault| fault.1).sum()
    }

    /// A person may not find the line, so the board as it stands counts as much.
    fn taste(&self) -> f64 {
        (self.at_once.cost.total() + self.line.as_ref().unwrap_or(&self.at_once).cost.total()) / 2.0
    }

    fn total(&self) -> f64 {
        self.harm() + self.taste()
    }
}

pub(crate) fn judge(choice: Choice, circumstances: Circumstances) -> Thought<MoveVerdict> {
    Thought::new(|allowance| async move { weigh(&choice, &circumstances, &allowance).await })
}

pub(super) async fn weigh(
    choice: &Choice,
    circumstances: &Circumstances,
    allowance: &Allowance,
) -> MoveVerdict {
    let (situation, effect) = (&choice.situation, choice.effect());
    let effects = in_reach(choice);
    allowance.spend(effects.len() as u64).await;
    let offers = Offers::find(choice, circumstances, &effects, allowance).await;
    let taste = Taste { circumstances, is_race: choice.is_race };
    let slot = slot_on(&situation.board, situation.rules.set, circumstances.style);
    let old_holes = CellSet::covered_on(&situation.board).without(slot);
    let appraise = |effect: &Effect| appraise(choice, old_holes, &offers, taste, effect);
    let mut played = appraise(&effect);
    let tops_out = ends_badly(choice, &effect) && circumstances.pieces_left != Some(0);
    let others = effects.iter().filter(|it| it.played != choice.played);
    let mut rivals: Vec<Appraisal> = others.map(appraise).collect();
    // A new hole is never the improvement.
    rivals.retain(|rival| tops_out || rival.holes <= played.holes);
    rivals.sort_by(|a, b| a.total().total_cmp(&b.total()));
    let cleaner = rivals.iter().position(|rival| rival.holes < played.holes);
    let mut ranks = 0..;
    rivals.retain(|_| ranks.next().is_some_and(|rank| rank < RIVALS || Some(rank) == cleaner));
    if rivals.is_empty() || choice.is_race && choice.meets_the_goal(&effect) {
        return MoveVerdict::default();
    }
    for appraisal in rivals.iter_mut().chain([&mut played]) {
        appraisal.line = Some(taste.follow(situation, appraisal.at_once.clone(), allowance).await);
    }
    rivals.sort_by(|a, b| b.total().total_cmp(&a.total()));
    let worst = (Grade::Blunder.limit(), MoveFault::TopsOut);
    let against = |rival| if tops_out { worst } else { compare(&played, rival, circumstances) };
    // Of rivals that gain as much, the last is the best in itself.
    let gains = rivals.iter().map(|rival| (against(rival), rival));
    match gains.max_by(|a, b| a.0.0.total_cmp(&b.0.0)) {
        Some(((loss, fault), rival)) if loss > 0.0 => {
            let line = rival.line.as_ref().unwrap_or(&rival.at_once);
            let better = offers.perfect_line(rival.first()).unwrap_or(&line.moves).clone();
            MoveVerdict { loss, fault: Some(fault), better }
        }
        _ => MoveVerdict::default(),
    }
}

fn ends_badly(choice: &Choice, effect: &Effect) -> bool {
    effect.is_fatal && !choice.meets_the_goal(effect)
}

/// The moves that gravity left time for, and that do not end the game. A person can reach what
/// the route finder cannot, so the one played is always among them.
fn in_reach(choice: &Choice) -> Vec<Effect> {
    let moves = choice.situation.moves();
    let routes = route::timed(&choice.situation, choice.gravity, None, &moves);
    let reached = moves.into_iter().zip(routes).filter_map(|(played, route)| route.map(|_| played));
    let moves = reached.filter(|&it| it != choice.played).chain([choice.played]);
    moves.map(|it| Effect::of(&choice.situation, it)).filter(|it| !ends_badly(choice, it)).collect()
}

/// The covered cells that are the slot of a spin, if one is meant.
fn slot_on(board: &Bitboard, set: RuleSet, style: Style) -> CellSet {
    let is_meant = |slot: &SpinSlot| style == Style::TSpins || slot.is_ready();
    SpinSlot::best(set, board).filter(is_meant).map_or_else(CellSet::default, |slot| slot.cells)
}

/// `old_holes` are those of the board before the move.
fn appraise(
    choice: &Choice,
    old_holes: CellSet,
    offers: &Offers,
    taste: Taste,
    effect: &Effect,
) -> Appraisal {
    let (situation, circumstances) = (&choice.situation, taste.circumstances);
    let (before, style) = (&situation.board, circumstances.style);
    let mut holes = CellSet::newly_covered(before, effect.played.placement);
    let played = Some(effect.played);
    let is_planned = circumstances.roof_of_a_spin == played
        || played == Some(choice.played) && offers.perfect_line(choice.played).is_some();
    if is_planned {
        holes = CellSet::default();
    } else if !holes.is_empty() {
        holes = holes.without(slot_on(&effect.after, situation.rules.set, style));
    }
    let blocked_well = Well::of(before).filter(|well| {
        let shaft = rows_below(well.ready_rows) << well.floor;
        style.keeps_a_well() && (holes.column(well.x) & shaft).count_ones() >= 3
    });
    let covering = blocked_well.map_or(MoveFault::Covers(holes.count()), |_| MoveFault::BlocksWell);
    let piled = if is_planned { 0 } else { rows_piled_on(old_holes, before, effect) };
    let for_each_row = if style == Style::Digging { 0.5 } else { 0.3 };
    let lasting = |fault, cost: f64| (cost > 0.0).then(|| (fault, cost * circumstances.future()));
    Appraisal {
        holes: holes.count(),
        faults: [
            lasting(covering, cost_of_covering(holes, &effect.after)),
            lasting(MoveFault::Buries(piled), for_each_row * f64::from(piled)),
            lasting(MoveFault::NearTheTop, danger(&effect.after)),
            offers.lost_by(effect),
        ],
        at_once: taste.begin(situation, effect),
        line: None,
    }
}

/// Grows with the square of the rows above seven tenths of the board. Pieces come in at the middle,
/// so the sides may stand higher.
fn danger(board: &Bitboard) -> f64 {
    let width = usize::from(board.width());
    let height = |(x, &column): (usize, &u64)| {
        let is_middle = (2 * x + 1).abs_diff(width) <= 3;
        f64::from(column_height(column)) - if is_middle { 0.0 } else { 2.0 }
    };
    let top = board.columns().iter().enumerate().map(height).fold(0.0, f64::max);
    let excess = (top - 0.7 * f64::from(board.height())).max(0.0);
    0.12 * excess * excess
}

/// What `played` loses to `rival`, and the main reason.
fn compare(
    played: &Appraisal,
    rival: &Appraisal,
    circumstances: &Circumstances,
) -> (f64, MoveFault) {
    let excess = |kind: &usize| played.cost_of(*kind) - rival.cost_of(*kind);
    let kinds = (0..played.faults.len()).filter(|kind| excess(kind) > 0.0);
    let main = kinds.max_by(|a, b| excess(a).total_cmp(&excess(b)));
    let fault = main.and_then(|kind| played.faults[kind]).map(|fault| fault.0);
    let harm = played.harm() - rival.harm();
    let (least, most) = match fault {
        Some(MoveFault::Misses(_) | MoveFault::SpoilsSpin) => (0.0, 0.0),
        _ if circumstances.style == Style::Digging => (-TASTE_IN_DIGGING, TASTE_IN_DIGGING),
        _ => (-TASTE_BESIDE_A_FAULT, (TASTE_ALONE - harm.max(0.0)).max(TASTE_BESIDE_A_FAULT)),
    };
    let future = circumstances.future();
    let taste = future * (played.taste() - rival.taste()).clamp(least, most);
    let floor = if rival.holes < played.holes { future * LEAST_FOR_A_HOLE } else { 0.0 };
    let loss = (harm + taste).clamp(floor, Grade::Blunder.limit());
    let blemish = MoveFault::Taste(played.at_once.cost.worst_beside(rival.at_once.cost));
    let is_the_reason = rival.holes < played.holes || harm >= taste / 2.0;
    // Rounded, so that the figure on screen and the grade agree.
    ((loss * 10.0).round() / 10.0, fault.filter(|_| is_the_reason).unwrap_or(blemish))
}
