//! The fields and methods of a kind of handle.

use std::marker::PhantomData;
use std::sync::Arc;

use mlua::{FromLua, Function, IntoLua, Lua, Table, Value};

use super::handle::{self, Object, Received};
use super::shortcuts;
use crate::library::lua_text;

#[expect(clippy::arc_with_non_send_sync, reason = "mlua's error asks for an `Arc`")]
fn bad_argument<T: Object>(method: &str, pos: usize, cause: mlua::Error) -> mlua::Error {
    let name = (pos == 1).then(|| "self".into());
    mlua::Error::BadArgument { to: Some(format!("{}.{method}", T::NAME)), pos, name, cause: Arc::new(cause) }
}

/// The object on which a method was called.
pub fn receiver<T: Object>(method: &str, Received(object): Received<T>) -> mlua::Result<T> {
    let misfit = || mlua::Error::runtime(format!("expected a {}", T::NAME));
    object.ok_or_else(|| bad_argument::<T>(method, 1, misfit()))
}

pub struct Class<'a, T> {
    lua: &'a Lua,
    pub methods: Table,
    fields: Table,
    metatable: Table,
    object: PhantomData<T>,
}

impl<'a, T: Object> Class<'a, T> {
    pub fn new(lua: &'a Lua) -> mlua::Result<Self> {
        let (methods, fields, metatable) = (lua.create_table()?, lua.create_table()?, lua.create_table()?);
        handle::set_metatable(lua, T::KIND, &metatable)?;
        Ok(Self { lua, methods, fields, metatable, object: PhantomData })
    }

    pub fn function<A: FromLua, R: IntoLua>(
        &self,
        name: &'static str,
        body: impl Fn(&Lua, &T, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<Function> {
        self.lua.create_function(move |lua, (this, argument): (Received<T>, Value)| {
            let this = receiver(name, this)?;
            let argument = A::from_lua(argument, lua).map_err(|cause| bad_argument::<T>(name, 2, cause))?;
            body(lua, &this, argument)
        })
    }

    /// A method has one argument at most.
    pub fn method<A: FromLua, R: IntoLua>(
        &self,
        name: &'static str,
        body: impl Fn(&Lua, &T, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        self.methods.raw_set(name, self.function(name, body)?)
    }

    pub fn field<R: IntoLua>(
        &self,
        name: &'static str,
        get: impl Fn(&Lua, &T) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        self.fields.raw_set(name, self.lua.create_function(move |lua, this| get(lua, &receiver(name, this)?))?)
    }

    pub fn refuse_changes(&self, message: fn(&str) -> String) -> mlua::Result<()> {
        let refuse =
            move |_: &Lua, (_, key): (Value, Value)| Err::<(), _>(mlua::Error::runtime(message(&key.to_string()?)));
        self.metatable.raw_set("__newindex", self.lua.create_function(refuse)?)
    }

    /// `word_fields` are those that a handle's first words answer. `text` serves `tostring` and `..`.
    pub fn install(
        self,
        word_fields: &[&str],
        text: fn(&T) -> String,
        are_equal: fn(&T, &T) -> bool,
    ) -> mlua::Result<()> {
        let Self { lua, metatable, .. } = &self;
        for (place, &name) in word_fields.iter().enumerate() {
            self.methods.raw_set(name, place)?;
        }
        let index = shortcuts::index(lua, &self.methods, &self.fields)?;
        let concat = |lua: &Lua, (left, right): (Value, Value)| {
            lua.create_string([&*lua_text(lua, &left)?.as_bytes(), &*lua_text(lua, &right)?.as_bytes()].concat())
        };
        let equals = move |lua: &Lua, (left, right): (Value, Value)| {
            let both = T::from_value(lua, &left).zip(T::from_value(lua, &right));
            Ok(both.is_some_and(|(left, right)| are_equal(&left, &right)))
        };
        metatable.raw_set("__name", T::NAME)?;
        metatable.raw_set("__metatable", false)?;
        metatable.raw_set("__index", index)?;
        metatable.raw_set("__concat", lua.create_function(concat)?)?;
        metatable.raw_set("__eq", lua.create_function(equals)?)?;
        metatable.raw_set("__tostring", self.function("tostring", move |_, this, _: Value| Ok(text(this)))?)
    }
}
