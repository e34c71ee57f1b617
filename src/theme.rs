//! Colours, fonts and sizes.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke,
    TextStyle, Ui, Vec2, vec2,
};

use crate::rules::Cell;

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub(crate) const BACKDROP: Color32 = hex(0x0d1119);
pub(crate) const WELL: Color32 = hex(0x070910);
pub(crate) const GRID: Color32 = hex(0x141926);
pub(crate) const WALL: Color32 = hex(0x3a4561);
pub(crate) const PANEL: Color32 = hex(0x151a26);
pub(crate) const RAISED: Color32 = hex(0x232b3d);
pub(crate) const LINE: Color32 = hex(0x2a3348);
pub(crate) const TEXT: Color32 = hex(0xe6eaf2);
pub(crate) const DIM: Color32 = hex(0x97a1b6);
pub(crate) const FAINT: Color32 = hex(0x626d85);
pub(crate) const ACCENT: Color32 = hex(0x2f6fd0);
pub(crate) const DANGER: Color32 = hex(0xb8323f);
pub(crate) const CHOSEN: Color32 = hex(0xffd166);
pub(crate) const SECOND_OPINION: Color32 = hex(0xe58bff);
/// Blue and orange stay apart under every common colour blindness.
pub(crate) const BETTER: Color32 = hex(0x58adff);
pub(crate) const WORSE: Color32 = hex(0xff9445);

/// Every screen is laid out to fit this many points, or in a narrow, upright window the second size.
pub(crate) const SMALLEST: Vec2 = vec2(1024.0, 600.0);
pub(crate) const SMALLEST_UPRIGHT: Vec2 = vec2(400.0, 720.0);

pub(crate) fn smallest_for(window: Vec2) -> Vec2 {
    // A zoom is rounded, and may leave a wide window a few points short.
    let is_narrow = window.x < SMALLEST.x - 8.0;
    if is_narrow && window.y > window.x { SMALLEST_UPRIGHT } else { SMALLEST }
}

/// Whether things that stand side by side must go one under the other, as on a phone.
pub(crate) fn is_upright(ui: &Ui) -> bool {
    smallest_for(ui.ctx().viewport_rect().size()) == SMALLEST_UPRIGHT
}

pub(crate) fn cell_colour(cell: Cell, colour_blind: bool) -> Color32 {
    const DEFAULT: [u32; 7] =
        [0x3fd8f5, 0xffdb4d, 0xc47bff, 0xffa044, 0x5a8bff, 0x6be575, 0xff5f70];
    // After the palette of Okabe and Ito.
    const SAFE: [u32; 7] = [0x8fd3ff, 0xfff45c, 0xe591c0, 0xffb000, 0x2b83e0, 0xffffff, 0xe5600a];
    match cell {
        Cell::Empty => WELL,
        Cell::Garbage => hex(0x737e96),
        Cell::Piece(piece) => hex(if colour_blind { SAFE } else { DEFAULT }[piece as usize]),
    }
}

pub(crate) fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

fn natural_zoom(size: Vec2) -> f32 {
    (size / vec2(1500.0, 840.0)).min_elem().max(1.0)
}

/// The scale past which a window of `size` has no room to enlarge the interface.
pub(crate) fn largest_scale(size: Vec2) -> f32 {
    (size / smallest_for(size)).min_elem() / natural_zoom(size)
}

/// How much to enlarge the interface in a window of `size`, with the person's own `scale`.
pub(crate) fn zoom(size: Vec2, scale: f32) -> f32 {
    // In steps, since each new size draws every glyph again.
    let zoom = natural_zoom(size) * scale.min(largest_scale(size));
    ((zoom * 20.0 + 0.01).floor() / 20.0).max(0.15)
}

#[cfg(not(target_family = "wasm"))]
fn fallback_fonts() -> FontDefinitions {
    FontDefinitions::default()
}

/// Only a part of egui's fixed-width font: all of its fonts would add 0.7 MB to the download.
#[cfg(target_family = "wasm")]
fn fallback_fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let fixed = FontData::from_static(include_bytes!("../assets/fonts/Hack-Regular.ttf"));
    fonts.font_data.insert("fixed".into(), Arc::new(fixed));
    fonts.families.values_mut().for_each(|family| family.push("fixed".into()));
    fonts
}

/// Takes effect from the next pass.
pub(crate) fn install(context: &Context) {
    let mut fonts = fallback_fonts();
    for (name, bytes) in [
        ("regular", &include_bytes!("../assets/fonts/Inter-Regular.otf")[..]),
        ("bold", include_bytes!("../assets/fonts/Inter-SemiBold.otf")),
        ("chinese", include_bytes!("../assets/fonts/NotoSansCJKsc-Regular.otf")),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
    }
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, first) in [(FontFamily::Proportional, "regular"), (bold(0.0).family, "bold")] {
        fonts
            .families
            .insert(family, [vec![first.into(), "chinese".into()], fallbacks.clone()].concat());
    }
    fonts
        .families
        .entry(FontFamily::Monospace)
        .or_default()
        .extend(["regular".into(), "chinese".into()]);
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(style);
}

fn style(style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Small, regular(11.0)),
        (TextStyle::Body, regular(13.0)),
        (TextStyle::Button, regular(13.0)),
        (TextStyle::Heading, bold(22.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = 22.0;
    style.spacing.tooltip_width = 320.0;
    style.spacing.combo_height = 420.0;
    style.spacing.scroll = egui::style::ScrollStyle {
        foreground_color: false,
        floating_width: 5.0,
        ..egui::style::ScrollStyle::thin()
    };
    let visuals = &mut style.visuals;
    // Blinking would keep the window from resting.
    visuals.text_cursor.blink = false;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = BACKDROP;
    visuals.window_stroke = Stroke::new(1.0, WALL);
    visuals.weak_text_color = Some(DIM);
    visuals.selection.bg_fill = ACCENT;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, PANEL, LINE),
        (&mut widgets.inactive, RAISED, RAISED),
        (&mut widgets.hovered, hex(0x313c55), WALL),
        (&mut widgets.active, ACCENT, BETTER),
        (&mut widgets.open, RAISED, WALL),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, outline);
        widget.fg_stroke.color = TEXT;
        widget.corner_radius = CornerRadius::same(4);
        widget.expansion = 0.0;
    }
    widgets.inactive.bg_fill = hex(0x313c55);
}
