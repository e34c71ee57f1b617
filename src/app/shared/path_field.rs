//! A field for the path of a file to open; in a browser, which has no paths, a button to pick one.

use egui::{Button, Key, TextEdit, Ui, WidgetInfo, WidgetType};

/// Gives the path once Enter or the button is pressed, without the quotes that a file manager adds.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn path_field(
    ui: &mut Ui,
    path: &mut String,
    width: f32,
    [hint, button]: [&'static str; 2],
) -> Option<String> {
    let field =
        ui.add(TextEdit::singleline(path).desired_width(width).hint_text(hint).char_limit(1024));
    field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, hint));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    let path = path.trim().trim_matches('"');
    let is_clicked = ui.add_enabled(!path.is_empty(), Button::new(button)).clicked();
    (is_clicked || is_entered && !path.is_empty()).then(|| path.into())
}

#[cfg(target_family = "wasm")]
pub(crate) fn path_field(
    ui: &mut Ui,
    _: &mut String,
    _: f32,
    [hint, _]: [&'static str; 2],
) -> Option<String> {
    pick_file(ui, &format!("{hint}…"))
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
