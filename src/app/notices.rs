//! Short messages that show for a while at the top of the window.

use bevy::prelude::*;

const MOST_AT_ONCE: usize = 3;

pub(super) struct Notice {
    pub text: String,
    pub is_warning: bool,
    seconds_left: f32,
}

#[derive(Resource, Default)]
pub(super) struct Notices(pub Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: impl ToString) {
        self.add(Notice { text: text.to_string(), is_warning: false, seconds_left: 3.0 });
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.add(Notice { text: text.to_string(), is_warning: true, seconds_left: 9.0 });
    }

    fn add(&mut self, notice: Notice) {
        self.0.retain(|shown| shown.text != notice.text);
        if self.0.len() == MOST_AT_ONCE {
            self.0.remove(0);
        }
        self.0.push(notice);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, expire);
}

fn expire(time: Res<Time<Real>>, mut notices: ResMut<Notices>) {
    notices.0.retain_mut(|notice| {
        // A long first frame must not use up a message that nobody has seen.
        notice.seconds_left -= time.delta_secs().min(0.25);
        notice.seconds_left > 0.0
    });
}
