//! A beam search: each layer adds one placement to the best lines of the layer before.

use super::chance::Chance;
use super::child::{Child, mix};
use super::evaluator::Evaluator;
use super::guides::{Guide, perfect_clears};
use super::shortlist::{Extension, Shortlist};
use super::state::State;
use crate::ai::features::Stage;
use crate::ai::meter::Meter;
use crate::ai::perfect_clear::Wanted;
use crate::ai::{Allowance, Analysis, Budget, Candidate, Situation};
use crate::rules::{Move, Piece};

/// The most lines in a layer, which caps a search's memory at 64 MB.
const MAX_LINES: u64 = 50_000;
/// A layer with fewer nodes would follow too few lines to choose between them.
const MIN_LAYER_NODES: u64 = 400;
/// What a layer gets when a busy machine has taken its time: about 60 microseconds of work.
const STALLED_LAYER_NODES: u64 = 1000;
/// How many layers past the known pieces get a full share of the budget.
const FUNDED_CHANCE_LAYERS: usize = 2;
/// Each takes the place of one of the beam's own lines.
const MOST_PERFECT_CLEARS: usize = 4;
/// A search of one move finds more if each known layer gets this much more than the one before,
/// and a layer past the known pieces this share of the last.
const GROWTH: f64 = 1.3;
const CHANCE_SHARE: f64 = 0.35;

#[derive(Clone, Copy)]
struct Line {
    state: State,
    earned: f32,
    /// The candidate that it starts with.
    root: u32,
    /// Its last move, in the trail.
    step: u32,
    /// The guide that its moves so far are those of.
    guide: Option<u8>,
}

/// The best line found for one candidate.
#[derive(Clone, Copy)]
struct Verdict {
    wins_in: Option<u8>,
    depth: u8,
    total: f32,
    /// The line is the trail up to here, and then `last`.
    step: u32,
    last: Option<Move>,
}

const NO_STEP: u32 = u32::MAX;

struct Beam<'a> {
    situation: &'a Situation,
    evaluator: Evaluator,
    meter: Meter<'a>,
    /// The depth asked for.
    goal: u8,
    insists: bool,
    /// Best first, but those that follow a guide come just after the best.
    lines: Vec<Line>,
    /// Lines that are never cut.
    guides: Vec<Guide>,
    /// The moves after the first of all lines so far, each with the step before it.
    trail: Vec<(u32, Move)>,
    verdicts: Vec<Option<Verdict>>,
}

/// Unless it is given `guides`, it looks for perfect clears to follow.
pub(in crate::ai) async fn deepen(
    analysis: &mut Analysis,
    budget: Budget,
    guides: Option<Vec<Guide>>,
    allowance: &Allowance,
) {
    let situation = &analysis.situation;
    let mut meter = Meter::new(budget.nodes, budget.time, allowance);
    let wanted = Wanted { most_placements: budget.depth.into(), lines: MOST_PERFECT_CLEARS };
    let guides = match guides {
        Some(guides) => guides,
        None => perfect_clears(analysis, wanted, &mut meter).await,
    };
    let mut beam = Beam {
        situation,
        evaluator: Evaluator::new(situation.rules, &analysis.weights),
        meter,
        guides,
        goal: budget.depth,
        insists: budget.insists,
        lines: Vec::new(),
        trail: Vec::new(),
        verdicts: vec![None; analysis.candidates.len()],
    };
    let (start, queue) = State::start(situation);
    beam.plant(analysis, &start, queue[0]);
    beam.grow(&queue).await;
    beam.meter.pause().await;

    let Beam { verdicts, trail, .. } = beam;
    for (candidate, verdict) in analysis.candidates.iter_mut().zip(verdicts) {
        let Some(Verdict { wins_in, depth, total, step, last }) = verdict else { continue };
        let back = |step: u32| trail.get(step as usize);
        let earlier = std::iter::successors(back(step), |step| back(step.0)).map(|step| step.1);
        candidate.continuation = last.into_iter().chain(earlier).collect();
        candidate.continuation.reverse();
        candidate.wins_in = wins_in;
        candidate.depth = depth;
        candidate.lookahead = f64::from(total - candidate.score as f32);
    }
}

/// How many placements the beam makes before it must average over pieces.
pub(in crate::ai) fn known_depth(situation: &Situation) -> usize {
    State::start(situation).1.len()
}

