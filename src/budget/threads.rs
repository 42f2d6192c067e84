//! The one way to start a thread.
//!
//! The work is boxed, since the code that starts a thread is large and would be compiled again for each caller.

use std::io;
use std::thread::{Builder, JoinHandle, Scope, ScopedJoinHandle};

/// Any thread may come to run a script, and Lua needs a large stack.
pub const STACK_BYTES: usize = 8 << 20;

fn builder(name: &str) -> Builder {
    Builder::new().name(name.into()).stack_size(STACK_BYTES)
}

/// Debuggers and profilers show the `name`.
pub fn spawn(name: &str, work: Box<dyn FnOnce() + Send>) -> io::Result<JoinHandle<()>> {
    builder(name).spawn(work)
}

pub fn spawn_scoped<'scope>(
    scope: &'scope Scope<'scope, '_>,
    name: &str,
    work: Box<dyn FnOnce() + Send + 'scope>,
) -> io::Result<ScopedJoinHandle<'scope, ()>> {
    builder(name).spawn_scoped(scope, work)
}
