//! Which parameters a script reads, found by running it on a table that notes each one that is asked for.

use std::collections::BTreeSet;
use std::sync::Arc;

use mlua::{Function, IntoLua, Lua, Value};
use parking_lot::Mutex;

use super::{Data, LuaBot, Memory, Script};
use budget::Clock;
use play::Bot;
use rules::Playthrough;

const MOST_PLIES: usize = 200;
const WORK_FOR_A_MOVE: u64 = 100;
/// For a whole game.
const MOST_WORK: u64 = 2_000_000;

/// The names that a script has asked for, on any thread.
#[derive(Clone, Default)]
pub struct ParamsRead(Arc<Mutex<BTreeSet<String>>>);

impl ParamsRead {
    pub fn names(&self) -> BTreeSet<String> {
        self.0.lock().clone()
    }

    fn note(&self, key: &Value) {
        self.0.lock().extend(key.as_string().map(|name| name.to_string_lossy()));
    }
}

impl Script {
    /// A silent copy for a trial, which notes the parameters that it reads.
    pub fn on_trial(&self, read: &ParamsRead) -> Arc<Self> {
        Arc::new(Self { params_read: Some(read.clone()), ..Arc::unwrap_or_clone(self.without_printing()) })
    }

    /// The table that its functions get.
    pub(super) fn params_table(&self, lua: &Lua, params: &Data) -> mlua::Result<Value> {
        let values = params.into_lua(lua)?;
        let (Some(read), Value::Table(values)) = (self.params_read.clone(), values.clone()) else { return Ok(values) };
        let all_read = read.clone();
        let all_values = values.clone();
        let index = move |_: &Lua, (_, key): (Value, Value)| {
            read.note(&key);
            values.raw_get::<Value>(key)
        };
        let pairs = move |lua: &Lua, _: Value| {
            all_values.pairs::<Value, Value>().flatten().for_each(|(key, _)| all_read.note(&key));
            Ok((lua.globals().get::<Function>("next")?, all_values.clone()))
        };
        let metatable = lua.create_table()?;
        metatable.raw_set("__index", lua.create_function(index)?)?;
        metatable.raw_set("__pairs", lua.create_function(pairs)?)?;
        let table = lua.create_table()?;
        table.set_metatable(Some(metatable))?;
        Ok(Value::Table(table))
    }
}

/// Those of the names that a bot does not read in a quick game against itself. None, if it fails in that game.
pub fn unread_params<'a>(script: &Script, mut names: Vec<&'a str>, start: &Playthrough) -> Vec<&'a str> {
    let read = ParamsRead::default();
    let mut bot = LuaBot::new(script.on_trial(&read), Memory::default());
    let mut game = start.onward();
    let mut work = 0;
    while !names.is_empty() && game.outcome().is_none() && game.played().len() < MOST_PLIES && work < MOST_WORK {
        let clock = Clock::counting(WORK_FOR_A_MOVE, 0.1);
        if !bot.choose(&game, &clock, 0).is_ok_and(|choice| game.play(&choice.played).is_ok()) {
            return Vec::new();
        }
        work += clock.work();
        let known = read.names();
        names.retain(|&name| !known.contains(name));
    }
    names
}
