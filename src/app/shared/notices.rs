//! Short messages that show for a while at the top of the window.

use bevy::prelude::*;
use egui::{Align2, Area, Context, Frame, Id, Order, Stroke};

use super::requests::Request;
use super::theme;
use super::words::language;
use crate::lang::Message;

const MOST_AT_ONCE: usize = 3;

pub(crate) struct Notice {
    text: String,
    is_warning: bool,
    seconds_left: f32,
}

impl Notice {
    pub fn news(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_warning: false, seconds_left: 3.0 }
    }

    /// News that takes a while to read.
    pub fn lasting(text: impl ToString) -> Self {
        Self { seconds_left: 9.0, ..Self::news(text) }
    }

    pub fn warning(text: impl ToString) -> Self {
        Self { is_warning: true, ..Self::lasting(text) }
    }
}

impl Request for Notice {
    fn carry_out(self, world: &mut World) {
        let shown = &mut world.resource_mut::<Notices>().0;
        shown.retain(|other| other.text != self.text);
        if shown.len() == MOST_AT_ONCE {
            shown.remove(0);
        }
        shown.push(self);
    }
}

/// Work that fails says why.
impl<R: Request> Request for Result<R, String> {
    fn carry_out(self, world: &mut World) {
        match self {
            Ok(request) => request.carry_out(world),
            Err(fault) => warn_of(world, [fault]),
        }
    }
}

impl<R: Request> Request for Result<R, Message> {
    fn carry_out(self, world: &mut World) {
        self.map_err(|fault| fault.in_words(language())).carry_out(world);
    }
}

pub(crate) fn warn_of(world: &mut World, faults: impl IntoIterator<Item = String>) {
    faults.into_iter().for_each(|fault| Notice::warning(fault).carry_out(world));
}

#[derive(Resource, Default)]
pub(crate) struct Notices(Vec<Notice>);

impl Notices {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|notice| notice.text.as_str())
    }

    pub fn show(&self, context: &Context) {
        if self.0.is_empty() {
            return;
        }
        let area = Area::new(Id::new("notices")).order(Order::Tooltip).interactable(false);
        area.anchor(Align2::LEFT_TOP, [12.0, 42.0]).show(context, |ui| {
            ui.set_max_width((context.viewport_rect().width() - 24.0).min(440.0));
            for notice in &self.0 {
                let edge = if notice.is_warning { theme::WORSE } else { theme::BETTER };
                let frame = Frame::new().fill(theme::RAISED).stroke(Stroke::new(1.0, edge));
                frame.corner_radius(6).inner_margin(8).show(ui, |ui| ui.label(&notice.text));
            }
        });
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, expire);
}

fn expire(time: Res<Time<Real>>, mut notices: ResMut<Notices>) {
    notices.0.retain_mut(|notice| {
        // A long first frame must not use up a message that nobody has seen.
        notice.seconds_left -= time.delta_secs().min(1.0);
        notice.seconds_left > 0.0
    });
}
