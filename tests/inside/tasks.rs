//! Work in the background. Its owner here is a list of what it has heard.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use desk::task::{Link, Message, Runner, Status, Task};
use files::Diagnostic;

type Heard = Vec<String>;

fn runner() -> (Runner<Heard>, Receiver<Message<Heard>>) {
    let (messages, inbox) = channel();
    (Runner::new(messages, |heard: &mut Heard, error| heard.push(error.message.clone())), inbox)
}

fn next(inbox: &Receiver<Message<Heard>>) -> Heard {
    let mut heard = Heard::new();
    inbox.recv_timeout(Duration::from_secs(60)).unwrap()(&mut heard);
    heard
}

#[test]
fn a_task_runs_until_its_owner_has_heard_how_it_ended() {
    type Work = fn(&Link<Heard>) -> Result<String, Diagnostic>;
    let endings: [(Work, _, _); 3] = [
        (|_| Ok("made".into()), Status::Done, "made"),
        (|_| Err(Diagnostic::new("refused")), Status::Failed, "refused"),
        (|_| panic!("on purpose"), Status::Failed, "an internal error stopped the work in the background"),
    ];
    let (runner, inbox) = runner();
    assert_eq!(Task::default().status(), Status::Idle);
    for (work, status, words) in endings {
        let task = runner.start(work, Heard::push);
        assert!(task.is_running());
        assert_eq!(next(&inbox), [words]);
        assert_eq!(task.status(), status);
    }
}

#[test]
fn a_stopped_task_gives_what_it_has_and_a_dropped_one_nothing() {
    let until_stopped = |link: &Link<Heard>| {
        while !link.clock(1.0).is_cancelled() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok("so far".to_string())
    };
    let (runner, inbox) = runner();
    let task = runner.start(until_stopped, Heard::push);
    task.stop();
    assert_eq!(next(&inbox), ["so far"]);
    drop(runner.start(until_stopped, Heard::push));
    assert!(next(&inbox).is_empty());
}
