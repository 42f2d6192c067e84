//! A variant's names as Lua values, made once for each Lua state. A handle lists its answers by their numbers, so the
//! commonest questions need no call into Rust.

use std::sync::Arc;

use mlua::{AnyUserData, Lua, Table};

use super::LuaBoard;
use super::handle::{self, Word};
use rules::{Cell, Game, Piece, Player, Position, Variant, limits};

const BOARD: Word = Word(1);
const FIRST_PLAYER: usize = 2;
/// Each symbol is followed by its owner's name. The cells' names come last.
const FIRST_SYMBOL: usize = FIRST_PLAYER + limits::PLAYERS;

/// The fields whose values are a handle's first words. A position's cells follow them.
pub const MOVE_FIELDS: [&str; 3] = ["from", "to", "symbol"];
pub const POSITION_FIELDS: [&str; 2] = ["board", "to_move"];

/// A state may be asked about a few variants in turn: a search drops the scores from the one that it was given.
const MOST_VOCABULARIES: usize = 8;

/// One variant's words in one Lua state.
struct Vocabulary {
    variant: Arc<Variant>,
    values: Table,
    board: AnyUserData,
    /// That of its board.
    game: Option<Arc<Game>>,
}

/// The one that is in use comes first.
#[derive(Default)]
pub struct Vocabularies(Vec<Vocabulary>);

fn of_player(player: Player) -> Word {
    Word((FIRST_PLAYER + player.index()) as u16)
}

fn of_piece(piece: Piece) -> Word {
    Word((FIRST_SYMBOL + 2 * piece.index()) as u16)
}

pub fn of_cell(variant: &Variant, cell: Cell) -> Word {
    Word((FIRST_SYMBOL + 2 * variant.pieces.len() + cell.index()) as u16)
}

pub fn of_position(position: &Position) -> impl Iterator<Item = Word> {
    let contents = position.contents().iter().map(|content| content.map_or(Word::NIL, of_piece));
    [BOARD, position.to_move.map_or(Word::NIL, of_player)].into_iter().chain(contents)
}

pub fn of_move(variant: &Variant, ends: [Option<Cell>; 2], piece: Option<Piece>) -> [Word; 3] {
    let [from, to] = ends.map(|end| end.map_or(Word::NIL, |cell| of_cell(variant, cell)));
    [from, to, piece.map_or(Word::NIL, of_piece)]
}

impl Vocabulary {
    fn new(lua: &Lua, variant: &Arc<Variant>) -> mlua::Result<Self> {
        let board = lua.create_userdata(LuaBoard { variant: variant.clone(), game: None })?;
        let count = FIRST_SYMBOL + 2 * variant.pieces.len() + variant.board.len();
        let values = lua.create_table_with_capacity(count, variant.board.len())?;
        values.raw_set(BOARD.0, &board)?;
        for player in variant.all_players() {
            values.raw_set(of_player(player).0, variant.player_name(player))?;
        }
        for piece in variant.all_pieces() {
            values.raw_set(of_piece(piece).0, variant.info(piece).symbol)?;
            values.raw_set(of_piece(piece).0 + 1, variant.owner(piece).map(|owner| variant.player_name(owner)))?;
        }
        for cell in variant.board.cells() {
            values.raw_set(of_cell(variant, cell).0, variant.board.name(cell))?;
            values.raw_set(variant.board.name(cell), POSITION_FIELDS.len() + cell.index())?;
        }
        Ok(Self { variant: variant.clone(), values, board, game: None })
    }
}

/// Calls `visit` with the variant's vocabulary, which new handles and lists then get.
fn using<T>(lua: &Lua, variant: &Arc<Variant>, visit: impl FnOnce(&mut Vocabulary) -> T) -> mlua::Result<T> {
    let mut all = lua.app_data_mut::<Vocabularies>().ok_or(mlua::Error::UserDataDestructed)?;
    let Vocabularies(all) = &mut *all;
    let place = all.iter().position(|known| Arc::ptr_eq(&known.variant, variant));
    if place != Some(0) {
        let own = place.map_or_else(|| Vocabulary::new(lua, variant), |place| Ok(all.remove(place)))?;
        handle::set_vocabulary(lua, &own.values)?;
        all.truncate(MOST_VOCABULARIES - 1);
        all.insert(0, own);
    }
    Ok(visit(&mut all[0]))
}

/// Gives new handles and lists the variant's vocabulary.
pub fn turn_to(lua: &Lua, variant: &Arc<Variant>) -> mlua::Result<()> {
    using(lua, variant, |_| ())
}

/// The same, and its board then shows that game's homes and camps.
pub fn turn_to_game(lua: &Lua, game: &Arc<Game>) -> mlua::Result<()> {
    using(lua, &game.variant, |vocabulary| {
        if !vocabulary.game.as_ref().is_some_and(|known| Arc::ptr_eq(known, game)) {
            vocabulary.board.borrow_mut::<LuaBoard>()?.game = Some(game.clone());
            vocabulary.game = Some(game.clone());
        }
        Ok(())
    })?
}

pub fn board(lua: &Lua, variant: &Arc<Variant>) -> mlua::Result<AnyUserData> {
    using(lua, variant, |vocabulary| vocabulary.board.clone())
}
