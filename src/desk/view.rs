//! All that a front end shows. The desk makes a new one for each change, so whatever is large is shared.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::saving::Document;
use super::{
    BotMatch, Cards, Closing, Console, Desk, LabView, Library, Listing, Occupant, Opponent, Outlook, Retry, Review,
    Selection, ShownRules, Spot, Starter,
};
use draw::{Animation, Naming};
use files::{Diagnostic, Draft, Location};
use lab::{Aim, Prospect};
use play::Blockade;
use rules::{Game, Mark, Move, MoveTree, NodeId, Outcome, Player, Position};
use script::Parameter;
use solve::{Report, Verdicts};

/// What a problem is about. Each has one at a time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    Rules,
    Playing,
    BotFile(Player),
    BotTurn(Player),
    Editor,
    LastAction,
    Backup,
    Watching,
}

#[derive(Default)]
pub struct View {
    pub workspace: PathBuf,
    pub library: Arc<Library>,
    pub gallery: Arc<[Starter]>,
    pub cards: Arc<Cards>,
    pub listing: Option<Arc<Listing>>,
    pub opponents: Arc<[Opponent]>,
    pub location: Option<Location>,
    /// Where the library has it.
    pub spot: Option<Spot>,
    pub table: Option<Table>,
    pub seats: Vec<Occupant>,
    /// For each seat: the parameters that its bot declares, and whether it has two versions to compare.
    pub parameters: Vec<Arc<[Parameter]>>,
    pub has_versions: Vec<bool>,
    pub bot_match: Option<BotMatch>,
    pub is_match_running: bool,
    pub is_thinking: bool,
    /// Bots wait, because the user said so or is looking back through the game.
    pub is_paused: bool,
    pub is_looking_back: bool,
    pub move_time: f64,
    /// The least seconds between moves that play by themselves.
    pub tempo: f64,
    pub rule_sheet: Option<ShownRules>,
    pub outlook: Outlook,
    pub is_analysing: bool,
    pub review: Option<Arc<Review>>,
    pub is_reviewing: bool,
    pub retry: Option<Retry>,
    pub solver: SolverView,
    pub is_solving: bool,
    /// The solution is being played.
    pub is_playing_back: bool,
    pub editor: Option<EditorView>,
    /// The last one that could be read, and whether the text still says that.
    pub draft: Option<(Arc<Draft>, bool)>,
    pub lab: LabView,
    pub console: Console,
    pub problems: BTreeMap<Concern, Diagnostic>,
    pub notice: Option<String>,
    /// What closing would lose.
    pub unsaved: Vec<String>,
    /// What an earlier run left unsaved.
    pub recoverable: Vec<String>,
    /// A file that was not written, because it had changed on disk.
    pub contested: Option<Location>,
    pub closing: Closing,
    /// What closing waits for.
    pub unwritten: Vec<String>,
}

impl Desk {
    pub fn view(&self) -> View {
        View {
            workspace: std::path::absolute(self.settings.workspace.join(".")).unwrap_or_default(),
            library: self.library.clone(),
            gallery: self.gallery.clone(),
            cards: self.cards.clone(),
            listing: self.listing.clone(),
            opponents: self.opponents.clone(),
            location: self.location.clone(),
            spot: self.location.as_ref().and_then(|location| self.library.spot_of(location)),
            table: self.table.clone(),
            seats: self.seats.iter().map(|seat| seat.occupant.clone()).collect(),
            parameters: self.seats.iter().map(|seat| seat.parameters.clone()).collect(),
            has_versions: self
                .seats
                .iter()
                .map(|seat| seat.earlier_script.is_some() || self.unsaved_code(seat).is_some())
                .collect(),
            bot_match: self.bot_match.clone(),
            is_match_running: self.jobs.bot_match.is_some(),
            is_thinking: self.jobs.bot.is_some(),
            is_paused: self.is_paused,
            is_looking_back: self.is_looking_back,
            move_time: self.move_time,
            tempo: self.tempo,
            rule_sheet: self.rule_sheet.clone(),
            outlook: self.outlook.clone(),
            is_analysing: self.jobs.analysis.is_some(),
            review: self.review.clone(),
            is_reviewing: self.jobs.review.is_some(),
            retry: self.retry.clone(),
            solver: self.solver.clone(),
            is_solving: self.jobs.solver.is_some(),
            is_playing_back: self.jobs.playback.is_some(),
            editor: self.editor_view(),
            draft: self.draft.clone(),
            lab: self.lab.clone(),
            console: self.console.clone(),
            problems: self.problems.clone(),
            notice: self.notice.clone(),
            unsaved: self.documents_at_risk().iter().map(Document::name).collect(),
            recoverable: self.recoverable.clone(),
            contested: self.conflicts.first().map(|conflict| Location::Disk(conflict.path.clone())),
            closing: self.closing,
            unwritten: self.unwritten_files(),
        }
    }
}

