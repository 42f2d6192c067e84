//! What Lua holds of a position or a move: a few plain bytes, and an anchor that has the Rust value. The bytes are its
//! ends and then its words, which `words.rs` explains.
//!
//! mlua gives each of its objects a finaliser, which takes most of the time of `moves` and `after`. A handle needs
//! none, and a position's quiet moves and the positions after them all share that position's anchor.
//! `docs/performance.md` has the gain. A handle holds no pointer, so a script can do no more harm with one than with
//! any other value.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};

use mlua::ffi::{self, lua_State};
use mlua::state::RawLua;
use mlua::{AnyUserData, FromLua, Lua, Table, Value};

use rules::Cell;

/// They tell a move from the others of its position.
pub type Ends = (Cell, Cell);

/// A move by its ends, with its words.
pub type BareMove = (Ends, [Word; 3]);

/// The number of a value in a vocabulary.
#[derive(Clone, Copy, PartialEq)]
pub struct Word(pub u16);

impl Word {
    pub const NIL: Self = Self(0);
}

/// A handle's user values. One without words has no vocabulary.
pub const ANCHOR: c_int = 1;
pub const VOCABULARY: c_int = 2;

const ENDS_BYTES: usize = size_of::<Option<Ends>>();
const _: () = assert!(ENDS_BYTES.is_multiple_of(align_of::<Word>()));

#[derive(Clone, Copy)]
pub enum Kind {
    Position,
    Move,
}

/// Their addresses are keys in the registry: of the kinds' metatables, and of the vocabulary that new handles get.
static METATABLE_KEYS: [u8; 2] = [0; 2];
static VOCABULARY_KEY: u8 = 0;

fn vocabulary_key() -> *const c_void {
    std::ptr::from_ref(&VOCABULARY_KEY).cast()
}

impl Kind {
    fn key(self) -> *const c_void {
        std::ptr::from_ref(&METATABLE_KEYS[self as usize]).cast()
    }
}

pub struct Handle {
    pub anchor: AnyUserData,
    /// With these, the anchor is a position, and the handle stands for that move of it or for the position afterwards.
    pub ends: Option<Ends>,
}

/// A Rust value that Lua holds by a handle.
pub trait Object: Sized + 'static {
    const KIND: Kind;
    const NAME: &str;

    fn from_handle(handle: Handle) -> Option<Self>;

    /// `None` for any other value.
    fn from_value(lua: &Lua, value: &Value) -> Option<Self> {
        read(lua, Self::KIND, value).and_then(Self::from_handle)
    }
}

/// An argument that should be such an object.
pub struct Received<T>(pub Option<T>);

impl<T: Object> FromLua for Received<T> {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        Ok(Self(T::from_value(lua, &value)))
    }

    unsafe fn from_stack(index: c_int, raw: &RawLua) -> mlua::Result<Self> {
        // SAFETY: mlua gives a valid index.
        Ok(Self(unsafe { handle_at(raw, index, T::KIND) }.and_then(T::from_handle)))
    }
}

/// # Safety
/// `index` is valid.
unsafe fn handle_at(raw: &RawLua, index: c_int, kind: Kind) -> Option<Handle> {
    let state = raw.state();
    // SAFETY: room is made first, nothing here raises an error, and the stack is left as it was.
    unsafe {
        if ffi::lua_checkstack(state, 3) == 0 {
            return None;
        }
        let ends = bytes_at(state, index, kind)?.read();
        ffi::lua_getiuservalue(state, index, ANCHOR);
        match raw.pop_value() {
            Value::UserData(anchor) => Some(Handle { anchor, ends }),
            _ => None,
        }
    }
}

/// The bytes of the value at `index`, if it is a handle of that kind.
///
/// # Safety
/// `index` is valid, and the stack has two free slots.
unsafe fn bytes_at(state: *mut lua_State, index: c_int, kind: Kind) -> Option<*mut Option<Ends>> {
    // SAFETY: none of these calls can fail. Scripts cannot get at the metatables, so only `push` gives them out.
    unsafe {
        if ffi::lua_getmetatable(state, index) == 0 {
            return None;
        }
        push_metatable(state, kind);
        let is_handle = ffi::lua_rawequal(state, -1, -2) != 0;
        ffi::lua_pop(state, 2);
        is_handle.then(|| ends_at(state, index))
    }
}

/// # Safety
/// The value at `index` is a handle.
pub unsafe fn ends_at(state: *mut lua_State, index: c_int) -> *mut Option<Ends> {
    // SAFETY: the call cannot fail.
    unsafe { ffi::lua_touserdata(state, index).cast() }
}

/// `None` if the handle has no word at that place.
///
/// # Safety
/// The value at `index` is a handle.
pub unsafe fn word_at(state: *mut lua_State, index: c_int, place: usize) -> Option<Word> {
    // SAFETY: `push` filled the block with words after the ends.
    unsafe {
        let count = (ffi::lua_rawlen(state, index) - ENDS_BYTES) / size_of::<Word>();
        (place < count).then(|| ends_at(state, index).add(1).cast::<Word>().add(place).read())
    }
}

/// # Safety
/// The stack has a free slot.
pub unsafe fn push_metatable(state: *mut lua_State, kind: Kind) {
    // SAFETY: the call cannot fail.
    unsafe { ffi::lua_rawgetp(state, ffi::LUA_REGISTRYINDEX, kind.key()) };
}

