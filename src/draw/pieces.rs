use super::figure::regular;
use super::{Color, Figure, Point};
use rules::{Piece, Player, Shape, Variant};

const RADIUS: f32 = 0.41;
const USUAL: [u32; 6] = [0xF7_F1E1, 0x33_3844, 0xD0_4038, 0x3C_9A55, 0x35_74C9, 0xEE_C231];
const SHARED: [u32; 4] = [0x6F_A8A6, 0xD9_A521, 0xC9_7FA6, 0x93_9B4A];
const NAMED: [(&str, u32); 10] = [
    ("white", USUAL[0]),
    ("light", USUAL[0]),
    ("black", USUAL[1]),
    ("dark", USUAL[1]),
    ("red", USUAL[2]),
    ("green", USUAL[3]),
    ("blue", USUAL[4]),
    ("yellow", USUAL[5]),
    ("purple", 0x8A_55B8),
    ("orange", 0xEE_8A2C),
];

/// The player's `color`; else the colour that its name is; else the next usual one that no name has taken.
pub fn player_color(variant: &Variant, player: Player) -> Color {
    let named = |player| {
        NAMED.iter().find(|(name, _)| variant.player_name(player).eq_ignore_ascii_case(name)).map(|named| named.1)
    };
    if let Some([red, green, blue]) = variant.players[player.index()].color {
        return Color([red, green, blue, 255]);
    }
    let mut free = USUAL.into_iter().filter(|&code| variant.all_players().all(|other| named(other) != Some(code)));
    let unnamed_before = variant.all_players().filter(|&other| other < player && named(other).is_none()).count();
    Color::rgb(named(player).or(free.nth(unnamed_before)).unwrap_or(USUAL[0]))
}

fn radius_of(variant: &Variant, piece: Piece) -> f32 {
    RADIUS * variant.kinds[variant.info(piece).kind].size.min(1.2)
}

fn kind_color(variant: &Variant, piece: Piece) -> Option<Color> {
    variant.kinds[variant.info(piece).kind].color.map(|[red, green, blue]| Color([red, green, blue, 255]))
}

/// Its owner's colour where that tells players apart, and else its kind's. A shared piece without one gets one that
/// players seldom have.
pub fn piece_color(variant: &Variant, piece: Piece) -> Color {
    let shared_before = variant.all_pieces().filter(|&other| other < piece && variant.owner(other).is_none()).count();
    match (variant.owner(piece), kind_color(variant, piece)) {
        (Some(owner), own) if own.is_none() || variant.players.len() > 1 => player_color(variant, owner),
        (_, own) => own.unwrap_or(Color::rgb(SHARED[shared_before % SHARED.len()])),
    }
}

fn outline(shape: Shape, centre: Point, radius: f32) -> Vec<Point> {
    match shape {
        Shape::Disc | Shape::Ring => regular(centre, radius, 32, 0.0),
        Shape::Square => regular(centre, radius * 1.15, 4, 0.125),
        Shape::Diamond => regular(centre, radius * 1.12, 4, 0.0),
        Shape::Triangle => regular([centre[0], centre[1] + radius * 0.15], radius * 1.15, 3, 0.0),
        Shape::Hexagon => regular(centre, radius * 1.05, 6, 0.0),
        Shape::Star => regular(centre, radius * 1.15, 5, 0.0)
            .into_iter()
            .zip(regular(centre, radius * 0.6, 5, 0.1))
            .flat_map(<[_; 2]>::from)
            .collect(),
    }
}

fn solid(shape: Shape, centre: Point, radius: f32, fill: Color) -> Vec<Figure> {
    let points = outline(shape, centre, radius);
    match shape {
        Shape::Disc => vec![Figure::Disc { centre, radius, fill }],
        Shape::Ring => vec![Figure::Circle {
            centre,
            radius: (radius + 0.16) / 2.0,
            width: (radius - 0.16).max(0.02),
            color: fill,
        }],
        // Five convex spikes, each reaching over the middle so that no seam shows.
        Shape::Star => (0..10)
            .step_by(2)
            .map(|tip| Figure::Polygon { points: [0, 1, 5, 9].map(|step| points[(tip + step) % 10]).into(), fill })
            .collect(),
        _ => vec![Figure::Polygon { points, fill }],
    }
}

fn label(text: &str, at: Point, radius: f32, color: Color) -> Figure {
    Figure::Text { at, size: radius * 1.25 / (text.chars().count() as f32 / 2.0).max(1.0), text: text.into(), color }
}

/// Its kind's label; or its symbol, where it would look just like an earlier kind of its owner's.
fn label_of(variant: &Variant, piece: Piece) -> Option<String> {
    let look = |piece| {
        let kind = &variant.kinds[variant.info(piece).kind];
        (variant.owner(piece), kind.size, (kind.shape, kind.color), &kind.label)
    };
    let (owner, _, _, label) = look(piece);
    let has_double =
        || owner.is_some() && variant.all_pieces().any(|other| other < piece && look(other) == look(piece));
    label.clone().or_else(|| has_double().then(|| variant.info(piece).symbol.into()))
}

