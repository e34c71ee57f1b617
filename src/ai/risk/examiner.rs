//! Playing out the last moves of a lost game, for its post-mortem.

use std::ops::Range;
use std::sync::Arc;

use super::playouts::default_horizon;
use super::post_mortem::{LastStretch, MoveRisk, PostMortem, TurningPoint};
use super::walker::place;
use super::{Life, Walker};
use crate::ai::{Analysis, Budget, Situation, Thought, Weights, presets};
use crate::game::Game;
use crate::rules::Move;
use crate::rules::garbage::Garbage;
use crate::rules::inbox::Packet;

/// A choice that adds less to the risk, or multiplies it by less, decides no game.
const LEAST_TURN: f64 = 0.04;
const LEAST_FACTOR: f64 = 1.5;
/// The search for the safest move: how many stay in it, and for how many eighths of the playouts.
const HEATS: [(usize, u64); 3] = [(usize::MAX, 1), (10, 2), (3, 8)];

impl PostMortem {
    pub fn think(stretch: LastStretch) -> Thought<Self> {
        let LastStretch { moves, end, weights } = stretch;
        let rules = end.setup.rules;
        // A search is too slow for thousands of games, and a person has no weights.
        let weights = weights.filter(|weights| weights.depth == 1);
        let weights = weights.unwrap_or_else(|| Arc::new(presets::for_analysis(rules.set)));
        Thought::new(move |allowance| async move {
            let walker = Walker::new(rules, weights.clone(), Budget::of(&weights), allowance);
            let playouts = if rules.set.movement.free { 128 } else { 512 };
            let horizon = default_horizon(&rules);
            Examiner { walker, weights, playouts, horizon, moves, end }.examine().await
        })
    }
}

struct Examiner {
    walker: Walker,
    weights: Arc<Weights>,
    /// For one risk.
    playouts: u64,
    horizon: u32,
    moves: Vec<(Arc<Game>, Move)>,
    end: Arc<Game>,
}

/// With no garbage to come but what is queued, so that each row counts when it arrives.
fn unthreatened(game: &Game) -> Game {
    let mut game = game.clone();
    if let Garbage::Steady { .. } = game.queue.garbage {
        game.queue.garbage = Garbage::None;
    }
    game
}

/// How many times as risky the move was. By points alone, the small slips of a game that is nearly
/// lost would outweigh the move that got it there.
fn factor(turn: &TurningPoint) -> f64 {
    let [played, safer] = turn.risks.map(|risk| risk + 0.01);
    played / safer
}

fn received(game: &Game) -> u64 {
    game.queue.garbage.inbox().map_or(0, |inbox| inbox.traffic.received)
}

impl Examiner {
    async fn examine(mut self) -> PostMortem {
        let (mut risks, mut suspects) = (Vec::<MoveRisk>::new(), Vec::new());
        let mut first_risk = 1.0;
        for (index, (game, played)) in self.moves.clone().into_iter().enumerate() {
            let known = unthreatened(&game);
            let risk = self.risk(&known, Some(played)).await;
            let (safer, least) = self.safest(&known, played, risk).await;
            let garbage = if index > 0 { self.arrivals(index - 1, &game).await } else { 0.0 };
            let before = risks.last().map_or(least, |last| last.risk);
            let (luck, choice) = (least - before - garbage, risk - least);
            let noise =
                ((risk * (1.0 - risk) + least * (1.0 - least)) / self.playouts as f64).sqrt();
            let suspect = TurningPoint { index, played, safer, risks: [risk, least] };
            if choice >= LEAST_TURN.max(2.0 * noise) && factor(&suspect) >= LEAST_FACTOR {
                suspects.push(suspect);
            }
            if index == 0 {
                first_risk = least;
            }
            risks.push(MoveRisk {
                number: game.scoreboard.pieces + 1,
                risk,
                luck,
                garbage,
                choice,
            });
        }
        if let Some(last) = risks.last_mut() {
            // What the last move left to chance has happened.
            let is_garbage = self.has_news(self.moves.len() - 1, &self.end);
            *(if is_garbage { &mut last.garbage } else { &mut last.luck }) += 1.0 - last.risk;
            last.risk = 1.0;
        }
        suspects.sort_by(|a, b| factor(b).total_cmp(&factor(a)));
        let mut turning_point = None;
        for suspect in suspects {
            if self.would_have_lived(suspect).await {
                turning_point = Some(suspect);
                break;
            }
        }
        let weights = self.weights.name.clone();
        PostMortem { weights, horizon: self.horizon, first_risk, moves: risks, turning_point }
    }

