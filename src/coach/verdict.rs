//! Grading one move against the others that were in reach.

use super::chances::Offers;
use super::cover::{cost_of_covering, rows_piled_on};
use super::danger::danger;
use super::effect::Effect;
use super::fault::{Blemish, MoveFault, Opportunity};
use super::sequel::can_be_mended;
use super::taste::{Prospect, Taste};
use super::{Choice, Circumstances, FaultKind, Grade, Style};
use crate::ai::stack::{CellSet, SpinSlot, Well};
use crate::ai::{Allowance, Thought, route};
use crate::lang::Language;
use crate::rules::bitboard::rows_below;
use crate::rules::{Bitboard, Move, Piece, RuleSet};

/// How many of the moves that look best are followed further.
const RIVALS: usize = 5;
/// The most that taste alone loses, which is no mistake, and the most that it adds to a fault or
/// takes from it. In digging, the line that follows is the point of a move.
const TASTE_ALONE: f64 = 1.2;
const TASTE_BESIDE_A_FAULT: f64 = 0.5;
const TASTE_IN_DIGGING: f64 = 2.0;
/// What a hole loses at least, if a move with fewer would have done.
const LEAST_FOR_A_HOLE: f64 = 0.1;
/// The most that a move loses unless it tops out.
const MOST_WHILE_ALIVE: f64 = 9.0;
/// In a match, what a row of attack makes up for.
const FOR_A_ROW_SENT: f64 = 0.5;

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

    /// `None` if the move is good, or a matter of taste.
    pub fn kind(&self) -> Option<FaultKind> {
        self.fault.filter(|_| self.grade() != Grade::Good)?.kind()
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
    effect: Effect,
    /// How many cells it covers, but for the slot of a spin and those that are mended at once.
    holes: u32,
    /// Its holes, the rows that it piles on old ones, its height, and any chance that it loses.
    faults: [Option<(MoveFault, f64)>; 4],
    at_once: Prospect,
    line: Option<Prospect>,
}

impl Appraisal {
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
    let sequel = circumstances.sequel_of(choice.played);
    let mended = sequel.map(|it| it.mended.before_clearing(effect.cleared)).unwrap_or_default();
    let old_holes = CellSet::covered_on(&situation.board).without(slot).without(mended);
    let appraise = |effect: &Effect| appraise(choice, old_holes, &offers, taste, effect);
    let mut played = appraise(&effect);
    let tops_out = ends_badly(choice, &effect) && circumstances.pieces_left != Some(0);
    let keeps_the_plan = plan_of(choice, circumstances);
    let others =
        effects.iter().filter(|it| it.played != choice.played && (tops_out || keeps_the_plan(it)));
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
    let against =
        |rival| if tops_out { Some(worst) } else { compare(choice, &played, rival, circumstances) };
    // Of rivals that gain as much, the last is the best in itself.
    let gains = rivals.iter().filter_map(|rival| Some((against(rival)?, rival)));
    match gains.max_by(|a, b| a.0.0.total_cmp(&b.0.0)) {
        Some(((loss, fault), rival)) if loss > 0.0 => {
            let line = rival.line.as_ref().unwrap_or(&rival.at_once);
            let better = offers.perfect_line(rival.effect.played).unwrap_or(&line.moves).clone();
            MoveVerdict { loss, fault: Some(fault), better }
        }
        _ => MoveVerdict::default(),
    }
}

/// What a better move must do as well: go on with a combo, and keep a slot for a T that is at hand.
fn plan_of(choice: &Choice, circumstances: &Circumstances) -> impl Fn(&Effect) -> bool {
    let (situation, played) = (&choice.situation, choice.effect());
    let set = situation.rules.set;
    let goes_on = match circumstances.sequel_of(choice.played) {
        Some(sequel) => sequel.next_clears,
        None => played.lines_to_follow(situation) > 0,
    };
    let is_combo =
        set.attack.counts && played.lines() > 0 && (situation.chain.combo > 0 || goes_on);
    let has_spin = move |effect: &Effect| {
        effect.is_big_spin() || SpinSlot::best(set, &effect.after).is_some_and(SpinSlot::is_ready)
    };
    let soon = situation.previews.iter().take(2).chain(&situation.held);
    let has_a_t = soon.chain([&situation.current]).any(|&piece| piece == Piece::T);
    let is_spin = has_a_t && has_spin(&played);
    move |rival| (!is_combo || rival.lines() > 0) && (!is_spin || has_spin(rival))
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
    if !holes.is_empty() {
        holes = holes.without(slot_on(&effect.after, situation.rules.set, style));
    }
    let is_played = effect.played == choice.played;
    let is_perfect = is_played && offers.perfect_line(choice.played).is_some();
    let sequel = circumstances.sequel_of(effect.played).filter(|_| is_played);
    if let Some(sequel) = sequel {
        holes = holes.without(sequel.mended);
    }
    let is_unknown = is_played && sequel.is_none() && !holes.is_empty();
    if is_perfect || is_unknown && can_be_mended(choice, effect, holes) {
        holes = CellSet::default();
    }
    let is_planned = is_perfect || sequel.is_some_and(|it| it.has_big_clear);
    let blocked_well = Well::of(before).filter(|well| {
        let shaft = rows_below(well.ready_rows) << well.floor;
        style.keeps_a_well() && (holes.column(well.x) & shaft).count_ones() >= 3
    });
    let covering = blocked_well.map_or(MoveFault::Covers(holes.count()), |_| MoveFault::BlocksWell);
    let piled = if is_planned { 0 } else { rows_piled_on(old_holes, before, effect, style) };
    let for_each_row = if style == Style::Digging { 0.5 } else { 0.3 };
    let lasting = |fault, cost: f64| (cost > 0.0).then(|| (fault, cost * circumstances.future()));
    let (too_high, cost_of_height) =
        danger(situation, effect, sequel.map_or(0, |it| it.cleared_soon));
    Appraisal {
        effect: *effect,
        holes: holes.count(),
        faults: [
            lasting(covering, cost_of_covering(holes, &effect.after)),
            lasting(MoveFault::Buries(piled), for_each_row * f64::from(piled)),
            lasting(too_high, cost_of_height),
            offers.lost_by(effect),
        ],
        at_once: taste.begin(situation, effect),
        line: None,
    }
}

