//! Another program, spoken to in lines. Nothing that it does can hold up the caller, or outlive it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use budget::{Clock, spawn};

/// A longer line is taken in parts.
const LINE_BYTES: u64 = 1 << 16;
/// Before one answer.
const MOST_BYTES: usize = 16 << 20;
const WAITING_LINES: usize = 256;
const BETWEEN_LOOKS: Duration = Duration::from_millis(5);
/// How long it has to end by itself.
const SECONDS_TO_QUIT: f64 = 0.2;

/// Why an answer did not come.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Silence {
    #[error("ended")]
    Ended,
    #[error("ran out of time")]
    Late,
    #[error("wrote more than {} MiB", MOST_BYTES >> 20)]
    Flood,
}

/// A running program. Dropping it ends the program, with all that it has started.
pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let ((input, to_write), (read, output)) = (mpsc::channel::<String>(), mpsc::sync_channel(WAITING_LINES));
        let mut this = Self { child: command.spawn()?, input, output };
        let (mut stdin, stdout) =
            this.child.stdin.take().zip(this.child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let write = move || drop(to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        let read = move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while (&mut stdout).take(LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|count| count > 0)
                && read.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        };
        spawn("engine input", Box::new(write))?;
        spawn("engine output", Box::new(read))?;
        Ok(this)
    }

    /// That the program has ended shows when its answer is awaited.
    pub fn send(&self, line: &str) {
        self.input.send(format!("{line}\n")).ok();
    }

    /// Skips lines until one begins with the word, and gives its next word.
    pub fn await_word(&mut self, word: &str, clock: &Clock) -> Result<String, Silence> {
        let (mut bytes, mut has_ended) = (0, false);
        while !clock.is_up() {
            let line = match self.output.recv_timeout(BETWEEN_LOOKS) {
                Ok(line) => line,
                // What it has started may keep its output open. Its last lines get one more look.
                Err(RecvTimeoutError::Timeout) if has_ended => return Err(Silence::Ended),
                Err(RecvTimeoutError::Timeout) => {
                    has_ended = self.child.try_wait().is_ok_and(|status| status.is_some());
                    continue;
                }
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
            };
            let mut words = line.split_whitespace();
            if words.next() == Some(word) {
                return Ok(words.next().unwrap_or_default().into());
            }
            bytes += line.len();
            if bytes > MOST_BYTES {
                return Err(Silence::Flood);
            }
        }
        Err(Silence::Late)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        // No line begins with an empty word, so this waits until the output is closed.
        self.await_word("", &Clock::wall(SECONDS_TO_QUIT)).ok();
        #[cfg(unix)]
        rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        )
        .ok();
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
