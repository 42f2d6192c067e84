//! What a script can ask of a position.

use mlua::{Lua, LuaString, Value};

use super::class::{Class, receiver};
use super::handle::Received;
use super::shortcuts::{self, About};
use super::words::POSITION_FIELDS;
use super::{Asker, LuaBoard, LuaPosition, Object, abort, add_work, cell, lua_error, names, player, symbols_by_cell};

pub fn install(lua: &Lua) -> mlua::Result<()> {
    let class = Class::<LuaPosition>::new(lua)?;
    class.field("board", |lua, this| LuaBoard::of(lua, this.variant(), Some(this.game())))?;
    class.field("to_move", |lua, this| {
        this.position().to_move.map(|player| lua.create_string(this.variant().player_name(player))).transpose()
    })?;
    add_cells(lua, &class)?;
    add_contents(&class)?;
    add_play(lua, &class)?;
    class.install(&POSITION_FIELDS, LuaPosition::key, |left, right| left.position() == right.position())
}

fn add_cells(lua: &Lua, class: &Class<LuaPosition>) -> mlua::Result<()> {
    let at = class.function("at", |_, this, name: LuaString| {
        Ok(this.position().at(cell(this.variant(), &name)?).map(|piece| this.variant().info(piece).symbol))
    })?;
    let owner = class.function("owner", |lua, this, name: LuaString| {
        let (variant, piece) = (this.variant(), this.position().at(cell(this.variant(), &name)?));
        let owner = piece.and_then(|piece| variant.owner(piece));
        owner.map(|owner| lua.create_string(variant.player_name(owner))).transpose()
    })?;
    class.methods.raw_set("at", shortcuts::content(lua, About::Symbol, at)?)?;
    class.methods.raw_set("owner", shortcuts::content(lua, About::Owner, owner)?)
}

fn add_contents(class: &Class<LuaPosition>) -> mlua::Result<()> {
    class.method("pieces", |lua, this, name: Option<LuaString>| {
        let variant = this.variant();
        let wanted = name.map(|name| player(variant, &name)).transpose()?;
        let pieces = this.position().pieces().filter(|&(_, piece)| wanted.is_none_or(|p| variant.owns(p, piece)));
        names(lua, variant, pieces.map(|(cell, _)| cell))
    })?;
    class.method("reserve", |_, this, symbol: String| {
        let piece = symbol.parse().ok().and_then(|symbol| this.variant().piece(symbol));
        let piece = piece.ok_or_else(|| mlua::Error::runtime(format!("no piece has the symbol `{symbol}`")))?;
        Ok(this.position().reserve(this.variant(), piece))
    })?;
    class.method("score", |lua, this, name: LuaString| {
        let player = player(this.variant(), &name)?;
        if this.asker() == Asker::Bot {
            return Ok(this.position().score(this.variant(), player));
        }
        this.variant().read_score(this.position(), player).ok_or_else(|| abort(lua, "the search needs the scores"))
    })?;
    class.method("var", |_, this, name: String| {
        let counter = this
            .variant()
            .var(&name)
            .ok_or_else(|| mlua::Error::runtime(format!("the rules script has no var `{name}`")))?;
        Ok(this.position().counter(counter))
    })?;
    class.method("home", |lua, this, name: LuaString| {
        symbols_by_cell(lua, this.variant(), this.game().home_of(player(this.variant(), &name)?))
    })?;
    class.method("camp", |lua, this, name: LuaString| {
        symbols_by_cell(lua, this.variant(), this.game().camp(player(this.variant(), &name)?).iter().copied())
    })?;
    class.method("key", |_, this, _: Value| Ok(this.key()))
}

fn add_play(lua: &Lua, class: &Class<LuaPosition>) -> mlua::Result<()> {
    let moves = |lua: &Lua, this: Value| {
        receiver("moves", Received(LuaPosition::from_value(lua, &this)))?.move_objects(lua, &this)
    };
    class.methods.raw_set("moves", lua.create_function(moves)?)?;
    class.method("move", |_, this, text: String| Ok(this.read(&text)?.ok().map(|played| this.wrap(played))))?;
    let after = class.function("after", |lua, this, played: Value| {
        add_work(lua, 1);
        Ok(this.after(&this.legal_move(lua, &played)?))
    })?;
    class.methods.raw_set("after", shortcuts::after(lua, after)?)?;
    class.method("winner", |_, this, _: Value| {
        let (game, position) = (this.game(), this.position());
        let winner = match this.asker() {
            Asker::Bot => game.winner(position),
            Asker::Filter | Asker::Rules | Asker::Outcome => game.goal_winner(position),
            Asker::Goal => Ok(None),
        };
        Ok(winner.map_err(lua_error)?.map(|player| game.variant.side_name(player).to_string()))
    })?;

    class.method("distance", |lua, this, name: LuaString| {
        add_work(lua, 1);
        let total = this.game().distances().total(this.variant(), this.position(), player(this.variant(), &name)?);
        Ok(total.map_or(Value::Number(f64::INFINITY), |total| Value::Integer(total.into())))
    })
}