impl View {
    pub fn may_close(&self) -> bool {
        self.closing == Closing::Done
    }

    pub fn opponent(&self, occupant: &Occupant) -> Option<&Opponent> {
        let Occupant::Bot(choice) = occupant else { return None };
        self.opponents.iter().find(|opponent| opponent.stands_for(choice))
    }

    pub fn name_of(&self, occupant: &Occupant) -> String {
        match occupant {
            Occupant::Person => "You".into(),
            Occupant::Perfect => "Perfect play".into(),
            Occupant::Bot(choice) => {
                self.opponent(occupant).map_or(&choice.reference, |opponent| &opponent.name).clone()
            }
        }
    }

    /// The seat of the one person among bots.
    pub fn lone_person(&self) -> Option<Player> {
        let mut people = (0..self.seats.len()).filter(|&seat| self.seats[seat] == Occupant::Person);
        people.next().filter(|_| people.next().is_none()).map(Player::new)
    }

    /// Whether the move on the board is a person's to make.
    pub fn awaits_person(&self) -> bool {
        let seat = self.table.as_ref().and_then(|table| self.seats.get(table.position.to_move?.index()));
        seat.is_none_or(|seat| *seat == Occupant::Person) || self.is_paused || self.is_looking_back
    }
}

/// The open game, at the position shown.
#[derive(Clone)]
pub struct Table {
    pub game: Arc<Game>,
    pub tree: Arc<MoveTree>,
    pub current: NodeId,
    /// The moves that the rules as they are now refuse, and all that follow them.
    pub illegal: Arc<FxHashSet<NodeId>>,
    pub position: Position,
    pub last: Option<(Move, Arc<Animation>)>,
    /// The moves since the player to move last moved, and at least the last. The oldest is first.
    pub replies: Arc<[(Player, Move)]>,
    /// Counts the changes of position; and whether this one came by playing `last`.
    pub serial: u64,
    pub came_by_move: bool,
    /// The first hops of `last` that were on the board already.
    pub hops_seen: usize,
    pub legal: Arc<[Move]>,
    pub outcome: Option<Outcome>,
    pub blockade: Option<Blockade>,
    pub is_solved: bool,
    pub selection: Selection,
    /// The one that moves are shown in.
    pub naming: Naming,
    /// Set if the notice is a refusal, which may name cells.
    pub naming_of_refusal: Option<Naming>,
    pub hint: Option<Move>,
    /// A move that the pointer was on, and the position before it.
    pub preview: Option<(NodeId, Position)>,
    /// What the bot that made the last move drew.
    pub marks: Arc<[Mark]>,
    /// The user's shortest solution.
    pub best: Option<usize>,
    /// The solver or a record gave the moves that lead here.
    pub is_given: bool,
    /// Why the puzzle can no longer be solved from here.
    pub dead_end: Option<String>,
    pub par_check: Option<(Aim, Prospect)>,
    /// What a search from here reached before it was stopped.
    pub saved_search: Option<Arc<Report>>,
    /// Once the game is decided: who wins after each legal move, and in how many more plies.
    pub verdicts: Option<Arc<Verdicts>>,
}

impl Table {
    pub fn par(&self) -> Option<usize> {
        self.game.puzzle.as_ref()?.par
    }

    /// In hops.
    pub(super) fn last_move_duration(&self) -> usize {
        self.last.as_ref().map_or(0, |(_, animation)| animation.duration())
    }
}

#[derive(Clone, Default)]
pub struct SolverView {
    /// Where in the tree the search began.
    pub origin: NodeId,
    pub report: Option<Report>,
    pub solution: Vec<String>,
    /// The shortest solutions that were listed, and which of them `solution` is.
    pub all: Arc<[Vec<Move>]>,
    pub chosen: usize,
    /// The seconds, lower bound and best length at each change.
    pub history: Vec<(f64, usize, Option<usize>)>,
}

#[derive(Clone)]
pub struct EditorView {
    pub location: Location,
    pub text: Arc<str>,
    /// Rises when the text changes other than by typing, so that the editor must take it over.
    pub revision: u64,
    pub is_changed: bool,
    /// The file changed on disk while there were unsaved edits.
    pub has_conflict: bool,
    pub can_undo: bool,
    pub can_redo: bool,
}
