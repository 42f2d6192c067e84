//! The calls that scripts make most, as plain C functions. Each answers what a handle's own bytes tell, and leaves the
//! rest to a `general` function. A call through mlua takes several times as long; `docs/performance.md` has the figures.
#![allow(unsafe_code)]

use std::ffi::c_int;

use mlua::ffi::{self, lua_State, lua_upvalueindex};
use mlua::{Function, Lua, Table};

use super::handle::{ANCHOR, Kind, VOCABULARY, Word, ends_at, push, push_metatable, word_at};

/// What is asked about the piece on a cell.
#[derive(Clone, Copy)]
pub enum About {
    Symbol = 0,
    Owner = 1,
}

/// Whether the value at `index` has the metatable that is that upvalue. Only handles have theirs.
///
/// # Safety
/// `index` is valid, and the stack has a free slot, which this may fill.
unsafe fn is_handle(state: *mut lua_State, index: c_int, upvalue: c_int) -> bool {
    // SAFETY: neither call can fail.
    unsafe { ffi::lua_getmetatable(state, index) != 0 && ffi::lua_rawequal(state, -1, lua_upvalueindex(upvalue)) != 0 }
}

/// Calls that upvalue with the first two arguments.
///
/// # Safety
/// Lua has called the function that calls this, which has no value that needs dropping.
unsafe fn call_general(state: *mut lua_State, upvalue: c_int) -> c_int {
    // SAFETY: Lua's call is protected, and has twenty free slots.
    unsafe {
        ffi::lua_settop(state, 2);
        ffi::lua_pushvalue(state, lua_upvalueindex(upvalue));
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, 2, 1);
    }
    1
}

/// `__index`: a method, or one of the handle's words, or else what a field's function gives. `members` has the methods,
/// and the places of the words.
pub fn index(lua: &Lua, members: &Table, fields: &Table) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn index(state: *mut lua_State) -> c_int {
        // SAFETY: only Lua calls it, with a handle and a key, protected and with twenty free slots. A handle that has
        // words has a vocabulary.
        unsafe {
            ffi::lua_pushvalue(state, 2);
            if ffi::lua_rawget(state, lua_upvalueindex(1)) == ffi::LUA_TFUNCTION {
                return 1;
            }
            if ffi::lua_isinteger(state, 3) != 0
                && let Some(Word(word)) = word_at(state, 1, ffi::lua_tointeger(state, 3) as usize)
            {
                ffi::lua_getiuservalue(state, 1, VOCABULARY);
                ffi::lua_rawgeti(state, 4, word.into());
                return 1;
            }
            ffi::lua_pushvalue(state, 2);
            if ffi::lua_rawget(state, lua_upvalueindex(2)) != ffi::LUA_TNIL {
                ffi::lua_pushvalue(state, 1);
                ffi::lua_call(state, 1, 1);
            }
            1
        }
    }
    // SAFETY: the two arguments become the upvalues.
    unsafe { lua.exec_raw((members, fields), |state| ffi::lua_pushcclosure(state, index, 2)) }
}

/// `position:at(cell)` or `position:owner(cell)`. The positions' metatable must exist.
pub fn content(lua: &Lua, about: About, general: Function) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn content(state: *mut lua_State) -> c_int {
        // SAFETY: Lua calls it, protected and with twenty free slots. The vocabulary is at 4, once it is known to be a
        // table, and its text keys are the cells' names.
        unsafe {
            ffi::lua_settop(state, 2);
            if is_handle(state, 1, 3)
                && ffi::lua_type(state, 2) == ffi::LUA_TSTRING
                && ffi::lua_getiuservalue(state, 1, VOCABULARY) == ffi::LUA_TTABLE
            {
                ffi::lua_pushvalue(state, 2);
                if ffi::lua_rawget(state, 4) == ffi::LUA_TNUMBER
                    && let Some(word) = word_at(state, 1, ffi::lua_tointeger(state, 5) as usize)
                {
                    let about = if word == Word::NIL { 0 } else { ffi::lua_tointeger(state, lua_upvalueindex(1)) };
                    ffi::lua_rawgeti(state, 4, i64::from(word.0) + about);
                    return 1;
                }
            }
            call_general(state, 2)
        }
    }
    // SAFETY: `exec_raw` protects the call, with twenty free slots. The arguments and the metatable become the upvalues.
    unsafe {
        lua.exec_raw((about as u8, general), |state| {
            push_metatable(state, Kind::Position);
            ffi::lua_pushcclosure(state, content, 3);
        })
    }
}

/// `position:after(move)`, for the moves that the position gave by their ends. Both metatables must exist.
pub fn after(lua: &Lua, general: Function) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn after(state: *mut lua_State) -> c_int {
        // SAFETY: Lua calls it, protected and with twenty free slots; no value here needs dropping. The two handles'
        // metatables are left at 3 and 4, and their anchors at 5 and 6.
        unsafe {
            ffi::lua_settop(state, 2);
            if is_handle(state, 1, 2)
                && is_handle(state, 2, 3)
                && let (None, Some(ends)) = (ends_at(state, 1).read(), ends_at(state, 2).read())
            {
                ffi::lua_getiuservalue(state, 1, ANCHOR);
                ffi::lua_getiuservalue(state, 2, ANCHOR);
                if ffi::lua_rawequal(state, 5, 6) != 0 {
                    push(state, 3, 5, Some(ends), &[]);
                    return 1;
                }
            }
            call_general(state, 1)
        }
    }
    // SAFETY: `exec_raw` protects the call, with twenty free slots. The argument and the metatables become the upvalues.
    unsafe {
        lua.exec_raw(general, |state| {
            push_metatable(state, Kind::Position);
            push_metatable(state, Kind::Move);
            ffi::lua_pushcclosure(state, after, 3);
        })
    }
}
