//! The wood under a board of points and lines. Its cells do not touch, so without it the pieces would stand on whatever is
//! behind the board.

use super::figure::regular;
use super::{Color, Figure, Point};

/// The smallest convex shape that reaches `margin` beyond each of the points.
pub fn plate(centres: impl Iterator<Item = Point>, margin: f32, fill: Color) -> Option<Figure> {
    let corners = convex_hull(centres.collect());
    let points = convex_hull(corners.into_iter().flat_map(|corner| regular(corner, margin, 32, 0.0)).collect());
    (points.len() > 2).then_some(Figure::Polygon { points, fill })
}

/// Positive if the way from `a` through `b` to `c` turns clockwise on the screen.
fn turn(a: Point, b: Point, c: Point) -> f32 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Clockwise, by Andrew's monotone chain.
fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    if points.len() < 3 {
        return points;
    }
    points.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    let mut hull = Vec::new();
    for _ in 0..2 {
        let mut half: Vec<Point> = Vec::new();
        for &point in &points {
            while matches!(half[..], [.., a, b] if turn(a, b, point) <= 0.0) {
                half.pop();
            }
            half.push(point);
        }
        half.pop();
        hull.extend(half);
        points.reverse();
    }
    hull
}