/// # Safety
/// `metatable` and `anchor` are valid indexes from the bottom, and the stack has two free slots. It may raise a Lua
/// error, so the call is protected and no value on the way out needs dropping.
pub unsafe fn push(state: *mut lua_State, metatable: c_int, anchor: c_int, ends: Option<Ends>, words: &[Word]) {
    // SAFETY: the block has the size asked for, and Lua aligns it for any number.
    unsafe {
        let user_values = if words.is_empty() { ANCHOR } else { VOCABULARY };
        let block = ffi::lua_newuserdatauv(state, ENDS_BYTES + size_of_val(words), user_values).cast::<Option<Ends>>();
        block.write(ends);
        block.add(1).cast::<Word>().copy_from_nonoverlapping(words.as_ptr(), words.len());
        ffi::lua_pushvalue(state, metatable);
        ffi::lua_setmetatable(state, -2);
        ffi::lua_pushvalue(state, anchor);
        ffi::lua_setiuservalue(state, -2, ANCHOR);
        if !words.is_empty() {
            ffi::lua_rawgetp(state, ffi::LUA_REGISTRYINDEX, vocabulary_key());
            ffi::lua_setiuservalue(state, -2, VOCABULARY);
        }
    }
}

/// It must be called before a handle or a list is made of words.
pub fn set_vocabulary(lua: &Lua, vocabulary: &Table) -> mlua::Result<()> {
    // SAFETY: it pops the one argument.
    unsafe { lua.exec_raw(vocabulary, |state| ffi::lua_rawsetp(state, ffi::LUA_REGISTRYINDEX, vocabulary_key())) }
}

/// The values of those words.
pub fn create_list(lua: &Lua, words: &[Word]) -> mlua::Result<Table> {
    // SAFETY: `exec_raw` protects the call, with an empty stack and twenty free slots. The list is at 1, and at 2 the
    // vocabulary, which is read only if it is a table.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_createtable(state, words.len() as c_int, 0);
            if ffi::lua_rawgetp(state, ffi::LUA_REGISTRYINDEX, vocabulary_key()) == ffi::LUA_TTABLE {
                for (place, word) in (1..).zip(words) {
                    ffi::lua_rawgeti(state, 2, word.0.into());
                    ffi::lua_rawseti(state, 1, place);
                }
            }
            ffi::lua_settop(state, 1);
        })
    }
}

pub fn set_metatable(lua: &Lua, kind: Kind, metatable: &Table) -> mlua::Result<()> {
    // SAFETY: it pops the one argument.
    unsafe { lua.exec_raw(metatable, |state| ffi::lua_rawsetp(state, ffi::LUA_REGISTRYINDEX, kind.key())) }
}

/// A handle for the anchor's own value.
pub fn create(lua: &Lua, kind: Kind, anchor: AnyUserData, words: &[Word]) -> mlua::Result<Value> {
    // SAFETY: `exec_raw` protects the call, with the anchor at 1 and twenty free slots.
    unsafe {
        lua.exec_raw(anchor, |state| {
            push_metatable(state, kind);
            push(state, 2, 1, None, words);
            ffi::lua_replace(state, 1);
            ffi::lua_settop(state, 1);
        })
    }
}

/// Makes `position` a handle for the anchor's own value, and lists its quiet moves.
pub fn create_moves(
    lua: &Lua,
    position: &Value,
    anchor: AnyUserData,
    moves: impl ExactSizeIterator<Item = BareMove>,
) -> mlua::Result<Table> {
    // SAFETY: as in `create`, with the position at 1 and the anchor at 2.
    unsafe {
        lua.exec_raw((position, anchor), |state| {
            if let Some(bytes) = bytes_at(state, 1, Kind::Position) {
                bytes.write(None);
                ffi::lua_pushvalue(state, 2);
                ffi::lua_setiuservalue(state, 1, ANCHOR);
            }
            push_moves(state, moves);
            ffi::lua_replace(state, 1);
            ffi::lua_settop(state, 1);
        })
    }
}

/// A handle for the anchor's own position, and a list of its moves.
pub fn create_with_moves(
    lua: &Lua,
    anchor: AnyUserData,
    words: &[Word],
    moves: impl ExactSizeIterator<Item = BareMove>,
) -> mlua::Result<(Value, Table)> {
    // SAFETY: as in `create`. The position's metatable is put below the anchor, and the handle then takes its place.
    unsafe {
        lua.exec_raw(anchor, |state| {
            push_metatable(state, Kind::Position);
            ffi::lua_insert(state, 1);
            push(state, 1, 2, None, words);
            ffi::lua_replace(state, 1);
            push_moves(state, moves);
            ffi::lua_replace(state, 2);
            ffi::lua_settop(state, 2);
        })
    }
}

/// Leaves the moves' metatable at 3 and their list at 4.
///
/// # Safety
/// The stack holds two values, of which the second is the anchor, and has four free slots. As for `push`, the call is
/// protected.
unsafe fn push_moves(state: *mut lua_State, moves: impl ExactSizeIterator<Item = BareMove>) {
    // SAFETY: the indexes are those named above.
    unsafe {
        push_metatable(state, Kind::Move);
        ffi::lua_createtable(state, moves.len() as c_int, 0);
        for (place, (ends, words)) in (1..).zip(moves) {
            push(state, 3, 2, Some(ends), &words);
            ffi::lua_rawseti(state, 4, place);
        }
    }
}

pub fn read(lua: &Lua, kind: Kind, value: &Value) -> Option<Handle> {
    value.as_userdata()?;
    // SAFETY: room is made first, and what is pushed is popped.
    lua.exec_raw_lua(|raw| unsafe {
        if ffi::lua_checkstack(raw.state(), 2) == 0 {
            return None;
        }
        raw.push_value(value).ok()?;
        let handle = handle_at(raw, -1, kind);
        ffi::lua_pop(raw.state(), 1);
        handle
    })
}
