//! A candidate's line of play, for showing: its terms, and the board at any of its moves.

use std::sync::Arc;

use egui::{Color32, Painter, Rect};

use super::marks;
use super::perfect_clears::PerfectClearSearch;
use super::selection::{Scope, Selection};
use crate::ai::features::{Mark, Stage};
use crate::ai::{Analysis, Candidate, Feature, Forecast, LineEnding, Outcome, Situation};
use crate::app::shared::mini_board::MiniBoard;
use crate::app::shared::{UiView, names, t, tf, theme};
use crate::rules::{Cell, Piece};

/// The terms of a candidate within `scope`; those of its first move if it is fatal.
pub(super) fn terms_of(analysis: &Analysis, candidate: &Candidate, scope: Scope) -> Arc<Forecast> {
    let of_line = candidate.forecast.clone().filter(|_| scope == Scope::WholeLine);
    of_line.unwrap_or_else(|| Arc::new(analysis.first_move_of(candidate)))
}

/// The solver's line for a candidate, if that is the one to step through. It has no reasons, so
/// while the pointer is on one it gives way to the line that has.
pub(super) fn perfect_clear_of(
    view: &UiView,
    analysis: &Analysis,
    candidate: &Candidate,
) -> Option<Arc<Forecast>> {
    if view.get::<Selection>().follows_expected_moves || view.pointing.feature.is_some() {
        return None;
    }
    let moves = view.get::<PerfectClearSearch>().line(analysis, candidate.played)?.to_vec();
    Some(Arc::new(Forecast { moves, endings: vec![LineEnding::HERE], reasons: Vec::new() }))
}

/// A forecast played out to one of its endings.
pub(super) struct PlayedLine<'a> {
    situation: &'a Situation,
    forecast: &'a Forecast,
    pub ending: &'a LineEnding,
    pub outcomes: Vec<Outcome>,
}

impl<'a> PlayedLine<'a> {
    /// To the first ending that starts with the most of the pieces `supposed`.
    pub fn new(analysis: &'a Analysis, forecast: &'a Forecast, supposed: &[Piece]) -> Self {
        let misses = |ending: &&LineEnding| {
            supposed.len() - ending.dealt.iter().zip(supposed).take_while(|(a, b)| a == b).count()
        };
        let ending = forecast.endings.iter().min_by_key(misses).unwrap_or(&forecast.endings[0]);
        Self::ending_in(analysis, forecast, ending)
    }

    fn ending_in(analysis: &'a Analysis, forecast: &'a Forecast, ending: &'a LineEnding) -> Self {
        let outcomes = forecast.outcomes(&analysis.situation, ending);
        Self { situation: &analysis.situation, forecast, ending, outcomes }
    }

    /// The line and the step of it that `view` asks for. While the pointer is on a reason, that is
    /// where the reason is counted; otherwise it is `step`.
    pub fn in_view(
        view: &UiView,
        analysis: &'a Analysis,
        forecast: &'a Forecast,
        step: usize,
    ) -> (Self, usize) {
        let mut line = Self::new(analysis, forecast, &view.get::<Selection>().supposed);
        let Some(feature) = view.pointing.feature else {
            let step = step.min(line.outcomes.len());
            return (line, step);
        };
        let is_counted =
            forecast.reasons.iter().any(|it| it.feature == Some(feature) && it.value != 0.0);
        if is_counted && line.step_of(feature).is_none() {
            let mut lines =
                forecast.endings.iter().map(|it| Self::ending_in(analysis, forecast, it));
            line = lines.find(|other| other.step_of(feature).is_some()).unwrap_or(line);
        }
        let step = line.step_of(feature).unwrap_or(line.outcomes.len());
        (line, step)
    }