/// The part of a candidate's score that later moves cannot take back.
fn earned(analysis: &Analysis, candidate: &Candidate) -> f32 {
    let terms = analysis.weights.terms().iter().zip(analysis.contributions(candidate));
    terms.filter(|(term, _)| term.0.stage() == Stage::Placed).map(|it| it.1).sum::<f64>() as f32
}

impl Beam<'_> {
    /// Starts a line from each viable candidate.
    fn plant(&mut self, analysis: &Analysis, start: &State, next: Piece) {
        for (root, candidate) in (0..).zip(&analysis.candidates) {
            if !candidate.is_viable() {
                continue;
            }
            let (state, earned) =
                (start.after(next, candidate.played), earned(analysis, candidate));
            let guide = (0..).zip(&self.guides).find(|it| it.1[0] == candidate.played);
            let line = Line { state, earned, root, step: NO_STEP, guide: guide.map(|it| it.0) };
            if candidate.lines > 0
                && start.is_won_by(self.situation.outcome(candidate.played).cleared)
            {
                self.record_win(&line, 1, candidate.score as f32, None);
            }
            self.lines.push(line);
        }
        // A layer may end before its last lines have had their turn.
        if let Some(rest) = self.lines.get_mut(1..) {
            rest.sort_by_key(|line| line.guide.is_none());
        }
    }

    async fn grow(&mut self, queue: &[Piece]) {
        let known = queue.len().min(self.goal.into());
        let funded = usize::from(self.goal).min(known + FUNDED_CHANCE_LAYERS);
        for depth in 2..=self.goal {
            let done = usize::from(depth) - 1;
            self.meter.assure(funded.saturating_sub(done) as u64 * STALLED_LAYER_NODES);
            let left = self.meter.nodes_left();
            // Once some line wins the game, no longer one matters.
            let is_won = self.verdicts.iter().flatten().any(|verdict| verdict.wins_in.is_some());
            // The first layer is always begun, so that any budget looks ahead at least once.
            if is_won
                || self.lines.is_empty()
                || !self.insists && depth > 2 && self.meter.is_spent()
            {
                return;
            }
            let wanted = funded.saturating_sub(done).max(1 + usize::from(depth < self.goal));
            let layers = (wanted as u64).min(left / MIN_LAYER_NODES).max(1) as u32;
            match queue.get(done) {
                Some(&next) => {
                    let parts =
                        if self.insists { self.growing_parts(depth, known) } else { layers.into() };
                    self.add_layer(depth, next, parts).await;
                }
                None => self.average(depth, depth - known as u8, layers).await,
            }
        }
    }

    /// What the layers from this known one on are to get, as a multiple of its own share.
    fn growing_parts(&self, depth: u8, known: usize) -> f64 {
        let (mut parts, mut last) = (1.0, 1.0);
        for _ in usize::from(depth)..known {
            last *= GROWTH;
            parts += last;
        }
        let unknown = (usize::from(self.goal) - known).min(FUNDED_CHANCE_LAYERS);
        parts + unknown as f64 * CHANCE_SHARE * last
    }

    /// Keeps a line as its candidate's best, unless a deeper or better one is known.
    fn record(&mut self, line: &Line, depth: u8, total: f32, last: Option<Move>) {
        self.keep(line, Verdict { wins_in: None, depth, total, step: line.step, last });
    }

    /// A line that wins is complete, and better than any that does not.
    fn record_win(&mut self, line: &Line, placements: u8, total: f32, last: Option<Move>) {
        let (wins_in, depth) = (Some(placements), self.goal);
        self.keep(line, Verdict { wins_in, depth, total, step: line.step, last });
    }

    fn keep(&mut self, line: &Line, verdict: Verdict) {
        let merit = |it: Verdict| (it.wins_in.is_some(), it.depth, it.total);
        let known = &mut self.verdicts[line.root as usize];
        if known.is_none_or(|known| merit(verdict) > merit(known)) {
            *known = Some(verdict);
        }
    }

    /// Extends as many lines as one of `parts` shares of the budget allows.
    async fn add_layer(&mut self, depth: u8, next: Piece, parts: f64) {
        let limit = self.meter.share(parts);
        let length = if depth == self.goal { 1 } else { self.lines_to_keep(parts) };
        let (mut shortlist, mut children) = (Shortlist::new(length), Vec::new());
        let (lines, mut guided) = (std::mem::take(&mut self.lines), Vec::new());
        for (parent, line) in (0..).zip(&lines) {
            let state = &line.state;
            self.meter.nodes += self.evaluator.expand(
                &state.board,
                state.chain,
                state.hand.choices(next),
                &mut children,
            );
            self.offer((parent, line), &children, depth, next, &mut shortlist);
            let followed = self.follow_guide((parent, line), &children, depth);
            guided.extend(followed.map(|it| (it, line.guide)));
            if self.meter.has_reached(limit) {
                break;
            }
            self.meter.pause().await;
        }
        let extend = |(Extension { parent, placement, spin, earned, .. }, guide)| {
            let line = &lines[parent as usize];
            let played = line.state.hand.move_to(next, placement, spin);
            self.trail.push((line.step, played));
            let step = self.trail.len() as u32 - 1;
            Line { state: line.state.after(next, played), earned, root: line.root, step, guide }
        };
        let mut chosen = shortlist.finish().into_iter().map(|it| (it, None));
        let best = chosen.next();

        self.lines = best.into_iter().chain(guided).chain(chosen).map(extend).collect();
    }

    /// The extension of a line by the next move of its guide.
    fn follow_guide(
        &self,
        (parent, line): (u32, &Line),
        children: &[Child],
        depth: u8,
    ) -> Option<Extension> {
        let guide = &self.guides[usize::from(line.guide?)];
        let &Move { placement, spin, .. } = guide.get(usize::from(depth) - 1)?;
        let child = children.iter().find(|it| (it.placement, it.spin) == (placement, spin))?;
        let (earned, total) = (line.earned + child.earned, line.earned + child.score());
        Some(Extension { parent, placement, spin, earned, total, key: child.key })
    }

    /// Enough lines to use up the next layer's share of the budget, even if each of them has the
    /// fewest placements that is usual: two for each column and each piece to choose from.
    fn lines_to_keep(&self, parts: f64) -> usize {
        let choices = 1 + u64::from(self.lines[0].state.hand.spare.is_some());
        let fewest_placements = 2 * u64::from(self.situation.rules.width) * choices;
        let growth = if self.insists { GROWTH } else { 1.0 };
        let wanted = (self.meter.nodes_left() as f64 * growth / parts) as u64 / fewest_placements;
        let on_offer = self.lines.len() as u64 * 2 * fewest_placements;
        wanted.min(on_offer).clamp(1, MAX_LINES) as usize
    }

    /// Offers each extension of one line to the shortlist, and records the best.
    fn offer(
        &mut self,
        (parent, line): (u32, &Line),
        children: &[Child],
        depth: u8,
        next: Piece,
        shortlist: &mut Shortlist,
    ) {
        let state = &line.state;
        let move_of = |child: &Child| state.hand.move_to(next, child.placement, child.spin);
        let (mut best, mut best_total) = (None, f32::NEG_INFINITY);
        for child in children {
            let Child { placement, spin, .. } = *child;
            let total = line.earned + child.score();
            if total > best_total {
                (best, best_total) = (Some(child), total);
            }
            if state.is_won_by(child.cleared) {
                self.record_win(line, depth, total, Some(move_of(child)));
            }
            if shortlist.admits(total) {
                let spare = state.hand.spare_after(next, placement.piece);
                let key = mix(child.key, spare.map_or(0, |spare| spare as u32 + 1) << 24);
                let earned = line.earned + child.earned;
                shortlist.add(Extension { parent, placement, spin, earned, total, key });
            }
        }
        if let Some(best) = best {
            self.record(line, depth, best_total, Some(move_of(best)));
        }
    }

    /// Values as many lines as one of `layers` shares allows by `unknown` more placements, and
    /// keeps those lines in their new order.
    async fn average(&mut self, depth: u8, unknown: u8, layers: u32) {
        let limit = self.meter.share(layers.into());
        let Self { situation, ref mut evaluator, ref mut meter, insists, .. } = *self;
        let mut chance = Chance { situation, evaluator, meter, insists, children: Vec::new() };
        let mut valued = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            let Some(value) = chance.value(&line.state, situation.bag, unknown).await else {
                break;
            };
            // While hold is empty, the last known piece is in play, so its place can be shown.
            let in_play = line.state.hand.spare_in_play();
            let last = in_play.and_then(|piece| chance.best(&line.state, piece)[0]);
            let last = last.map(|it| Move { hold: false, placement: it.placement, spin: it.spin });
            chance.insists = false;
            valued.push((line.earned + value, index, last));
            if chance.meter.has_reached(limit) {
                break;
            }
        }
        valued.sort_by(|a, b| b.0.total_cmp(&a.0));
        let lines = std::mem::take(&mut self.lines);
        for (total, index, last) in valued {
            self.record(&lines[index], depth, total, last);
            self.lines.push(lines[index]);
        }
    }
}
