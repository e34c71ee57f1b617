//! The page on which a match is set up.

use egui::{Button, Grid, Ui, vec2};

use crate::app::inspector::{pick_preset, weights_file_field};
use crate::app::play::{GameDefaults, MatchTerms, StartGame};
use crate::app::shared::widgets::{card, dim, focus_by_default, menu_button, strong};
use crate::app::shared::{Request, UiView, bot_field, edit, page_heading, t, theme};
use crate::game::{Mode, Setup};
use crate::host::bots::command;
use crate::player::{Level, Player};
use crate::rules::{RuleSet, Rules};

const ROUNDS_ON_OFFER: [u32; 6] = [1, 2, 3, 5, 7, 10];
const FIELD_WIDTH: f32 = 260.0;

/// What is being typed.
#[derive(Clone, Default)]
struct Draft {
    path: String,
    command: String,
}

fn choice(ui: &mut Ui, is_chosen: bool, name: impl ToString) -> egui::Response {
    let button = Button::new(name.to_string()).selected(is_chosen).min_size(vec2(40.0, 28.0));
    ui.add(button)
}

fn row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    if !theme::is_upright(ui) {
        ui.label(strong(name, 14.0));
        ui.horizontal(contents);
        return ui.end_row();
    }
    if !name.is_empty() {
        ui.add_space(4.0);
        ui.label(strong(name, 14.0));
    }
    ui.horizontal_wrapped(contents);
}

pub(crate) fn show_versus(ui: &mut Ui, view: &mut UiView) {
    page_heading(ui, view, t("Versus"), false);
    let memory = ui.id().with("match");
    let mut draft: Draft = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    let (defaults, terms) = (view.get::<GameDefaults>(), view.get::<MatchTerms>());
    let mut setup = Setup { position: None, ..defaults.setup(Mode::Versus, view.get()) };
    if !setup.rules.set.attack.counts {
        setup.rules = Rules::modern();
    }
    if let Some(set) = terms.set.filter(|&set| set != setup.rules.set) {
        setup.rules = Rules::of(set);
    }
    ui.label(t("Clears send garbage to the other board, and cancel what is on its way to yours. Whoever tops out loses the round."));
    ui.add_space(8.0);
    card().inner_margin(20).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let mut show_rows = |ui: &mut Ui| {
            show_terms(ui, view, setup.rules.set);
            show_opponent(ui, view, &mut draft, setup.rules.set);
        };
        if theme::is_upright(ui) {
            show_rows(ui);
        } else {
            Grid::new("terms").spacing([28.0, 14.0]).show(ui, show_rows);
        }
    });
    ui.add_space(10.0);
    ui.vertical_centered(|ui| {
        let start = menu_button(ui, vec2(300.0, 48.0), t("Start the match"), &[]);
        focus_by_default(ui, &start);
        if start.clicked() {
            let weights = Some(defaults.weights(&setup));
            view.ask(StartGame { setup, weights, is_ai_on: terms.is_ai_on });
        }
    });
    ui.data_mut(|data| data.insert_temp(memory, draft));
}

fn show_terms(ui: &mut Ui, view: &mut UiView, set: RuleSet) {
    let terms = view.get::<MatchTerms>();
    row(ui, t("Level"), |ui| {
        for level in (1..).map_while(Level::new) {
            let button = choice(ui, level == terms.level, level.number());
            view.on_click(button, edit(move |it: &mut MatchTerms| it.level = level));
        }
        ui.label(dim(t("A lower level is slower and sees less.")));
    });
    row(ui, t("First to"), |ui| {
        let unusual = Some(terms.first_to).filter(|it| !ROUNDS_ON_OFFER.contains(it));
        for first_to in ROUNDS_ON_OFFER.into_iter().chain(unusual) {
            let button = choice(ui, first_to == terms.first_to, first_to);
            view.on_click(button, edit(move |it: &mut MatchTerms| it.first_to = first_to));
        }
    });
    row(ui, t("Rules"), |ui| {
        for other in
            view.get::<GameDefaults>().setup.rules.set.among_all().filter(|set| set.attack.counts)
        {
            let button = choice(ui, other == set, t(&other.title));
            view.on_click(button, edit(move |it: &mut MatchTerms| it.set = Some(other)));
        }
        let has_delays = set.timing.has_delays();
        ui.label(dim(if has_delays {
            t("Each lock and clear takes time.")
        } else {
            t("No delays.")
        }));
    });
    row(ui, t("On the left"), |ui| {
        for (is_ai_on, name) in [(false, t("Me")), (true, t("The AI"))] {
            let button = choice(ui, is_ai_on == terms.is_ai_on, name);
            view.on_click(button, edit(move |it: &mut MatchTerms| it.is_ai_on = is_ai_on));
        }
    });
}

fn show_opponent(ui: &mut Ui, view: &mut UiView, draft: &mut Draft, set: RuleSet) {
    let opponent = view.get::<MatchTerms>().opponent_under(set);
    let weights = opponent.weights();
    row(ui, t("Opponent"), |ui| {
        let name = weights.as_ref().map_or(t("Outside bot"), |weights| &weights.name);
        let picked = pick_preset(ui, view, "opponent", name);
        view.ask(picked.cloned().map(choose_opponent));
        let about = weights.as_ref().map_or(opponent.name(), |weights| t(&weights.origin));
        let width = if theme::is_upright(ui) { ui.available_size_before_wrap().x } else { 600.0 };
        ui.allocate_ui(vec2(width, 22.0), |ui| ui.add(egui::Label::new(dim(about)).truncate()));
    });
    row(ui, "", |ui| weights_file_field(ui, view, &mut draft.path, FIELD_WIDTH, choose_opponent));
    row(ui, "", |ui| {
        let words = [t("Or the command of an outside bot"), t("Use")];
        view.ask(bot_field(ui, &mut draft.command, FIELD_WIDTH, words).map(choose_bot));
    });
}

fn choose_opponent<P: Into<Player>>(opponent: P) -> impl Request + use<P> {
    let opponent = Some(opponent.into());
    edit(|terms: &mut MatchTerms| terms.opponent = opponent)
}

fn choose_bot(command: String) -> Result<impl Request, String> {
    command::words(&command).map_err(|_| t("The command has a quote that is not closed."))?;
    Ok(choose_opponent(MatchTerms::outside_bot(command)))
}
