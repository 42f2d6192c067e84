//! A variant's names as Lua values, made once for each Lua state. A handle lists its answers by their numbers, so the
//! commonest questions need no call into Rust.

use std::sync::Arc;

use mlua::{AnyUserData, Lua};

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

/// What a Lua state's vocabulary is for.
struct Subject {
    variant: Arc<Variant>,
    board: AnyUserData,
    /// That of the latest position. There is none yet while a setup or `targets` runs.
    game: Option<Arc<Game>>,
}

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

/// Makes the state's vocabulary that of the variant.
pub fn turn_to(lua: &Lua, variant: &Arc<Variant>) -> mlua::Result<()> {
    if lua.app_data_ref::<Subject>().is_some_and(|subject| Arc::ptr_eq(&subject.variant, variant)) {
        return Ok(());
    }
    let board = lua.create_userdata(LuaBoard(variant.clone()))?;
    let count = FIRST_SYMBOL + 2 * variant.pieces.len() + variant.board.len();
    let vocabulary = lua.create_table_with_capacity(count, variant.board.len())?;
    vocabulary.raw_set(BOARD.0, &board)?;
    for player in variant.all_players() {
        vocabulary.raw_set(of_player(player).0, variant.player_name(player))?;
    }
    for piece in variant.all_pieces() {
        vocabulary.raw_set(of_piece(piece).0, variant.info(piece).symbol)?;
        vocabulary.raw_set(of_piece(piece).0 + 1, variant.owner(piece).map(|owner| variant.player_name(owner)))?;
    }
    for cell in variant.board.cells() {
        vocabulary.raw_set(of_cell(variant, cell).0, variant.board.name(cell))?;
        vocabulary.raw_set(variant.board.name(cell), POSITION_FIELDS.len() + cell.index())?;
    }
    handle::set_vocabulary(lua, &vocabulary)?;
    lua.set_app_data(Subject { variant: variant.clone(), board, game: None });
    Ok(())
}

/// The same, and its board then shows that game's homes and camps.
pub fn turn_to_game(lua: &Lua, game: &Arc<Game>) -> mlua::Result<()> {
    let is_known = |subject: &Subject| subject.game.as_ref().is_some_and(|known| Arc::ptr_eq(known, game));
    if !lua.app_data_ref::<Subject>().is_some_and(|subject| is_known(&subject)) {
        turn_to(lua, &game.variant)?;
        lua.app_data_mut::<Subject>().iter_mut().for_each(|subject| subject.game = Some(game.clone()));
    }
    Ok(())
}

/// One object for each variant in a Lua state, so that scripts can key their own tables by it.
pub fn board(lua: &Lua, variant: &Arc<Variant>) -> mlua::Result<Option<AnyUserData>> {
    turn_to(lua, variant)?;
    Ok(lua.app_data_ref::<Subject>().map(|subject| subject.board.clone()))
}

/// The game of the latest position that the state was given, if it is of that variant.
pub fn game(lua: &Lua, variant: &Arc<Variant>) -> Option<Arc<Game>> {
    lua.app_data_ref::<Subject>()?.game.clone().filter(|game| Arc::ptr_eq(&game.variant, variant))
}
