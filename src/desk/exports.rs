//! Writing what is open as a puzzle, a picture, a page or something to print.

use std::path::{Path, PathBuf};

use super::Desk;
use super::job::Job;
use budget::Clock;
use export::{Sizes, Subject, booklet, export};
use files::{Diagnostic, Loader, Location, Node, Shelf, save_numbered, to_yaml};
use rules::{Playthrough, count_of};
use solve::Request;

/// For each puzzle of a booklet.
const SECONDS_TO_SOLVE: f64 = 10.0;

/// How much of the open game to export.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// From its start, without moves.
    Rules,
    Position,
    MovesSoFar,
    WholeLine,
}

/// A file that is being written.
pub struct Export {
    pub path: PathBuf,
    pub job: Job,
}

impl Desk {
    /// Writes the position shown as a puzzle in the workspace, and opens it.
    pub fn make_puzzle(&mut self) {
        let Some(open_game) = &self.open_game else { return };
        let name = format!("{}, after {}", open_game.loaded.game.name, count_of(open_game.playthrough.plies(), "move"));
        let puzzle = open_game.loaded.puzzle_from(open_game.playthrough.position(), &name);
        self.open_new_puzzle(&puzzle, "position");
    }

    /// Its file is named after the open one, with the `suffix`.
    pub(super) fn open_new_puzzle(&mut self, puzzle: &Node, suffix: &str) {
        let Some(location) = &self.location else { return };
        let path = self.workspace.folder(Shelf::Puzzles).join(format!("{}-{suffix}.yaml", location.stem()));
        let saved = save_numbered(&self.unused_path(&path), to_yaml(puzzle).as_bytes());
        self.list_files();
        saved.iter().for_each(|path| self.open(Location::Disk(path.clone())));
        self.announce(saved.map(|path| format!("Saved {}", path.display())));
    }

    fn subject(&self, extent: Extent) -> Option<Result<Subject, Diagnostic>> {
        let open_game = self.open_game.as_ref()?;
        let (game, playthrough) = (&open_game.loaded.game, &open_game.playthrough);
        let from = |game| Playthrough::new(game).map(Subject::bare).map_err(Diagnostic::from);
        let (playthrough, end) = match extent {
            Extent::Position => return Some(from(game.starting_from(playthrough.position()))),
            Extent::Rules => return Some(from(game.clone())),
            Extent::MovesSoFar => (playthrough.clone(), open_game.current),
            Extent::WholeLine => {
                self.whole_line().map(|(line, whole)| (whole, line.last().copied().unwrap_or_default()))?
            }
        };
        let title = open_game.record().name.unwrap_or_else(|| game.name.clone());
        Some(Ok(Subject { playthrough, title, comments: open_game.tree.comments_to(end) }))
    }

    fn write_in_background(
        &mut self,
        path: &Path,
        write: impl FnOnce(&Path) -> Result<(), Diagnostic> + Send + 'static,
    ) {
        self.notice = Some(format!("Writing {}...", path.display()));
        let target = path.to_owned();
        let job = self.spawn(move |link| {
            let result = write(&target).map(|()| format!("Saved {}", target.display()));
            let stop = link.stop.clone();
            link.send(move |desk| {
                desk.exports.retain(|export| !export.job.is_stopped_by(&stop));
                desk.announce(result);
            });
        });
        self.exports.extend(job.map(|job| Export { path: path.into(), job }));
    }

    pub fn export(&mut self, path: &Path, extent: Extent, sizes: Sizes) {
        if let Some(subject) = self.subject(extent) {
            self.write_in_background(path, move |path| export(&subject?, path, sizes));
        }
    }

    /// Of the chapter that the open puzzle is in.
    pub fn export_booklet(&mut self, path: &Path, sizes: Sizes) {
        let spot = self.location.as_ref().and_then(|location| self.library.spot_of(location));
        let Some(spot) = spot.filter(|&spot| self.library.at(spot).entry.shelf == Shelf::Puzzles) else {
            return self.notify("Open a puzzle of the chapter first.");
        };
        let (library, workspace) = (self.library.clone(), self.workspace.without_edits());
        let (Loader { seed, printer, .. }, threads) = (self.loader(), self.settings.threads);
        self.write_in_background(path, move |path| {
            let (loader, chapter) = (Loader { workspace: &workspace, seed, printer }, &library.groups[spot.group]);
            let games = chapter
                .items
                .iter()
                .map(|item| Ok(loader.load(&item.entry.location)?.game))
                .collect::<Result<Vec<_>, Diagnostic>>()?;
            booklet(&chapter.title, &games, path, sizes.paper, |_| Request {
                threads,
                ..Request::new(Clock::wall(SECONDS_TO_SOLVE))
            })
        });
    }
}
