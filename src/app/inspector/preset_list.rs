//! The list of AIs: a person's own weights, and then the presets by group.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, ComboBox, Ui, WidgetInfo, WidgetType, vec2};

use crate::ai::{Weights, presets};
use crate::app::play::MyWeights;
use crate::app::shared::widgets::strong;
use crate::app::shared::{UiView, t, theme};

const WIDTH: f32 = 120.0;
const OPEN_WIDTH: f32 = 350.0;
const NAME_WIDTH: f32 = 82.0;
const OPEN_HEIGHT: f32 = 520.0;

/// Returns the one that is clicked.
pub(crate) fn pick_preset<'w>(
    ui: &mut Ui,
    view: &UiView<'w>,
    id: &str,
    shown: &str,
) -> Option<&'w Weights> {
    let list = ComboBox::from_id_salt(id).width(WIDTH).height(OPEN_HEIGHT).truncate();
    let mut picked = None;
    ui.allocate_ui(vec2(WIDTH, 22.0), |ui| {
        list.selected_text(shown).show_ui(ui, |ui| {
            ui.set_width(OPEN_WIDTH);
            ui.spacing_mut().item_spacing.y = 1.0;
            for (title, entries) in groups(view).into_iter().filter(|group| !group.1.is_empty()) {
                ui.add_space(4.0);
                ui.label(strong(title, 11.0).color(theme::CHOSEN));
                for (weights, purpose) in entries {
                    if show_entry(ui, weights, purpose, weights.name == shown) {
                        picked = Some(weights);
                    }
                }
            }
        })
    });
    picked
}

/// Weights, with what they are for.
type Entry<'w> = (&'w Weights, &'w str);

fn groups<'w>(view: &UiView<'w>) -> Vec<(&'static str, Vec<Entry<'w>>)> {
    let by_origin = |weights: &'w Weights| (weights, t(&weights.origin));
    let entry = |&(name, purpose): &(&str, &'static str)| {
        Some((presets::all().iter().find(|preset| preset.name == name)?, t(purpose)))
    };
    let mut groups =
        vec![(t("Yours"), view.get::<MyWeights>().all().iter().map(by_origin).collect())];
    for (title, entries) in presets::GROUPS {
        groups.push((t(title), Vec::from_iter(entries.iter().filter_map(entry))));
    }
    let listed = presets::GROUPS.iter().map(|group| group.1.len()).sum();
    groups.push((t("Others"), presets::all().iter().skip(listed).map(by_origin).collect()));
    groups
}

/// True if it is clicked.
fn show_entry(ui: &mut Ui, weights: &Weights, purpose: &str, is_chosen: bool) -> bool {
    let format = |size, colour| TextFormat {
        valign: Align::Center,
        ..TextFormat::simple(theme::regular(size), colour)
    };
    let name = ui.painter().layout_no_wrap(weights.name.clone(), theme::regular(13.0), theme::TEXT);
    let mut text = LayoutJob::default();
    text.append(&weights.name, 0.0, format(13.0, theme::TEXT));
    let ink = if is_chosen { theme::TEXT } else { theme::DIM };
    text.append(purpose, (NAME_WIDTH - name.size().x).max(8.0), format(11.5, ink));
    let entry = ui.add(egui::Button::selectable(is_chosen, text).truncate());
    entry.widget_info(|| {
        WidgetInfo::selected(WidgetType::SelectableLabel, true, is_chosen, &weights.name)
    });
    entry.on_hover_text(t(&weights.origin)).clicked()
}
