//! What kind of game the rules make. It decides which terms the evaluation has, and which moves the search may skip.

use rules::{Condition, Game, Goal, Guarantees, Motion, MoveRule, Onto, Over, Quorum, Span, Stuck};

#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Some move may take a piece from a player.
    pub has_captures: bool,
    /// Every move captures, as in Konane. Then a piece is worth little but for its moves.
    pub is_all_captures: bool,
    /// A player who can capture must.
    pub forces_captures: bool,
    /// Each army must get somewhere, and no rule of the YAML takes its pieces.
    pub is_race: bool,
    /// Only filling one picture's camp wins, by moves that each bring one piece.
    pub is_plain_race: bool,
    /// Some piece can hop over its friends; and over more than one cell.
    pub has_hops: bool,
    pub has_long_hops: bool,
    /// The players have different kinds of pieces, so their material cannot be compared.
    pub is_asymmetric: bool,
    /// Being stuck loses, and the number of moves tells how near that is.
    pub counts_mobility: bool,
}

impl Style {
    pub fn of(game: &Game) -> Self {
        let variant = &game.variant;
        let rules = || variant.all_pieces().flat_map(|piece| variant.all_rules(piece));
        let captures = |rule: &MoveRule| rule.captures_by_hops() || (rule.onto != Onto::EMPTY && !rule.onto.swaps);
        let hops = || rules().filter_map(MoveRule::jump).filter(|jump| jump.over != Over::Enemy);
        let is_all_captures = rules().all(|rule| rule.captures_by_hops() || rule.motion == Motion::Remove);
        let forces_captures = variant.options.most_captures || rules().any(|rule| rule.is_required && captures(rule));
        let must_all_arrive =
            variant.wins.iter().any(|rule| matches!(rule.condition, Condition::Reach(_, Quorum::All)));
        let has_camps = variant.all_players().all(|player| !game.camp(player).is_empty());
        let kinds = |player| {
            let own = variant.all_pieces().filter(move |&piece| variant.owns(player, piece));
            own.map(|piece| variant.info(piece).kind)
        };
        let piece_by_piece = Guarantees::PIECE_BY_PIECE | Guarantees::KEEPS_MATERIAL | Guarantees::ENDS_BY_GOAL;
        let is_one_picture = matches!(&game.goal, Goal::Pictures(all) if all.len() == 1);
        Self {
            has_captures: rules().any(captures) || (game.script().is_some() && !has_camps),
            is_all_captures,
            forces_captures,
            is_race: (has_camps || must_all_arrive) && !rules().any(captures),
            is_plain_race: has_camps && is_one_picture && game.guarantees(piece_by_piece),
            has_hops: hops().next().is_some(),
            has_long_hops: hops().any(|jump| jump.span != Span::UpTo(1)),
            is_asymmetric: variant.all_players().any(|player| !kinds(player).eq(kinds(Default::default()))),
            counts_mobility: variant.options.stuck == Stuck::Loses
                && (is_all_captures || (!forces_captures && game.script().is_none())),
        }
    }
}
