//! `context:search`, `context:evaluate` and `context:playout`.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use mlua::{Function, Lua, LuaString, Table, Value};

use super::{Turn, amount, options};
use crate::objects::{Asker, LuaMove, LuaPosition, Object, add_work, lua_error, player};
use budget::Clock;
use play::{self, Analysis, Engine, Evaluation, Judge, Query, SearchInfo, Term, WIN, is_forced};
use rules::fast::{MoveList, Stepper};
use rules::{Move, Player, Playthrough, Position, Random};

const OPTIONS: [&str; 8] = ["evaluate", "bonus", "depth", "seconds", "nodes", "position", "moves", "lines"];
/// How long `nodes` may outlast the move's time. The sandbox allows a little more.
const OVERTIME: f64 = 1.0;

/// What the engine keeps during a turn.
pub struct Tools {
    /// It is away while it searches, so a search inside an evaluation gets one of its own.
    engine: RefCell<Option<Engine>>,
    evaluations: RefCell<BTreeMap<Player, Evaluation>>,
    stepper: RefCell<Option<(Stepper, MoveList)>>,
    random: RefCell<Random>,
}

impl Tools {
    pub fn new(engine: Option<Engine>, seed: u64) -> Self {
        Self {
            engine: engine.into(),
            evaluations: RefCell::default(),
            stepper: None.into(),
            random: Random::new(seed).into(),
        }
    }

    /// For the next turn.
    pub fn take_engine(&self) -> Option<Engine> {
        self.engine.take()
    }
}

impl Turn {
    fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let mut slot = self.tools.engine.take();
        let result = work(Engine::kept_in(&mut slot, self.game.game()));
        self.tools.engine.replace(slot);
        result
    }

    fn with_stepper<T>(&self, position: &Position, work: impl FnOnce(&mut Stepper, &mut MoveList) -> T) -> T {
        let mut slot = self.tools.stepper.borrow_mut();
        let fresh = || (self.with_engine(|engine| Stepper::new(engine.tables())), MoveList::default());
        let (stepper, list) = slot.get_or_insert_with(fresh);
        stepper.set(position);
        work(stepper, list)
    }

    /// `memory` can keep a position from before a change of the rules.
    fn own_position(&self, lua: &Lua, method: &str, value: &Value) -> mlua::Result<LuaPosition> {
        match LuaPosition::from_value(lua, value) {
            Some(position) if Arc::ptr_eq(position.game(), self.game.game()) => Ok(position),
            Some(_) => {
                Err(mlua::Error::runtime(format!("`{method}` was given a position from before the rules changed")))
            }
            None => Err(mlua::Error::runtime(format!("`{method}` needs a position, but got {}", value.type_name()))),
        }
    }

    fn clock_for(&self, given: &Table) -> mlua::Result<Clock> {
        Ok(match (amount(given, "nodes")?, amount(given, "seconds")?) {
            (Some(_), Some(_)) => return Err(mlua::Error::runtime("`search` takes `nodes` or `seconds`, not both")),
            (Some(nodes), None) => self.clock.for_work((nodes as u64 / self.game.game().slowness()).max(1), OVERTIME),
            (None, seconds) => self.clock.within(seconds.unwrap_or(f64::INFINITY)),
        })
    }
}

fn chosen_moves(lua: &Lua, root: &LuaPosition, given: &Table) -> mlua::Result<Option<Vec<Move>>> {
    let misfit = || mlua::Error::runtime("`moves` must be a list of at least one legal move");
    let Some(list) = given.get::<Option<Table>>("moves").map_err(|_| misfit())? else { return Ok(None) };
    let mut moves = Vec::new();
    for value in list.sequence_values::<Value>() {
        let played = root.legal_move(lua, &value?)?;
        if !moves.contains(&played) {
            moves.push(played);
        }
    }
    if moves.is_empty() { Err(misfit()) } else { Ok(Some(moves)) }
}

/// The script's `evaluate` or `bonus`, with its name.
fn own_function(given: &Table) -> mlua::Result<Option<(&'static str, Function)>> {
    let read = |name| {
        let function = given.get::<Option<Function>>(name);
        function.map_err(|_| mlua::Error::runtime(format!("`{name}` must be a function")))
    };
    match (read("evaluate")?, read("bonus")?) {
        (Some(_), Some(_)) => Err(mlua::Error::runtime("`search` takes `evaluate` or `bonus`, not both")),
        (Some(function), None) => Ok(Some(("evaluate", function))),
        (None, bonus) => Ok(bonus.map(|function| ("bonus", function))),
    }
}

fn number_from(name: &str, value: Value) -> mlua::Result<f64> {
    match value {
        Value::Integer(score) => Ok(score as f64),
        Value::Number(score) if !score.is_nan() => Ok(score),
        other => {
            Err(mlua::Error::runtime(format!("`{name}` must return a number, but returned {}", other.to_string()?)))
        }
    }
}

