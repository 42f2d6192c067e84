use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::Arc;

use mlua::{IntoLua, Lua, Value};

use super::class::Class;
use super::handle::{self, Ends, Handle, Kind};
use super::{LuaPosition, Object, names, words};
use rules::fast::{FastMove, MoveList, Stepper, Tables};
use rules::{Cell, Counting, Game, Move, Position, RulesError};

/// What is known of a move.
#[derive(Clone)]
pub(super) enum Known {
    /// No other move has these; a placing's are the same cell. Few scripts ask for the path, which is slow to find.
    Ends(Cell, Cell),
    Whole(Arc<Move>),
}

thread_local! {
    /// For the game that was last asked about.
    static STEPPER: RefCell<Option<(Stepper, MoveList)>> = const { RefCell::new(None) };
}

/// The legal moves by their ends, in the order of the plain generator; `None` unless all are of that simple kind.
pub(super) fn quiet_moves(game: &Arc<Game>, position: &Position) -> Result<Option<Vec<Ends>>, RulesError> {
    if game.has_scripts() || game.counting != Counting::Moves || position.to_move.is_none() {
        return Ok(None);
    }
    STEPPER.with_borrow_mut(|known| {
        known.take_if(|(stepper, _)| !std::ptr::eq(stepper.game(), &**game));
        let (stepper, list) = known.get_or_insert_with(|| (Stepper::new(&Tables::new(game)), MoveList::default()));
        stepper.set(position);
        if stepper.is_solved()? {
            return Ok(Some(Vec::new()));
        }
        stepper.moves(list)?;
        if !list.moves.iter().all(|fast| matches!(fast, FastMove::Travel { capture_count: 0, .. })) {
            return Ok(None);
        }
        let mut ends: Vec<_> = list.moves.iter().map(FastMove::ends).collect();
        ends.sort_unstable_by_key(|(from, to)| from.index() << 16 | to.index());
        Ok(Some(ends))
    })
}

#[derive(Clone)]
pub struct LuaMove {
    pub(super) origin: LuaPosition,
    pub(super) known: Known,
}

impl LuaMove {
    pub(super) fn played(&self) -> Cow<'_, Move> {
        match &self.known {
            Known::Whole(played) => Cow::Borrowed(played),
            &Known::Ends(from, to) => Cow::Owned(self.origin.move_by_ends((from, to))),
        }
    }

    /// Those of a move that `origin` gave by its ends.
    pub fn ends_in(&self, origin: &LuaPosition) -> Option<Ends> {
        match self.known {
            Known::Ends(from, to) if self.origin.is(origin) => Some((from, to)),
            _ => None,
        }
    }

    /// A placing comes from nowhere, and a removal goes nowhere.
    fn ends(&self) -> [Option<Cell>; 2] {
        match &self.known {
            &Known::Ends(from, to) => [Some(from).filter(|_| from != to), Some(to)],
            Known::Whole(played) => [
                played.path().first().copied().filter(|_| !matches!(played.base(), Move::Place(..))),
                played.path().last().copied().filter(|_| !matches!(played.base(), Move::Remove(..))),
            ],
        }
    }

    fn captures(&self) -> Vec<Cell> {
        match self.known {
            Known::Ends(from, to) if self.origin.is_quiet((from, to)) => Vec::new(),
            _ => self.played().captures().to_vec(),
        }
    }

    fn label(&self) -> Option<&str> {
        match &self.known {
            Known::Ends(..) => None,
            Known::Whole(played) => played.label(),
        }
    }

    pub fn path(&self) -> Vec<Cell> {
        self.played().path().to_vec()
    }

    pub fn notation(&self) -> String {
        self.played().notation(self.origin.variant())
    }
}

impl Object for LuaMove {
    const KIND: Kind = Kind::Move;
    const NAME: &str = "move";

    fn from_handle(Handle { anchor, ends }: Handle) -> Option<Self> {
        Some(match ends {
            Some((from, to)) => {
                Self { origin: anchor.borrow::<LuaPosition>().ok()?.clone(), known: Known::Ends(from, to) }
            }
            None => anchor.borrow::<Self>().ok()?.clone(),
        })
    }
}

impl IntoLua for LuaMove {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        words::turn_to(lua, self.origin.variant())?;
        let words = words::of_move(self.origin.variant(), self.ends(), self.played().piece());
        handle::create(lua, Self::KIND, lua.create_any_userdata(self)?, &words)
    }
}

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let class = Class::<LuaMove>::new(lua)?;
    class.field("path", |lua, this| names(lua, this.origin.variant(), this.path()))?;
    class.field("captures", |lua, this| names(lua, this.origin.variant(), this.captures()))?;
    class.field("label", |_, this| Ok(this.label().map(String::from)))?;
    class.refuse_changes(|key| format!("a move cannot be changed; wrap it, as in {{base = move, {key} = ...}}"))?;
    class.install(&words::MOVE_FIELDS, LuaMove::notation, |left, right| {
        left.ends() == right.ends() && left.played() == right.played()
    })
}