/// A shaded piece, `lift` from 0 to 1 above the board. Each player's has a mark of its own, so colour is never needed.
pub fn piece(variant: &Variant, piece: Piece, [x, y]: Point, lift: f32) -> Vec<Figure> {
    let kind = &variant.kinds[variant.info(piece).kind];
    let (color, radius, shape) =
        (piece_color(variant, piece), radius_of(variant, piece) * (1.0 + 0.14 * lift), kind.shape);
    let mut figures = solid(shape, [x + 0.02 + 0.06 * lift, y + 0.045 + 0.16 * lift], radius, Color::BLACK.faded(0.28));
    figures.extend(solid(shape, [x, y], radius, color.mixed(Color::BLACK, 0.5)));
    for step in 0..if shape == Shape::Ring { 1 } else { 7 } {
        let part = step as f32 / 6.0;
        let tone = color.mixed(Color::BLACK, 0.14 * (1.0 - part)).mixed(Color::WHITE, 0.2 * part * part);
        figures.extend(solid(
            shape,
            [x - 0.17 * radius * part, y - 0.22 * radius * part],
            (radius - 0.018) * (1.0 - 0.62 * part),
            tone,
        ));
    }
    figures.extend(markings(variant, piece, [x, y], radius));
    figures
}

/// With the corners of any shape.
pub fn token_width(variant: &Variant, piece: Piece) -> f32 {
    2.3 * radius_of(variant, piece)
}

/// A piece to cut out: flat, with an edge to cut along.
pub fn token(variant: &Variant, piece: Piece, at: Point) -> Vec<Figure> {
    let kind = &variant.kinds[variant.info(piece).kind];
    let radius = radius_of(variant, piece);
    let mut figures = solid(kind.shape, at, radius, piece_color(variant, piece));
    figures.push(Figure::Line {
        points: outline(kind.shape, at, radius),
        is_closed: true,
        width: 0.012,
        color: Color::BLACK,
    });
    figures.extend(markings(variant, piece, at, radius));
    figures
}

/// Its kind's spot and label, or its owner's mark.
fn markings(variant: &Variant, piece: Piece, [x, y]: Point, radius: f32) -> Vec<Figure> {
    let (owner, body) = (variant.owner(piece), piece_color(variant, piece));
    let color = kind_color(variant, piece).unwrap_or(body);
    let mut figures =
        Vec::from_iter((color != body).then_some(Figure::Disc { centre: [x, y], radius: 0.6 * radius, fill: color }));
    let (ink, width) = (color.ink().faded(0.45), 0.028);
    let mark = |corners, turn| Figure::Line {
        points: regular([x, y], radius * 0.45, corners, turn),
        is_closed: corners > 2,
        width,
        color: ink,
    };
    match (&label_of(variant, piece), owner.map_or(0, Player::index)) {
        (Some(text), _) => figures.push(label(text, [x, y], radius, color.ink().faded(0.9))),
        (_, 0) => {}
        (_, 1) => figures.push(Figure::Circle { centre: [x, y], radius: radius * 0.52, width, color: ink }),
        (_, 2) => figures.push(Figure::Disc { centre: [x, y], radius: radius * 0.2, fill: ink }),
        (_, 3) => figures.extend([mark(2, 0.0), mark(2, 0.25)]),
        (_, 4) => figures.push(mark(3, 0.0)),
        _ => figures.push(mark(4, 0.125)),
    }
    figures
}

/// A closed outline, cut into dashes.
fn dashes(corners: &[Point]) -> Vec<Vec<Point>> {
    const COUNT: usize = 8;
    let along = |share: f32| {
        let place = share * corners.len() as f32;
        let (from, to) = (corners[place as usize % corners.len()], corners[(place as usize + 1) % corners.len()]);
        [0, 1].map(|axis| from[axis] + place.fract() * (to[axis] - from[axis]))
    };
    let dash =
        |number: usize| [0.7, 0.85, 1.0, 1.15, 1.3].map(|part| along((number as f32 + part) / COUNT as f32)).to_vec();
    (0..COUNT).map(dash).collect()
}

/// The outline of a piece that the goal wants here. It is dashed, so that it does not look like a piece.
pub fn ghost(variant: &Variant, piece: Piece, at: Point) -> Vec<Figure> {
    let kind = &variant.kinds[variant.info(piece).kind];
    let (color, radius) = (piece_color(variant, piece), radius_of(variant, piece) * 0.8);
    let dashes = dashes(&outline(kind.shape, at, radius));
    let lines = |width, color| {
        dashes.iter().map(move |points| Figure::Line { points: points.clone(), is_closed: false, width, color })
    };
    // A pale dash needs an edge to show on the wood.
    let edge = lines(0.075, Color::BLACK.faded(0.7)).filter(|_| color.ink() == Color::BLACK);
    let text = label_of(variant, piece).map(|text| label(&text, at, radius, Color::BLACK.faded(0.4)));
    edge.chain(lines(0.04, color)).chain(text).collect()
}
