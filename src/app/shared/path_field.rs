//! Fields for a file to open and for a bot to run. A browser has neither paths nor programs.

use egui::{Button, Key, TextEdit, Ui, WidgetInfo, WidgetType};

use super::widgets::dim;
use super::words::t;
use crate::host::IS_BROWSER;

/// Gives the text once Enter or the button is pressed.
fn entry(ui: &mut Ui, text: &mut String, width: f32, [hint, button]: [&str; 2]) -> Option<String> {
    let field = TextEdit::singleline(text).desired_width(width).hint_text(hint).char_limit(4096);
    let field = ui.add(field);
    field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, hint));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let text = text.trim();
    let is_clicked = ui.add_enabled(!text.is_empty(), Button::new(button)).clicked();
    (is_clicked || is_entered && !text.is_empty()).then(|| text.into())
}

/// Gives the path without the quotes that a file manager adds.
pub(crate) fn path_field(
    ui: &mut Ui,
    path: &mut String,
    width: f32,
    words: [&str; 2],
) -> Option<String> {
    #[cfg(target_family = "wasm")]
    if IS_BROWSER {
        return pick_file(ui, &format!("{}…", words[0]));
    }
    Some(entry(ui, path, width, words)?.trim_matches('"').into())
}

pub(crate) fn bot_field(
    ui: &mut Ui,
    command: &mut String,
    width: f32,
    words: [&str; 2],
) -> Option<String> {
    if IS_BROWSER {
        ui.label(dim(t("Outside bots need the desktop game.")));
        return None;
    }
    entry(ui, command, width, words)
}

/// Gives the path of the file, some frames after the click.
#[cfg(target_family = "wasm")]
pub(crate) fn pick_file(ui: &mut Ui, label: &str) -> Option<String> {
    use crate::host::page;
    let button = ui.button(label);
    let purpose = button.id.value().to_string();
    if button.clicked() {
        page::pick_file(Some(&purpose));
    }
    page::take_picked(&purpose)
}
