//! SVG, PNG and GIF.

use resvg::{tiny_skia, usvg};

use draw::{
    Animation, Color, Figure, Layout, Naming, Palette, Picture, backdrop, coordinates, diagram, diagram_layout,
    legend_below,
};
use files::Diagnostic;
use rules::Playthrough;

const PIXELS_PER_CELL: f32 = 56.0;
const LONGEST_SIDE: f32 = 6000.0;
const LONGEST_GIF_SIDE: f32 = 560.0;
/// Diagrams times cells; more would make files that no viewer opens.
const MOST_CELLS: usize = 120_000;
const MOST_MOVES: usize = 1000;
const MOST_PIXELS: f32 = 1.5e8;
const CAPTION: f32 = 0.8;

fn caption(layout: &Layout, text: String) -> Figure {
    let size = (0.07 * layout.size[0]).clamp(0.3, 0.6).min(1.8 * layout.size[0] / text.chars().count().max(1) as f32);
    Figure::Text {
        at: [layout.size[0] / 2.0, layout.size[1] + 0.3 * CAPTION],
        size,
        text,
        color: Color::rgb(0x22_2222),
    }
}

pub(super) fn check_length(playthrough: &Playthrough) -> Result<(), Diagnostic> {
    let (moves, most) =
        (playthrough.played().len(), (MOST_CELLS / playthrough.game().variant.board.len()).min(MOST_MOVES));
    if moves <= most {
        return Ok(());
    }
    Err(Diagnostic::new(format_args!("{moves} moves are too many for one picture; the limit on this board is {most}"))
        .help("export a part"))
}

/// In pixels to a cell. Without a `width`, no side is longer than `longest`.
fn scale(size: [f32; 2], width: Option<u32>, longest: f32) -> f32 {
    width.map_or(PIXELS_PER_CELL.min(longest / size[0].max(size[1])), |width| width as f32 / size[0])
}

pub(super) fn svg(playthrough: &Playthrough, width: Option<u32>) -> Vec<u8> {
    let picture = sheet(playthrough);
    picture.to_svg(scale(picture.size, width, f32::INFINITY)).into_bytes()
}

pub(super) fn png(playthrough: &Playthrough, width: Option<u32>) -> Result<Vec<u8>, Diagnostic> {
    let picture = sheet(playthrough);
    Rasterizer::new().pixels(&picture, scale(picture.size, width, LONGEST_SIDE))?.encode_png().map_err(Diagnostic::new)
}

/// Each move on the position before it, and then the last position; each with its caption.
pub(super) fn frames(playthrough: &Playthrough) -> Vec<Picture> {
    let (game, played) = (playthrough.game(), playthrough.played());
    let layout = diagram_layout(game);
    let frame = |(ply, position)| {
        let mut figures = diagram(game, &layout, position, played.get(ply));
        if ply == 0 && !played.is_empty() {
            figures.extend(coordinates(&game.variant.board, &layout, &Palette::LIGHT, Naming::Own));
        }
        figures.push(caption(&layout, caption_at(playthrough, ply)));
        Picture::new([layout.size[0], layout.size[1] + CAPTION], figures)
    };
    playthrough.positions().enumerate().map(frame).collect()
}

fn caption_at(playthrough: &Playthrough, ply: usize) -> String {
    let game = playthrough.game();
    playthrough
        .played()
        .get(ply)
        .map_or(game.name.clone(), |played| format!("{}. {}", ply + 1, played.notation(&game.variant)))
}

fn sheet(playthrough: &Playthrough) -> Picture {
    let frames = frames(playthrough);
    let ([width, height], count) = (frames[0].size, frames.len());
    let columns = ((count as f32 * height / width * 1.3).sqrt().round() as usize).clamp(1, count);
    let size = [width * columns as f32, height * count.div_ceil(columns) as f32];
    let paper = Figure::Polygon { points: vec![[0.0, 0.0], [size[0], 0.0], size, [0.0, size[1]]], fill: Color::WHITE };
    let mut groups = vec![([0.0, 0.0], vec![paper])];
    for (index, frame) in frames.into_iter().enumerate() {
        let corner = [width * (index % columns) as f32, height * (index / columns) as f32];
        groups.extend(frame.groups.into_iter().map(|(_, figures)| (corner, figures)));
    }
    Picture { size, groups }
}

pub(super) fn gif(playthrough: &Playthrough, width: Option<u32>) -> Result<Vec<u8>, Diagnostic> {
    let (game, rasterizer) = (playthrough.game(), Rasterizer::new());
    let layout = diagram_layout(game);
    let size = [layout.size[0], layout.size[1] + CAPTION];
    let render = |mut figures: Vec<Figure>, ply| {
        figures.push(caption(&layout, caption_at(playthrough, ply)));
        rasterizer.pixels(&Picture::new(size, figures), scale(size, width, LONGEST_GIF_SIDE))
    };
    let last = render(diagram(game, &layout, playthrough.position(), None), playthrough.played().len())?;
    let side = |pixels| u16::try_from(pixels).map_err(|_| too_large());
    let (width, height) = (side(last.width())?, side(last.height())?);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(Diagnostic::new)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(Diagnostic::new)?;
    let mut write = |mut pixels: tiny_skia::Pixmap, hundredths| {
        let frame = gif::Frame::from_rgba_speed(width, height, pixels.data_mut(), 20);
        encoder.write_frame(&gif::Frame { delay: hundredths, ..frame }).map_err(Diagnostic::new)
    };
    for (ply, (before, played)) in playthrough.positions().zip(playthrough.played()).enumerate() {
        write(render(diagram(game, &layout, before, Some(played)), ply)?, if ply == 0 { 150 } else { 80 })?;
        let animation = Animation::new(game, before, played);
        for time in 1..animation.duration() {
            let pieces = animation.pieces(game, &layout, time as f32).unwrap_or_default();
            let figures =
                [backdrop(game, &layout, &Palette::LIGHT), pieces, legend_below(game, &layout, before)].concat();
            write(render(figures, ply)?, 25)?;
        }
    }
    write(last, 300)?;
    encoder.into_inner().map_err(Diagnostic::new)
}

fn too_large() -> Diagnostic {
    Diagnostic::new("the picture is too large").help("give it a smaller width")
}

/// Draws with the window's font, so that pictures come out the same on every machine. The system's fonts fill its gaps.
struct Rasterizer(usvg::Options<'static>);

impl Rasterizer {
    fn new() -> Self {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(epaint_default_fonts::UBUNTU_LIGHT.to_vec());
        let family = fonts.faces().next().and_then(|face| face.families.first()).map(|family| family.0.clone());
        fonts.set_sans_serif_family(family.unwrap_or_default());
        fonts.load_system_fonts();
        Self(usvg::Options { fontdb: fonts.into(), ..usvg::Options::default() })
    }

    fn pixels(&self, picture: &Picture, pixels_per_cell: f32) -> Result<tiny_skia::Pixmap, Diagnostic> {
        if picture.size[0] * picture.size[1] * pixels_per_cell.powi(2) > MOST_PIXELS {
            return Err(too_large());
        }
        let tree = usvg::Tree::from_str(&picture.to_svg(pixels_per_cell), &self.0).map_err(Diagnostic::new)?;
        let size = tree.size().to_int_size();
        let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height()).ok_or_else(too_large)?;
        pixels.fill(tiny_skia::Color::WHITE);
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
        Ok(pixels)
    }
}
