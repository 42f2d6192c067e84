use super::figure::{rectangle, regular};
use super::pieces::{ghost, piece_color, player_color};
use super::plate::plate;
use super::{Color, Figure, Layout, Point};
use rules::{Area, Board, Cell, Lattice, Pattern, Player, Variant};

#[derive(Clone, Copy)]
pub struct Palette {
    pub frame: Color,
    pub cells: [Color; 3],
    pub ink: Color,
    /// For what the player can do now.
    pub accent: Color,
    /// For the last move.
    pub trail: Color,
}

impl Palette {
    pub const LIGHT: Self = Self {
        frame: Color::rgb(0x7A_5636),
        cells: [Color::rgb(0xE6_CFA3), Color::rgb(0xD5_B684), Color::rgb(0xDE_C394)],
        ink: Color::rgb(0x4A_331E),
        accent: Color::rgb(0x0F_8A6C),
        trail: Color::rgb(0xC8_5A19),
    };
    pub const DARK: Self = Self {
        frame: Color::rgb(0x4B_3625),
        cells: [Color::rgb(0xBD_A073), Color::rgb(0xA8_885C), Color::rgb(0xB3_9468)],
        ink: Color::rgb(0x33_2314),
        accent: Color::rgb(0x06_6B55),
        trail: Color::rgb(0xB3_4509),
    };
}

/// A cell's shape, `scale` times its full size.
pub fn cell_outline(lattice: Lattice, centre: Point, scale: f32) -> Vec<Point> {
    match lattice {
        Lattice::Square => regular(centre, scale * 0.5f32.sqrt(), 4, 0.125),
        Lattice::Diamond => regular(centre, scale * 0.5f32.sqrt(), 4, 0.0),
        Lattice::Hex => regular(centre, scale / 3f32.sqrt(), 6, 0.0),
        // Wider than a piece, so that a lit or tinted point shows around it.
        Lattice::Lines => regular(centre, scale * 0.56, 32, 0.0),
    }
}

/// Colours a cell's face.
pub fn tint(layout: &Layout, cell: Cell, fill: Color) -> Figure {
    Figure::Polygon { points: cell_outline(layout.lattice, layout.at(cell), 0.96), fill }
}

/// The empty board.
pub fn cells(board: &Board, layout: &Layout, palette: &Palette) -> Vec<Figure> {
    some_cells(board, layout, palette, |_| true)
}

pub fn some_cells(board: &Board, layout: &Layout, palette: &Palette, is_shown: impl Fn(Cell) -> bool) -> Vec<Figure> {
    let lattice = board.lattice();
    let line = |cells: &[Cell]| Figure::Line {
        points: cells.iter().map(|&cell| layout.at(cell)).collect(),
        is_closed: false,
        width: 0.08,
        color: palette.frame,
    };
    let shape = |cell, scale, fill| Figure::Polygon { points: cell_outline(lattice, layout.at(cell), scale), fill };
    let tone = |cell| match (lattice, board.place(cell)) {
        (Lattice::Square, Some((x, y))) => (x + y) % 2,
        (Lattice::Diamond, Some((_, y))) => y % 2,
        (_, Some((x, _))) => x % 3,
        (_, None) => 0,
    };
    let shown = || board.cells().filter(|&cell| is_shown(cell));
    let is_lines = lattice == Lattice::Lines;
    let mut figures = Vec::new();
    for (margin, fill) in [(0.78, palette.frame), (0.68, palette.cells[2])].into_iter().filter(|_| is_lines) {
        figures.extend(plate(shown().map(|cell| layout.at(cell)), margin, fill));
    }
    let lines = board.lines().iter().flat_map(|cells| cells.split(|&cell| !is_shown(cell)));
    figures.extend(lines.filter(|cells| cells.len() > 1).map(line));
    // A piece covers the whole of its point, dark edge and all.
    figures.extend(shown().map(|cell| shape(cell, if is_lines { 0.58 } else { 1.3 }, palette.frame)));
    let face_scale = if is_lines { 0.49 } else { 0.96 };
    figures.extend(shown().map(|cell| shape(cell, face_scale, palette.cells[tone(cell) as usize])));
    figures
}

