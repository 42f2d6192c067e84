//! What Lua holds of a position or a move: a few plain bytes, and an anchor that has the Rust value.
//!
//! mlua gives each of its objects a finaliser, which takes most of the time of `moves` and `after`. A handle needs
//! none, and a position's quiet moves and the positions after them all share that position's anchor.
//! `docs/performance.md` has the gain. A handle holds no pointer, so a script can do no more harm with one than with
//! any other value.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};

use mlua::ffi::{self, lua_State};
use mlua::state::RawLua;
use mlua::{AnyUserData, FromLua, Function, Lua, Table, Value};

use rules::Cell;

/// They tell a move from the others of its position.
pub type Ends = (Cell, Cell);

#[derive(Clone, Copy)]
pub enum Kind {
    Position,
    Move,
}

/// Their addresses are the keys of the kinds' metatables in the registry.
static METATABLE_KEYS: [u8; 2] = [0; 2];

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
        ffi::lua_getiuservalue(state, index, 1);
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
        is_handle.then(|| ffi::lua_touserdata(state, index).cast())
    }
}

/// # Safety
/// The stack has a free slot.
unsafe fn push_metatable(state: *mut lua_State, kind: Kind) {
    // SAFETY: the call cannot fail.
    unsafe { ffi::lua_rawgetp(state, ffi::LUA_REGISTRYINDEX, kind.key()) };
}

/// # Safety
/// `metatable` and `anchor` are valid indexes from the bottom, and the stack has two free slots. It may raise a Lua
/// error, so the call is protected and no value on the way out needs dropping.
unsafe fn push(state: *mut lua_State, metatable: c_int, anchor: c_int, ends: Option<Ends>) {
    // SAFETY: the block has the size asked for, and Lua aligns it for any number.
    unsafe {
        ffi::lua_newuserdatauv(state, size_of::<Option<Ends>>(), 1).cast::<Option<Ends>>().write(ends);
        ffi::lua_pushvalue(state, metatable);
        ffi::lua_setmetatable(state, -2);
        ffi::lua_pushvalue(state, anchor);
        ffi::lua_setiuservalue(state, -2, 1);
    }
}

pub fn set_metatable(lua: &Lua, kind: Kind, metatable: &Table) -> mlua::Result<()> {
    // SAFETY: it pops the one argument.
    unsafe { lua.exec_raw(metatable, |state| ffi::lua_rawsetp(state, ffi::LUA_REGISTRYINDEX, kind.key())) }
}

/// A handle for the anchor's own value.
pub fn create(lua: &Lua, kind: Kind, anchor: AnyUserData) -> mlua::Result<Value> {
    // SAFETY: `exec_raw` protects the call, with the anchor at 1 and twenty free slots.
    unsafe {
        lua.exec_raw(anchor, |state| {
            push_metatable(state, kind);
            push(state, 2, 1, None);
            ffi::lua_replace(state, 1);
            ffi::lua_settop(state, 1);
        })
    }
}

/// Makes `position` a handle for the anchor's own value, and lists its quiet moves.
pub fn create_moves(lua: &Lua, position: &Value, anchor: AnyUserData, moves: &[Ends]) -> mlua::Result<Table> {
    // SAFETY: as in `create`, with the position at 1 and the anchor at 2.
    unsafe {
        lua.exec_raw((position, anchor), |state| {
            if let Some(bytes) = bytes_at(state, 1, Kind::Position) {
                bytes.write(None);
                ffi::lua_pushvalue(state, 2);
                ffi::lua_setiuservalue(state, 1, 1);
            }
            push_moves(state, moves.iter().copied());
            ffi::lua_replace(state, 1);
            ffi::lua_settop(state, 1);
        })
    }
}

/// A handle for the anchor's own position, and a list of its moves.
pub fn create_with_moves(
    lua: &Lua,
    anchor: AnyUserData,
    moves: impl ExactSizeIterator<Item = Ends>,
) -> mlua::Result<(Value, Table)> {
    // SAFETY: as in `create`. The position's metatable is put below the anchor, and the handle then takes its place.
    unsafe {
        lua.exec_raw(anchor, |state| {
            push_metatable(state, Kind::Position);
            ffi::lua_insert(state, 1);
            push(state, 1, 2, None);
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
unsafe fn push_moves(state: *mut lua_State, moves: impl ExactSizeIterator<Item = Ends>) {
    // SAFETY: the indexes are those named above.
    unsafe {
        push_metatable(state, Kind::Move);
        ffi::lua_createtable(state, moves.len() as c_int, 0);
        for (place, ends) in (1..).zip(moves) {
            push(state, 3, 2, Some(ends));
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

/// `__index`: a method, or else what a field's function gives.
pub fn create_index(lua: &Lua, methods: &Table, fields: &Table) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn index(state: *mut lua_State) -> c_int {
        // SAFETY: only Lua calls it, with the object and the key, protected and with twenty free slots.
        unsafe {
            ffi::lua_pushvalue(state, 2);
            if ffi::lua_rawget(state, ffi::lua_upvalueindex(1)) != ffi::LUA_TNIL {
                return 1;
            }
            ffi::lua_pushvalue(state, 2);
            if ffi::lua_rawget(state, ffi::lua_upvalueindex(2)) != ffi::LUA_TNIL {
                ffi::lua_pushvalue(state, 1);
                ffi::lua_call(state, 1, 1);
            }
            1
        }
    }
    // SAFETY: the two arguments become the upvalues.
    unsafe { lua.exec_raw((methods, fields), |state| ffi::lua_pushcclosure(state, index, 2)) }
}

/// `position:after(move)`. It answers for the position's own quiet moves, and leaves the rest to `general`.
/// Both metatables must exist.
pub fn create_after(lua: &Lua, general: Function) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn after(state: *mut lua_State) -> c_int {
        // SAFETY: Lua calls it, protected and with twenty free slots; no value here needs dropping. Only handles have
        // the metatables, which are upvalues 1 and 2.
        unsafe {
            let is_handle = |index| {
                ffi::lua_getmetatable(state, index) != 0
                    && ffi::lua_rawequal(state, -1, ffi::lua_upvalueindex(index)) != 0
            };
            let ends_at = |index| ffi::lua_touserdata(state, index).cast::<Option<Ends>>().read();
            ffi::lua_settop(state, 2);
            if is_handle(1)
                && is_handle(2)
                && let (None, Some(ends)) = (ends_at(1), ends_at(2))
            {
                ffi::lua_getiuservalue(state, 1, 1);
                ffi::lua_getiuservalue(state, 2, 1);
                if ffi::lua_rawequal(state, 5, 6) != 0 {
                    push(state, 3, 5, Some(ends));
                    return 1;
                }
            }
            ffi::lua_settop(state, 2);
            ffi::lua_pushvalue(state, ffi::lua_upvalueindex(3));
            ffi::lua_insert(state, 1);
            ffi::lua_call(state, 2, 1);
            1
        }
    }
    // SAFETY: `exec_raw` protects the call, with `general` at 1 and twenty free slots.
    unsafe {
        lua.exec_raw(general, |state| {
            push_metatable(state, Kind::Position);
            push_metatable(state, Kind::Move);
            ffi::lua_rotate(state, 1, 2);
            ffi::lua_pushcclosure(state, after, 3);
        })
    }
}