    async fn top_outs(&mut self, game: &Game, first: Option<Move>, numbers: Range<u64>) -> u64 {
        let mut count = 0;
        for number in numbers {
            count += u64::from(self.walker.play_out(game, first, number, self.horizon).await);
        }
        count
    }

    async fn risk(&mut self, game: &Game, first: Option<Move>) -> f64 {
        // Most positions are safe, which a quarter of the games shows.
        let glance = self.playouts / 4;
        let mut top_outs = self.top_outs(game, first, 0..glance).await;
        if top_outs > 0 {
            top_outs += self.top_outs(game, first, glance..self.playouts).await;
        }
        top_outs as f64 / self.playouts as f64
    }

    /// The safest move and its risk. It is chosen on other games than give that risk, since the best
    /// of many noisy counts is too good.
    async fn safest(&mut self, game: &Game, played: Move, risk: f64) -> (Move, f64) {
        let Some(situation) = Situation::of_game(game).filter(|_| risk >= LEAST_TURN) else {
            return (played, risk);
        };
        let mut analysis = Analysis::new(situation, self.weights.clone());
        analysis.find_routes(game.view().gravity(), None);
        let rivals = analysis.candidates.iter().filter(|it| it.reachable && it.played != played);
        let (mut rivals, mut first) =
            (Vec::from_iter(rivals.map(|it| (0, it.played))), self.playouts);
        for (places, eighths) in HEATS {
            rivals.truncate(places);
            let end = first + self.playouts * eighths / 16;
            for (top_outs, rival) in &mut rivals {
                *top_outs += self.top_outs(game, Some(*rival), first..end).await;
            }
            rivals.sort_by_key(|rival| rival.0);
            first = end;
        }
        let Some(&(_, rival)) = rivals.first() else { return (played, risk) };
        let least = self.risk(game, Some(rival)).await;
        if least < risk { (rival, least) } else { (played, risk) }
    }

    /// The game after a move, if no garbage had come that its player did not know of.
    fn undisturbed(&self, index: usize) -> Game {
        let (game, played) = &self.moves[index];
        let mut game = unthreatened(game);
        place(&mut game, *played);
        game
    }

    /// Whether rows were sent or rose between a move and `next`, beyond those that were expected.
    fn has_news(&self, index: usize, next: &Game) -> bool {
        let expected = self.undisturbed(index);
        let cells = |game: &Game| game.board.filled().count();
        received(next) > received(&expected) || cells(next) != cells(&expected)
    }

    /// The risk that garbage added between a move and `next`.
    async fn arrivals(&mut self, index: usize, next: &Game) -> f64 {
        if !self.has_news(index, next) {
            return 0.0;
        }
        self.risk(&unthreatened(next), None).await - self.risk(&self.undisturbed(index), None).await
    }

    /// Plays the safer move, and then on through the game's own pieces and garbage, and a horizon more.
    async fn would_have_lived(&mut self, suspect: TurningPoint) -> bool {
        let later = self.moves[suspect.index..].iter().map(|it| &it.0).chain([&self.end]);
        let totals = Vec::from_iter(later.map(|game| received(game)));
        let mut game = Game::clone(&self.moves[suspect.index].0);
        game.queue.deal_up_to(totals.len() + self.horizon as usize);
        place(&mut game, suspect.safer);
        let mut life = self.walker.life(game);
        for pair in totals.windows(2) {
            if let Life::Whole(game) = &mut life {
                let rows = pair[1].saturating_sub(pair[0]) as u32;
                game.play().receive_packet(Packet::new(rows, 0), &mut Vec::new());
            }
            self.walker.step(&mut life).await;
        }
        if let Life::Whole(game) = &mut life {
            **game = unthreatened(game);
        }
        !self.walker.is_lost_within(life, self.horizon).await
    }
}
