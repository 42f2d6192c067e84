//! Outside engines in a match, played by shell scripts.

use super::Folder;

/// It notes what it is told and its own and its child's process numbers, and answers `go` by running its argument.
const ENGINE: &str = r#"sleep 600 &
echo "$$ $!" >> numbers
while read -r line; do
  echo "$line" >> heard
  case $line in
    ugi | uci) echo "id name test"; echo "${line}ok" ;;
    isready) printf 'readyok\r\n' ;;
    go*) eval "$1" ;;
  esac
done
"#;

fn assert_nothing_is_left(folder: &Folder) {
    for number in folder.read("numbers").split_whitespace() {
        // A killed child's parent is gone, and the system may be slow to reap it.
        let is_gone =
            || std::fs::read_to_string(format!("/proc/{number}/stat")).map_or(true, |stat| stat.contains(") Z "));
        let ends_soon = (0..500).any(|_| {
            is_gone() || {
                std::thread::sleep(std::time::Duration::from_millis(10));
                false
            }
        });
        assert!(ends_soon, "{number} is still running");
    }
}

#[test]
fn an_engine_is_told_its_options_and_the_moves() {
    for (protocol, answer) in [("ugi", "a2-a3"), ("uci", "a2a3")] {
        let folder = Folder::new(&[("my engine.sh", ENGINE)]);
        let bot = format!("\"{protocol}:sh 'my engine.sh' 'echo bestmove {answer} ponder x'\"");
        let json = folder.json(
            &format!("match breakthrough {bot} random --games 1 --opening 0 --move-time 5 --option \"Skill Level=3\""),
            0,
        );
        let game = &json["games"][0];
        assert_eq!((&game["moves"][0], &game["forfeit"]), (&"a2-a3".into(), &0.into()));
        assert!(game["reason"].as_str().unwrap().contains(&format!("move `{answer}` is illegal")));
        let heard = folder.read("heard");
        let greeting = format!(
            "{protocol}\nsetoption name Skill Level value 3\n{protocol}newgame\nisready\nposition startpos\ngo movetime "
        );
        assert!(
            heard.starts_with(&greeting) && heard.contains(&format!("position startpos moves {answer} ")),
            "{heard}"
        );
        assert_nothing_is_left(&folder);
    }
}

#[test]
fn an_engine_that_hangs_dies_or_floods_forfeits() {
    for (answer, why) in [
        ("sleep 600", "ran out of time"),
        ("kill -9 $$ $!", "ended"),
        ("yes | tr -d [:space:]", "before `bestmove`"),
        ("yes info", "before `bestmove`"),
    ] {
        let folder = Folder::new(&[("engine.sh", ENGINE)]);
        let json = folder
            .json(&format!("match breakthrough random \"ugi:sh engine.sh '{answer}'\" --games 2 --move-time 0.01"), 0);
        for game in json["games"].as_array().unwrap() {
            assert!(game["forfeit"] == 1 && game["reason"].as_str().unwrap().contains(why), "{game}");
        }
        assert_nothing_is_left(&folder);
    }
}

#[test]
fn a_command_is_not_given_to_a_shell_and_slips_are_bad_input() {
    let folder = Folder::new(&[]);
    for (bots, words) in [
        ("\"ugi:no-such-program; touch made\" random", "cannot start"),
        ("\"uci:sh 'open\" random", "quote"),
        ("uci: random", "missing"),
        ("uci:sh random --option Hash", "NAME=VALUE"),
        ("uci:sh random --vary Hash=1,2", "--option"),
        ("strong random --option Hash=1", "outside engines"),
    ] {
        let run = folder.run(&format!("match breakthrough {bots} --games 1"));
        assert!(
            run.status == 2 && run.errors.contains(words) && !folder.path("made").exists(),
            "{bots}: {}",
            run.errors
        );
    }
}
