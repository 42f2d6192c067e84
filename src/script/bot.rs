//! A Lua bot. Its state lives and dies on a thread of its own, which nobody joins: if a script ever gets past
//! the sandbox's guards, the game gives the thread up and goes on.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use mlua::{IntoLua, Value};

use super::context::{Tools, Turn, context};
use super::objects::{Asker, LuaPosition, plain_message};
use super::parameters::with_defaults;
use super::sandbox::{Budget, Sandbox};
use super::{Data, Role, Script};
use budget::{Clock, spawn};
use play::{Bot, Choice, Engine, Entrant};
use rules::{Playthrough, ScriptError};

/// How far past its time a bot may run before it fails.
const GRACE_SECONDS: f64 = 1.5;
/// The same on a clock that counts work; about as long as [`GRACE_SECONDS`] of plain Lua.
const GRACE_WORK: f64 = 600_000.0;
/// On a clock that counts work, CPU time must almost never decide, or games would not repeat.
const COUNTING_CPU_SECONDS: f64 = 20.0;
/// A thread is given up after its budget and this long without any sign of work.
const LAST_RESORT_SECONDS: f64 = 3.0;
const LOOK_SECONDS: f64 = 0.1;

/// `context.memory` as it stood after a seat's last good move.
#[derive(Clone)]
pub struct Memory(Arc<Data>);

impl Default for Memory {
    fn default() -> Self {
        Self(Arc::new(Data::Table(Vec::new())))
    }
}

struct Request {
    game: Playthrough,
    budget: Budget,
    memory: Memory,
    seed: u64,
}

type Answer = Result<(Choice, Memory), ScriptError>;

pub struct LuaBot {
    script: Arc<Script>,
    pub memory: Memory,
    worker: Option<(Sender<Request>, Receiver<Answer>)>,
    is_disabled: bool,
}

impl LuaBot {
    pub fn new(script: Arc<Script>, memory: Memory) -> Self {
        Self { script, memory, worker: None, is_disabled: false }
    }

    pub fn entrant(script: Arc<Script>) -> Entrant {
        Arc::new(move || Box::new(Self::new(script.clone(), Memory::default())))
    }

    fn start_worker(&self) -> Result<(Sender<Request>, Receiver<Answer>), ScriptError> {
        let ((requests, inbox), (outbox, answers)) = (mpsc::channel::<Request>(), mpsc::channel());
        let script = self.script.clone();
        let work = move || {
            let mut state = None;
            for request in inbox {
                outbox.send(answer(&script, &mut state, request)).ok();
            }
        };
        spawn("bot", Box::new(work)).map_err(|error| self.script.error(error))?;
        Ok((requests, answers))
    }
}

impl Bot for LuaBot {
    fn choose(&mut self, game: &Playthrough, clock: &Clock, seed: u64) -> Result<Choice, ScriptError> {
        let stuck =
            self.script.error("the script ran out of time and could not be stopped; it is off until it is edited");
        if self.is_disabled {
            return Err(stuck);
        }
        let (requests, answers) = self.worker.take().map_or_else(|| self.start_worker(), Ok)?;
        let allowed = clock.left();
        let (seconds, cpu_seconds) = match clock.work_per_second() {
            Some(rate) => (2.0 * allowed + GRACE_WORK / rate, COUNTING_CPU_SECONDS + allowed * rate / 1e4),
            None => (allowed + GRACE_SECONDS, allowed + GRACE_SECONDS),
        };
        let budget = Budget { clock: clock.clone(), seconds, cpu_seconds };
        requests.send(Request { game: game.onward(), budget, memory: self.memory.clone(), seed }).ok();
        match await_answer(&answers, clock, cpu_seconds + LAST_RESORT_SECONDS) {
            Ok(answer) => {
                self.worker = Some((requests, answers));
                let (choice, memory) = answer?;
                self.memory = memory;
                Ok(choice)
            }
            Err(RecvTimeoutError::Timeout) => {
                self.is_disabled = true;
                Err(stuck)
            }
            Err(RecvTimeoutError::Disconnected) => Err(self.script.error("the script's thread ended unexpectedly")),
        }
    }

    fn is_to_blame(&self, error: &ScriptError) -> bool {
        self.script.modules.values().chain([&self.script.main]).any(|chunk| chunk.file == error.file)
    }
}

/// It counts looks and not the time that passes, so that a pause of the whole process costs only one.
fn await_answer(answers: &Receiver<Answer>, clock: &Clock, patience: f64) -> Result<Answer, RecvTimeoutError> {
    let mut idle_seconds = 0.0;
    while idle_seconds < patience {
        let work = clock.work();
        match answers.recv_timeout(Duration::from_secs_f64(LOOK_SECONDS)) {
            Err(RecvTimeoutError::Timeout) if clock.work() == work => idle_seconds += LOOK_SECONDS,
            Err(RecvTimeoutError::Timeout) => idle_seconds = 0.0,
            answered => return answered,
        }
    }
    Err(RecvTimeoutError::Timeout)
}

/// What a bot's thread keeps from move to move.
struct State {
    sandbox: Sandbox,
    params: Data,
    /// The live memory table, with the copy that it equals.
    live: Option<(Memory, Value)>,
    engine: Option<Engine>,
}

impl State {
    fn new(script: &Arc<Script>, seed: u64, clock: &Clock) -> Result<Self, ScriptError> {
        let sandbox = Sandbox::new(script, seed, clock.clone())?;
        Ok(Self { params: with_defaults(&sandbox)?, sandbox, live: None, engine: None })
    }
}

fn answer(script: &Arc<Script>, state: &mut Option<State>, request: Request) -> Answer {
    let Request { game, budget, memory, seed } = request;
    let clock = budget.clock.clone();
    // A state that fails is dropped, so that the next try starts clean.
    let State { sandbox, params, live, engine } = state.take().map_or_else(|| State::new(script, seed, &clock), Ok)?;
    let choose = Role::Bot.function(&sandbox)?;
    let root = LuaPosition::with_history(game.game().clone(), game.position().clone(), Asker::Bot, game.history())
        .with_moves(game.legal().to_vec());
    let tools = Tools::new(engine, seed);
    let (lines, marks) = (RefCell::default(), RefCell::default());
    let turn = Rc::new(Turn { script: script.clone(), game, clock, root: root.clone(), tools, lines, marks });
    let (returned, live): (Value, Value) = sandbox.run(budget, |lua| {
        let live = live.filter(|(copy, _)| Arc::ptr_eq(&copy.0, &memory.0)).map(|(_, table)| table);
        let live = live.map_or_else(|| (&*memory.0).into_lua(lua), Ok)?;
        let context = context(lua, &turn, script.params_table(lua, &params)?, live)?;
        sandbox.seed(seed)?;
        Ok((choose.call((root.clone(), &context))?, context.raw_get("memory")?))
    })?;
    let fault = |message| sandbox.error(Some(&choose), message);
    let played = root
        .legal_move(&sandbox.lua, &returned)
        .map_err(|error| fault(format!("`choose` returned no legal move: {}", plain_message(error))))?;
    let copy = Data::copy_of(&sandbox.lua, &live)
        .map_err(|what| fault(format!("`context.memory` must be plain data, but holds {what}")))?;
    let memory = if live.is_nil() { Memory::default() } else { Memory(Arc::new(copy)) };
    let live = (!live.is_nil()).then(|| (memory.clone(), live));
    *state = Some(State { sandbox, params, live, engine: turn.tools.take_engine() });
    Ok((Choice { search: turn.search_behind(&played), played, marks: turn.marks.take() }, memory))
}