    /// The step that counts the most of `feature`, if any counts some.
    fn step_of(&self, feature: Feature) -> Option<usize> {
        let size = |&index: &usize| feature.value(&self.outcomes[index]).abs();
        let counted = self.forecast.counted_at(feature, self.ending).rev();
        let index =
            counted.filter(|index| size(index) > 0.0).max_by(|a, b| size(a).total_cmp(&size(b)))?;
        Some(index + usize::from(feature.stage() == Stage::Cleared))
    }

    /// Where `feature` is counted at a step: of a move, what it earns; at the end, the board's shape.
    pub fn counted(&self, feature: Feature, step: usize) -> Option<&Outcome> {
        let index = step.min(self.outcomes.len() - 1);
        let is_here = (feature.stage() == Stage::Cleared) == (step > index)
            && self.forecast.counted_at(feature, self.ending).contains(&index);
        is_here.then(|| &self.outcomes[index])
    }

    pub fn marks(&self, feature: Feature, step: usize) -> Vec<Mark> {
        self.counted(feature, step).map(|outcome| feature.marks(outcome)).unwrap_or_default()
    }

    /// One above the highest cell at any step, so that the picture stands still between steps.
    pub fn top(&self) -> i8 {
        let tops = self.outcomes.iter().map(|outcome| outcome.played.placement.top() + 1);
        tops.fold(self.situation.board.stack_height() as i8, i8::max)
    }

    /// The board at `step`, with that move's piece on it and the marks of `feature`.
    pub fn paint(
        &self,
        painter: &Painter,
        view: &UiView,
        within: Rect,
        top: i8,
        step: usize,
        feature: Option<Feature>,
    ) {
        let board = self.outcomes[..step].last().map_or(&self.situation.board, |last| &last.after);
        let mini = MiniBoard::up_to(painter, within, board, top);
        let placed = self.outcomes.get(step).map(|outcome| outcome.played.placement);
        let piece_at =
            |x, y| placed.filter(|it| it.cells().contains(&(x, y))).map(|it| Cell::Piece(it.piece));
        mini.paint_cells(painter, |x, y| {
            let stack =
                (y < board.ceiling() as i8 && board.is_filled(x, y)).then_some(Cell::Garbage);
            piece_at(x, y).or(stack).map(|cell| theme::cell_colour(cell, view.colour_blind()))
        });
        let painter = painter.with_clip_rect(mini.rect.expand(2.0));
        if let Some(feature) = feature {
            let (floor, marks) = (mini.cell_rect(0, 0), self.marks(feature, step));
            marks::show(&painter, mini.rect, floor.left_bottom(), floor.width(), &marks);
        } else if let Some(placed) = placed {
            mini.outline(&painter, placed, (1.0, Color32::WHITE));
        }
    }

    /// What happens at a step, in words.
    pub fn deed(&self, step: usize) -> String {
        let Some(outcome) = self.outcomes.get(step) else {
            return if self.ending.top_out.is_some() { t("Tops out") } else { t("Last board") }
                .into();
        };
        let does = names::deeds(outcome.played, outcome.lines()).join(" ");
        let text = format!("{}  {}  {does}", step + 1, outcome.played.placement.piece);
        match outcome.award.attack {
            sent @ 1.. if self.situation.rules.set.attack.counts => {
                tf("{0}, sends {1}", &[&text, &sent])
            }
            _ => text,
        }
    }

    /// What the whole line clears and sends.
    pub fn totals(&self) -> String {
        let lines: u32 = self.outcomes.iter().map(Outcome::lines).sum();
        let sent: u32 = self.outcomes.iter().map(|outcome| outcome.award.attack).sum();
        match self.ending.top_out {
            Some(_) => t("Tops out").into(),
            None if self.situation.rules.set.attack.counts => {
                tf("Clears {0}, sends {1}", &[&lines, &sent])
            }
            None => tf("Clears {0}", &[&lines]),
        }
    }
}

/// What a line is called above its board.
pub(super) fn title(index: usize) -> String {
    if index == 0 { t("Best plan").into() } else { tf("Plan of #{0}", &[&(index + 1)]) }
}