/// The worst matter of taste in `played` that a player can see beside `rival`, and act on.
fn blemish(
    choice: &Choice,
    style: Style,
    played: &Appraisal,
    rival: &Appraisal,
) -> Option<Blemish> {
    let situation = &choice.situation;
    let clears_more = rival.effect.lines() > played.effect.lines();
    let holes = |it: &Appraisal| CellSet::covered_on(&it.effect.after).count();
    let opens_more = clears_more && holes(rival) < holes(played);
    let in_sight = situation.previews.iter().chain(&situation.held).chain([&situation.current]);
    let sees_a_t = in_sight.into_iter().any(|&piece| piece == Piece::T);
    let as_seen = |kind| match kind {
        Blemish::SlowDigging if style.keeps_a_well() => None,
        Blemish::SlowDigging if choice.garbage_rows == 0 => {
            opens_more.then_some(Blemish::KeepsHole)
        }
        Blemish::SlowDigging => (opens_more || style == Style::Digging).then_some(kind),
        Blemish::NoSlot => sees_a_t.then_some(kind),
        _ => Some(kind),
    };
    played.at_once.cost.worst_beside(rival.at_once.cost).into_iter().find_map(as_seen)
}

/// What `played` loses to `rival`, and the main reason; `None` if there is none to be seen.
fn compare(
    choice: &Choice,
    played: &Appraisal,
    rival: &Appraisal,
    circumstances: &Circumstances,
) -> Option<(f64, MoveFault)> {
    let excess = |kind: &usize| played.cost_of(*kind) - rival.cost_of(*kind);
    let kinds = (0..played.faults.len()).filter(|kind| excess(kind) > 0.0);
    let main = kinds.max_by(|a, b| excess(a).total_cmp(&excess(b)));
    let fault = main.and_then(|kind| played.faults[kind]).map(|fault| fault.0);
    let sent = played.effect.award.attack.saturating_sub(rival.effect.award.attack);
    let made_up = if choice.is_match { FOR_A_ROW_SENT * f64::from(sent) } else { 0.0 };
    let harm = played.harm() - rival.harm() - made_up;
    // Who goes on to a big clear had a plan, which the surface does not show.
    let had_a_plan = circumstances.sequel_of(choice.played).is_some_and(|it| it.has_big_clear);
    let blemish = blemish(choice, circumstances.style, played, rival).filter(|_| !had_a_plan);
    let (least, most) = match fault {
        Some(MoveFault::Misses(_) | MoveFault::SpoilsSpin) => (0.0, 0.0),
        _ if circumstances.style == Style::Digging => (-TASTE_IN_DIGGING, TASTE_IN_DIGGING),
        // Taste does not make a mistake of an inaccuracy.
        _ if harm <= Grade::Inaccuracy.limit() => {
            (-TASTE_BESIDE_A_FAULT, (TASTE_ALONE - harm.max(0.0)).max(0.0))
        }
        _ => (-TASTE_BESIDE_A_FAULT, TASTE_BESIDE_A_FAULT),
    };
    let (future, most) = (circumstances.future(), if blemish.is_some() { most } else { 0.0 });
    let taste = future * (played.taste() - rival.taste()).clamp(least, most);
    let floor = if rival.holes < played.holes { future * LEAST_FOR_A_HOLE } else { 0.0 };
    let loss = (harm + taste).clamp(floor, MOST_WHILE_ALIVE);
    let is_the_reason = rival.holes < played.holes || harm >= taste / 2.0;
    let reason = fault.filter(|_| is_the_reason).or(blemish.map(MoveFault::Taste))?;
    // Rounded, so that the figure on screen and the grade agree.
    Some(((loss * 10.0).round() / 10.0, reason))
}
