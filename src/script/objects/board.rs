use std::sync::Arc;

use mlua::{AnyUserData, Lua, LuaString, UserData, UserDataFields, UserDataMethods, Value};

use super::{cell, names, player, words};
use rules::{Area, Cell, Direction, Directions, Game, Lattice, Player, Variant, Zone};

/// A variant's board as Lua sees it.
#[derive(Clone)]
pub struct LuaBoard {
    pub(super) variant: Arc<Variant>,
    /// Whose homes and camps it shows. There is none yet while a setup or `targets` runs.
    pub(super) game: Option<Arc<Game>>,
}

impl LuaBoard {
    /// One object for each variant in a Lua state, so that scripts can key their own tables by it.
    pub fn of(lua: &Lua, variant: &Arc<Variant>, game: Option<&Arc<Game>>) -> mlua::Result<AnyUserData> {
        game.map_or(Ok(()), |game| words::turn_to_game(lua, game))?;
        words::board(lua, variant)
    }

    pub fn in_state(&self, lua: &Lua) -> mlua::Result<AnyUserData> {
        Self::of(lua, &self.variant, self.game.as_ref())
    }

    fn zone(&self, name: &str, asked: Option<Player>) -> mlua::Result<Vec<Cell>> {
        let variant = &self.variant;
        let cells = |player| -> mlua::Result<Vec<Cell>> {
            let zone = Zone::named(name, player, &variant.board, &variant.players, &variant.zones)
                .map_err(mlua::Error::runtime)?;
            match (&zone.area, &self.game) {
                (area, Some(game)) => Ok(game.cells_in(area, player).collect()),
                (Area::All, None) => Ok(variant.board.cells().collect()),
                (Area::Cells(cells), None) => Ok(cells.to_vec()),
                (Area::Home | Area::Camp, None) => Err(mlua::Error::runtime(format!(
                    "the zone `{name}` is not known until the start and the goal are"
                ))),
            }
        };
        let own = cells(asked.unwrap_or_default())?;
        for other in variant.all_players().filter(|_| asked.is_none()) {
            if cells(other)? != own {
                return Err(mlua::Error::runtime(format!(
                    "the zone `{name}` differs from player to player, so `zone` needs one"
                )));
            }
        }
        Ok(own)
    }
}

impl UserData for LuaBoard {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_field_method_get("cells", |lua, Self { variant, .. }| names(lua, variant, variant.board.cells()));
        fields.add_field_method_get("players", |lua, Self { variant, .. }| {
            lua.create_sequence_from(variant.players.iter().map(|player| player.name.as_str()))
        });
        fields.add_field_method_get("symbols", |lua, Self { variant, .. }| {
            let symbols = lua.create_table()?;
            for info in &variant.pieces {
                let entry = lua.create_table_from([("kind", variant.kinds[info.kind].name.as_str())])?;
                entry.raw_set("player", info.owner.map(|owner| variant.player_name(owner)))?;
                symbols.raw_set(info.symbol, entry)?;
            }
            Ok(symbols)
        });
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("xy", |_, Self { variant, .. }, name: LuaString| {
            let cell = cell(variant, &name)?;
            Ok(match (variant.board.place(cell), variant.board.point(cell)) {
                (Some((x, y)), _) => (Value::Integer(x.into()), Value::Integer(y.into())),
                (None, [x, y]) => (Value::Number(x), Value::Number(y)),
            })
        });
        methods.add_method("neighbors", |lua, Self { variant, .. }, name: LuaString| {
            names(lua, variant, variant.board.neighbors(cell(variant, &name)?))
        });
        methods.add_method("ray", |lua, Self { variant, .. }, (name, word): (LuaString, String)| {
            let lattice = variant.board.lattice();
            let direction = Direction::from_word(&word).filter(|_| lattice != Lattice::Lines);
            let unknown = || mlua::Error::runtime(format!("a `{}` board has no direction `{word}`", lattice.word()));
            let rays = variant.board.rays(cell(variant, &name)?, Directions::only(direction.ok_or_else(unknown)?));
            names(lua, variant, rays.flat_map(|ray| ray.cells).copied())
        });
        methods.add_method("opposite", |_, Self { variant, .. }, name: LuaString| {
            Ok(variant.board.opposite(cell(variant, &name)?).map(|cell| variant.board.name(cell).to_string()))
        });
        methods.add_method("zone", |lua, this, (name, asked): (String, Option<LuaString>)| {
            let asked = asked.map(|name| player(&this.variant, &name)).transpose()?;
            names(lua, &this.variant, this.zone(&name, asked)?)
        });
        methods.add_method("team", |_, Self { variant, .. }, name: LuaString| {
            Ok(variant.side_name(player(variant, &name)?).to_string())
        });
    }
}