pub fn zone_color(index: usize) -> Color {
    const COLORS: [u32; 5] = [0x2F_6FB8, 0x9B_3F9E, 0xC2_3B3B, 0x2E_8B57, 0x6B_6B1F];
    Color::rgb(COLORS[index % COLORS.len()])
}

/// Tints and outlines the cells of the named zones. Where a zone differs by player, a dot says whose a cell is.
pub fn zone_marks(variant: &Variant, layout: &Layout) -> Vec<Figure> {
    let mut figures = Vec::new();
    let mut depths = vec![0u8; variant.board.len()];
    for (index, zone) in variant.zones.iter().enumerate() {
        let color = zone_color(index);
        for cell in variant.board.cells() {
            let has_cell =
                |player: &Player| matches!(&zone.areas[player.index()], Area::Cells(cells) if cells.contains(&cell));
            let players: Vec<_> = variant.all_players().filter(has_cell).collect();
            if players.is_empty() {
                continue;
            }
            // Zones that overlap are drawn one inside the other.
            let scale = 0.9 - 0.14 * f32::from(depths[cell.index()].min(4));
            depths[cell.index()] += 1;
            let points = cell_outline(layout.lattice, layout.at(cell), scale);
            figures.push(Figure::Polygon { points: points.clone(), fill: color.faded(0.25) });
            figures.push(Figure::Line { points, is_closed: true, width: 0.05, color: color.faded(0.8) });
            for (place, &player) in players.iter().enumerate().filter(|_| !zone.is_alike_for_all()) {
                let [x, y] = layout.at(cell);
                let centre = [x + 0.22 * (place as f32 - (players.len() - 1) as f32 / 2.0), y];
                figures.push(Figure::Disc { centre, radius: 0.11, fill: color });
                figures.push(Figure::Disc { centre, radius: 0.085, fill: player_color(variant, player) });
            }
        }
    }
    figures
}

/// Tints each cell that the goal wants a piece on, and outlines that piece.
pub fn goal_marks(variant: &Variant, goal: &Pattern, layout: &Layout) -> Vec<Figure> {
    let mark = |(cell, wanted)| {
        let tint = tint(layout, cell, piece_color(variant, wanted).faded(0.3));
        std::iter::once(tint).chain(ghost(variant, wanted, layout.at(cell)))
    };
    goal.pieces().flat_map(mark).collect()
}

/// A cell's own name, or its second, such as a draughts square's number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    Own,
    Second,
}

/// Each cell's name, at its foot so that a piece leaves it in sight.
pub fn coordinates(board: &Board, layout: &Layout, palette: &Palette, naming: Naming) -> Vec<Figure> {
    let label = |(cell, text): (Cell, &str)| {
        let [x, y] = layout.at(cell);
        let at = [x, y + 0.37];
        let points = rectangle(at, 0.03 + 0.06 * text.chars().count() as f32, 0.11);
        [
            Figure::Polygon { points, fill: palette.cells[0].faded(0.85) },
            Figure::Text { at, size: 0.21, text: text.into(), color: palette.ink },
        ]
    };
    let name = |cell| if naming == Naming::Second { board.second_name(cell) } else { Some(board.name(cell)) };
    board.cells().filter_map(|cell| Some((cell, name(cell)?))).flat_map(label).collect()
}

/// A move's path, with a dot where it starts and at each landing.
pub fn trail(path: &[Cell], layout: &Layout, color: Color) -> Vec<Figure> {
    widened_trail(0.0, path, layout, color)
}

/// With a dark edge, so that a player's colour shows on the wood however pale it is.
pub fn edged_trail(path: &[Cell], layout: &Layout, color: Color) -> Vec<Figure> {
    [widened_trail(0.035, path, layout, color.mixed(Color::BLACK, 0.6)), widened_trail(0.01, path, layout, color)]
        .concat()
}

fn widened_trail(margin: f32, path: &[Cell], layout: &Layout, color: Color) -> Vec<Figure> {
    let line = |pair: &[Cell]| Figure::Line {
        points: vec![layout.at(pair[0]), layout.at(pair[1])],
        is_closed: false,
        width: 0.06 + 2.0 * margin,
        color,
    };
    let dots = path.iter().map(|&cell| Figure::Disc { centre: layout.at(cell), radius: 0.09 + margin, fill: color });
    path.windows(2).map(line).chain(dots).collect()
}
