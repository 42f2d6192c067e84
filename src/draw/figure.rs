pub type Point = [f32; 2];

/// Red, green, blue and opacity, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const BLACK: Self = Self::rgb(0);
    pub const WHITE: Self = Self::rgb(0xFF_FFFF);
    /// Of arrows, and whatever else points something out.
    pub const BLUE: Self = Self::rgb(0x1F_6FEB);

    pub const fn rgb(code: u32) -> Self {
        Self([(code >> 16) as u8, (code >> 8) as u8, code as u8, 255])
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, old] = self.0;
        Self([red, green, blue, (f32::from(old) * opacity) as u8])
    }

    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|part| {
            (f32::from(self.0[part]) * (1.0 - share) + f32::from(other.0[part]) * share).round() as u8
        }))
    }

    /// Black or white, whichever reads better on this.
    pub fn ink(self) -> Self {
        let [red, green, blue, _] = self.0.map(f32::from);
        if 0.3 * red + 0.59 * green + 0.11 * blue > 140.0 { Self::BLACK } else { Self::WHITE }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// Convex.
    Polygon {
        points: Vec<Point>,
        fill: Color,
    },
    Disc {
        centre: Point,
        radius: f32,
        fill: Color,
    },
    Circle {
        centre: Point,
        radius: f32,
        width: f32,
        color: Color,
    },
    Line {
        points: Vec<Point>,
        is_closed: bool,
        width: f32,
        color: Color,
    },
    /// Centred on `at`.
    Text {
        at: Point,
        size: f32,
        text: String,
        color: Color,
    },
}

impl Figure {
    pub fn faded(mut self, opacity: f32) -> Self {
        let (Self::Polygon { fill: color, .. }
        | Self::Disc { fill: color, .. }
        | Self::Circle { color, .. }
        | Self::Line { color, .. }
        | Self::Text { color, .. }) = &mut self;
        *color = color.faded(opacity);
        self
    }
}

/// The corners of a regular polygon, the first `turn` of a full turn clockwise from straight up.
pub fn regular(centre: Point, radius: f32, corners: usize, turn: f32) -> Vec<Point> {
    let angle = |corner: usize| std::f32::consts::TAU * (turn + corner as f32 / corners as f32);
    (0..corners)
        .map(|corner| [centre[0] + radius * angle(corner).sin(), centre[1] - radius * angle(corner).cos()])
        .collect()
}

/// The corners of an upright rectangle, clockwise from the top left.
pub fn rectangle([x, y]: Point, half_width: f32, half_height: f32) -> Vec<Point> {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    corners.map(|[across, down]| [x + across * half_width, y + down * half_height]).to_vec()
}
