//! The kinds of thing that the panel draws on the board, and how each looks.

use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind};

use crate::ai::Analysis;
use crate::ai::explain::Effects;
use crate::app::play::BoardLayout;
use crate::app::shared::mini_board::{mark_hole, outline};
use crate::app::shared::{t, tf, theme};
use crate::rules::Placement;
use crate::rules::bitboard::ones;

/// In the order of the legend.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    Chosen,
    /// By its index among the candidates.
    Focus(usize),
    SecondOpinion,
    Ghost,
    Route,
    LaterMoves,
    Line,
    Well,
    /// With the index of the move that makes it.
    Hole(usize),
    /// With the name of the feature.
    Counted(String),
}

impl Sign {
    pub fn meaning(&self, is_bots: bool) -> String {
        match self {
            Self::Chosen if is_bots => t("bot's move"),
            Self::Chosen => t("AI's move"),
            Self::Focus(index) => return format!("#{}", index + 1),
            Self::SecondOpinion => t("2nd opinion"),
            Self::Ghost => t("where it would land"),
            Self::Route => t("its route"),
            Self::LaterMoves => t("next moves"),
            Self::Line => t("line cleared"),
            Self::Well => t("the well"),
            Self::Hole(index) => return tf("hole made by #{0}", &[&(index + 1)]),
            Self::Counted(name) => return tf("counted as {0}", &[name]),
        }
        .into()
    }

    fn colour(&self) -> Color32 {
        match self {
            Self::Chosen | Self::Line | Self::Counted(_) => theme::CHOSEN,
            Self::Focus(_) | Self::Route => Color32::WHITE,
            Self::SecondOpinion => theme::SECOND_OPINION,
            Self::Ghost | Self::LaterMoves => theme::DIM,
            Self::Well => theme::BETTER,
            Self::Hole(_) => theme::WORSE,
        }
    }

    /// As it looks on one cell, or a run of them.
    pub fn paint(&self, painter: &Painter, cell: Rect) {
        let colour = self.colour();
        let edge = |width: f32| painter.rect_stroke(cell, 1.0, (width, colour), StrokeKind::Inside);
        match self {
            Self::Chosen | Self::SecondOpinion => _ = edge(2.0),
            // Inside the cell, so that it neither hides another move's outline nor looks placed.
            Self::Focus(_) => {
                let inner = cell.shrink(cell.width() * 0.18);
                painter.rect(
                    inner,
                    2.0,
                    colour.gamma_multiply(0.25),
                    (1.5, colour),
                    StrokeKind::Inside,
                );
            }
            Self::Ghost => _ = edge(1.0),
            Self::Route => _ = painter.circle_filled(cell.center(), 2.5, colour),
            Self::LaterMoves => {
                edge(1.0);
                painter.text(
                    cell.center(),
                    Align2::CENTER_CENTER,
                    2,
                    theme::bold(9.0),
                    theme::TEXT,
                );
            }
            Self::Line | Self::Well => {
                _ = painter.rect_filled(cell, 0.0, colour.gamma_multiply(0.3))
            }
            Self::Hole(_) => mark_hole(painter, cell),
            Self::Counted(_) => {
                painter.rect_filled(cell, 1.0, colour.gamma_multiply(0.3));
                edge(1.0);
            }
        }
    }
}

/// Draws on the board, and keeps what it has drawn for the legend.
pub(super) struct Signs<'a> {
    pub painter: Painter,
    pub layout: &'a BoardLayout,
    pub drawn: Vec<Sign>,
}

impl Signs<'_> {
    pub fn outline(&mut self, sign: Sign, placement: Placement) {
        let stroke = Stroke::new((self.layout.cell / 12.0).clamp(1.5, 3.0), sign.colour());
        outline(&self.painter, &placement.cells(), |x, y| self.layout.cell_rect(x, y), stroke);
        self.drawn.push(sign);
    }

    pub fn focus(&mut self, index: usize, placement: Placement) {
        let cells = placement.cells().map(|(x, y)| self.layout.cell_rect(x, y));
        self.put(Sign::Focus(index), cells);
    }

    /// What the sentence on candidate number `index` speaks of.
    pub fn effects(&mut self, analysis: &Analysis, index: usize) {
        let (effects, layout) =
            (Effects::of(analysis, analysis.candidates[index].played), self.layout);
        self.put(Sign::Line, ones(effects.outcome.cleared).map(|y| layout.row_rect(y)));
        // The panel's first sentence, on the best move, stays in view beside any other.
        let of_best = || Effects::of(analysis, analysis.candidates[0].played).kept_well;
        let well = effects.kept_well.or(effects.blocked_well).or_else(of_best).map(|well| {
            let (x, top) = (well.x as u32, well.floor + well.ready_rows - 1);
            layout.cell_rect(x, well.floor).union(layout.cell_rect(x, top))
        });
        self.put(Sign::Well, well);
        self.put(Sign::Hole(index), effects.holes.iter().map(|(x, y)| layout.cell_rect(x, y)));
    }

    fn put(&mut self, sign: Sign, places: impl IntoIterator<Item = Rect>) {
        for place in places {
            sign.paint(&self.painter, place);
            self.drawn.push(sign.clone());
        }
    }
}
