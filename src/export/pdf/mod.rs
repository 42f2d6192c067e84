//! Pages of figures and text as a PDF. Places are in points from the top left of the page.

pub mod flow;
mod fonts;

use std::collections::BTreeSet;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use super::Paper;
use draw::{Color, Figure, Picture, Point};
use files::Diagnostic;
use fonts::Fonts;

pub const MM: f32 = 72.0 / 25.4;
pub const INK: Color = Color::rgb(0x11_1111);
/// How far a Bézier curve's handles reach for a quarter of a circle.
const KAPPA: f32 = 0.552_284_8;

impl Paper {
    pub(super) fn size(self) -> Point {
        match self {
            Self::A4 => [210.0 * MM, 297.0 * MM],
            Self::Letter => [612.0, 792.0],
        }
    }
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

pub struct Document {
    fonts: Fonts,
    done: Vec<(Point, Vec<u8>)>,
    /// The size of the page that is being drawn, once there is one.
    size: Option<Point>,
    page: Content,
    opacities: BTreeSet<u8>,
}

impl Document {
    pub fn new() -> Self {
        Self { fonts: Fonts::new(), done: Vec::new(), size: None, page: Content::new(), opacities: BTreeSet::new() }
    }

    fn end_page(&mut self) {
        let page = std::mem::replace(&mut self.page, Content::new());
        self.done.extend(self.size.take().map(|size| (size, compressed(&page.finish()))));
    }

    pub fn new_page(&mut self, size: Point) {
        self.end_page();
        self.size = Some(size);
        self.page.transform([1.0, 0.0, 0.0, -1.0, 0.0, size[1]]);
        self.page.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    }

    fn use_color(&mut self, Color([red, green, blue, opacity]): Color) {
        let [red, green, blue] = [red, green, blue].map(|part| f32::from(part) / 255.0);
        self.opacities.insert(opacity);
        self.page
            .set_parameters(Name(format!("A{opacity}").as_bytes()))
            .set_fill_rgb(red, green, blue)
            .set_stroke_rgb(red, green, blue);
    }

    fn trace(&mut self, points: &[Point]) {
        for (place, &[x, y]) in points.iter().enumerate() {
            if place == 0 {
                self.page.move_to(x, y)
            } else {
                self.page.line_to(x, y)
            };
        }
    }

    fn trace_circle(&mut self, [x, y]: Point, radius: f32) {
        self.page.move_to(x + radius, y);
        for [(ax, ay), (bx, by)] in
            [[(1.0, 0.0), (0.0, 1.0)], [(0.0, 1.0), (-1.0, 0.0)], [(-1.0, 0.0), (0.0, -1.0)], [(0.0, -1.0), (1.0, 0.0)]]
        {
            let at = |a: f32, b: f32| (x + radius * (a * ax + b * bx), y + radius * (a * ay + b * by));
            let (first, second, end) = (at(1.0, KAPPA), at(KAPPA, 1.0), at(0.0, 1.0));
            self.page.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
        }
        self.page.close_path();
    }

    pub fn width(&mut self, text: &str, size: f32) -> f32 {
        self.fonts.width(text, size)
    }

    /// From `start` along its baseline.
    pub fn text(&mut self, text: &str, [x, y]: Point, size: f32, color: Color) {
        let glyphs: Vec<_> = text.chars().map(|letter| self.fonts.glyph(letter)).collect();
        self.use_color(color);
        self.page.begin_text().set_text_matrix([size, 0.0, 0.0, -size, x, y]);
        for run in glyphs.chunk_by(|a, b| a.font == b.font) {
            let codes: Vec<u8> = run.iter().flat_map(|glyph| glyph.number.to_be_bytes()).collect();
            self.page.set_font(Name(format!("F{}", run[0].font).as_bytes()), 1.0).show(Str(&codes));
        }
        self.page.end_text();
    }

    pub fn figure(&mut self, figure: &Figure) {
        match figure {
            Figure::Polygon { points, fill } => {
                self.use_color(*fill);
                self.trace(points);
                self.page.fill_nonzero();
            }
            Figure::Disc { centre, radius, fill } => {
                self.use_color(*fill);
                self.trace_circle(*centre, *radius);
                self.page.fill_nonzero();
            }
            Figure::Circle { centre, radius, width, color } => {
                self.use_color(*color);
                self.page.set_line_width(*width);
                self.trace_circle(*centre, *radius);
                self.page.stroke();
            }
            Figure::Line { points, is_closed, width, color } => {
                self.use_color(*color);
                self.page.set_line_width(*width);
                self.trace(points);
                if *is_closed {
                    self.page.close_and_stroke()
                } else {
                    self.page.stroke()
                };
            }
            Figure::Text { at: [x, y], size, text, color } => {
                let start = [x - self.width(text, *size) / 2.0, y + 0.35 * size];
                self.text(text, start, *size, *color);
            }
        }
    }

    /// With its top left at `corner`, and `scale` points to a cell.
    pub fn picture(&mut self, picture: &Picture, corner: Point, scale: f32) {
        for ([x, y], figures) in &picture.groups {
            self.page.save_state().transform([scale, 0.0, 0.0, scale, corner[0] + scale * x, corner[1] + scale * y]);
            figures.iter().for_each(|figure| self.figure(figure));
            self.page.restore_state();
        }
    }

    /// Only what `draw` puts within the rectangle shows.
    pub fn clipped(&mut self, [x, y]: Point, [width, height]: Point, draw: impl FnOnce(&mut Self)) {
        self.page.save_state().rect(x, y, width, height).clip_nonzero().end_path();
        draw(self);
        self.page.restore_state();
    }

    pub fn finish(mut self, title: &str) -> Result<Vec<u8>, Diagnostic> {
        self.end_page();
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let [catalogue, tree, about] = [(); 3].map(|()| next.bump());
        pdf.catalog(catalogue).pages(tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
        pdf.document_info(about).title(TextStr(title)).creator(TextStr("Transfuge"));
        let fonts = self.fonts.embed(&mut pdf, &mut next)?;
        let states: Vec<_> = self.opacities.iter().map(|&opacity| (opacity, next.bump())).collect();
        for &(opacity, state) in &states {
            let alpha = f32::from(opacity) / 255.0;
            pdf.ext_graphics(state).non_stroking_alpha(alpha).stroking_alpha(alpha);
        }
        let mut pages = Vec::new();
        for ([width, height], content) in &self.done {
            let (page, stream) = (next.bump(), next.bump());
            pdf.page(page).parent(tree).media_box(Rect::new(0.0, 0.0, *width, *height)).contents(stream);
            pdf.stream(stream, content).filter(Filter::FlateDecode);
            pages.push(page);
        }
        let mut root = pdf.pages(tree);
        root.count(pages.len() as i32).kids(pages);
        let mut resources = root.resources();
        let mut named = resources.fonts();
        for (place, font) in fonts.into_iter().enumerate() {
            named.pair(Name(format!("F{place}").as_bytes()), font);
        }
        drop(named);
        let mut named = resources.ext_g_states();
        for (opacity, state) in states {
            named.pair(Name(format!("A{opacity}").as_bytes()), state);
        }
        drop(named);
        drop(resources);
        drop(root);
        Ok(pdf.finish())
    }
}
