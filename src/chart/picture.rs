//! A chart as a picture. egui lays it out away from the window, and its triangles are filled
//! here, so the picture is the same whatever the window's size and needs no graphics card.
//! `plotters` will not do: in a browser it cannot draw text into a bitmap.

use egui::epaint::{Primitive, Vertex};
use egui::{Color32, ColorImage, Context, Pos2, RawInput, Rect, UiBuilder, Vec2, pos2, vec2};
use image::{Rgb, RgbImage};

use super::Chart;
use crate::theme;

/// In points.
const SIZE: Vec2 = vec2(800.0, 500.0);
const MARGIN: f32 = 18.0;
const PIXELS_PER_POINT: f32 = 2.0;
/// Fonts take a pass to arrive, and a plot some more to learn the room that its axes need.
const PASSES: usize = 4;

impl Chart {
    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = std::io::Cursor::new(Vec::new());
        let written = draw(self).write_to(&mut bytes, image::ImageFormat::Png);
        written.expect("an RGB picture can be written to memory");
        bytes.into_inner()
    }
}

fn draw(chart: &Chart) -> RgbImage {
    let (context, page) = (Context::default(), Rect::from_min_size(Pos2::ZERO, SIZE));
    theme::install(&context);
    let mut shapes = Vec::new();
    for _ in 0..PASSES {
        let mut input = RawInput { screen_rect: Some(page), ..RawInput::default() };
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(PIXELS_PER_POINT);
        let mut output = context.run_ui(input, |ui| {
            chart.show_in_full(&mut ui.new_child(UiBuilder::new().max_rect(page.shrink(MARGIN))));
        });
        output.textures_delta.clear();
        shapes = output.shapes;
    }
    let glyphs = context.fonts(|fonts| fonts.image());
    let ([red, green, blue, _], size) = (theme::PANEL.to_array(), SIZE * PIXELS_PER_POINT);
    let mut picture = RgbImage::from_pixel(size.x as u32, size.y as u32, Rgb([red, green, blue]));
    for clipped in context.tessellate(shapes, PIXELS_PER_POINT) {
        let Primitive::Mesh(mesh) = clipped.primitive else { continue };
        let clip = clipped.clip_rect.intersect(page) * PIXELS_PER_POINT;
        for corners in mesh.triangles() {
            fill(&mut picture, clip, corners.map(|it| mesh.vertices[it as usize]), &glyphs);
        }
    }
    picture
}

/// Blends a triangle in, as egui's shader does.
fn fill(picture: &mut RgbImage, clip: Rect, corners: [Vertex; 3], glyphs: &ColorImage) {
    let places = corners.map(|corner| corner.pos * PIXELS_PER_POINT);
    let bounds = Rect::from_points(&places).intersect(clip);
    for y in bounds.top().floor() as u32..bounds.bottom().ceil() as u32 {
        for x in bounds.left().floor() as u32..bounds.right().ceil() as u32 {
            let Some(shares) = shares(places, x, y) else { continue };
            let mix = |part: &dyn Fn(&Vertex) -> f32| -> f32 {
                corners.iter().zip(shares).map(|(corner, share)| part(corner) * share).sum()
            };
            let ink = sample(glyphs, pos2(mix(&|it| it.uv.x), mix(&|it| it.uv.y)));
            let colour =
                [0, 1, 2, 3].map(|at| mix(&|it| it.color[at].into()) * f32::from(ink[at]) / 255.0);
            for (below, above) in picture.get_pixel_mut(x, y).0.iter_mut().zip(colour) {
                *below = (above + f32::from(*below) * (1.0 - colour[3] / 255.0)).round() as u8;
            }
        }
    }
}

/// How much of each corner there is in a pixel; `None` outside the triangle.
fn shares([a, b, c]: [Pos2; 3], x: u32, y: u32) -> Option<[f32; 3]> {
    // A little off the centre, so that a pixel on an edge of two triangles belongs to one.
    let (x, y) = (f64::from(x) + 0.500_13, f64::from(y) + 0.500_29);
    let area = |from: Pos2, to: Pos2| {
        (f64::from(from.x) - x) * (f64::from(to.y) - y)
            - (f64::from(to.x) - x) * (f64::from(from.y) - y)
    };
    let areas = [area(b, c), area(c, a), area(a, b)];
    let shares = areas.map(|area| (area / areas.iter().sum::<f64>()) as f32);
    shares.iter().all(|share| (0.0..=1.0).contains(share)).then_some(shares)
}

fn sample(glyphs: &ColorImage, at: Pos2) -> Color32 {
    let [width, height] = glyphs.size;
    let nearest = |share: f32, size: usize| ((share * size as f32) as usize).min(size - 1);
    glyphs[(nearest(at.x, width), nearest(at.y, height))]
}

#[cfg(test)]
mod tests {
    use egui_plot::Bar;

    use super::*;
    use crate::chart::drawing::{Series, SeriesMarks};

    #[test]
    fn two_triangles_cover_each_pixel_once_though_their_edges_run_through_the_centres() {
        let (mut picture, white) =
            (RgbImage::new(8, 8), ColorImage::filled([1, 1], Color32::WHITE));
        let mut square = egui::Mesh::default();
        let place = Rect::from_min_max(pos2(1.5, 1.5), pos2(4.5, 4.5)) / PIXELS_PER_POINT;
        square.add_colored_rect(place, Color32::from_rgba_premultiplied(100, 0, 0, 100));
        for corners in square.triangles() {
            fill(
                &mut picture,
                Rect::EVERYTHING,
                corners.map(|it| square.vertices[it as usize]),
                &white,
            );
        }
        let reds = picture.pixels().map(|pixel| pixel[0]).filter(|&red| red > 0);
        assert_eq!(Vec::from_iter(reds), [100; 9]);
    }

    #[test]
    fn bars_are_drawn_to_scale_and_every_text_leaves_its_mark() {
        let series = |x, height, colour| Series {
            name: "name".into(),
            detail: String::new(),
            colour,
            marks: SeriesMarks::Bars(vec![Bar::new(x, height).fill(colour).stroke((0.0, colour))]),
        };
        let chart = |title: &str, x_label: &str, y_label: &str| Chart {
            title: title.into(),
            notes: Vec::new(),
            rows: Vec::new(),
            x_label: x_label.into(),
            y_label: y_label.into(),
            series: vec![series(1.0, 30.0, Color32::RED), series(2.0, 10.0, Color32::GREEN)],
        };
        let picture = draw(&chart("a", "a", "a"));
        let area = |colour| picture.pixels().filter(|pixel| pixel.0 == colour).count() as f64;
        assert_eq!(picture.dimensions(), (1600, 1000));
        assert!((area([255, 0, 0]) / area([0, 255, 0]) - 3.0).abs() < 0.1);
        for other in [chart("b", "a", "a"), chart("a", "b", "a"), chart("a", "a", "b")] {
            assert!(draw(&other) != picture);
        }
    }
}