fn analyse(lua: &Lua, turn: &Turn, game: &Playthrough, root: &LuaPosition, given: &Table) -> mlua::Result<Analysis> {
    let rules = game.game();
    let mover = lua.create_string(rules.variant.player_name(game.position().to_move.unwrap_or_default()))?;
    let (own, moves, clock) = (own_function(given)?, chosen_moves(lua, root, given)?, turn.clock_for(given)?);
    let mut failure = None;
    let mut term = |position: &Position| {
        let (name, function) = own.as_ref()?;
        let value = function.call((LuaPosition::new(rules.clone(), position.clone(), Asker::Bot), &mover));
        value.and_then(|value| number_from(name, value)).map_err(|error| failure = Some(error)).ok()
    };
    let judge = match &own {
        None => Judge::Own,
        Some(("bonus", _)) => Judge::Added(&mut term as Term),
        Some(_) => Judge::Replaced(&mut term as Term),
    };
    let depth = amount(given, "depth")?.map(|depth| depth as usize);
    let query = Query {
        moves: moves.as_deref(),
        depth,
        lines: amount(given, "lines")?.map_or(1, |lines| lines as usize),
        is_to_play: depth.is_none() && root.is(&turn.root),
        judge,
        ..Query::default()
    };
    let analysis = turn.with_engine(|engine| engine.analyse(game, query, &clock)).map_err(lua_error)?;
    // `nodes` has a clock of its own, and an endless loop of searches must still run out of work.
    if given.contains_key("nodes")? {
        add_work(lua, clock.work() as usize);
    }
    failure.map_or(Ok(analysis), Err)
}

/// Each as a move of the position that the ones before lead to.
pub fn move_objects(lua: &Lua, root: &LuaPosition, moves: &[Move]) -> mlua::Result<Table> {
    let (list, mut position) = (lua.create_table()?, root.clone());
    for played in moves {
        list.raw_push(position.wrap(played.clone()))?;
        position = position.after(played);
    }
    Ok(list)
}

pub fn search(lua: &Lua, turn: &Turn, given: Option<Table>) -> mlua::Result<(LuaMove, f64, Table)> {
    let given = options(lua, "search", given, &OPTIONS)?;
    let root = match given.get::<Value>("position")? {
        Value::Nil => turn.root.clone(),
        value => turn.own_position(lua, "search", &value)?,
    };
    let game = match root.is(&turn.root) {
        true => Cow::Borrowed(&turn.game),
        false => Cow::Owned(turn.game.onward_from(root.position().clone(), root.history()).map_err(lua_error)?),
    };
    let analysis = analyse(lua, turn, &game, &root, &given)?;
    let ended = || mlua::Error::runtime("`search` was given a position in which the game has ended");
    let best = SearchInfo::of(&analysis).ok_or_else(ended)?;
    let mut infos = Vec::new();
    let (details, lines) = (lua.create_table()?, lua.create_table()?);
    for (place, line) in analysis.lines.iter().enumerate() {
        let moves = line.moves(&game).map_err(lua_error)?;
        let entry = lua.create_table_from([("score", line.score), ("chance", line.chance)])?;
        entry.raw_set("move", root.wrap(line.first.clone()))?;
        entry.raw_set("proved", is_forced(line.score))?;
        entry.raw_set("line", move_objects(lua, &root, &moves)?)?;
        if place == 0 {
            entry.for_each(|key: Value, value: Value| details.raw_set(key, value))?;
        }
        infos.push(SearchInfo { score: line.score, chance: line.chance, line: moves, ..best });
        lines.raw_push(entry)?;
    }
    details.raw_set("lines", lines)?;
    details.raw_set("depth", analysis.depth)?;
    details.raw_set("positions", analysis.positions)?;

    if root.is(&turn.root) {
        turn.lines.replace(infos);
    }
    Ok((root.wrap(analysis.lines[0].first.clone()), best.score, details))
}

pub fn evaluate(lua: &Lua, turn: &Turn, (position, name): (Value, Option<LuaString>)) -> mlua::Result<(f64, f64)> {
    let (game, position) = (turn.game.game(), turn.own_position(lua, "evaluate", &position)?);
    let asked = name.map(|name| player(&game.variant, &name)).transpose()?;
    let player = asked.or(turn.game.position().to_move).unwrap_or_default();
    let mut evaluations = turn.tools.evaluations.borrow_mut();
    let evaluation =
        evaluations.entry(player).or_insert_with(|| turn.with_engine(|engine| engine.evaluation(&turn.game, player)));
    add_work(lua, 1);
    let score = turn.with_stepper(position.position(), |stepper, list| match stepper.ending(None)? {
        Some(outcome) => {
            Ok(outcome.winner.map_or(0.0, |winner| if game.side(player).contains(winner) { WIN } else { -WIN }))
        }
        None => evaluation.whole(evaluation.sum(position.position()), None, stepper, list),
    });
    score.map(|score| (score, evaluation.chance(score))).map_err(lua_error)
}

/// The winning side, if there is one, and the number of plies; neither if the time is up first.
pub fn playout(lua: &Lua, turn: &Turn, position: Value) -> mlua::Result<(Option<String>, Option<usize>)> {
    let position = turn.own_position(lua, "playout", &position)?;
    let mut history = position.history();
    let outcome = turn.with_stepper(position.position(), |stepper, list| {
        play::playout(stepper, &mut history, list, &mut turn.tools.random.borrow_mut(), &turn.clock)
    });
    let Some(outcome) = outcome.map_err(lua_error)? else { return Ok((None, None)) };
    let winner = outcome.winner.map(|winner| turn.game.game().variant.side_name(winner).into());
    Ok((winner, Some(history.plies - position.history().plies)))
}
