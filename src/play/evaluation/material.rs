//! What a piece is worth to its owner apart from a camp: as material, and for its way to a zone.

use super::Style;
use rules::{
    Area, Condition, Distances, Game, Guarantees, Motion, MoveRule, Over, Piece, Player, Position, Quorum, Stuck,
};

/// In steps: a piece that goes to two cells on an empty board; and a point of score.
pub const PIECE: f64 = 10.0;
pub const POINT: f64 = 10.0;
/// A piece's way to its promotion is worth this share of the gain.
const ADVANCE: f64 = 0.3;
/// In steps: for the root of the cells within reach; for standing where an enemy would be promoted; for each cell
/// nearer to one.
const REACH: f64 = 0.15;
const GUARD: f64 = 1.0;
const HUNT: f64 = 0.3;

/// What being in the game at all is worth, on the board or in the reserve.
pub fn worth(game: &Game, style: Style, piece: Piece, owner: Player) -> f64 {
    let variant = &game.variant;
    if game.guarantees(Guarantees::KEEPS_MATERIAL) {
        return 0.0;
    } else if wants_to_lose(game, piece, owner) {
        return -PIECE;
    } else if !style.has_captures {
        return 0.0;
    } else if style.is_all_captures {
        return 0.25;
    }
    let board = &variant.board;
    let reach = |rule: &MoveRule| board.cells().map(|cell| rule.walks(board, cell, |_| true).len()).sum::<usize>();
    let mean_reach = variant.rules(piece, owner).iter().map(reach).sum::<usize>() as f64 / board.len() as f64;
    PIECE * (mean_reach / 2.0).max(0.5).sqrt()
}

fn wants_to_lose(game: &Game, piece: Piece, owner: Player) -> bool {
    let mut wins =
        game.variant.wins.iter().filter(|rule| rule.is_for(owner) && game.counts(rule, piece, Over::Own, owner));
    game.variant.options.stuck == Stuck::Wins || wins.any(|rule| matches!(rule.condition, Condition::OwnLeft(_)))
}

/// For each cell, what standing there adds to the piece's worth.
pub fn prospects(game: &Game, style: Style, root: &Position, piece: Piece, owner: Player) -> Vec<f64> {
    let variant = &game.variant;
    let mut values = vec![0.0; variant.board.len()];
    // The `prize` is for being there, and most of it can be earned on the way.
    let mut add = |area: &Area, prize: f64| {
        let open = game.cells_in(area, owner).filter(|&cell| root.at(cell).is_none());
        let steps = Distances::spread(&variant.previous_cells(piece), open);
        let farthest = steps
            .iter()
            .filter(|&&steps| usize::from(steps) < variant.board.len())
            .max()
            .map_or(1.0, |&most| f64::from(most) + 1.0);
        for (cell, value) in variant.board.cells().zip(&mut values) {
            let nearness = (1.0 - f64::from(steps[cell.index()]) / farthest).max(0.0);
            *value += if game.is_in(area, owner, cell) { prize } else { 0.8 * prize * nearness };
        }
    };
    if let Some(promotion) = &variant.info(piece).promotion {
        add(
            &promotion.zones[owner.index()].area,
            ADVANCE * (worth(game, style, promotion.to, owner) - worth(game, style, piece, owner)),
        );
    }
    for rule in variant.wins.iter().filter(|rule| rule.is_for(owner) && game.counts(rule, piece, Over::Own, owner)) {
        if let Condition::Reach(zones, quorum) = &rule.condition {
            add(&zones[owner.index()].area, if *quorum == Quorum::All { PIECE } else { 0.6 * PIECE });
        }
    }
    for rule in variant.rules(piece, owner).iter().filter(|rule| rule.motion == Motion::Remove) {
        add(&rule.from.area, if wants_to_lose(game, piece, owner) { 0.8 * PIECE } else { 0.0 });
    }
    values
}

/// For each cell, what a piece there is worth in a fight: for its reach, for guarding against promotions, and, if its
/// side `is_ahead`, for being near the enemy.
pub fn placement(game: &Game, root: &Position, piece: Piece, owner: Player, is_ahead: bool) -> Vec<f64> {
    let (variant, board) = (&game.variant, &game.variant.board);
    let is_enemy = |other| variant.owner(other).is_some_and(|player| !game.side(owner).contains(player));
    let enemies: Vec<_> = root.pieces().filter(|&(_, other)| is_enemy(other)).collect();
    let mut promotions: Vec<_> = enemies.iter().map(|&(_, enemy)| enemy).collect();
    promotions.sort_unstable();
    promotions.dedup();
    let promotes_on = |enemy: Piece, cell| {
        let promotion = variant.info(enemy).promotion.as_ref().zip(variant.owner(enemy));
        promotion.is_some_and(|(promotion, player)| game.is_in(&promotion.zones[player.index()].area, player, cell))
    };
    let is_promotable = variant.info(piece).promotion.is_some();

    let of_cell = |cell| {
        let reach: usize = variant.rules(piece, owner).iter().map(|rule| rule.next_cells(board, cell).len()).sum();
        let guards = is_promotable && promotions.iter().any(|&enemy| promotes_on(enemy, cell));
        let gaps =
            enemies.iter().filter(|_| is_ahead && !is_promotable).map(|&(at, _)| board.apart(cell, board.point(at)));
        let gap = gaps.reduce(f64::min).unwrap_or(0.0).clamp(2.0, 12.0) - 2.0;
        REACH * (reach as f64).sqrt() + if guards { GUARD } else { 0.0 } - HUNT * gap
    };
    board.cells().map(of_cell).collect()
}
