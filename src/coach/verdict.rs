//! Grading one move against the others that were in reach.

use super::appraisal::{Appraisal, appraise, slot_on};
use super::chances::Offers;
use super::comparison::{compare, plan_of};
use super::danger::{CRAMPED, excess_height};
use super::effect::Effect;
use super::fault::{MoveFault, Opportunity};
use super::taste::Taste;
use super::{Choice, Circumstances, FaultKind, Grade};
use crate::ai::stack::CellSet;
use crate::ai::{Allowance, Thought, route};
use crate::lang::Language;
use crate::rules::Move;

/// How many of the moves that look best are followed further.
const RIVALS: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MoveVerdict {
    /// In lines; 0 or more.
    pub loss: f64,
    pub(super) fault: Option<MoveFault>,
    /// The better move and how it could go on. Empty if the move lost nothing.
    pub better: Vec<Move>,
    /// Whether every move in reach tops out.
    pub is_hopeless: bool,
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
            None if self.is_hopeless => language.t("Every move here tops out.").into(),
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
        return MoveVerdict { is_hopeless: tops_out, ..MoveVerdict::default() };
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
            let Effect { played, rising, waiting, after, .. } = rival.effect;
            let mut better = offers.perfect_line(played).unwrap_or(&rival.plan().moves).clone();
            // A line does not see garbage rise, which matters near the top.
            if rising + waiting > 0 && excess_height(&after) + f64::from(rising + waiting) > CRAMPED
            {
                better.truncate(1);
            }
            MoveVerdict { loss, fault: Some(fault), better, is_hopeless: false }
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
